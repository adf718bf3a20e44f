package descent

import (
	"math"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
)

// A LineSearch moves a descent of BFGS along its direction.
type LineSearch interface {
	search(d *BFGS)
	// crawls reports whether a fall in cost is so small that the bias of forward differences is to blame.
	crawls(before, after float64) bool
}

// A linePoint is a multiple of the direction, and the cost there.
type linePoint struct{ t, cost float64 }

// Parabolic moves to the best point that it finds along the direction. The step shrinks until it gains, or else
// grows while it gains, and then the vertex of a parabola is tried.
type Parabolic struct{}

func (Parabolic) crawls(before, after float64) bool {
	const leastGain = 1e-7 // ten times the share that a forward difference is
	return before-after < leastGain*math.Abs(before)
}

func (Parabolic) search(d *BFGS) {
	const shrink, grow = 4, 3
	near := linePoint{0, d.here.Cost}
	best := d.try(min(1, 1/vector.Norm(d.direction)), near)
	var far linePoint
	for !(best.cost < near.cost) {
		if !d.resolves(best.t / shrink) {
			return
		}
		far = best
		best = d.try(best.t/shrink, far)
	}
	for far.t == 0 {
		far = d.try(grow*best.t, best)
		if far.cost < best.cost {
			near, best, far = best, far, linePoint{}
		}
	}
	if t, ok := parabolaVertex(near.t, best.t, far.t, near.cost, best.cost, far.cost); ok {
		best = d.improve(best, t)
	}
	d.moveTo(best)
}

// Goldstein takes the first step along the direction that gains and is not far too short, by the
// conditions of Goldstein (1965). An exact search ends on a kink, where the next gradient means nothing. This
// one steps across it, and BFGS then converges as on a very ill-conditioned smooth function (Lewis and Overton
// 2013).
type Goldstein struct{}

// crawls is never so, since the differences shorten with the moves.
func (Goldstein) crawls(_, _ float64) bool { return false }

func (Goldstein) search(d *BFGS) {
	// A step should gain between these shares of what the slope promises. At the vertex of a parabola it gains half.
	const leastShare, mostShare = 1e-4, 0.9
	// A bracket narrower than this share of the step has closed on a discontinuity.
	const narrowest = 1e-6
	const growth = 4
	slope := vector.Dot(d.direction, d.downhill) // the fall in cost for each unit of t

	d.jump = 0
	short, long := linePoint{0, d.here.Cost}, linePoint{t: math.Inf(1)}
	for t := min(1, 1/vector.Norm(d.direction)); d.resolves(t - short.t); {
		point := d.try(t, short)
		share := (d.here.Cost - point.cost) / (t * slope)
		switch {
		case share > mostShare:
			short = point
		case share > leastShare:
			d.accept(point, share, long.t)
			return
		default:
			long = point
		}
		if long.t-short.t < narrowest*short.t {
			d.jump = long.cost - short.cost
			break
		}
		t = min(growth*t, float64(short.t+long.t)/2)
		if short.t == 0 {
			t = long.t / growth
		}
	}
	d.accept(short, 0.5, long.t)
}

// accept moves to a point that gains some share of what the slope promised. If no step was too long and the share
// is far from a half, it first tries the vertex of the parabola, since that is cheaper than another gradient.
func (d *BFGS) accept(point linePoint, share, tooLong float64) {
	const farFromHalf = 0.3
	if math.IsInf(tooLong, 1) && math.Abs(share-0.5) > farFromHalf {
		point = d.improve(point, point.t/(2*(1-share)))
	}
	d.moveTo(point)
	d.differences.shorten(vector.Norm(d.move), d.here.Cost)
}

// improve returns the better of a point and the one at t.
func (d *BFGS) improve(point linePoint, t float64) linePoint {
	if other := d.try(t, point); other.cost < point.cost {
		return other
	}
	return point
}

// moveTo ends a line search. One that an error has cut short leaves the descent where it was.
func (d *BFGS) moveTo(point linePoint) {
	if d.problem.err != nil {
		return
	}
	for i, x := range d.here.X {
		d.here.X[i] = d.along(i, point.t)
		d.move[i] = (d.here.X[i] - x) / d.differences.units[i]
	}
	d.here.Cost = point.cost
}

// along returns variable i at t times the direction.
func (d *BFGS) along(i int, t float64) float64 {
	return d.problem.clamp(i, math.FMA(t*d.direction[i], d.differences.units[i], d.here.X[i]))
}

// resolves reports whether t times the direction is a step worth an evaluation.
func (d *BFGS) resolves(t float64) bool {
	for i, x := range d.here.X {
		if math.Abs(d.along(i, t)-x) > d.problem.resolution(i, x) {
			return true
		}
	}
	return false
}

// try returns the point at t times the direction. If the bounds make that a point already known, it is not
// evaluated again.
func (d *BFGS) try(t float64, known linePoint) linePoint {
	same := true
	for i := range d.trial {
		d.trial[i] = d.along(i, t)
		same = same && d.trial[i] == d.along(i, known.t)
	}
	if same {
		return linePoint{t, known.cost}
	}
	return linePoint{t, d.problem.cost(d.trial)}
}
