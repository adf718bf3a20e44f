// Package cma is one descent of CMA-ES without bounds, with the same bits on every
// processor. It follows Hansen, "The CMA Evolution Strategy: A Tutorial" (2016),
// whose negative weights are the active update of Jastrebski and Arnold (2006).
// The numbers of equations are the tutorial's.
//
// It departs from the tutorial in three ways. It samples through the Cholesky factor
// of the covariance, which is many times cheaper to find than its eigenvectors. Each
// axis has its own step size, into which the covariance's diagonal is moved, so that
// axes may differ in scale by any factor. And samples of equal fitness share their weights.
package cma

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/portable"
)

// A Strategy is a normal distribution that learns where fitness is high.
type Strategy struct {
	parameters
	history history

	mean       []float64
	sigma      []float64 // of each axis; negative where Move has mirrored the axis
	maxSigma   []float64
	minSigma   []float64
	covariance covariance
	pSigma, pc []float64 // the evolution paths
	generation int

	// Sample i is x[i] = mean + sigma·y[i], where y[i] is the covariance's factor times the
	// standard normal z[i]. The row of y after the samples is pc.
	z, y, x   matrix
	normals   normals
	low, high []float64 // the corners of the box in which samples are preferred
	streak    int       // the samples that have fallen in it since one did not

	// Scratch space of Update.
	ranking            vector.Ranking
	order              []int     // the samples from the best down
	positive, negative []float64 // the weights of this generation, in that order
	rowWeights         []float64 // a weight for each row of y
	yMean, zMean       []float64
}

// New starts a descent with lambda samples in a generation. Each axis has a width,
// of which sigma is the share that its step size starts at. Samples are preferred from low to high.
func New(mean, widths, low, high []float64, sigma float64, lambda int) *Strategy {
	n := len(mean)
	padded := func(v []float64) []float64 { return append(kernel.Padded(n)[:0], v...) }
	covariance := newCovariance(n, lambda+1)
	s := &Strategy{
		parameters: newParameters(n, lambda),
		history:    newHistory(n, lambda),
		mean:       padded(mean),
		sigma:      padded(widths),
		maxSigma:   slices.Clone(widths),
		minSigma:   make([]float64, n),
		covariance: covariance,
		pSigma:     make([]float64, n),
		z:          newMatrix(lambda, n),
		y:          newMatrix(lambda+1, n),
		x:          newMatrix(lambda, n),
		normals:    newNormals(covariance.kernels, n, min(lambda, mostAtOnce)),
		low:        padded(low),
		high:       padded(high),
		positive:   make([]float64, lambda),
		negative:   make([]float64, lambda),
		rowWeights: make([]float64, lambda+1),
		yMean:      kernel.Padded(n),
		zMean:      kernel.Padded(n),
	}
	s.pc = s.y.row(lambda)
	vector.Scale(s.sigma, sigma)
	vector.Scale(s.maxSigma, max(sigma, 1.0/3)) // three deviations then span the width
	for axis, width := range widths {
		// Near 0 floats are so dense that a descent would otherwise never end.
		s.minSigma[axis] = epsilon * min(width, 1)
	}
	return s
}

// epsilon is the largest distance between neighbouring floats, as a share of their size.
const epsilon = 0x1p-52

// Mean returns the centre of the distribution. The caller must not change it.
func (s *Strategy) Mean() []float64 { return s.mean }

// Move puts the mean at x on one axis, and mirrors the distribution on that axis if asked.
func (s *Strategy) Move(axis int, x float64, mirror bool) {
	s.mean[axis] = x
	if mirror {
		s.sigma[axis] = -s.sigma[axis]
	}
}

// Update learns from the fitness of a generation's samples, where higher is better.
// It reports whether the descent should go on.
func (s *Strategy) Update(fitness []float64) bool {
	s.generation++
	s.weigh(fitness)
	lambda := len(fitness)
	s.history.add(fitness[s.order[0]], midpoint(fitness[s.order[(lambda-1)/2]], fitness[s.order[lambda/2]]))

	s.recombine()
	pathLength, hSigma := s.updatePaths()
	s.updateCovariance(hSigma)
	if s.generation%s.factorEvery == 0 && !s.factorise() {
		return false
	}
	s.updateSigma(pathLength)
	return !s.converged() && !s.history.stalled()
}

