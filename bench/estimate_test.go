package bench

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/peakbench/peakbench/algorithms"
)

// The clock is synctest's, on which only sleeping takes time.
func TestTheEstimateComesFirstAndIsNearTheTruth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := func(x []float64) float64 {
			time.Sleep(20 * time.Millisecond)
			return bowl(x)
		}
		h := own("", slow, algorithms.NewDE())
		h.Workers = 2
		var estimate Estimate
		var announced time.Time
		h.Estimate = func(e Estimate) { estimate, announced = e, time.Now() }
		plan := ownPlan(4)
		plan.Walks = new(6)

		began := time.Now()
		mustRun(t, h, plan)
		if took := time.Since(announced).Seconds(); math.Abs(estimate.Seconds/took-1) > 0.1 {
			t.Errorf("it took %v s, and was to take %v s", took, estimate.Seconds)
		}
		if wait := announced.Sub(began); wait > 20*20*time.Millisecond {
			t.Errorf("the estimate came after %v", wait)
		}
	})
}
