package descent

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/stats"
)

// A differenceScheme is a way to estimate a slope. A descent tries them in this order.
type differenceScheme int

const (
	// forwardDifferences take one step in each variable. The others take a step to each side, which costs double
	// and is exact on a quadratic.
	forwardDifferences differenceScheme = iota
	// shortDifferences are for a narrow valley.
	shortDifferences
	// longDifferences are for a cost with fewer significant digits, as beside a large offset.
	longDifferences
	// wideDifferences are for a cost with very few. They are a share of the range, however wide that is.
	wideDifferences
)

// share returns the length of a step, as a share of its variable's scale. That of forward differences is the
// square root of the precision of floats, which balances their bias against rounding.
func (s differenceScheme) share() float64 {
	return [...]float64{forwardDifferences: 1e-8, shortDifferences: 1e-10, longDifferences: 1e-6, wideDifferences: 1e-3}[s]
}

// A derivative is what the steps in one variable show.
type derivative struct {
	slope     float64
	curvature float64 // 0 unless steps to both sides show it above the rounding error
	blocked   bool    // a bound, a failure or a penalty lies downhill
}

// finiteDifferences estimates the gradients of one descent.
//
// A step that fails, or meets a penalty, says nothing of the slope, which is then taken from the other side. A
// penalty is known as a rise far above those of the last gradient. A true slope that is taken for one falls on
// the other side, so the mistake costs only an evaluation.
type finiteDifferences struct {
	problem       *Problem
	units         []float64 // slopes and moves measure variable i in units[i]
	scheme        differenceScheme
	forwardShare  float64 // the length of forward differences
	wholeSteps    bool    // an integer steps by 1
	longestShare  float64 // a further limit on forward differences
	steepest      float64 // the largest slope of the last gradient, for a step of one scale
	largestRise   float64 // to a neighbour that has no penalty
	ahead, behind []variation
	costs         []float64 // of the last gradient's points, and then of this one's
}

func newFiniteDifferences(problem *Problem) *finiteDifferences {
	units := make([]float64, len(problem.Bounds))
	return &finiteDifferences{problem: problem, units: units, forwardShare: forwardDifferences.share(), longestShare: 1}
}

// scale returns the length of which the steps of variable i, from a value, are a share.
func (f *finiteDifferences) scale(i int, value float64) float64 {
	if f.scheme == wideDifferences {
		return f.problem.width(i)
	}
	return f.problem.scale(i, value)
}

// share returns the present length of a step, as a share of its variable's scale.
func (f *finiteDifferences) share() float64 {
	switch {
	case f.scheme != forwardDifferences:
		return f.scheme.share()
	case f.longestShare < f.forwardShare: // unlike min, this passes over a NaN
		return f.longestShare
	}
	return f.forwardShare
}

// unitsAreStale reports whether a variable has moved, in a very wide range, to where its scale is far from its unit.
func (f *finiteDifferences) unitsAreStale(at []float64) bool {
	const least, most = 1e-3, 1e3
	for i, x := range at {
		if ratio := f.scale(i, x) / f.units[i]; ratio < least || ratio > most {
			return true
		}
	}
	return false
}

// resetUnits makes each the scale of its variable at a point.
func (f *finiteDifferences) resetUnits(at []float64) {
	for i, x := range at {
		f.units[i] = f.scale(i, x)
	}
}

// shorten keeps forward differences far shorter than the last move, or they would straddle a kink. They stay
// long enough to change the cost by far more than its rounding error.
func (f *finiteDifferences) shorten(move, cost float64) {
	const shareOfMove, leastChange, shortest = 1e-6, 1e-12, 1e-13
	f.longestShare = max(shareOfMove*move, leastChange*math.Abs(cost)/f.steepest, shortest)
}

// neighbour returns the variation that is a step up, for sign 1, or down, for -1, as far as the bounds allow.
func (f *finiteDifferences) neighbour(i int, value, sign float64) variation {
	if f.wholeSteps && f.problem.isInteger(i) {
		return variation{variable: i, value: f.problem.variable(i).Shift(value, int(sign))}
	}
	step := max(f.share()*f.scale(i, value), f.problem.resolution(i, value))
	return variation{variable: i, value: f.problem.clamp(i, math.FMA(sign, step, value))}
}

