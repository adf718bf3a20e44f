// Package descent has the workings of the local searches on reals: BFGS with its finite differences and line
// searches, the simplex of Nelder and Mead, coordinate descent, and sequential quadratic programming. Each takes
// one step at a time, so that its caller may watch it, pause it or give it up.
package descent

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/internal/stats"
)

// A Descent is one local search on a Problem, from one start.
type Descent interface {
	// Step makes one iteration, and reports whether the descent has converged. That means nothing if the
	// problem then has an error.
	Step() (converged bool)
}

// Converge takes a descent on the problem to its end, or to the objective's first error.
func (p *Problem) Converge(d Descent) error {
	for converged := false; !converged && p.err == nil; {
		converged = d.Step()
	}
	return p.err
}

// roundingShare is the share of a number that a few roundings can change.
const roundingShare = 1e-15

// Gained reports whether a cost fell by more than its rounding error. It does not look at the cost at which a
// descent began, which a penalty or a wide range can make larger than any later gain.
func Gained(before, after float64) bool {
	return before-after > roundingShare*math.Abs(after)
}

// Differ reports whether two values differ by more than rounding.
func Differ(a, b float64) bool { return Gained(max(a, b), min(a, b)) }

// parabolaVertex returns where the parabola through three points is lowest. It reports false if the parabola
// has no lowest point, or a cost is infinite.
func parabolaVertex(a, b, c, costA, costB, costC float64) (vertex float64, ok bool) {
	slopeA := (costA - costB) / (a - b)
	slopeC := (costC - costB) / (c - b)
	curvature := (slopeC - slopeA) / (c - a)
	slope := math.FMA(curvature, b-a, slopeA) // at b
	vertex = b - slope/(2*curvature)
	return vertex, curvature > 0 && stats.IsFinite(vertex)
}

func newMatrix(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// multiply writes the product of a matrix and a vector.
func multiply(product []float64, matrix [][]float64, v []float64) {
	for i, row := range matrix {
		product[i] = vector.Dot(row, v)
	}
}
