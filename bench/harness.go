package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results"
)

const (
	maxWorkers = 4096
	maxShards  = 100_000
)

// A Harness runs plans. The zero Harness knows the built-in tasks and algorithms,
// uses every core and stores nothing.
type Harness struct {
	// Tasks and Algorithms add names to the built-in ones. A value with a method
	// Revision() int can mark a change that must stop old studies from resuming.
	Tasks      map[string]functions.Task
	Algorithms map[string]algorithms.Algorithm

	// Dir is the folder that keeps the study, with each record as it is finished.
	Dir string
	// Resume runs only what the study in Dir lacks, after adding the plan to it.
	Resume bool
	// Retry, with Resume, also runs again what crashed.
	Retry bool
	// Shard limits the work to one part of the study. Shard 0 does the walks.
	Shard results.Shard

	// Timeout is how long an outside program may take over one message. Zero means DefaultTimeout.
	Timeout time.Duration
	// Workers changes no result. Zero means one for each core.
	Workers int
	// Progress, if not nil, is told of each piece of work done, one call at a time.
	Progress func(stage string, done, total int)
	// Started, if not nil, is shown the resolved plan before the work begins.
	Started func(*results.Manifest)
}

func (h Harness) check() error {
	switch shard := h.Shard; {
	case h.Workers < 0 || h.Workers > maxWorkers:
		return fmt.Errorf("workers must be from 1 to %d, or 0 for every core, not %d", maxWorkers, h.Workers)
	case shard != results.Shard{} && (shard.Index < 0 || shard.Index >= shard.Count || shard.Count > maxShards):
		return fmt.Errorf("a shard must be I/N with N from 1 to %d and I from 0 to N-1, not %d/%d", maxShards, shard.Index, shard.Count)
	case h.Dir == "" && (h.Resume || shard.Count > 0):
		return errors.New("resuming and shards need the study's folder; name it with --out")
	}
	return nil
}

// Run measures the plan's landscapes, makes the forecasts, and then runs the searches.
//
// A wrong plan gives a [Refusal] before any work. A run that crashes is recorded and
// is no error: see [results.Study.Failures]. If the context ends or the disk fails,
// Run returns the cause together with what has finished.
func (h Harness) Run(ctx context.Context, plan Plan) (study *results.Study, err error) {
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	s := &session{Harness: h, resolved: r, study: &results.Study{Manifest: r.Manifest}}
	if h.Dir != "" {
		if s.store, s.study, err = results.Open(h.Dir, &r.Manifest, h.Shard, h.Resume); err != nil {
			if _, ok := errors.AsType[results.Conflict](err); ok {
				refuse(&err)
			}
			return nil, err
		}
		defer func() { err = errors.Join(err, s.store.Close()) }()
	}
	if h.Retry {
		s.forgetCrashes()
	}
	if h.Started != nil {
		h.Started(&s.study.Manifest)
	}
	if err := s.survey(ctx); err != nil {
		return s.study, err
	}
	return s.study, s.search(ctx)
}
