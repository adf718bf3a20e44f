package challenge

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/draw"
)

// FromProgram makes an entry by running a command once for each tier, within a time
// limit for each. The program's seed tells nothing of the given one.
func FromProgram(ctx context.Context, command []string, tiers []Tier, seed uint64, limit time.Duration) (*Entry, error) {
	entry := &Entry{Lists: map[string]functions.Batch{}}
	for _, tier := range tiers {
		process, err := child.Start(ctx, command)
		if err != nil {
			return nil, err
		}
		inTime := process.Within(limit, fmt.Errorf("the program had not finished after %v; if it needs longer, raise --timeout", limit))
		err = entry.listen(process, tier, draw.Seed(seed, "program", tier.Name)>>33)
		inTime()
		if err != nil {
			return nil, process.Explain(fmt.Errorf("on tier %s: %w", tier.Name, err))
		}
		process.Stop()
	}
	return entry, nil
}

func (e *Entry) listen(process *child.Process, tier Tier, seed uint64) error {
	// A program need not read its request, so a broken pipe is no error.
	_ = json.NewEncoder(process.In).Encode(struct {
		Protocol int `json:"protocol"`
		Tier
		Seed uint64 `json:"seed"`
	}{1, tier, seed})
	_ = process.In.Close()

	name := "the output for " + tier.Name
	list, err := tier.readList(process.Out, name)
	if err != nil {
		return process.Blame(err)
	}
	if !list.surplus {
		if err := process.Wait(); err != nil {
			return err
		}
	}
	return list.keep(e, name)
}

//go:embed templates
var templates embed.FS

// NewProgram writes a working entry program in "go" or "python" into a folder, and
// returns the command that runs it. It replaces no file.
func NewProgram(dir, language string) (command []string, err error) {
	var base string
	switch language {
	case "go":
		base, command = "main.go", []string{"go", "run"}
	case "python":
		base, command = "main.py", []string{"python3"}
	default:
		return nil, fmt.Errorf("the language must be go or python, not %q", language)
	}
	text, err := templates.ReadFile("templates/" + language + "/" + base)
	if err = errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, base)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%w; choose another folder", err)
	} else if err != nil {
		return nil, err
	}
	_, err = file.Write(text)
	return append(command, path), errors.Join(err, file.Close())
}
