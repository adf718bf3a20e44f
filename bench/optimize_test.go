package bench

import (
	"context"
	"math/rand/v2"
	"testing"
)

func TestAnOptimizationInGoStopsWithinABatchAndKeepsItsAnswer(t *testing.T) {
	const checks, last = 6, 46
	for _, panics := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		h := own("", func(x []float64) float64 {
			switch calls++; {
			case calls == last && panics:
				panic("the simulator has failed")
			case calls == last:
				cancel()
			}
			return bowl(x)
		}, de(0.5))
		study, err := h.Optimize(ctx, Optimization{Task: "mine", Algorithm: "random", Budget: 1000})
		cancel()
		if err == nil || len(study.Runs) != 1 {
			t.Fatalf("with a panic %v: got %v and the error %v", panics, study, err)
		}
		if run := study.Runs[0]; calls > last+1 || run.Genome == nil || run.Evaluations < last-checks-1 {
			t.Errorf("with a panic %v: %d calls gave %d evaluations and %q", panics, calls, run.Evaluations, run.Genome)
		}
	}
}

func TestNoiseThatShowsAtTheEndCostsAnOptimizationNoSecondSearch(t *testing.T) {
	const budget = 300
	calls, rng := 0, rand.New(rand.NewPCG(1, 2))
	h := own(t.TempDir(), func(x []float64) float64 {
		if calls++; bowl(x) < 0.5 {
			return bowl(x) + 0.1*rng.Float64()
		}
		return bowl(x)
	}, de(0.5))
	for range 2 { // the second resumes a run that is complete
		study, err := h.Optimize(t.Context(), Optimization{Task: "mine", Algorithm: "cmaes", Budget: budget})
		if err != nil {
			t.Fatal(err)
		}
		if run := study.Runs[0]; !run.Noisy || run.Test == nil || run.Evaluations != budget || calls >= 2*budget {
			t.Errorf("%d calls gave %+v", calls, run)
		}
	}
}
