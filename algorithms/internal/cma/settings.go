package cma

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// settings are the constants of a descent, under their customary names.
type settings struct {
	parents int
	weights []float64 // from the best member down; negative after the parents
	mass    float64   // μ_eff

	cSigma, damping  float64
	cPath, cOne, cMu float64
	kept             float64 // the share of the covariance that survives a generation

	// normalLength is the mean length of a normal vector, and lagLength the length of
	// the step size's path beyond which it is lagging.
	normalLength, lagLength float64
	refresh, patience       int // in generations
}

func newSettings(dimensions, population int) settings {
	n := float64(dimensions)
	s := settings{parents: population / 2, weights: make([]float64, population), patience: 10 + 30*dimensions/population}
	for i := range s.weights {
		s.weights[i] = portable.Log(float64(population+1) / float64(2*(i+1)))
	}
	good, bad := s.weights[:s.parents], s.weights[s.parents:]
	s.mass = mass(good)

	s.cSigma = (s.mass + 2) / (n + s.mass + 5)
	s.damping = math.FMA(2, max(0, math.Sqrt((s.mass-1)/(n+1))-1), 1+s.cSigma)
	s.cPath = (4 + s.mass/n) / (n + 4 + 2*s.mass/n)
	s.cOne = 2 / math.FMA(n+1.3, n+1.3, s.mass)
	s.cMu = min(1-s.cOne, 2*(s.mass-1.75+1/s.mass)/math.FMA(n+2, n+2, s.mass))

	penalty := min(1+s.cOne/s.cMu, 1+2*mass(bad)/(s.mass+2), (1-s.cOne-s.cMu)/(n*s.cMu))
	scale(good, 1/sum(good))
	scale(bad, -penalty/sum(bad))
	s.kept = math.FMA(-s.cMu, sum(s.weights), 1-s.cOne)

	s.normalLength = math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	s.lagLength = (1.4 + 2/(n+1)) * s.normalLength
	s.refresh = max(1, int(1/(10*n*(s.cOne+s.cMu))))
	return s
}

func sum(weights []float64) (total float64) {
	for _, w := range weights {
		total += w
	}
	return total
}

func mass(weights []float64) float64 { return sum(weights) * sum(weights) / dot(weights, weights) }

// sigmaFactor grows the step size if its path is longer than chance would make it.
func (s *settings) sigmaFactor(length float64) float64 {
	return portable.Exp(min(float64(s.cSigma/s.damping*(length/s.normalLength-1)), 1))
}

func (s *settings) lagging(length float64, generation int) bool {
	return length/math.Sqrt(1-portable.Pow(1-s.cSigma, 2*generation)) >= s.lagLength
}
