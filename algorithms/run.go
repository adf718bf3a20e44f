package algorithms

import (
	"context"
	"fmt"
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
)

// Settings are what decides a run, beside its task and algorithm.
type Settings struct {
	Budget                   int
	InstanceSeed, SearchSeed uint64
}

// An Outcome is what a run spent and found. Fitness is in the task's own direction.
type Outcome struct {
	Evaluations int
	Solved      bool
	// Trace has each evaluation that beat all before it. It is empty if no
	// fitness was finite.
	Trace []Improvement
	// Best is the genome of the last improvement.
	Best functions.Genome
}

// An Improvement is a new best fitness, and the evaluation, from 1, that found it.
type Improvement struct {
	Evaluation int
	Fitness    float64
}

// Run lets an algorithm search one instance of a task. If either fails or panics,
// or the context ends, Run returns the cause with the outcome up to then.
func Run(ctx context.Context, algorithm Algorithm, task functions.Task, settings Settings) (outcome Outcome, err error) {
	defer guard.Recover(&err)
	space, goal := task.Space(), task.Goal()
	if settings.Budget < 1 {
		return outcome, fmt.Errorf("the budget must be at least 1, not %d", settings.Budget)
	}
	if err := space.Validate(); err != nil {
		return outcome, err
	}
	if specialist, ok := algorithm.(Specialist); ok {
		if err := specialist.Suits(space, goal.Hint); err != nil {
			return outcome, err
		}
	}
	instance, err := task.Instance(settings.InstanceSeed)
	if err != nil {
		return outcome, err
	}
	defer guard.Close(instance, &err)

	r := &referee{
		ctx: ctx, instance: instance, space: space, hint: goal.Hint, sign: goal.Direction.Sign(),
		budget: settings.Budget, best: math.Inf(-1), target: math.Inf(1),
	}
	if goal.Target != nil {
		r.target = r.sign * *goal.Target
	}
	return r.finish(search(ctx, algorithm, r, settings.SearchSeed))
}

func search(ctx context.Context, algorithm Algorithm, objective Objective, seed uint64) (err error) {
	defer guard.Recover(&err)
	// The stream must differ from an instance's with the same seed, or its first
	// draw would be the hidden target.
	return algorithm.Search(ctx, objective, draw.New(draw.Seed(seed, "search")))
}
