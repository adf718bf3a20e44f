package algorithms

import (
	"math"
	"math/bits"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
)

func TestClonalClimbsGradedTasks(t *testing.T) {
	for _, task := range []functions.Task{calibration.NewOneMax(), calibration.NewSphere()} {
		if outcome := run(t, NewClonal(), task, 50000, 1); !outcome.Solved {
			t.Errorf("%T ends at %v", task, outcome.Trace[len(outcome.Trace)-1])
		}
	}
}

func TestBetterCellsAreMutatedLess(t *testing.T) {
	const clones = 500
	var asked []uint64
	task := fixedTask{space: functions.Space{Bits: 64}, instance: functions.Func(func(g functions.Genome) float64 {
		asked = append(asked, g.Bits[0])
		return float64(len(asked))
	})}
	run(t, Clonal{Population: 3, Clones: clones}, task, 3+3*clones, 0)
	// The affinities are 0, ½ and 1, so 32, 2 and 0 bits differ before the step.
	for cell, want := range []float64{32, 2 + 60.0/64, 1} {
		mean := 0.0
		for _, clone := range asked[3+cell*clones:][:clones] {
			mean += float64(bits.OnesCount64(clone^asked[cell])) / clones
		}
		if math.Abs(mean-want) > 0.06*want {
			t.Errorf("the clones of cell %d differ in %v bits, want %v", cell, mean, want)
		}
	}
}
