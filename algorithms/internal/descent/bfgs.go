package descent

import (
	"math"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/internal/stats"
)

// A BFGS is one descent of the quasi-Newton method. Its vectors and its matrix are in the units of its differences.
type BFGS struct {
	problem     *Problem
	differences *finiteDifferences
	lineSearch  LineSearch
	here        Candidate

	inverseHessian [][]float64
	updates        int // of the matrix since it was reset; -1 if a reset is due

	gradient, lastGradient []derivative
	downhill               []float64 // minus the gradient, and 0 in the variables that are blocked
	direction, move        []float64 // of the last step; the move is zero if it failed
	jump                   float64   // of the cost, if the last line search found that it ended at a discontinuity
	trial, y, hy           []float64 // scratch space
}

// NewBFGS begins a descent at an evaluated candidate.
func NewBFGS(problem *Problem, start Candidate, lineSearch LineSearch) *BFGS {
	n := len(start.X)
	return &BFGS{
		problem:      problem,
		differences:  newFiniteDifferences(problem),
		lineSearch:   lineSearch,
		here:         start,
		trial:        make([]float64, n),
		updates:      -1,
		gradient:     make([]derivative, n),
		lastGradient: make([]derivative, n),
		downhill:     make([]float64, n),
		direction:    make([]float64, n),
		move:         make([]float64, n),
		y:            make([]float64, n),
		hy:           make([]float64, n),
	}
}

// Step implements Descent.
func (d *BFGS) Step() (converged bool) {
	if !stats.IsFinite(d.here.Cost) {
		return true
	}
	d.findGradient()
	before := d.here.Cost
	if d.findDirection() {
		d.lineSearch.search(d)
	}
	crawling := d.differences.scheme == forwardDifferences && d.lineSearch.crawls(before, d.here.Cost)
	if Gained(before, d.here.Cost) && !crawling {
		return false
	}
	return !d.recoverFromFailure()
}

// recoverFromFailure answers a step that gained nothing, and reports whether anything was left to try. It blames
// the error of forward differences first, then the matrix, and then the length of the differences.
func (d *BFGS) recoverFromFailure() bool {
	clear(d.move)
	switch {
	case d.differences.scheme == forwardDifferences:
		d.differences.scheme = shortDifferences
	case d.updates > 0:
		d.updates = -1
	case d.differences.scheme < wideDifferences:
		d.differences.scheme++
		d.updates = -1
	default:
		return false
	}
	return true
}

// findGradient estimates the gradient here, and learns from the change since the last.
func (d *BFGS) findGradient() {
	d.gradient, d.lastGradient = d.lastGradient, d.gradient
	if d.updates < 0 || d.differences.unitsAreStale(d.here.X) {
		d.updates = -1
		d.differences.resetUnits(d.here.X)
	}
	steepestBefore := d.differences.steepest
	d.differences.estimate(d.gradient, d.here)
	// A new matrix that was sized for a far steeper place, such as the edge of a penalty, is of no use here.
	const farGentler = 1e-6
	if d.updates == 0 && d.differences.steepest < farGentler*steepestBefore {
		d.updates = -1
	}
	if d.updates >= 0 {
		d.updateMatrix()
	}
}

// resetMatrix makes the inverse Hessian diagonal, with the inverse of each curvature that is known, and else a
// fallback.
func (d *BFGS) resetMatrix(fallback float64) {
	if d.inverseHessian == nil {
		d.inverseHessian = newMatrix(len(d.gradient), len(d.gradient))
	}
	for i, row := range d.inverseHessian {
		clear(row)
		row[i] = fallback
		if curvature := d.gradient[i].curvature; curvature > 0 {
			row[i] = 1 / curvature
		}
	}
	d.updates = 0
}

// updateMatrix applies the BFGS formula for the move s and the change of gradient y, if they show curvature:
//
//	H ← H + (1 + yᵀHy/sᵀy) ssᵀ/sᵀy - (s(Hy)ᵀ + (Hy)sᵀ)/sᵀy
//
// That is equation 6.17 of Nocedal and Wright, "Numerical Optimization" (2006), multiplied out.
func (d *BFGS) updateMatrix() {
	s, y, hy := d.move, d.y, d.hy
	for i, g := range d.gradient {
		y[i] = g.slope - d.lastGradient[i].slope
		if g.blocked && s[i] == 0 {
			y[i] = 0
		}
	}
	sy := vector.Dot(s, y)
	const leastCosine = 1e-10 // of s and y; a smaller one could cost H its positive definiteness
	if !(sy > leastCosine*vector.Norm(s)*vector.Norm(y)) {
		return
	}
	multiply(hy, d.inverseHessian, y)
	factor := 1 + vector.Dot(y, hy)/sy
	for i, row := range d.inverseHessian {
		timesS := math.FMA(factor, s[i], -hy[i]) / sy
		timesHy := -s[i] / sy
		for j := range row {
			row[j] = math.FMA(timesS, s[j], math.FMA(timesHy, hy[j], row[j]))
		}
	}
	d.updates++
}

// findDirection sets the quasi-Newton step of the variables that are not blocked, and reports whether there is one.
func (d *BFGS) findDirection() bool {
	downhill := d.downhill
	for i, g := range d.gradient {
		downhill[i] = -g.slope
		if g.blocked {
			downhill[i] = 0
		}
	}
	steepness := vector.Norm(downhill)
	if !(steepness > 0) {
		return false
	}
	if d.updates < 0 {
		const firstStep = 0.1 // in units
		d.resetMatrix(firstStep / steepness)
	}
	multiply(d.direction, d.inverseHessian, downhill)
	for i, g := range d.gradient {
		if g.blocked {
			d.direction[i] = 0
		}
	}
	return vector.Dot(d.direction, downhill) > 0 && stats.IsFinite(vector.Norm(d.direction))
}
