// Package quadratic solves small, dense, strictly convex quadratic programs, with the same bits on every
// processor. The method is the dual active-set method of Goldfarb and Idnani, "A numerically stable dual method
// for solving strictly convex quadratic programs" (Mathematical Programming 27, 1983). It starts at the
// unconstrained minimum and adds the most violated constraint, so it needs no feasible point to begin with.
package quadratic

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/internal/stats"
)

// A Program is to minimise Gradient·x + xᵀ Hessian x / 2, where Low ≤ x ≤ High and Values[j] + Normals[j]·x ≤ 0.
// Its variables should be scaled so that a change of 1e-15 does not matter.
type Program struct {
	Hessian   [][]float64
	Gradient  []float64
	Normals   [][]float64
	Values    []float64
	Low, High []float64
}

// A Solution is the minimum of a Program, with the Lagrange multiplier of each of its Normals.
type Solution struct{ X, Multipliers []float64 }

// Solve reports false if the constraints are inconsistent, or the Hessian is not positive definite.
func (p Program) Solve() (_ Solution, ok bool) {
	factors, ok := factorise(p.Hessian)
	if !ok {
		return Solution{}, false
	}
	s := solver{factors: factors, constraints: p.constraints(), x: make([]float64, len(p.Gradient))}
	for _, column := range s.basis {
		vector.AddScaled(s.x, -vector.Dot(column, p.Gradient), column)
	}
	// In exact arithmetic no active set comes twice. The limit is for cycles that rounding causes.
	const roundsPerConstraint = 10
	for range roundsPerConstraint * len(s.constraints) {
		worst := s.mostViolated()
		if worst < 0 {
			return p.solution(&s), stats.IsFinite(vector.Norm(s.x))
		}
		if !s.enforce(worst) {
			break
		}
		s.refine()
	}
	return Solution{}, false
}

// A constraint is value + normal·x ≤ 0, divided by the length that its normal had, so that violations compare.
type constraint struct {
	normal        []float64
	value, length float64
}

func (c constraint) at(x []float64) float64 { return c.value + vector.Dot(c.normal, x) }

// constraints returns those of the Normals, and then the bounds.
func (p Program) constraints() (all []constraint) {
	for j, normal := range p.Normals {
		length := cmp.Or(vector.Norm(normal), 1)
		c := constraint{slices.Clone(normal), p.Values[j] / length, length}
		vector.Scale(c.normal, 1/length)
		all = append(all, c)
	}
	for i := range p.Gradient {
		down, up := make([]float64, i+1), make([]float64, i+1) // the zeros after these are left out
		down[i], up[i] = -1, 1
		all = append(all, constraint{down, p.Low[i], 1}, constraint{up, -p.High[i], 1})
	}
	return all
}

func (p Program) solution(s *solver) Solution {
	for i, x := range s.x {
		s.x[i] = min(max(x, p.Low[i]), p.High[i])
	}
	multipliers := make([]float64, len(p.Normals))
	for k, j := range s.active {
		if j < len(multipliers) {
			multipliers[j] = s.multipliers[k] / s.constraints[j].length
		}
	}
	return Solution{s.x, multipliers}
}

// A solver has the minimum x under the constraints that are active.
type solver struct {
	factors
	constraints []constraint
	x           []float64
	active      []int
	multipliers []float64 // of the active constraints
}

// mostViolated returns the index of a constraint, or -1 if all hold but for rounding.
func (s *solver) mostViolated() int {
	const relativeRounding, absoluteRounding = 1e-14, 1e-15
	worst, largest := -1, math.FMA(relativeRounding, vector.Norm(s.x), absoluteRounding)
	for j, c := range s.constraints {
		if violation := c.at(s.x); violation > largest && !slices.Contains(s.active, j) {
			worst, largest = j, violation
		}
	}
	return worst
}

// enforce makes constraint j active, and drops those whose multipliers fall to 0 on the way (the paper's step 2).
// It reports false if j cannot hold together with the rest.
func (s *solver) enforce(j int) bool {
	// A normal depends on the active ones if less than this share of it lies outside their span.
	const leastIndependence = 1e-12
	c := s.constraints[j]
	multiplier := 0.0
	for {
		coordinates := s.coordinates(c.normal)
		free := coordinates[len(s.active):]
		falls := s.solveTriangle(coordinates[:len(s.active)]) // of the multipliers, for a step of 1

		step, blocking := math.Inf(1), -1
		for k, fall := range falls {
			if fall > 0 && s.multipliers[k]/fall < step {
				step, blocking = s.multipliers[k]/fall, k
			}
		}
		independent := vector.Norm(free) > leastIndependence*vector.Norm(coordinates)
		if full := c.at(s.x) / vector.Dot(free, free); independent && full <= step {
			step, blocking = full, -1
		}
		if !stats.IsFinite(step) {
			return false
		}
		if independent {
			for k, coordinate := range free {
				vector.AddScaled(s.x, -step*coordinate, s.basis[len(s.active)+k])
			}
		}
		vector.AddScaled(s.multipliers, -step, falls)
		multiplier += step

		if blocking < 0 {
			s.add(coordinates)
			s.active = append(s.active, j)
			s.multipliers = append(s.multipliers, multiplier)
			return true
		}
		s.drop(blocking)
		s.active = slices.Delete(s.active, blocking, blocking+1)
		s.multipliers = slices.Delete(s.multipliers, blocking, blocking+1)
	}
}

// refine puts x back on the active constraints. A nearly singular Hessian has its unconstrained minimum far
// away, and the way back from there leaves a large rounding error.
func (s *solver) refine() {
	corrections := make([]float64, 0, len(s.active))
	for k, j := range s.active {
		column := s.triangle[k]
		corrections = append(corrections, (s.constraints[j].at(s.x)-vector.Dot(corrections, column))/column[k])
	}
	for k, correction := range corrections {
		vector.AddScaled(s.x, -correction, s.basis[k])
	}
}
