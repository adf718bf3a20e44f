package descent

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/quadratic"
	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
)

// An sqp is one descent of sequential quadratic programming, after Powell, "A fast algorithm for nonlinearly
// constrained optimization calculations" (1978). Each step minimises a quadratic model of the Lagrangian under
// the linearised constraints, and searches towards that minimum on an exact penalty function, the merit.
//
// Its vectors and its matrix are in the units of its differences.
type sqp struct {
	problem     *Problem
	recorder    *recorder
	differences *finiteDifferences
	integers    []int // the variables that take whole steps
	here        constrainedPoint

	model   linearisation // here, or between steps at the last point
	margins []float64     // added to the inequalities, so that the descent ends inside them
	margin  float64       // the distance in units that they stand for
	hessian [][]float64   // of the Lagrangian; nil if a reset is due
	fresh   bool          // the Hessian has not been updated since its reset
	weights []float64     // of the inequalities in the merit

	move, multipliers []float64 // of the last step
	steps, smallGains int
	converged         bool
}

// RunSQP makes one descent in a space that has no choice to make. Differences step a real by a share of its
// scale, and an integer by 1.
func RunSQP(space *functions.Space, evaluate ConstrainedEvaluator, start functions.Genome, share float64) error {
	// A margin of 1e-9 already costs too much fitness on problems 6 and 10 of CEC 2006.
	const firstMargin = 1e-11
	d := &sqp{recorder: &recorder{evaluate: evaluate}, margin: firstMargin}
	d.problem = newProblem(space, d.recorder, min(len(space.Bounds), space.BatchSize())) // room for a gradient
	d.differences = newFiniteDifferences(d.problem)
	d.differences.forwardShare = share
	d.differences.wholeSteps = true

	x := d.problem.CandidateAt(start, 0).X
	for i := range x {
		x[i] = d.problem.round(i, x[i])
		if d.problem.isInteger(i) {
			d.integers = append(d.integers, i)
		}
	}
	d.here = d.evaluate(x)
	d.weights = make([]float64, len(d.here.c))
	return d.problem.Converge(d)
}

func (d *sqp) evaluate(x []float64) constrainedPoint {
	point := constrainedPoint{Candidate: Candidate{x, d.problem.cost(x)}}
	if d.problem.err == nil {
		point.c = d.recorder.take()[0]
	}
	return point
}

// Step implements Descent.
func (d *sqp) Step() (converged bool) {
	const mostSteps, moreForEachVariable, mostSmallGains = 100, 10, 2
	if !stats.IsFinite(d.here.Cost) || d.problem.Bounds[0].Fixed() || !d.updateModel() {
		return true
	}
	if d.differences.steepest == 0 && d.here.feasible() {
		return true
	}
	// A step that fails blames the Hessian first, and then the margins.
	for !d.advance() {
		if !d.fresh {
			d.resetHessian()
		} else if !d.widenMargins() {
			return true
		}
	}
	d.steps++
	return d.converged || d.smallGains >= mostSmallGains || d.steps >= mostSteps+moreForEachVariable*len(d.here.X)
}

// updateModel linearises the problem here, and learns its curvature from the change since the last point.
func (d *sqp) updateModel() (ok bool) {
	if d.hessian == nil || d.differences.unitsAreStale(d.here.X) {
		d.hessian = nil
		d.differences.resetUnits(d.here.X)
	}
	last := d.model
	if d.model, ok = d.linearise(); !ok {
		return false
	}
	d.setMargins()
	if d.hessian == nil {
		d.resetHessian()
		return true
	}
	change := d.model.lagrangian(d.multipliers)
	vector.AddScaled(change, -1, last.lagrangian(d.multipliers))
	d.updateHessian(d.move, change)
	return true
}

func (d *sqp) setMargins() {
	space := d.problem.Space
	d.margins = d.margins[:0]
	for j, normal := range d.model.normals {
		margin := float64(d.margin * vector.Norm(normal))
		if j >= space.Constraints {
			margin = min(margin, space.EqualityTolerance()/2)
		}
		d.margins = append(d.margins, margin)
	}
}

