// Package slurm spreads a study over a cluster: a job array with one job for each shard,
// and a job that writes the report when they have ended.
package slurm

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
)

//go:embed scripts.tmpl
var scripts string

// A Batch is the jobs that a study still needs.
type Batch struct {
	// Dir is the folder of the scripts and logs, inside the study's.
	Dir    string
	Shards int
	// Wanted are the unfinished shards that Slurm does not have, and Queued those that it has.
	Wanted, Queued []int
}

// settings are kept from one submission to the next.
type settings struct {
	Shards  int           `json:"shards"`
	Timeout time.Duration `json:"timeout"`
	Options []string      `json:"options"`
}

const settingsFile = "settings.json"

// Prepare registers a plan in the harness's Dir, and writes the scripts that run its
// unfinished shards with the given options of sbatch. Shards, options and time-out
// that are left out are as the last time.
//
// The jobs run a copy of the given program in the present working folder.
func Prepare(ctx context.Context, h bench.Harness, plan bench.Plan, shards int, program string, options []string) (*Batch, error) {
	study, err := filepath.Abs(h.Dir)
	if err != nil {
		return nil, err
	}
	b := &Batch{Dir: filepath.Join(study, "slurm")}
	var before settings
	if text, err := os.ReadFile(filepath.Join(b.Dir, settingsFile)); err == nil {
		if err := json.Unmarshal(text, &before); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w; delete it", filepath.Join(b.Dir, settingsFile), err)
		}
	}
	if len(options) == 0 {
		options = before.Options
	}
	now := settings{cmp.Or(shards, before.Shards), cmp.Or(h.Timeout, before.Timeout), options}
	if b.Shards = now.Shards; b.Shards == 0 {
		return nil, bench.Refuse(errors.New("the study has no shards yet; give their number with --shards"))
	}

	h.Timeout = now.Timeout
	h.Resume, h.Shard = h.Resume || before.Shards > 0, results.Shard{Count: b.Shards}
	manifest, err := h.Resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	arrays, err := b.look(ctx)
	if err != nil {
		return nil, err
	} else if len(arrays) > 0 && b.Shards != before.Shards {
		return nil, bench.Refuse(fmt.Errorf("jobs of the study's %d shards are still queued; keep that number, or cancel them", before.Shards))
	}
	if err := results.Register(study, manifest, h.Resume); errors.As(err, new(results.Conflict)) {
		return nil, bench.Refuse(err)
	} else if err != nil {
		return nil, err
	}
	if err := b.findWanted(study); err != nil {
		return nil, err
	}
	return b, b.write(bench.PlanOf(manifest), program, job{Study: study, Settings: now, Arrays: arrays})
}

// look sets Queued, and returns the IDs of the study's arrays that Slurm still has.
func (b *Batch) look(ctx context.Context) (arrays []string, err error) {
	submitted, _ := os.ReadFile(filepath.Join(b.Dir, "arrays")) // absent until the first is submitted
	if len(submitted) == 0 {
		return nil, nil
	}
	queue, err := output(exec.CommandContext(ctx, "squeue", "--noheader", "--array", "--all", "--format=%F %K"))
	for line := range strings.Lines(queue) {
		array, index, _ := strings.Cut(strings.TrimSpace(line), " ")
		if shard, err := strconv.Atoi(index); err == nil && slices.Contains(strings.Fields(string(submitted)), array) {
			arrays, b.Queued = append(arrays, array), append(b.Queued, shard)
		}
	}
	slices.Sort(arrays)
	return slices.Compact(arrays), err
}

func (b *Batch) findWanted(dir string) error {
	study, err := results.Read(dir)
	if err != nil {
		return err
	}
	b.Wanted = slices.DeleteFunc(study.Unfinished(b.Shards), func(shard int) bool { return slices.Contains(b.Queued, shard) })
	return nil
}

// A job is what the scripts need to know.
type job struct {
	*Batch
	Study, Here string
	Settings    settings
	Arrays      []string
}

func (b *Batch) write(plan bench.Plan, program string, j job) (err error) {
	j.Batch = b
	files := map[string][]byte{}
	var errs [5]error
	files[settingsFile], errs[4] = json.Marshal(j.Settings)
	j.Here, errs[0] = os.Getwd()
	files["plan.toml"], errs[1] = plan.TOML()
	// A copy, since "go run" removes its program, and a later build may be another version.
	files["peakbench"], errs[2] = os.ReadFile(program)
	errs[3] = os.MkdirAll(b.Dir, 0o777)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}

	all, err := template.New("").Funcs(template.FuncMap{
		"quote": shellquote.Join, "each": func(words []string) string { return shellquote.Join(words...) },
		"ranges": func(shards []int) string { return strings.Join(words.Ranges(shards), ",") },
	}).Parse(scripts)
	if err != nil {
		return err
	}
	for _, name := range []string{"shard.sh", "report.sh", "submit.sh"} {
		var text strings.Builder
		if err := all.ExecuteTemplate(&text, name, j); err != nil {
			return err
		}
		files[name] = []byte(text.String())
	}
	// Jobs may be reading the old files, so each is replaced whole.
	for name, text := range files {
		path := filepath.Join(b.Dir, name)
		if err := errors.Join(os.WriteFile(path+".new", text, 0o777), os.Rename(path+".new", path)); err != nil {
			return err
		}
	}
	return nil
}

// Submit hands the wanted shards and the report to Slurm, and returns what it said.
func (b *Batch) Submit(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return "", fmt.Errorf("%w; submit from a node of the cluster", err)
	}
	return output(exec.CommandContext(ctx, "sh", filepath.Join(b.Dir, "submit.sh")))
}

func output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s failed: %w: %s", cmd, err, strings.TrimSpace(stderr.String()))
	}
	return string(text), err
}
