package algorithms

import (
	"math"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/internal/draw"
)

func TestAnnealLeavesTrapsThatHoldAClimber(t *testing.T) {
	task := calibration.Trap{Matching: calibration.Matching{Bits: 20}, K: 2}
	costs(t, NewAnneal(), task, 5, 50_000)
	if run(t, Climb{}, task, 50_000, 0).Solved {
		t.Error("the traps do not hold a climber")
	}
}

// On one bit every loss is the same, so the chance of accepting it is known at all times.
func TestAnnealAcceptsATypicalLossAsItsScheduleSays(t *testing.T) {
	const budget = 100_000
	var ones []uint64
	task := fixedTask{space: functions.Space{Bits: 1}, instance: functions.Func(func(g functions.Genome) float64 {
		ones = append(ones, g.Bits[0])
		return 7 * float64(g.Bits[0])
	})}
	run(t, Anneal{Acceptance: 0.8, Cooling: 0.1}, task, budget, 0)
	// It climbs for the first 2000 steps. An accepted loss is followed by a step back to 1.
	for first, want := range map[int]float64{2100: 0.797, 50_000: 0.494, 97_000: 0.113} {
		accepted := 0.0
		for _, one := range ones[first:][:2000] {
			accepted += float64(one)
		}
		if got := accepted / (2000 - accepted); math.Abs(got-want) > 0.04 {
			t.Errorf("after %d steps it accepts %v, want %v", first, got, want)
		}
	}
}

func TestTheTypicalLossIgnoresACommonModestPenalty(t *testing.T) {
	var sample lossSample
	for range 50 {
		sample.add(-10, -1000)
	}
	for _, f := range []float64{-11, -12, math.Inf(-1), -16} {
		sample.add(-10, f)
	}
	if got := sample.trimmedMean(); math.Abs(got-3) > 1e-12 {
		t.Errorf("got %v, want the mean of 1, 2 and 6", got)
	}
}

func TestAnnealRecoversFromAStartDeepInAPenalty(t *testing.T) {
	task := minimising(4, 0.01, func(x []float64) float64 {
		if x[0] < 2 {
			return 1e20 * (3 - x[0] + sphereAround(0)(x[1:])/100)
		}
		return sphereAround(3.5)(x)
	})
	start := functions.Genome{Reals: []float64{-5, 0, 0, 0}}
	for seed := range uint64(10) {
		outcome := run(t, searchFunc(func(o Objective) error {
			return NewAnneal().SearchFrom(t.Context(), o, draw.New(seed), start)
		}), task, 10_000, 0)
		if !outcome.Solved {
			t.Errorf("seed %d ends at %v", seed, outcome.BestFitness)
		}
	}
}
