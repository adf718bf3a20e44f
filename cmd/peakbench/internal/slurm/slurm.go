// Package slurm spreads a study over a cluster: a job array with one job for each shard,
// and a job that writes the report when they have ended.
package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// A Request asks for the jobs of a study. If Shards, Options or the harness's Timeout is
// left out, it is as the last time.
type Request struct {
	// Harness has the study's folder in Dir.
	Harness bench.Harness
	Plan    bench.Plan
	Shards  int
	// Program is the path of the peakbench command, of which the jobs run a copy.
	Program string
	// Options are words for sbatch. Their paths are relative to the absolute path TypedIn.
	Options []string
	TypedIn string
}

// A Batch is the jobs that a study still needs.
type Batch struct {
	// Dir is the folder of the scripts and logs, inside the study's.
	Dir    string
	Shards int
	// Wanted are the unfinished shards that Slurm does not have, and Queued those that it has.
	Wanted, Queued []int
}

// Prepare registers a study, and writes the scripts that run its unfinished shards in the
// present working folder, which should be the study's [WorkDir] if it has one.
func Prepare(ctx context.Context, r Request) (*Batch, error) {
	study, err := filepath.Abs(r.Harness.Dir)
	if err != nil {
		return nil, err
	}
	if strings.Contains(filepath.ToSlash(study), `\`) {
		return nil, usage.Errorf("%w; choose another folder than %s", errBackslash, study)
	}
	dir := filepath.Join(study, scriptsFolder)
	before, err := readSettings(study)
	if err != nil {
		return nil, err
	}
	now, sbatch, err := r.complete(before)
	if err != nil {
		return nil, err
	}
	now.Study = study
	queued, err := readQueue(ctx, dir)
	if err != nil {
		return nil, err
	}
	if len(queued.arrays) > 0 && now.Shards != before.Shards {
		return nil, usage.Errorf("jobs of the study's %d shards are still queued; keep that number, or cancel them",
			before.Shards)
	}
	if len(queued.arrays) > 0 && sbatch.value("clusters") != queued.cluster {
		return nil, usage.Errorf("jobs of the study are still queued on %s; stay there, or cancel them",
			cmp.Or(queued.cluster, "this cluster"))
	}
	if err := makeLogFolders(sbatch); err != nil {
		return nil, err
	}

	h := r.Harness
	h.Timeout = now.Timeout
	h.Resume = h.Resume || exists(dir)
	plan, unfinished, err := register(ctx, h, r.Plan, now.Shards)
	if err != nil {
		return nil, err
	}
	b := &Batch{Dir: dir, Shards: now.Shards, Queued: queued.shards}
	b.Wanted = slices.DeleteFunc(unfinished, func(shard int) bool { return slices.Contains(b.Queued, shard) })
	j := jobs{Batch: b, Settings: now, QueuedArrays: queued.arrays, sbatch: sbatch}
	return b, j.write(r.Program, plan)
}

// complete returns the settings to keep, and the options for sbatch. Those include the
// environment's, which are not kept.
func (r Request) complete(before settings) (settings, options, error) {
	now := settings{Shards: cmp.Or(r.Shards, before.Shards), Timeout: cmp.Or(r.Harness.Timeout, before.Timeout)}
	if now.Shards == 0 {
		return now, nil, usage.Errorf("the study has no shards yet; give their number with --shards")
	}
	words := r.Options
	if len(words) == 0 {
		words = before.Options
	}
	a := adapter{typedIn: r.TypedIn, shards: now.Shards}
	typed, err := a.fromWords(words)
	if err != nil {
		return now, nil, err
	}
	inherited, err := a.fromEnvironment(typed)
	if err != nil {
		return now, nil, err
	}
	now.Options = typed.words()
	now.WorkDir, err = os.Getwd()
	return now, slices.Concat(inherited, typed), err
}

// register stores a plan's study in the harness's folder. It returns the plan as a file
// that leaves nothing to defaults, and the shards that have work left.
func register(
	ctx context.Context, h bench.Harness, plan bench.Plan, shards int,
) (planFile []byte, unfinished []int, err error) {
	h.Shard = record.Shard{Count: shards}
	manifest, err := h.Resolve(ctx, plan)
	if err != nil {
		return nil, nil, err
	}
	if err := store.Register(h.Dir, manifest, h.Resume); err != nil {
		return nil, nil, err
	}
	study, err := store.Read(h.Dir)
	if err != nil {
		return nil, nil, err
	}
	planFile, err = bench.PlanOf(manifest).TOML()
	return planFile, store.Unfinished(study, shards), err
}

// Submit hands the wanted shards and the report to Slurm, and writes what it did to log.
func (b *Batch) Submit(ctx context.Context, log io.Writer) error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return fmt.Errorf("%w; submit from a node of the cluster", err)
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	// It is not killed when the context ends, or an array might be queued but not noted.
	cmd := exec.Command("sh", filepath.Join(b.Dir, "submit.sh"))
	cmd.Stdout = log
	cmd.Stderr = log
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == statusRefused {
		return usage.Errorf("nothing was submitted")
	}
	if err != nil {
		return fmt.Errorf("submit.sh failed: %w", err)
	}
	return nil
}