// widenMargins answers a descent that is stuck just outside its constraints, as it is if their values have few
// digits. It reports false if that is not the trouble.
func (d *sqp) widenMargins() bool {
	const growth, widest = 100, 1e-5
	if d.here.feasible() || d.margin*growth > widest {
		return false
	}
	for j, c := range d.here.c {
		if c > widest*vector.Norm(d.model.normals[j]) {
			return false
		}
	}
	d.margin *= growth
	d.setMargins()
	return true
}

// resetHessian makes it the multiple of the identity with which a step downhill has the length of one unit.
func (d *sqp) resetHessian() {
	d.hessian = newMatrix(len(d.here.X), len(d.here.X))
	steepness := cmp.Or(vector.Norm(d.model.gradient), 1)
	for i, row := range d.hessian {
		row[i] = steepness
	}
	d.fresh = true
}

// updateHessian applies the BFGS formula for the move s and the change of gradient y, which it may alter:
//
//	B ← B + yyᵀ/sᵀy - (Bs)(Bs)ᵀ/sᵀBs
//
// A Lagrangian need not be convex, so Powell's damping first moves y towards Bs, until B stays positive definite.
func (d *sqp) updateHessian(s, y []float64) {
	const leastCurvature = 0.2 // along s, as a share of what B had
	bs := make([]float64, len(s))
	multiply(bs, d.hessian, s)
	sbs, sy := vector.Dot(s, bs), vector.Dot(s, y)
	if !(sbs > 0) {
		return
	}
	if sy < leastCurvature*sbs {
		theta := (1 - leastCurvature) * sbs / (sbs - sy)
		vector.Scale(y, theta)
		vector.AddScaled(y, 1-theta, bs)
		sy = vector.Dot(s, y)
	}
	for i, row := range d.hessian {
		vector.AddScaled(row, y[i]/sy, y)
		vector.AddScaled(row, -bs[i]/sbs, bs)
	}
	d.fresh = false
}

// advance tries to move by the present model. If moving the integers brings no gain, it holds them still.
func (d *sqp) advance() (moved bool) {
	program := d.program()
	if len(d.integers) > 0 {
		if solution, ok := d.solveForIntegers(program); ok && d.searchLine(solution) {
			return true
		}
		program = d.withIntegersAt(program, make([]float64, len(d.here.X)))
	}
	solution, ok := solveRelaxed(&program)
	return ok && d.searchLine(solution)
}

// program returns the quadratic program whose solution is the next move.
func (d *sqp) program() quadratic.Program {
	p := quadratic.Program{
		Hessian: d.hessian, Gradient: d.model.gradient, Normals: d.model.normals, Values: slices.Clone(d.here.c),
	}
	vector.AddScaled(p.Values, 1, d.margins)
	for i, x := range d.here.X {
		unit := d.differences.units[i]
		low, high := d.problem.round(i, d.problem.Bounds[i].Low), d.problem.round(i, d.problem.Bounds[i].High)
		if d.problem.Space.Torus {
			low, high = x-unit, x+unit
		}
		p.Low = append(p.Low, (low-x)/unit)
		p.High = append(p.High, (high-x)/unit)
	}
	return p
}

// solveRelaxed solves a program. While that is inconsistent, it halves what the program asks of the violated
// constraints.
func solveRelaxed(p *quadratic.Program) (quadratic.Solution, bool) {
	const mostHalvings = 10
	solution, ok := p.Solve()
	for halvings := 0; !ok && halvings < mostHalvings; halvings++ {
		p.Values = slices.Clone(p.Values)
		for j, c := range p.Values {
			p.Values[j] = min(c, c/2)
		}
		solution, ok = p.Solve()
	}
	return solution, ok
}

// solveForIntegers solves a program as if its integers were reals, rounds their moves, and solves it again for
// the reals. It reports false if that is inconsistent, or moves no integer.
func (d *sqp) solveForIntegers(p quadratic.Program) (quadratic.Solution, bool) {
	solution, ok := solveRelaxed(&p)
	if !ok {
		return solution, false
	}
	rounded := d.moveTo(d.along(solution.X, 1))
	for _, i := range d.integers {
		if rounded[i] != 0 {
			return d.withIntegersAt(p, rounded).Solve()
		}
	}
	return solution, false
}

