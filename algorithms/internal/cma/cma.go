// Package cma is one descent of CMA-ES, with its usual settings and the same bits on
// every processor.
//
// It samples through the Cholesky factor of the covariance, which is many times
// cheaper to find than its eigenvectors.
package cma

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
)

// A Strategy is a normal distribution that learns where fitness is high.
type Strategy struct {
	settings
	rng *rand.Rand

	mean                []float64
	sigma               float64
	covariance, factor  [][]float64 // lower triangles
	sigmaPath, rankPath []float64
	generation          int
	bests               []float64 // of the last generations
	// Sample i is mean + sigma·steps[i], and steps[i] is factor·normals[i].
	normals, steps [][]float64
}

// New starts at a random point of the unit cube.
func New(n, population int, sigma float64, rng *rand.Rand) *Strategy {
	s := &Strategy{
		settings: newSettings(n, population), rng: rng, sigma: sigma,
		sigmaPath: make([]float64, n), rankPath: make([]float64, n),
	}
	for i := range n {
		row := append(make([]float64, i, i+1), 1)
		s.mean, s.covariance, s.factor = append(s.mean, rng.Float64()), append(s.covariance, row), append(s.factor, slices.Clone(row))
	}
	for range population {
		s.normals, s.steps = append(s.normals, make([]float64, n)), append(s.steps, make([]float64, n))
	}
	return s
}

// Mean returns the centre of the distribution.
func (s *Strategy) Mean() []float64 { return s.mean }

// Sample draws member i of the generation into a point.
func (s *Strategy) Sample(i int, point []float64) {
	for k, row := range s.factor {
		s.normals[i][k] = draw.Normal(s.rng)
		s.steps[i][k] = dot(row, s.normals[i])
		point[k] = math.FMA(s.sigma, s.steps[i][k], s.mean[k])
	}
}

// Variance returns the variance of the samples on an axis.
func (s *Strategy) Variance(axis int) float64 { return s.sigma * s.sigma * s.covariance[axis][axis] }

// Update learns from a generation, given its order from the worst member up and its
// best fitness. It reports whether the descent should go on.
func (s *Strategy) Update(order []int, best float64) bool {
	s.generation++
	n := float64(len(s.mean))
	member := func(rank int) int { return order[len(order)-1-rank] }

	scale(s.sigmaPath, 1-s.cSigma)
	for rank, weight := range s.weights[:s.parents] {
		addScaled(s.mean, s.sigma*weight, s.steps[member(rank)])
		addScaled(s.sigmaPath, weight*math.Sqrt(s.cSigma*(2-s.cSigma)*s.mass), s.normals[member(rank)])
	}
	length := math.Sqrt(dot(s.sigmaPath, s.sigmaPath))
	s.sigma = float64(s.sigma * s.sigmaFactor(length))

	// While the step size lags behind, the rank-one path rests.
	scale(s.rankPath, 1-s.cPath)
	kept := s.kept
	if s.lagging(length, s.generation) {
		kept = math.FMA(s.cOne*s.cPath, 2-s.cPath, kept)
	} else {
		for rank, weight := range s.weights[:s.parents] {
			addScaled(s.rankPath, weight*math.Sqrt(s.cPath*(2-s.cPath)*s.mass), s.steps[member(rank)])
		}
	}

	for _, row := range s.covariance {
		scale(row, kept)
	}
	s.addOuter(s.cOne, s.rankPath)
	for rank, weight := range s.weights {
		if i := member(rank); weight < 0 {
			weight *= n / dot(s.normals[i], s.normals[i]) // keeps the covariance positive
		}
		s.addOuter(s.cMu*weight, s.steps[member(rank)])
	}
	return (s.generation%s.refresh != 0 || s.factorise()) && !s.stalled(best)
}

func (s *Strategy) addOuter(weight float64, v []float64) {
	for k, row := range s.covariance {
		addScaled(row, weight*v[k], v)
	}
}

// factorise reports false if the covariance has lost its rank to rounding.
func (s *Strategy) factorise() bool {
	for i, row := range s.factor {
		for j := range i {
			row[j] = (s.covariance[i][j] - dot(row[:j], s.factor[j])) / s.factor[j][j]
		}
		rest := s.covariance[i][i] - dot(row[:i], row)
		if !(rest > 1e-15*s.covariance[i][i]) {
			return false
		}
		row[i] = math.Sqrt(rest)
	}
	return true
}

// stalled reports that the distribution has shrunk to nothing or burst, or that the
// best fitness has long been level.
func (s *Strategy) stalled(best float64) bool {
	variance := 0.0
	for i, row := range s.covariance {
		variance = max(variance, row[i])
	}
	if spread := s.sigma * math.Sqrt(variance); !(1e-15 < spread && spread < 100) {
		return true
	}
	if s.bests = append(s.bests, best); len(s.bests) <= s.patience {
		return false
	}
	s.bests = slices.Delete(s.bests, 0, 1)
	low, high := slices.Min(s.bests), slices.Max(s.bests)
	return low == high || high-low <= 1e-13*math.Abs(high)
}

// dot sums over the length of a.
func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

func scale(v []float64, factor float64) {
	for i := range v {
		v[i] = float64(v[i] * factor)
	}
}

// addScaled adds over the length of v.
func addScaled(v []float64, factor float64, other []float64) {
	for i, x := range other[:len(v)] {
		v[i] += float64(factor * x)
	}
}
