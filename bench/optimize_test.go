package bench

import (
	"context"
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
