package landscapes

import (
	"slices"
	"testing"

	"github.com/peakbench/peakbench/internal/draw"
)

func TestClassAtTheThresholds(t *testing.T) {
	for _, c := range []struct {
		neutrality, correlation float64
		want                    Class
	}{
		{0.99, 0.9, Flat}, {0.989, 0.9, Smooth}, {0, 0.3, Smooth}, {0, 0.299, Rugged}, {0, -0.9, Rugged},
	} {
		got := Profile{Neutrality: {Value: c.neutrality}, Autocorrelation: {Value: c.correlation}}.Class()
		if got != c.want || got.FavoursEvolution() != (c.want == Smooth) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// The process x' = φx + noise has the autocorrelation φ at lag 1.
func TestClassOfAutoregressiveWalks(t *testing.T) {
	for phi, want := range map[float64]Class{0.25: Rugged, 0.35: Smooth} {
		rng := draw.New(1)
		walk := make([]float64, 20000)
		for i := 1; i < len(walk); i++ {
			walk[i] = phi*walk[i-1] + draw.Normal(rng)
		}
		if got := measure(t, slices.Collect(slices.Chunk(walk, 100)), 0).Class(); got != want {
			t.Errorf("φ = %v: got %s, want %s", phi, got, want)
		}
	}
}
