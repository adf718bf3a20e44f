package algorithms

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
)

// Flipping one bit at a time is collecting coupons: n(H(n/2) - 1/n) steps on average.
func TestClimbTakesItsKnownTimeOnOneMax(t *testing.T) {
	mean := 0.0
	for _, spent := range costs(t, Climb{}, calibration.NewOneMax(), 400, 10_000) {
		mean += float64(spent) / 400
	}
	if math.Abs(mean-450) > 20 {
		t.Errorf("got %v, want about 450", mean)
	}
}

func TestClimbRestartsOutOfLocalOptima(t *testing.T) {
	traps := calibration.Trap{Matching: calibration.Matching{Bits: 20}, K: 2}
	costs(t, Climb{Restart: 20}, traps, 5, 200_000)
	valleys := minimising(1, 0.1, func(x []float64) float64 { return min(math.Abs(x[0]+4), 0.5+math.Abs(x[0])/10) })
	costs(t, Climb{Restart: 20}, valleys, 20, 20_000)
}

func TestAPassTriesEveryBitOnce(t *testing.T) {
	if spent := costs(t, Climb{Restart: 1}, calibration.NewOneMax(), 20, 101); spent[10] < 95 {
		t.Errorf("got %v", spent)
	}
}

func TestClimbRestartsAfterItsIdlePasses(t *testing.T) {
	var genomes []uint64
	plateau := fixedTask{space: functions.Space{Bits: 40}, instance: functions.Func(func(g functions.Genome) float64 {
		genomes = append(genomes, g.Bits[0])
		return 0
	})}
	run(t, Climb{Restart: 3}, plateau, 400, 0)
	var jumps []int
	for i := 1; i < len(genomes); i++ {
		if bits.OnesCount64(genomes[i]^genomes[i-1]) > 1 {
			jumps = append(jumps, i)
		}
	}
	if !slices.Equal(jumps, []int{121, 242, 363}) {
		t.Errorf("it restarted at %v", jumps)
	}
}
