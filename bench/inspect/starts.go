package inspect

import (
	"context"
	"fmt"
	"iter"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/usage"
)

// Walks from random genomes describe the places where a search works only if the landscape is
// isotropic, that is alike everywhere. Ventresca and Ombuki (2006) assume this and leave it open.
// Walks from better genomes test it. They are short, since a walk soon forgets where it began.
const (
	localWalks = 500
	localSteps = 10
)

// An origin is where walks begin: at the answers of some runs, or if there is no algorithm at
// random genomes.
type origin struct {
	name         string
	algorithm    algorithms.Algorithm
	runs, budget int
	// capped keeps a run within the budget that the user gave.
	capped bool
	// asInStudy lets the runs begin at the task's start and end at its target.
	asInStudy bool
	// describe completes "The walks start at", given the number of runs and their budget.
	describe string
}

func originNamed(name string) (origin, error) {
	switch name {
	case "", "random":
		return origin{name: "random"}, nil
	case "good":
		return origin{
			name: name, algorithm: algorithms.Random{}, runs: 50, budget: 100,
			describe: "%d genomes, each the best of %d random ones",
		}, nil
	case "best":
		return origin{
			name: name, algorithm: algorithms.NewGA(), runs: 10, budget: 5000, asInStudy: true,
			describe: "the answers of %d runs of the GA, each of up to %d evaluations",
		}, nil
	}
	return origin{}, usage.Errorf("walks start from random, good or best genomes, not %q", name)
}

func (o origin) note() string {
	starts := fmt.Sprintf(o.describe, o.runs, o.budget)
	if o.capped {
		starts += " (or the budget, if that is less)"
	}
	return "The walks start at " + starts + ". In the intervals, the walks from one start count as one. " +
		"There is no class or forecast, since those come from walks from random genomes."
}

// findStarts makes the runs on the instance that the walks will meet, and returns their answers.
// A run that found no finite fitness has none.
func (o origin) findStarts(
	ctx context.Context, task survey.Task, observe survey.Observer,
) ([]functions.Genome, error) {
	var searched functions.Task = task.Searched
	if !o.asInStudy {
		space, err := task.Sampler.Space(searched)
		if err != nil {
			return nil, err
		}
		space.Start = nil
		searched = bareTask{trial.Endless{Task: searched}, space}
	}
	if o.capped {
		o.budget = min(o.budget, task.Budget)
	}
	outcomes := make([]algorithms.Outcome, o.runs)
	err := parallel.Workers(ctx, task.Sampler.Workers, o.runs, func(ctx context.Context, runs iter.Seq[int]) error {
		return task.On(1, func(instance trial.Instance) (err error) {
			for i := range runs {
				settings := algorithms.Settings{Budget: o.budget, SearchSeed: draw.Seed(task.Sampler.Seed, o.name, i)}
				outcomes[i], err = algorithms.RunInstance(ctx, o.algorithm, searched, instance.Instance, settings)
				if err != nil {
					return err
				}
				task.Sampler.Progress()
			}
			return nil
		})
	})
	if err != nil {
		return nil, err
	}

	var starts []functions.Genome
	for _, outcome := range outcomes {
		if len(outcome.Trace) > 0 {
			starts = append(starts, outcome.Answer)
			observe(outcome.Best, trial.Score{outcome.Trace[len(outcome.Trace)-1].Fitness})
		}
	}
	if len(starts) == 0 {
		return nil, fmt.Errorf("the walks have nowhere to start, since all %d evaluations failed", o.runs*o.budget)
	}
	return starts, nil
}

// A bareTask has no start and no target, so that random search on it is a plain sample.
type bareTask struct {
	trial.Endless
	space *functions.Space
}

func (t bareTask) Space() *functions.Space { return t.space }
