package landscapes

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
)

// MinSteps is the fewest genomes in a walk: it needs two steps to have a pair of them.
const MinSteps = 3

const (
	maxWalks  = 100_000
	maxValues = 20_000_000
)

// Walks are series of fitness values, each along one walk.
type Walks [][]float64

// A Sampler takes random walks on one instance of a task.
type Sampler struct {
	// Steps is the number of genomes in each of the Walks.
	Walks, Steps       int
	InstanceSeed, Seed uint64
	// Workers changes no result. Zero means one for each core.
	Workers int
	// Progress, if not nil, is called after each walk, from any goroutine.
	Progress func()
}

// Validate returns an error unless the sizes are within the limits.
func (s Sampler) Validate() error {
	switch {
	case s.Walks < 1 || s.Walks > maxWalks:
		return fmt.Errorf("walks must be from 1 to %d, not %d", maxWalks, s.Walks)
	case s.Steps < MinSteps || s.Steps > maxValues/s.Walks:
		return fmt.Errorf("steps must be from %d to %d with %d walks, not %d", MinSteps, maxValues/s.Walks, s.Walks, s.Steps)
	}
	return nil
}

// Sample starts each walk at a random genome and applies the task's own mutation step.
func (s Sampler) Sample(ctx context.Context, task functions.Task) (Walks, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if s.Workers < 1 {
		s.Workers = runtime.GOMAXPROCS(0)
	}
	walks, taken := make(Walks, s.Walks), new(atomic.Int64)
	group, ctx := errgroup.WithContext(ctx)
	for range min(s.Workers, s.Walks) {
		group.Go(func() error { return s.work(ctx, task, walks, taken) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return walks, nil
}

func (s Sampler) work(ctx context.Context, task functions.Task, walks Walks, taken *atomic.Int64) (err error) {
	defer guard.Recover(&err)
	space := task.Space()
	if err := space.Validate(); err != nil {
		return err
	}
	instance, err := task.Instance(s.InstanceSeed)
	if err != nil {
		return err
	}
	defer guard.Close(instance, &err)

	path := space.NewBatch(min(s.Steps, space.BatchSize()))
	for i := int(taken.Add(1)) - 1; i < len(walks); i = int(taken.Add(1)) - 1 {
		rng := draw.New(draw.Seed(s.Seed, "walk", i))
		here := space.Random(rng)
		walks[i] = make([]float64, s.Steps)
		for rest := walks[i]; len(rest) > 0; {
			part := path.Slice(0, min(len(rest), path.Len()))
			space.Walk(here, part, rng)
			if err := errors.Join(context.Cause(ctx), space.Check(part)); err != nil {
				return err
			}
			if err := instance.Evaluate(part, rest[:part.Len()]); err != nil {
				return err
			}
			rest = rest[part.Len():]
		}
		if s.Progress != nil {
			s.Progress()
		}
	}
	return nil
}