// withIntegersAt returns a program in which the integers must make their parts of a move.
func (d *sqp) withIntegersAt(p quadratic.Program, move []float64) quadratic.Program {
	p.Low, p.High = slices.Clone(p.Low), slices.Clone(p.High)
	for _, i := range d.integers {
		p.Low[i], p.High[i] = move[i], move[i]
	}
	return p
}

// along returns the point at t times a direction from here.
func (d *sqp) along(direction []float64, t float64) []float64 {
	x := make([]float64, len(direction))
	for i, from := range d.here.X {
		x[i] = d.problem.round(i, d.problem.clamp(i, math.FMA(t*direction[i], d.differences.units[i], from)))
	}
	return x
}

// moveTo returns the move from here to x.
func (d *sqp) moveTo(x []float64) []float64 {
	move := make([]float64, len(x))
	for i, from := range d.here.X {
		move[i] = (x[i] - from) / d.differences.units[i]
	}
	return move
}

// penalty returns what some values of the inequalities add to the cost in the merit.
func (d *sqp) penalty(c []float64) float64 {
	total := 0.0
	for j := range c {
		total += float64(d.weights[j] * max(0, c[j]+d.margins[j]))
	}
	return total
}

// searchLine backtracks along the solution of a program, and moves to the first point at which the merit gains
// a share of what the model promised (Armijo's condition).
func (d *sqp) searchLine(solution quadratic.Solution) (moved bool) {
	const (
		shortest                = 1e-9 // in units: a feasible point so near a minimum on the constraints has converged
		mostTrials, leastShare  = 10, 1e-4
		leastShrink, mostShrink = 0.5, 0.1
	)
	direction := solution.X
	if d.here.feasible() && vector.Norm(direction) < shortest && anyActive(solution.Multipliers) {
		d.converged = true
		return true
	}
	d.updateWeights(solution.Multipliers)
	predicted := slices.Clone(d.here.c)
	for j, normal := range d.model.normals {
		predicted[j] += vector.Dot(normal, direction)
	}
	penalty := d.penalty(d.here.c)
	promised := penalty - d.penalty(predicted) - vector.Dot(d.model.gradient, direction)

	t := 1.0
	for trial := 0; trial < mostTrials && promised > 0; trial++ {
		x := d.along(direction, t)
		if slices.Equal(x, d.here.X) {
			break
		}
		point := d.evaluate(x)
		gain := (d.here.Cost - point.Cost) + (penalty - d.penalty(point.c))
		share := gain / (t * promised)
		if share >= leastShare {
			d.accept(point, gain, solution.Multipliers)
			return true
		}
		// The vertex of the parabola with that slope and gain. A failure has none.
		vertex := 0.5 / (1 - share)
		if math.IsNaN(vertex) {
			vertex = 0
		}
		t *= min(max(vertex, mostShrink), leastShrink)
	}
	return false
}

// updateWeights keeps each weight above its multiplier, which makes the direction one of descent, and lets it
// fall only slowly, against cycles.
func (d *sqp) updateWeights(multipliers []float64) {
	const safety = 1.5
	for j, multiplier := range multipliers {
		least := float64(safety * multiplier)
		d.weights[j] = max(least, (d.weights[j]+least)/2)
	}
}

func (d *sqp) accept(point constrainedPoint, gain float64, multipliers []float64) {
	const smallGain = 1e-10
	// Outside the constraints a gain is small only beside the penalty, or a large cost would end the descent there.
	size := math.Abs(point.Cost)
	if !point.feasible() {
		size = d.penalty(point.c)
	}
	d.smallGains++
	if gain >= smallGain*size {
		d.smallGains = 0
	}
	d.move = d.moveTo(point.X)
	d.multipliers = multipliers
	d.here = point

	// Away from the constraints, differences that trust the cost's digits may shrink with the moves, as in BFGS.
	d.differences.longestShare = 1
	if !anyActive(multipliers) && d.differences.forwardShare < longDifferences.share() {
		d.differences.shorten(vector.Norm(d.move), point.Cost)
	}
}

func anyActive(multipliers []float64) bool {
	return slices.ContainsFunc(multipliers, func(multiplier float64) bool { return multiplier > 0 })
}
