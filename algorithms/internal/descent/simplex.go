package descent

import (
	"math"
	"slices"
)

// A Simplex is one descent of the method of Nelder and Mead (1965).
type Simplex struct {
	problem                           *Problem
	rebuiltSide                       float64
	expansion, contraction, shrinkage float64

	vertices         []Candidate // from the best to the worst
	centroid         []float64   // of all but the worst
	reflected, trial Candidate
	costWhenBuilt    float64
}

// A simplex that has collapsed is rebuilt smaller by rebuildFactor, as long as its sides are leastSide of the scale.
const rebuildFactor, leastSide = 100, 1e-10

// NewSimplex evaluates a simplex around an evaluated candidate, with sides of some share of the ranges. The
// adaptive coefficients are those of Gao and Han (2012), and the others the standard ones.
func NewSimplex(problem *Problem, start Candidate, side float64, adaptive bool) *Simplex {
	n := len(start.X)
	dimension := 2.0 // in which the two agree
	if adaptive {
		dimension = max(dimension, float64(n))
	}
	d := &Simplex{
		problem:     problem,
		rebuiltSide: side / rebuildFactor,
		expansion:   1 + 2/dimension,
		contraction: 0.75 - 0.5/dimension,
		shrinkage:   1 - 1/dimension,
		vertices:    problem.NewCandidates(n + 1),
		centroid:    make([]float64, n),
		reflected:   start.Clone(),
		trial:       start.Clone(),
	}
	d.vertices[0].Set(start)
	d.build(func(i int, _ float64) float64 { return side * problem.width(i) })
	return d
}

func (d *Simplex) best() Candidate { return d.vertices[0] }

// Step makes as many moves as there are vertices, which spreads the cost of the tests over them.
func (d *Simplex) Step() (converged bool) {
	if d.collapsed() {
		if !Gained(d.costWhenBuilt, d.best().Cost) {
			// A bound can hold a simplex that is larger than the way from there to the optimum.
			d.rebuiltSide /= rebuildFactor
			if !d.onBound() || d.rebuiltSide < leastSide {
				return true
			}
		}
		d.build(func(i int, x float64) float64 { return d.rebuiltSide * d.problem.scale(i, x) })
		return false
	}
	d.findCentroid()
	for moves := 0; moves < len(d.vertices) && d.problem.err == nil; moves++ {
		d.move()
	}
	return false
}

// build makes a simplex of the best vertex and a step along each axis, towards the middle of the range.
func (d *Simplex) build(side func(i int, x float64) float64) {
	best := d.best()
	d.costWhenBuilt = best.Cost
	for i, vertex := range d.vertices[1:] {
		copy(vertex.X, best.X)
		x := best.X[i]
		vertex.X[i] = d.problem.clamp(i, x+math.Copysign(side(i, x), d.problem.Focus[i].At(0.5)-x))
	}
	d.problem.EvaluateAll(d.vertices[1:])
	SortByCost(d.vertices)
}

func (d *Simplex) onBound() bool {
	for i, x := range d.best().X {
		if r := d.problem.Bounds[i]; x == r.Low || x == r.High {
			return true
		}
	}
	return false
}

// collapsed reports whether the vertices have all but the same cost, or the same place.
func (d *Simplex) collapsed() bool {
	best, worst := d.best(), d.vertices[len(d.vertices)-1]
	if !Gained(worst.Cost, best.Cost) {
		return true
	}
	// Rounding stops a simplex from shrinking when a step of 1/n of its size is less than one float.
	n := float64(len(best.X))
	for _, vertex := range d.vertices[1:] {
		for i, x := range best.X {
			if math.Abs(vertex.X[i]-x) > n*d.problem.resolution(i, x) {
				return false
			}
		}
	}
	return true
}

// findCentroid adds up differences from the best vertex, which neither overflow nor lose digits.
func (d *Simplex) findCentroid() {
	best := d.best().X
	n := len(best)
	clear(d.centroid)
	for _, vertex := range d.vertices[1:n] {
		for i, x := range vertex.X {
			d.centroid[i] += (x - best[i]) / float64(n)
		}
	}
	for i, x := range best {
		d.centroid[i] += x
	}
}

// move replaces the worst vertex by a better point on its line through the centroid, or else shrinks the simplex.
func (d *Simplex) move() {
	n := len(d.centroid)
	d.try(&d.reflected, 1)
	var t float64
	switch cost := d.reflected.Cost; {
	case cost < d.vertices[0].Cost:
		t = d.expansion
	case cost < d.vertices[n-1].Cost:
		d.replaceWorst(d.reflected)
		return
	case cost < d.vertices[n].Cost:
		t = d.contraction
	default:
		t = -d.contraction
	}
	d.try(&d.trial, t)
	switch {
	case t == d.expansion && d.trial.Cost >= d.reflected.Cost:
		d.replaceWorst(d.reflected)
	case d.trial.Cost <= d.reflected.Cost && d.trial.Cost < d.vertices[n].Cost:
		d.replaceWorst(d.trial)
	default:
		d.shrink()
	}
}

// try evaluates the point that lies beyond the centroid by t times the way from the worst vertex to it.
func (d *Simplex) try(c *Candidate, t float64) {
	worst := d.vertices[len(d.centroid)].X
	for i, middle := range d.centroid {
		c.X[i] = d.problem.clamp(i, math.FMA(t, middle-worst[i], middle))
	}
	c.Cost = d.problem.cost(c.X)
}

// replaceWorst puts a candidate in its place among the vertices, after those that it ties with.
func (d *Simplex) replaceWorst(c Candidate) {
	n := len(d.centroid)
	vertex := d.vertices[n]
	vertex.Set(c)
	place := n
	for place > 0 && c.Cost < d.vertices[place-1].Cost {
		place--
	}
	d.vertices = slices.Insert(d.vertices[:n], place, vertex)
	for i, worst := range d.vertices[n].X {
		d.centroid[i] += (c.X[i] - worst) / float64(n)
	}
}

func (d *Simplex) shrink() {
	best := d.best().X
	for _, vertex := range d.vertices[1:] {
		for i, x := range vertex.X {
			vertex.X[i] = math.FMA(d.shrinkage, x-best[i], best[i])
		}
	}
	d.problem.EvaluateAll(d.vertices[1:])
	SortByCost(d.vertices)
	d.findCentroid()
}
