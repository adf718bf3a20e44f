// Package bounds keeps a search within a box of reals. A Box checks and corrects points, and a Transform lets a
// method that knows no bounds search there.
package bounds

import (
	"math"

	"github.com/peakbench/peakbench/functions"
)

// A Transform maps any point, which has an axis for each gene that is not fixed, to a genome. It is the
// piecewise linear and quadratic transformation of Hansen's pycma.
//
// The map is the identity except in a margin at each bound, where a parabola turns it
// back into the box. An optimum on or beyond a bound thus becomes a smooth optimum at
// the parabola's vertex. On a torus the map only wraps.
type Transform struct {
	space *functions.Space
	axes  []axis
	inner *Box // of the points that the map leaves as they are
}

type axis struct {
	functions.Range
	gene int
	// Each parabola begins one margin inside its bound, and has its vertex one margin outside.
	lowMargin, highMargin float64
	inner                 functions.Range // between the parabolas
}

// New returns the transform of a space's real genes.
func New(space *functions.Space) Transform {
	t := Transform{space: space}
	var inner []functions.Range
	for gene, r := range space.Bounds {
		margin := func(bound float64) float64 {
			if space.Torus {
				return 0
			}
			// A margin is a share of the range. But a vertex far from a bound near 0 would cost the digits that
			// floats have there, and none may overflow.
			const share, farthest = 0.03, 1e6
			size := math.Abs(bound)
			return min(float64(share*(r.High-r.Low)), float64(farthest*(1+size)), math.MaxFloat64-size)
		}
		if !r.Fixed() {
			a := axis{Range: r, gene: gene, lowMargin: margin(r.Low), highMargin: margin(r.High)}
			a.inner = functions.Range{Low: r.Low + a.lowMargin, High: r.High - a.highMargin}
			t.axes = append(t.axes, a)
			inner = append(inner, a.inner)
		}
	}
	t.inner = NewBox(&functions.Space{Bounds: inner})
	return t
}

// Widths returns the width of each axis's range.
func (t Transform) Widths() []float64 {
	widths := make([]float64, len(t.axes))
	for i, a := range t.axes {
		focus := t.space.Focus()[a.gene]
		widths[i] = focus.High - focus.Low
	}
	return widths
}

func (a *axis) vertices() (low, high float64) {
	return a.Low - a.lowMargin, a.High + a.highMargin
}

// Unmirrored returns the corners of a box whose points the transform hardly mirrors. It
// reaches a little past each vertex, so that a search can converge there from both sides.
func (t Transform) Unmirrored() (low, high []float64) {
	low = make([]float64, len(t.axes))
	high = make([]float64, len(t.axes))
	for i, a := range t.axes {
		const margins = 1.25
		low[i] = math.FMA(-margins, a.lowMargin, a.Low)
		high[i] = math.FMA(margins, a.highMargin, a.High)
		if t.space.Torus {
			low[i], high[i] = math.Inf(-1), math.Inf(1)
		}
	}
	return low, high
}

// Keeps reports whether a point is clear of the margins, so that the map leaves it as it is.
func (t Transform) Keeps(point []float64) bool { return t.inner.Contains(point) }

// Fold returns the coordinate between an axis's vertices that gives the same gene as x,
// and whether the axis runs the other way there.
func (t Transform) Fold(i int, x float64) (folded float64, mirrored bool) {
	a := &t.axes[i]
	low, high := a.vertices()
	if low <= x && x <= high {
		return x, false
	}
	if t.space.Torus {
		return t.space.Confine(a.gene, x), false
	}
	near, far, inward := low, high, 1.0
	if x > high {
		near, far, inward = high, low, -1
	}
	width := high - low
	beyond := math.Abs(x - near)
	if beyond > width {
		beyond = math.Mod(min(beyond, math.MaxFloat64), 2*width)
	}
	if beyond <= width {
		return math.FMA(inward, beyond, near), true
	}
	return math.FMA(inward, width-beyond, far), false
}

// ToGenome writes the genes of a point, which must have no NaN.
func (t Transform) ToGenome(reals, point []float64) {
	if len(point) >= leastForKernels && len(point) == len(reals) && t.Keeps(point) {
		copy(reals, point)
		return
	}
	if len(point) < len(reals) {
		for gene, r := range t.space.Bounds {
			reals[gene] = r.Low
		}
	}
	for i, x := range point {
		a := &t.axes[i]
		if !(a.inner.Low <= x && x <= a.inner.High) {
			x, _ = t.Fold(i, x)
			x = a.Clamp(a.bend(x))
		}
		reals[a.gene] = x
	}
}

// bend applies the parabolas to a folded coordinate.
func (a *axis) bend(x float64) float64 {
	low, high := a.vertices()
	switch {
	case a.lowMargin > 0 && x < a.inner.Low:
		return a.Low + parabolaHeight(x-low, a.lowMargin)
	case a.highMargin > 0 && x > a.inner.High:
		return a.High - parabolaHeight(high-x, a.highMargin)
	}
	return x
}

// parabolaHeight returns the distance from a bound for a distance from its vertex.
func parabolaHeight(fromVertex, margin float64) float64 {
	height := float64(fromVertex * (fromVertex / (4 * margin)))
	if height < 0x1p-52*margin {
		return 0 // so that a bound of 0 is reached exactly, as rounding makes the others
	}
	return height
}

// ToPoint is the inverse of ToGenome.
func (t Transform) ToPoint(reals []float64) []float64 {
	point := make([]float64, len(t.axes))
	for i, a := range t.axes {
		x := reals[a.gene]
		low, high := a.vertices()
		switch {
		case x < a.inner.Low:
			x = math.FMA(2*math.Sqrt(a.lowMargin), math.Sqrt(x-a.Low), low)
		case x > a.inner.High:
			x = math.FMA(-2*math.Sqrt(a.highMargin), math.Sqrt(a.High-x), high)
		}
		point[i] = x
	}
	return point
}