// weigh ranks the samples and gives each its weight. Those that tie, as failed
// evaluations do, share theirs equally, so that their order teaches nothing.
func (s *Strategy) weigh(fitness []float64) {
	s.order = s.ranking.Descending(fitness)
	for first, end := 0, 0; first < len(fitness); first = end {
		positive, negative := 0.0, 0.0
		for ; end < len(fitness) && fitness[s.order[end]] == fitness[s.order[first]]; end++ {
			positive += max(s.weights[end], 0)
			negative += min(s.weights[end], 0)
		}
		for rank := first; rank < end; rank++ {
			s.positive[rank] = positive / float64(end-first)
			s.negative[rank] = negative / float64(end-first)
		}
	}
}

// recombine moves the mean to the weighted mean of the samples (equations 41 and 42).
func (s *Strategy) recombine() {
	weights := s.rowWeights[:len(s.order)]
	for rank, i := range s.order {
		weights[i] = s.positive[rank]
	}
	s.covariance.weigh(s.yMean, weights, s.y.entries)
	s.covariance.weigh(s.zMean, weights, s.z.entries)
	for axis, y := range s.yMean {
		s.mean[axis] = math.FMA(s.sigma[axis], y, s.mean[axis])
	}
}

// updatePaths applies equations 43 and 45, and returns the length of the step size's path. While that is
// too long, the step size lags behind: hSigma is then false, and the covariance's path only fades.
func (s *Strategy) updatePaths() (length float64, hSigma bool) {
	muEff := selectionMass(s.positive) // more than s.muEff if parents tie
	vector.Scale(s.pSigma, 1-s.cSigma)
	vector.AddScaled(s.pSigma, math.Sqrt(s.cSigma*(2-s.cSigma)*muEff), s.zMean)
	length = math.Sqrt(vector.Dot(s.pSigma, s.pSigma))

	n := float64(len(s.mean))
	hSigma = length/math.Sqrt(1-portable.Pow(1-s.cSigma, 2*s.generation)) < (1.4+2/(n+1))*s.chiN
	vector.Scale(s.pc, 1-s.cc)
	if hSigma {
		vector.AddScaled(s.pc, math.Sqrt(s.cc*(2-s.cc)*muEff), s.yMean)
	}
	return length, hSigma
}

// updateCovariance applies equations 46 and 47.
func (s *Strategy) updateCovariance(hSigma bool) {
	decay := math.FMA(-s.cMu, vector.Sum(s.weights), 1-s.c1)
	if !hSigma {
		decay = math.FMA(s.c1*s.cc, 2-s.cc, decay)
	}

	// The weights of the rank-μ update. Scaling the negative ones keeps the covariance positive definite.
	n := float64(len(s.mean))
	for rank, i := range s.order {
		weight := s.positive[rank]
		if s.negative[rank] < 0 {
			weight += s.negative[rank] * n / vector.Dot(s.z.row(i), s.z.row(i))
		}
		s.rowWeights[i] = s.cMu * weight
	}
	// The weight of the rank-one update.
	s.rowWeights[len(s.order)] = s.c1
	s.covariance.update(decay, s.rowWeights, s.y)
}

// updateSigma is cumulative step-size adaptation (equation 44): steps grow if their path is longer
// than chance would make it.
func (s *Strategy) updateSigma(pathLength float64) {
	factor := portable.Exp(min(float64(s.cSigma/s.dSigma*(pathLength/s.chiN-1)), 1))
	for axis, limit := range s.maxSigma {
		s.sigma[axis] = min(max(s.sigma[axis]*factor, -limit), limit)
	}
}

// factorise moves the covariance's diagonal into the step sizes, which leaves the
// distribution as it is, and finds the Cholesky factor of the rest. It reports false
// if rounding has cost the covariance its rank.
func (s *Strategy) factorise() bool {
	deviations, ok := s.covariance.factorise()
	if !ok {
		return false
	}
	for axis, deviation := range deviations {
		s.sigma[axis] *= deviation
		s.pc[axis] /= deviation
	}
	return true
}

// converged reports that the steps on every axis are too small to matter.
func (s *Strategy) converged() bool {
	for axis, sigma := range s.sigma {
		if math.Abs(sigma) > max(epsilon*math.Abs(s.mean[axis]), s.minSigma[axis]) {
			return false
		}
	}
	return true
}

// Quality returns the typical median and best fitness of the last generations, or -Inf
// before the first. Unlike the best of all, neither is flattered by lucky noise.
func (s *Strategy) Quality() (median, best float64) {
	h := &s.history
	span := max(h.flatSpan, h.generations/3)
	return medianOf(last(h.medians, span)), medianOf(last(h.bests, span))
}
