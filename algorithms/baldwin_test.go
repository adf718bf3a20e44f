package algorithms

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions/needle"
)

// With half of 20 genes plastic and no wrong allele, a lifetime is 1000 guesses at 10 bits.
func TestBaldwinLifetimeHasItsExactOdds(t *testing.T) {
	baldwin := Baldwin{Population: 4000, Lifetime: 1000, Plastic: 1}
	var weights []float64
	baldwin.Observe = func(g Generation) bool {
		weights = slices.Clone(g.Fitness)
		return false
	}
	outcome := run(t, baldwin, endless{needle.Needle{Bits: 10}}, 1e9, 1)
	var hit, mean, trials float64
	for _, w := range weights {
		hit += min(math.Ceil(w-1), 1) / 4000
		mean += w / 4000
		trials += 1000 - (w-1)*1000/19
	}
	if math.Abs(hit-0.623576) > 0.025 || math.Abs(mean-7.867701) > 0.35 {
		t.Errorf("a share %v hit, and the mean weight is %v", hit, mean)
	}
	if math.Round(trials) != float64(outcome.Evaluations) {
		t.Errorf("the lifetimes had %v trials, but cost %d", trials, outcome.Evaluations)
	}
}

func TestBaldwinFirstGenerationHitsAsOftenAsItShould(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 100 million trials")
	}
	const seeds = 150
	share := 0.0
	for seed := range uint64(seeds) {
		if run(t, NewBaldwin(), needle.NewNeedle(), 1000*1000, seed).Solved {
			share += 1.0 / seeds
		}
	}
	if math.Abs(share-0.427506) > 0.11 {
		t.Errorf("got %v, want 0.427506", share)
	}
}

func TestHintonNowlanKeepsAQuarterPlasticAtGeneration50(t *testing.T) {
	const seeds = 4
	share := 0.0
	baldwin := NewBaldwin()
	baldwin.Observe = func(g Generation) bool {
		if g.Number < 50 {
			return true
		}
		for _, word := range g.Plastic.Words() {
			share += float64(bits.OnesCount64(word)) / (20 * 1000 * seeds)
		}
		return false
	}
	for seed := range uint64(seeds) {
		run(t, baldwin, endless{needle.NewNeedle()}, 1e9, seed)
	}
	if math.Abs(share-0.235) > 0.04 {
		t.Errorf("got %v, want 0.235", share)
	}
}

func TestBaldwinWeighsOnlyTheLifetimesThatMetNoPenalty(t *testing.T) {
	for _, bad := range []float64{math.Inf(-1), -1e9, -1e20, -1e308} {
		// The median of the ordinary qualities is 3, and the best is 7.
		qualities := []float64{1, 2, 3, 5, 7, bad, bad, bad / 2, bad, bad, bad}
		p := baldwinPopulation{weights: qualities, scratch: make([]float64, len(qualities))}
		p.weighQualities()
		if want := []float64{1, 1, 1, 10.5, 20, 1, 1, 1, 1, 1, 1}; !slices.Equal(p.weights, want) {
			t.Errorf("with %v the weights are %v, want %v", bad, p.weights, want)
		}
	}
}
