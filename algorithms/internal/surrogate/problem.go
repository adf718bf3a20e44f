// Package surrogate chooses each evaluation by a local Gaussian process of the earlier ones. It minimises a cost
// on the unit cube of the free genes, and gives the same bits on every processor.
package surrogate

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/penalty"
)

// An Objective gives the fitness of genomes, of which higher is better, and knows which it has seen.
type Objective interface {
	Evaluate(genomes functions.Batch, fitness []float64) (int, error)
	// Seen reports whether evaluating a genome would tell nothing new.
	Seen(g functions.Genome) bool
	// DrawUnseen draws a uniform genome that is not Seen. It returns an error if it finds none.
	DrawUnseen() (functions.Genome, error)
}

// A problem is an objective on the unit cube, with every point that has been evaluated.
type problem struct {
	objective Objective
	space     *functions.Space
	axes      []axis
	points    []point
	one       functions.Batch // scratch, with the fixed genes set
}

// A point has a coordinate for each axis. Its cost is +Inf if the evaluation failed.
type point struct {
	x    []float64
	cost float64
}

// An axis is a free gene. The coordinate of a bit or a choice is its index. That of a number is its share of the
// space's Focus, so the limits lie outside the cube if the space has a region.
type axis struct {
	gene          int
	isBit         bool
	variable      functions.Variable
	choices       int // 0 for a number
	origin, width float64
	limits        functions.Range
}

// newProblem returns one with no points.
func newProblem(space *functions.Space, objective Objective) *problem {
	p := &problem{objective: objective, space: space, one: space.NewBatch(1)}
	for gene, bounds := range space.Bounds {
		p.one.Reals()[gene] = bounds.Low
		if bounds.Fixed() {
			continue
		}
		focus := space.Focus()[gene]
		if focus.Fixed() {
			focus = bounds
		}
		a := axis{gene: gene, variable: space.Variable(gene), origin: focus.Low, width: focus.High - focus.Low}
		a.choices = len(a.variable.Choices)
		a.limits = functions.Range{Low: (bounds.Low - a.origin) / a.width, High: (bounds.High - a.origin) / a.width}
		p.axes = append(p.axes, a)
	}
	for bit := range space.Bits {
		p.axes = append(p.axes, axis{gene: bit, isBit: true, choices: 2})
	}
	return p
}

// Add takes in genomes that have been evaluated.
func (p *problem) Add(genomes functions.Batch, fitness []float64) {
	for i, f := range fitness {
		p.points = append(p.points, point{p.coordinates(genomes.At(i)), -f})
	}
}

func (p *problem) coordinates(g functions.Genome) []float64 {
	x := make([]float64, len(p.axes))
	for i := range p.axes {
		switch a := &p.axes[i]; {
		case a.isBit:
			if g.Bits.Has(a.gene) {
				x[i] = 1
			}
		case a.choices > 0:
			x[i] = a.variable.Number(g.Reals[a.gene])
		default:
			x[i] = a.coordinate(g.Reals[a.gene])
		}
	}
	return x
}

// coordinate returns that of a number's gene. All the genes of one integer have the same.
func (a *axis) coordinate(gene float64) float64 {
	if a.variable.Integer {
		gene = a.variable.Shift(gene, 0)
	}
	return (gene - a.origin) / a.width
}

func (a *axis) geneAt(x float64) float64 { return math.FMA(x, a.width, a.origin) }

// unitStep returns the distance from a coordinate to the next integer, or 0 for a real.
func (a *axis) unitStep(x float64) float64 {
	if !a.variable.Integer {
		return 0
	}
	below, above := a.variable.Shift(a.geneAt(x), -1), a.variable.Shift(a.geneAt(x), 1)
	return max(x-a.coordinate(below), a.coordinate(above)-x)
}

// genome returns that of a point. It is valid until the next call.
func (p *problem) genome(x []float64) functions.Genome {
	g := p.one.At(0)
	clear(g.Bits)
	for i := range p.axes {
		switch a := &p.axes[i]; {
		case a.isBit:
			if x[i] == 1 {
				g.Bits.Flip(a.gene)
			}
		case a.choices > 0:
			g.Reals[a.gene] = x[i]
		default:
			g.Reals[a.gene] = p.space.Bounds[a.gene].Clamp(a.geneAt(x[i]))
		}
	}
	return g
}

func (p *problem) seen(x []float64) bool { return p.objective.Seen(p.genome(x)) }

// evaluateAll adds the genomes of a batch, as far as they are evaluated.
func (p *problem) evaluateAll(genomes functions.Batch) error {
	fitness := make([]float64, genomes.Len())
	n, err := p.objective.Evaluate(genomes, fitness)
	p.Add(genomes, fitness[:n])
	return err
}

// evaluate adds the point at x. If x is nil, it adds a uniform one that has not been seen.
func (p *problem) evaluate(x []float64) error {
	if x == nil {
		g, err := p.objective.DrawUnseen()
		if err != nil {
			return err
		}
		x = p.coordinates(g)
	}
	p.genome(x)
	return p.evaluateAll(p.one)
}

// evaluateDesign adds a Latin hypercube (McKay, Beckman and Conover 1979), as one batch. If the problem has no
// point yet, the first has its numbers at the centre, which is nearest on average to an unknown optimum.
func (p *problem) evaluateDesign(size int, rng *rand.Rand) error {
	strata := make([][]int, len(p.axes))
	for i := range strata {
		strata[i] = rng.Perm(size)
	}
	genomes, x := p.space.NewBatch(size), make([]float64, len(p.axes))
	for k := range size {
		for i, a := range p.axes {
			x[i] = (float64(strata[i][k]) + rng.Float64()) / float64(size)
			if a.choices > 0 {
				x[i] = float64(min(int(x[i]*float64(a.choices)), a.choices-1))
			} else if k == 0 && len(p.points) == 0 {
				x[i] = 0.5
			}
		}
		genomes.At(k).Set(p.genome(x))
	}
	return p.evaluateAll(genomes)
}

// latestBest returns the index of the last point with the lowest cost, so that a search drifts along a plateau.
func latestBest(points []point) int {
	best := 0
	for i, p := range points {
		if p.cost <= points[best].cost {
			best = i
		}
	}
	return best
}

// excesses returns half of what each point costs more than the best, which cannot overflow. Failures and
// penalties have the greatest excess of the others, or 1 if none is above 0.
func excesses(points []point) []float64 {
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = p.cost
	}
	screen := penalty.NewScreen(penalty.LowerIsBetter, values)
	lowest, highest := screen.Span(values)
	excess := func(cost float64) float64 { return float64(cost/2) - float64(lowest/2) }
	for i, p := range points {
		values[i] = cmp.Or(max(excess(highest), 0), 1)
		if screen.HasValue(p.cost) {
			values[i] = excess(p.cost)
		}
	}
	return values
}
