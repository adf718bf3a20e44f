package algorithms

import (
	"maps"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

func TestDESolvesTheSphere(t *testing.T) {
	costs(t, NewDE(), minimising(10, 1e-8, sphereAround(2)), 3, 40_000)
}

func TestRealSearchesReachAnOptimumInACorner(t *testing.T) {
	for _, algorithm := range []Algorithm{NewCMAES(), NewDE()} {
		costs(t, algorithm, minimising(5, 5+1e-6, sphereAround(6)), 3, 30_000)
	}
}

func TestDETrialIsRandOneBin(t *testing.T) {
	space := &functions.Space{Bounds: functions.Box(1, 0, 100)}
	genomes := space.NewBatch(4)
	copy(genomes.Reals(), []float64{30, 10, 20, 80})
	rng := draw.New(1)
	seen := map[float64]bool{}
	for range 200 {
		trial := make([]float64, 1)
		DE{Weight: 0.5}.propose(trial, genomes, 0, space, rng)
		seen[trial[0]] = true
	}
	// a + (b - c)/2 over the orders of 10, 20 and 80; -20 and -15 go halfway from 30 to 0.
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, []float64{15, 40, 55, 75, 85}) {
		t.Errorf("got %v", got)
	}
}

// On the way down this long slope a population of 20 usually loses all spread in a gene.
func TestDERestartsAfterACollapse(t *testing.T) {
	costs(t, NewDE(), minimisingIn(functions.Box(2, 0, 1e14), 1e-6, sphereAround(1)), 20, 40_000)
}
