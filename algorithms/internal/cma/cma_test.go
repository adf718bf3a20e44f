package cma

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/draw"
)

func expectNear(t *testing.T, name string, got, want []float64, tolerance float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, tolerance) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

// sampled returns a new strategy that has drawn a known generation.
func sampled() *Strategy {
	s := New([]float64{1, 2, 3}, []float64{10, 10, 10}, 0.05, 7)
	s.z = [][]float64{
		{0.5, -1, 0.25}, {1, 0.5, -0.5}, {-0.25, -0.75, 1}, {1.5, 0.25, 0.5},
		{-1, 1.25, -0.25}, {0.25, 0.5, -1.5}, {-1.25, -0.5, 0.75},
	}
	s.y = s.z
	return s
}

// The values are those of pycma 4.0.0, told the same samples.
func TestOneGenerationAgreesWithPycma(t *testing.T) {
	s := sampled()
	expectNear(t, "weights", s.weights,
		[]float64{0.5856451065, 0.2928225533, 0.1215323402, 0, -0.4241269418, -0.7706638857, -1.063656697}, 1e-9)
	expectNear(t, "muEff, cc, c1, cMu", []float64{s.muEff, s.cc, s.c1, s.cMu},
		[]float64{2.254815082, 0.5588013229, 0.09640963258, 0.06958846923}, 1e-9)
	// In these three pycma departs from the tutorial's formulae.
	expectNear(t, "cSigma, dSigma", []float64{s.cSigma, s.dSigma}, []float64{0.4149090011, 1.4149090011}, 1e-9)
	expectNear(t, "chiN", []float64{s.chiN}, []float64{math.Sqrt(8 / math.Pi)}, 1e-3)
	s.cSigma = 0.5154343301
	s.dSigma = 1.5154343301
	s.chiN = math.Sqrt(8 / math.Pi)

	if !s.Update([]float64{-3, -1, -6, -2, -7, -4, -5}) {
		t.Fatal("it stalled")
	}
	// pycma begins with a covariance that is up to 7e-5 from the identity.
	const tolerance = 2e-4
	const sigma = 0.4867407197
	expectNear(t, "mean", s.mean, []float64{1.542822553, 2.122247926, 2.941985904}, 1e-9)
	expectNear(t, "pSigma", s.pSigma, []float64{1.426033480, 0.321148649, -0.152402078}, tolerance)
	var covariance, pc []float64
	for i, row := range s.factor {
		pc = append(pc, s.pc[i]*s.sigma[i]/sigma)
		for j := range row {
			covariance = append(covariance, dot(s.factor[j], row)*s.sigma[i]*s.sigma[j]/(sigma*sigma))
		}
	}
	expectNear(t, "pc", pc, []float64{1.462965164, 0.329471308, -0.156354228}, tolerance)
	expectNear(t, "covariance", covariance,
		[]float64{1.137187508, 0.134136172, 0.824387916, 0.012466717, 0.099954103, 0.884126726}, tolerance)
}

func TestTheOrderOfTiedSamplesTeachesNothing(t *testing.T) {
	failed := math.Inf(-1)
	fitness := []float64{failed, failed, failed, 1, failed, failed, failed}
	forward, backward := sampled(), sampled()
	slices.Reverse(backward.z)
	forward.Update(fitness)
	backward.Update(fitness)
	expectNear(t, "mean", forward.mean, backward.mean, 1e-12)
	expectNear(t, "covariance", slices.Concat(forward.covariance...), slices.Concat(backward.covariance...), 1e-12)
}

// generationsToStall returns the length of a descent on a function of the generation.
func generationsToStall(fitness func(generation int) float64) int {
	s := New([]float64{0, 0}, []float64{1, 1}, 0.2, 20)
	rng := draw.New(1)
	values := make([]float64, 20)
	for generation := 1; ; generation++ {
		for i := range values {
			s.Sample(i, make([]float64, 2), rng)
			values[i] = fitness(generation)
		}
		if !s.Update(values) || generation == 400 {
			return generation
		}
	}
}

func TestADescentEndsOnlyWhenFitnessStopsRising(t *testing.T) {
	// With n = 2 and λ = 20 the two criteria look back over 13 and 123 generations.
	for name, c := range map[string]struct {
		fitness func(generation int) float64
		want    int
	}{
		"constant":            {func(int) float64 { return 7 }, 13},
		"failing":             {func(int) float64 { return math.Inf(-1) }, 13},
		"oscillating":         {func(g int) float64 { return float64(g % 2) }, 132},
		"rising at an offset": {func(g int) float64 { return 1e12 + float64(g)/1000 }, 400},
	} {
		if got := generationsToStall(c.fitness); got != c.want {
			t.Errorf("%s: it ended after %d generations, want %d", name, got, c.want)
		}
	}
}

func TestALongPathIsLeftToTheStepSize(t *testing.T) {
	s := sampled()
	for _, z := range s.z {
		scale(z, 3)
	}
	s.Update([]float64{-3, -1, -6, -2, -7, -4, -5})
	expectNear(t, "pc", s.pc, []float64{0, 0, 0}, 0)
}
