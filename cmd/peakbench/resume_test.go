//go:build unix

package main

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func longStudy(dir string, more ...string) *exec.Cmd {
	study := strings.Fields("run -t onemax -t henon -a ga -a climb --runs 50 --budget 1500 --walks 50 --format json --out")
	return exec.Command("peakbench", slices.Concat(study, []string{dir}, more)...)
}

func tablesOf(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	tables, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(tables)
}

func stored(dir string) int64 {
	info, err := os.Stat(filepath.Join(dir, "records.jsonl"))
	if err != nil {
		return 0
	}
	return info.Size()
}

// startUntil returns once a study has stored some bytes.
func startUntil(t *testing.T, cmd *exec.Cmd, dir string, size int64) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); stored(dir) < size; time.Sleep(200 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatal("the study makes no progress")
		}
	}
}

func TestAStudyThatIsCutShortResumesToTheSameTables(t *testing.T) {
	reference := t.TempDir()
	want, size := tablesOf(t, longStudy(reference)), stored(reference)
	finish := func(t *testing.T, dir string) {
		t.Helper()
		if diff := cmp.Diff(want, tablesOf(t, longStudy(dir, "--resume"))); diff != "" {
			t.Error(diff)
		}
		if stored(dir) != size {
			t.Errorf("it stored %d bytes, want %d: some run was made twice", stored(dir), size)
		}
	}

	t.Run("killed 20 times", func(t *testing.T) {
		dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		for kill := range int64(20) {
			// The first kills fall in the start and the walks, and the others among the runs.
			cmd := longStudy(dir, "--resume")
			startUntil(t, cmd, dir, max(kill-5, 0)*size/20)
			time.Sleep(time.Duration(rng.Int64N(int64(15 * time.Millisecond))))
			_, _ = cmd.Process.Kill(), cmd.Wait()
		}
		finish(t, dir)
	})

	t.Run("interrupted", func(t *testing.T) {
		dir := t.TempDir()
		var stdout, stderr strings.Builder
		cmd := longStudy(dir)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		startUntil(t, cmd, dir, size/20)
		_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stdout.String(), `"incomplete"`) ||
			!strings.Contains(stderr.String(), dir+" --resume") {
			t.Errorf("%v: %s", cmd.ProcessState, &stderr)
		}
		finish(t, dir)
	})

	t.Run("on a full disk", func(t *testing.T) {
		dir := t.TempDir()
		cmd := exec.Command("sh", append([]string{"-c", `ulimit -f 40; exec "$@"`, "sh"}, longStudy(dir).Args...)...)
		said, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(said), "file too large") {
			t.Errorf("%v: %s", cmd.ProcessState, said[max(len(said)-500, 0):])
		}
		finish(t, dir)
	})

	t.Run("in shards at once", func(t *testing.T) {
		dir := t.TempDir()
		shards := []*exec.Cmd{
			longStudy(dir, "--shard", "0/3"), longStudy(dir, "--shard", "1/3"), longStudy(dir, "--shard", "2/3"),
		}
		for _, cmd := range shards {
			startUntil(t, cmd, dir, 0)
		}
		for _, cmd := range shards {
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
		}
		if diff := cmp.Diff(want, tablesOf(t, exec.Command("peakbench", "report", dir, "--format", "json"))); diff != "" {
			t.Error(diff)
		}
	})
}
