package descent

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/stats"
)

// The sizes of a sweep.
const (
	CoarseScan      = 16  // points on a line in the first sweep
	fineScan        = 64  // each sweep doubles the points up to here
	finestScan      = 256 // and each that gains nothing, up to here
	refinedMinima   = 3   // on each line
	refinementSteps = 8   // for each of those
)

// A Coordinate is one descent of coordinate descent, with a global search of each line.
type Coordinate struct {
	problem *Problem
	rng     *rand.Rand
	here    Candidate
	Points  int // of the next sweep's grids

	line     []variation    // the points of one line
	screen   penalty.Screen // of its costs
	brackets []bracket
	costs    []float64 // scratch
}

// NewCoordinate begins a descent at an evaluated candidate.
func NewCoordinate(problem *Problem, start Candidate, rng *rand.Rand) *Coordinate {
	return &Coordinate{problem: problem, rng: rng, here: start, Points: CoarseScan}
}

// Step makes one sweep.
func (d *Coordinate) Step() (converged bool) {
	before := d.here.Cost
	for _, i := range d.rng.Perm(len(d.here.X)) {
		if d.problem.err != nil {
			break
		}
		d.scan(i)
		d.findBrackets()
		d.refine()
	}
	if d.Points < fineScan || !Gained(before, d.here.Cost) {
		d.Points *= 2
	}
	return d.Points > finestScan
}

// scan evaluates the line of variable i at both ends and on a randomly shifted grid. A fine scan also closes
// in on the present value in geometric steps, to find a minimum that is far nearer than the grid's spacing.
func (d *Coordinate) scan(i int) {
	r, x := d.problem.Bounds[i], d.problem.Box.Confine(i, d.here.X[i])
	switch width := d.problem.width(i); {
	case d.problem.Space.Region != nil:
		r = functions.Range{Low: d.problem.clamp(i, x-width), High: d.problem.clamp(i, x+width)}
	case d.problem.Space.Torus:
		half := float64(width / 2)
		r = functions.Range{Low: x - half, High: x + half}
	}
	d.line = d.line[:0]
	add := func(value float64) {
		if value != x && r.Low <= value && value <= r.High {
			d.line = append(d.line, variation{variable: i, value: value})
		}
	}
	add(r.Low)
	add(r.High)
	shift := float64(d.rng.Float64())
	for k := range d.Points {
		add(r.At((float64(k) + shift) / float64(d.Points)))
	}
	if d.Points >= fineScan {
		const firstDivisor, nextDivisor = 1000, 100
		for step := d.problem.width(i) / firstDivisor; step > d.problem.resolution(i, x); step /= nextDivisor {
			add(x - step)
			add(x + step)
		}
	}
	d.problem.evaluateVariations(d.here.X, d.line)
	d.line = append(d.line, variation{i, x, d.here.Cost})
	d.screenLine()
	d.takeInLine()
}

func (d *Coordinate) screenLine() {
	d.costs = d.costs[:0]
	for _, v := range d.line {
		d.costs = append(d.costs, v.cost)
	}
	d.screen = penalty.NewScreen(penalty.LowerIsBetter, d.costs)
}

// takeInLine moves to the best point of the line, and turns its penalties into failures.
func (d *Coordinate) takeInLine() {
	for k, v := range d.line {
		if v.cost < d.here.Cost {
			d.here.X[v.variable] = v.value
			d.here.Cost = v.cost
		}
		if !d.screen.HasValue(v.cost) {
			d.line[k].cost = math.Inf(1)
		}
	}
}

// findBrackets brackets the lowest local minima of the line. It passes over a lone failure, which would make false
// minima of its neighbours. Several in a row are a wall, against which a true one may lie.
func (d *Coordinate) findBrackets() {
	slices.SortStableFunc(d.line, func(a, b variation) int { return cmp.Compare(a.value, b.value) })
	for k := len(d.line) - 2; k > 0; k-- {
		if !stats.IsFinite(d.line[k].cost) && stats.IsFinite(d.line[k-1].cost) && stats.IsFinite(d.line[k+1].cost) {
			d.line = slices.Delete(d.line, k, k+1)
		}
	}
	d.brackets = d.brackets[:0]
	for k := 2; k < len(d.line); k++ {
		b := bracket{d.line[k-2], d.line[k-1], d.line[k]}
		if b.middle.cost < b.left.cost && b.middle.cost <= b.right.cost {
			d.brackets = append(d.brackets, b)
		}
	}
	slices.SortStableFunc(d.brackets, func(a, b bracket) int { return cmp.Compare(a.middle.cost, b.middle.cost) })
	d.brackets = d.brackets[:min(len(d.brackets), refinedMinima)]
}

// refine narrows the brackets side by side, so that their points make one batch.
func (d *Coordinate) refine() {
	for step := range refinementSteps {
		d.brackets = slices.DeleteFunc(d.brackets, bracket.level)
		d.line = d.line[:0]
		for _, b := range d.brackets {
			// Parabolas alone can creep up on a minimum from one side.
			d.line = append(d.line, b.next(step%3 == 2))
		}
		d.problem.evaluateVariations(d.here.X, d.line)
		d.takeInLine()
		for k, v := range d.line {
			d.brackets[k].narrow(v)
		}
	}
}

// A bracket is three points of a line, of which the middle one is the lowest.
type bracket struct{ left, middle, right variation }

// level reports whether the costs differ by no more than rounding.
func (b bracket) level() bool { return !Gained(max(b.left.cost, b.right.cost), b.middle.cost) }

// next returns the point to try: the vertex of the parabola, or else the golden section of the wider side.
func (b bracket) next(goldenSection bool) variation {
	left, middle, right := b.left.value, b.middle.value, b.right.value
	value, ok := parabolaVertex(left, middle, right, b.left.cost, b.middle.cost, b.right.cost)
	if goldenSection || !ok || value <= left || value == middle || value >= right {
		end := left
		if right-middle > middle-left {
			end = right
		}
		value = math.FMA(2-math.Phi, end-middle, middle)
	}
	return variation{variable: b.middle.variable, value: value}
}

// narrow takes in an evaluated point that lies between the ends.
func (b *bracket) narrow(v variation) {
	if v.cost < b.middle.cost {
		v, b.middle = b.middle, v
	}
	if v.value < b.middle.value {
		b.left = v
	} else {
		b.right = v
	}
}
