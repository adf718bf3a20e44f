package algorithms

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
)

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

func TestARunEndsInTheMiddleOfABatch(t *testing.T) {
	task, _ := scripted(functions.Goal{Direction: functions.Minimize, Target: new(2.0)}, 5, 6, 3, 2, 1)
	outcome, err := Run(t.Context(), searchFunc(func(o Objective) error {
		fitness := make([]float64, 5)
		n, err := o.Evaluate(o.Space().NewBatch(5), fitness)
		if !slices.Equal(fitness[:n], []float64{-5, -6, -3, -2}) || !errors.Is(err, ErrDone) || o.Remaining() != 0 {
			t.Errorf("the algorithm saw %v and %v", fitness[:n], err)
		}
		return err
	}), task, Settings{Budget: 100})
	if err != nil || !outcome.Solved || outcome.Evaluations != 4 || !slices.Equal(outcome.Trace, []Improvement{{1, 5}, {3, 3}, {4, 2}}) {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestAGreedyAlgorithmGetsOnlyItsBudget(t *testing.T) {
	task, calls := scripted(functions.Goal{}, 1)
	outcome, err := Run(t.Context(), searchFunc(func(o Objective) error {
		for range 10 {
			_, _ = o.Evaluate(o.Space().NewBatch(7), make([]float64, 7))
		}
		return nil
	}), task, Settings{Budget: 20})
	if err != nil || *calls != 20 || outcome.Evaluations != 20 {
		t.Errorf("%d calls, %+v, %v", *calls, outcome, err)
	}
}

func TestFitnessThatIsNotFiniteIsNeverBest(t *testing.T) {
	task, _ := scripted(functions.Goal{Target: new(9.0)}, math.NaN(), math.Inf(1), math.Inf(-1), 3)
	outcome, err := Run(t.Context(), Random{}, task, Settings{Budget: 12})
	if err != nil || outcome.Solved || !slices.Equal(outcome.Trace, []Improvement{{4, 3}}) {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestMisbehaviourFailsTheRunWithItsCause(t *testing.T) {
	healthy, _ := scripted(functions.Goal{}, 1)
	panicky, _ := scripted(functions.Goal{})
	query := func(change func(*functions.Space) functions.Batch) Algorithm {
		return searchFunc(func(o Objective) error {
			_, _ = o.Evaluate(change(o.Space()), make([]float64, 1))
			return nil // hiding the error must not help
		})
	}
	observer := NewGA()
	observer.Observe = func(g Generation) bool { return 1/(1-g.Number) > 0 }
	for want, c := range map[string]struct {
		algorithm Algorithm
		task      functions.Task
	}{
		"reals[0] is 2": {query(func(s *functions.Space) functions.Batch {
			s.Bounds[0].High = 5
			genomes := s.NewBatch(1)
			genomes.Reals()[0] = 2
			return genomes
		}), healthy},
		"another space":             {query(func(*functions.Space) functions.Batch { return (&functions.Space{Bits: 1}).NewBatch(1) }), healthy},
		"room for 1":                {query(func(s *functions.Space) functions.Batch { return s.NewBatch(2) }), healthy},
		"boom":                      {searchFunc(func(Objective) error { panic("boom") }), healthy},
		"panic at counting_test.go": {NewGA(), panicky},
		"divide by zero":            {observer, healthy},
		"population must be":        {GA{}, healthy},
	} {
		if _, err := Run(t.Context(), c.algorithm, c.task, Settings{Budget: 1000}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnEndedContextStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	task := functions.FromFunc(func([]float64) float64 { cancel(); return 0 }, functions.Box(1, 0, 1), functions.Goal{})
	if outcome, err := Run(ctx, NewGA(), task, Settings{Budget: 1e9}); !errors.Is(err, context.Canceled) || outcome.Evaluations != 100 {
		t.Errorf("got %d evaluations and %v", outcome.Evaluations, err)
	}
}
