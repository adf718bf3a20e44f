package algorithms

import (
	"math"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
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
