package bench

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/penalty"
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
func (r *resolvedPlan) progressScale(task *record.Task) (scale, error) {
	if task.Optimum != nil && task.Minimize && task.Reals > 0 {
		return precisionScale(task), nil
	}
	feasible, all, err := r.tasks[task.ID].guess()
	if err != nil {
		return nil, err
	}
	sample := ordinary(task, feasible)
	switch {
	case len(sample) == 0:
		return twoSidedScale(task, ordinary(task, all)), nil
	case task.Target != nil || task.Optimum != nil:
		return linearScale(task, stats.Median(sample).Value), nil
	}
	return openScale(task, sample), nil
}

// guess returns the fitness of the first feasible random genome on each instance of the sample, and that of
// all the genomes that it tried.
func (task *plannedTask) guess() (feasible, all []float64, err error) {
	space, guesses := task.Space(), 1
	if space.Constrained() {
		guesses = survey.UniformGenomes
	}
	for run := 1; run <= sampleSize && err == nil; run++ {
		rng := draw.New(uint64(run))
		err = trial.On(task.Source, task.Searched.InstanceSeed(sampleSeed, run), func(instance trial.Instance) error {
			for range guesses {
				score, err := instance.Score(space.Random(rng))
				if err != nil {
					return err
				}
				if !score.Failed() {
					all = append(all, score[0])
				}
				if !score.Failed() && space.Violation(score[1:]) == 0 {
					feasible = append(feasible, score[0])
					break
				}
			}
			return nil
		})
	}
	return feasible, all, err
}

// ordinary leaves the penalties out of a sample, whose range they would otherwise be.
func ordinary(task *record.Task, sample []float64) []float64 {
	return lists.Filter(sample, penalty.NewScreen(task.Sign(), sample).HasValue)
}

// precisionScale is COCO's: logarithms from 100 above the optimum down to 1e-8, or to the target.
func precisionScale(task *record.Task) scale {
	easiest, hardest := 100.0, 1e-8
	if task.Target != nil {
		hardest = max(hardest, *task.Target-*task.Optimum)
	}
	return func(fitness float64) float64 {
		precision := fitness - *task.Optimum
		switch {
		case precision <= hardest:
			return 1
		case precision >= easiest:
			return 0
		}
		return math.Log(easiest/precision) / math.Log(easiest/hardest)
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
// where s is the sample's range.
func openScale(task *record.Task, sample []float64) scale {
	gain := relativeGain(task, sample)
	return func(fitness float64) float64 { return 1 - 1/(max(gain(fitness), 0)+1) }
}

// twoSidedScale is for a task on which guessing finds nothing feasible. The best answer may then be worse than
// the sample, which has the share ½, so a loss takes as much from that as openScale adds for a gain.
func twoSidedScale(task *record.Task, sample []float64) scale {
	if len(sample) == 0 {
		sample = []float64{0}
	}
	gain := relativeGain(task, sample)
	return func(fitness float64) float64 {
		g := gain(fitness)
		return (1 + math.Copysign(1-1/(math.Abs(g)+1), g)) / 2
	}
}

// relativeGain measures a gain over a sample's median by the sample's range. Costs that are all positive
// count in logarithms.
func relativeGain(task *record.Task, sample []float64) func(fitness float64) float64 {
	merit := func(fitness float64) float64 { return task.Sign() * fitness }
	if task.Minimize && slices.Min(sample) > 0 {
		merit = func(cost float64) float64 { return -math.Log(max(cost, 0)) }
	}
	start := merit(stats.Median(sample).Value)
	spread := math.Abs(merit(slices.Max(sample)) - merit(slices.Min(sample)))
	if spread == 0 {
		spread = max(math.Abs(start), 1)
	}
	return func(fitness float64) float64 { return (merit(fitness) - start) / spread }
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
