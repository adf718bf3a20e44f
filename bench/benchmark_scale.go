package bench

import (
	"context"
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// A scale says how far a search has come with some fitness, from 0 to 1. A report may take its
// scale from the runs that it compares. A benchmark's must be the same in every count and commit.
type scale func(fitness float64) (share float64)

// The sample of random genomes that shows where searches start. Each meets another instance.
const (
	sampleSize = 21
	sampleSeed = 1
)

// progressScale returns a task's scale. Where the optimum is known, it is that of the reports.
func (r *resolvedPlan) progressScale(ctx context.Context, task *record.Task) (scale, error) {
	if task.Optimum != nil && task.Minimize && task.Reals > 0 {
		return precisionScale(task), nil
	}
	var sample []float64
	code := r.tasks[task.ID].Searched
	guesses := 1
	if task.Constrained() {
		guesses = survey.UniformGenomes // of which the first feasible one counts
	}
	for run := 1; run <= sampleSize; run++ {
		settings := algorithms.Settings{
			Budget: guesses, InstanceSeed: code.InstanceSeed(sampleSeed, run), SearchSeed: uint64(run),
		}
		outcome, err := algorithms.Run(ctx, algorithms.Random{}, code, settings)
		if err != nil {
			return nil, err
		}
		if len(outcome.Trace) > 0 {
			sample = append(sample, outcome.Trace[0].Fitness)
		}
	}
	if len(sample) == 0 {
		sample = []float64{0} // any fixed origin keeps the order of searches
	}
	if task.Target != nil || task.Optimum != nil {
		return linearScale(task, stats.Median(sample).Value), nil
	}
	return openScale(task, sample), nil
}

// precisionScale is COCO's: logarithms from 100 above the optimum down to 1e-8, or to the target.
func precisionScale(task *record.Task) scale {
	easiest, hardest := 100.0, 1e-8
	if task.Target != nil {
		hardest = max(hardest, *task.Target-*task.Optimum)
	}
	return func(fitness float64) float64 {
		precision := fitness - *task.Optimum
		if precision <= hardest {
			return 1
		}
		return max(0, math.Log(easiest/precision)) / math.Abs(math.Log(easiest/hardest))
	}
}

// linearScale runs from a start to the target or the optimum, whichever is nearer.
func linearScale(task *record.Task, start float64) scale {
	end := task.Target
	if end == nil || task.Optimum != nil && !task.Reaches(*task.Optimum) {
		end = task.Optimum
	}
	return func(fitness float64) float64 {
		gain, whole := task.Sign()*(fitness-start), task.Sign()*(*end-start)
		switch {
		case gain >= whole:
			return 1
		case gain <= 0:
			return 0
		}
		return gain / whole
	}
}

// openScale has no end to go by. It gives a gain g over the sample's median the share g/(g+s),
// where s is the sample's range. Costs that are all positive count in logarithms.
func openScale(task *record.Task, sample []float64) scale {
	merit := func(fitness float64) float64 { return task.Sign() * fitness }
	if task.Minimize && slices.Min(sample) > 0 {
		merit = func(cost float64) float64 { return -math.Log(max(cost, 0)) }
	}
	start := merit(stats.Median(sample).Value)
	spread := math.Abs(merit(slices.Max(sample)) - merit(slices.Min(sample)))
	if spread == 0 {
		spread = max(math.Abs(start), 1)
	}
	return func(fitness float64) float64 { return 1 - spread/(max(merit(fitness)-start, 0)+spread) }
}

// area returns the share of the scale that a run has covered, averaged over a budget.
func (share scale) area(trace []algorithms.Improvement, budget int) float64 {
	var area, covered float64
	for _, improvement := range trace {
		reached := share(improvement.Fitness)
		area += (reached - covered) * float64(budget-improvement.Evaluation+1)
		covered = reached
	}
	return area / float64(budget)
}
