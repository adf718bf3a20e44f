package experiment

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/atomicfile"
)

// checkpointed returns the result of a piece of work that is no study, and keeps it in the
// harness's folder. A harness that resumes reads it from there. The name must tell all that
// decides the result.
func checkpointed[T any](h bench.Harness, name string, work func() (T, error)) (result T, err error) {
	if h.Dir == "" {
		return work()
	}
	path := filepath.Join(h.Dir, "checkpoints", name+".json")
	if text, err := os.ReadFile(path); err == nil && h.Resume && json.Unmarshal(text, &result) == nil {
		return result, nil
	}
	if result, err = work(); err != nil {
		return result, err
	}
	text, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	return result, atomicfile.Write(path, text, 0o666)
}
