package algorithms

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/functions"
)

func run(tb testing.TB, algorithm Algorithm, task functions.Task, budget int, seed uint64) Outcome {
	tb.Helper()
	outcome, err := Run(tb.Context(), algorithm, task, Settings{Budget: budget, InstanceSeed: seed, SearchSeed: seed})
	if err != nil {
		tb.Fatal(err)
	}
	return outcome
}

// costs returns the evaluations to the target of several runs, in rising order.
func costs(t *testing.T, algorithm Algorithm, task functions.Task, runs, budget int) (spent []int) {
	t.Helper()
	for seed := range uint64(runs) {
		outcome := run(t, algorithm, task, budget, seed)
		if !outcome.Solved {
			t.Fatalf("%T, seed %d: %d evaluations end at %v", algorithm, seed, budget, outcome.BestFitness)
		}
		spent = append(spent, outcome.Evaluations)
	}
	slices.Sort(spent)
	return spent
}

// A searchFunc is an algorithm that a test writes in place.
type searchFunc func(Objective) error

func (f searchFunc) Search(_ context.Context, objective Objective, _ *rand.Rand) error {
	return f(objective)
}

// scripted returns a task that answers with the given values in turn, and counts its calls.
func scripted(goal functions.Goal, values ...float64) (functions.Task, *int) {
	calls := 0
	return functions.FromFunc(func([]float64) float64 {
		calls++
		return values[(calls-1)%len(values)]
	}, functions.Box(2, 0, 1), goal), &calls
}

// endless is a task whose runs go on past the target.
type endless struct{ functions.Task }

func (e endless) Goal() functions.Goal {
	goal := e.Task.Goal()
	goal.Target = nil
	return goal
}

// A fixedTask has one instance, on any space.
type fixedTask struct {
	space    functions.Space
	goal     functions.Goal
	instance functions.Instance
}

func (t fixedTask) Space() *functions.Space                     { return &t.space }
func (t fixedTask) Goal() functions.Goal                        { return t.goal }
func (t fixedTask) Instance(uint64) (functions.Instance, error) { return t.instance, nil }

// minimising returns a task on [-5,5]ⁿ.
func minimising(n int, target float64, f func([]float64) float64) functions.Task {
	return minimisingIn(functions.Box(n, -5, 5), target, f)
}

func minimisingIn(bounds []functions.Range, target float64, f func([]float64) float64) functions.Task {
	return functions.FromFunc(f, bounds, functions.Goal{Direction: functions.Minimize, Target: &target})
}

func sphereAround(centre float64) func([]float64) float64 {
	return func(x []float64) float64 {
		floats.AddConst(-centre, x)
		return floats.Dot(x, x)
	}
}

// scatter returns a number from 0 to 1 that looks random, but depends only on the point.
func scatter(x []float64) float64 {
	var hash uint64
	for _, v := range x {
		hash = (hash ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return float64(hash*0x9e3779b97f4a7c15>>11) / (1 << 53)
}
