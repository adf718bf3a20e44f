package survey

import (
	"context"
	"errors"
	"fmt"

	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// UniformGenomes is the size of the sample that shows how much of a space is feasible.
const UniformGenomes = 1000

// feasibleSampleSize keeps that sample within the cost of the walks whose place it takes.
func (t Task) feasibleSampleSize() int {
	walks := t.study.SamplingOf(t.Planned)
	return min(UniformGenomes, min(walks.Walks, UniformGenomes)*min(walks.Steps, UniformGenomes))
}

// feasibleShare returns the landscape of a task with constraints. Walks and probes would describe a fitness
// whose optimum is forbidden, so it has only the share of uniform genomes that are feasible, and advice.
func (t Task) feasibleShare(ctx context.Context) record.Landscape {
	size, feasible := t.feasibleSampleSize(), 0
	err := t.Repeatably(func(observe Observer) (err error) {
		feasible, err = t.countFeasible(ctx, size, observe)
		return err
	})
	if err != nil {
		return record.Landscape{Task: t.ID, Failure: trial.Failure(err)}
	}
	reason := fmt.Sprintf("it reads the constraints, which %d of %d uniform genomes meet", feasible, size)
	return record.Landscape{
		Task:     t.ID,
		Measures: map[string]stats.Estimate{measures.Feasible: stats.Share(feasible, size)},
		Probe:    &record.Probe{Evaluations: size, Advice: []record.Advice{{Algorithm: "auto", Reason: reason}}},
	}
}

// countFeasible returns how many of some uniform genomes are feasible. Only those are observed.
func (t Task) countFeasible(ctx context.Context, size int, observe Observer) (feasible int, err error) {
	space := t.Space().Clone()
	space.Region = nil
	rng := draw.New(t.Sampler.Seed)
	err = t.On(1, func(instance trial.Instance) (err error) {
		e := t.evaluator(1, instance)
		e.Observe = func(g functions.Genome, score trial.Score) {
			if space.Violation(score[1:]) == 0 {
				feasible++
				observe(g, score)
			}
		}
		const mostAtOnce = 100 // so that an interruption is soon noticed
		for done := 0; done < size && err == nil; done += mostAtOnce {
			genomes := space.NewBatch(min(size-done, mostAtOnce))
			space.Randomize(genomes, rng)
			err = errors.Join(e.Evaluate(genomes, make([]float64, genomes.Len())), context.Cause(ctx))
		}
		return errors.Join(err, e.Close())
	})
	return feasible, err
}