// estimate sets the derivatives at a candidate.
func (f *finiteDifferences) estimate(derivatives []derivative, at Candidate) {
	f.evaluateNeighbours(at)
	behind := f.behind
	f.steepest = 0
	for i, x := range at.X {
		neighbours := append(make([]variation, 0, 2), f.ahead[i])
		if len(behind) > 0 && behind[0].variable == i {
			neighbours = append(neighbours, behind[0])
			behind = behind[1:]
		}
		derivatives[i] = f.derive(variation{i, x, at.Cost}, neighbours, f.units[i])
		f.steepest = max(f.steepest, math.Abs(derivatives[i].slope)*(f.scale(i, x)/f.units[i]))
	}
}

// evaluateNeighbours evaluates a step in each variable, and then the opposite steps that are needed.
func (f *finiteDifferences) evaluateNeighbours(at Candidate) {
	f.ahead = f.ahead[:0]
	for i, x := range at.X {
		v := f.neighbour(i, x, 1)
		if v.value == x {
			v = f.neighbour(i, x, -1)
		}
		f.ahead = append(f.ahead, v)
	}
	f.problem.evaluateVariations(at.X, f.ahead)
	f.limitRises(at)
	f.behind = f.behind[:0]
	for i, x := range at.X {
		v := f.neighbour(i, x, -1)
		isNew := v.value != x && v.value != f.ahead[i].value
		if isNew && (f.scheme != forwardDifferences || !f.usable(f.ahead[i], at.Cost)) {
			f.behind = append(f.behind, v)
		}
	}
	f.problem.evaluateVariations(at.X, f.behind)
}

// limitRises sets the largest rise by the last gradient. There may be none, or one that was taken at the edge of a
// penalty, so what the ordinary costs at hand would span over a whole scale sets a limit too.
func (f *finiteDifferences) limitRises(at Candidate) {
	f.costs = append(f.costs, at.Cost)
	for _, v := range f.ahead {
		f.costs = append(f.costs, v.cost)
	}
	lowest, highest := penalty.NewScreen(penalty.LowerIsBetter, f.costs).Span(f.costs)
	f.largestRise = min(penalty.Limit(f.steepest*f.share()), penalty.Limit((highest-lowest)/f.share()))
	f.costs = slices.Delete(f.costs, 0, len(f.costs)-len(f.ahead)-1)
}

// usable reports whether a neighbour of a point with some cost has neither failed nor met a penalty.
func (f *finiteDifferences) usable(neighbour variation, cost float64) bool {
	return stats.IsFinite(neighbour.cost) && neighbour.cost-cost <= f.largestRise
}

// derive returns the derivative at a point from one or two neighbours.
func (f *finiteDifferences) derive(at variation, neighbours []variation, unit float64) (d derivative) {
	low, high := at, at
	wall := 0.0 // the way to a neighbour that is not usable
	for _, v := range neighbours {
		switch {
		case !f.usable(v, at.cost):
			wall = v.value - at.value
		case v.value < at.value:
			low = v
		case v.value > at.value:
			high = v
		}
	}
	slope := func(a, b variation) float64 { return (b.cost - a.cost) / ((b.value - a.value) / unit) }
	if low == high {
		return d
	}
	d.slope = slope(low, high)
	const leastBend = 1e-13 // of the cost: some hundred times its rounding error
	bend := (high.cost - at.cost) + (low.cost - at.cost)
	if low != at && high != at && bend > leastBend*math.Abs(at.cost) {
		d.curvature = 2 * (slope(at, high) - slope(low, at)) / ((high.value - low.value) / unit)
	}
	// A failure is not taken for a wall while forward differences still make progress: it may be a lone one.
	downhill := -math.Copysign(1, d.slope)
	atBound := f.neighbour(at.variable, at.value, downhill).value == at.value
	d.blocked = atBound || f.scheme != forwardDifferences && wall*downhill > 0
	return d
}
