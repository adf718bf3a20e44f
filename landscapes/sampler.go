package landscapes

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
)

// Walks are series of fitness values, each along one walk. NaN and the infinities
// stand for failed evaluations.
type Walks [][]float64

// startOf returns the start of walk i among some walks that share some starts.
func startOf(i, walks, starts int) int { return i * starts / walks }

// A Sampler takes random walks, which apply the space's own mutation step.
type Sampler struct {
	// Steps is the number of genomes in each of the Walks.
	Walks, Steps int
	// Starts share the walks among them in equal parts, in order. Without any, each walk
	// starts at a uniform genome of its own.
	Starts []functions.Genome
	// InstanceSeed picks the task's instance, and Seed the genomes.
	InstanceSeed, Seed uint64
	// Workers changes no result. Zero means one for each core.
	Workers int
	// Progress, if not nil, is called after each walk, from any goroutine.
	Progress func()
	// Observe, if not nil, is told of each genome and its value, from any goroutine. It must not keep the genome.
	Observe func(g functions.Genome, value float64)
}

// Validate returns an error unless the sizes are within the limits.
func (s Sampler) Validate() error {
	if s.Walks < 1 || s.Walks > measures.MaxWalks {
		return fmt.Errorf("walks must be from 1 to %d, not %d", measures.MaxWalks, s.Walks)
	}
	if most := measures.MaxValues / s.Walks; s.Steps < measures.MinSteps || s.Steps > most {
		return fmt.Errorf("steps must be from %d to %d with %d walks, not %d", measures.MinSteps, most, s.Walks, s.Steps)
	}
	return nil
}

// Sample walks on one instance of a task, of which each worker opens a copy. If the
// instance is a [functions.Normalizer], the walks hold normalised values. An error on
// closing it fails the sample, since an outside program's faults may show only then.
func (s Sampler) Sample(ctx context.Context, task functions.Task) (Walks, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	space, err := s.Space(task)
	if err != nil {
		return nil, err
	}
	walks := make(Walks, s.Walks)
	err = parallel.Workers(ctx, s.Workers, s.Walks, func(ctx context.Context, jobs iter.Seq[int]) (err error) {
		defer guard.Recover(&err)
		instance, err := task.Instance(s.InstanceSeed)
		if err != nil {
			return err
		}
		defer guard.Close(instance, &err)

		path := space.NewBatch(min(s.Steps, space.BatchSize()))
		for i := range jobs {
			walks[i], err = s.walk(ctx, space, instance, path, i)
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return walks, nil
}

// walk returns the fitness along walk i. The path is scratch space for a part of it.
func (s Sampler) walk(
	ctx context.Context, space *functions.Space, instance functions.Instance, path functions.Batch, i int,
) ([]float64, error) {
	rng := draw.New(draw.Seed(s.Seed, "walk", i))
	here := space.Random(rng)
	if len(s.Starts) > 0 {
		start := s.Starts[startOf(i, s.Walks, len(s.Starts))]
		if err := space.CheckGenome(start); err != nil {
			return nil, fmt.Errorf("a start is not in the space: %w", err)
		}
		here.Set(start)
	}
	walk := make([]float64, s.Steps)
	normalizer, normalizes := instance.(functions.Normalizer)
	for fitness := range slices.Chunk(walk, path.Len()) {
		part := path.Slice(0, len(fitness))
		space.Walk(here, part, rng)
		if err := errors.Join(context.Cause(ctx), space.Check(part)); err != nil {
			return nil, err
		}
		if err := instance.Evaluate(part, fitness); err != nil {
			return nil, err
		}
		for step, x := range fitness {
			if normalizes && stats.IsFinite(x) {
				fitness[step] = normalizer.Normalize(x)
			}
			if s.Observe != nil {
				s.Observe(part.At(step), fitness[step])
			}
		}
	}
	if s.Progress != nil {
		s.Progress()
	}
	return walk, nil
}
