package python

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/external"
	"github.com/peakbench/peakbench/functions"
)

// An Algorithm is a file with a function search. Each run has a process of its own.
type Algorithm struct {
	Script    *Script
	Arguments Arguments
}

// Search implements algorithms.Algorithm.
func (a Algorithm) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	return a.search(ctx, objective, rng, nil)
}

// SearchFrom implements algorithms.Starter. The search is told the start, and may ignore it.
func (a Algorithm) SearchFrom(
	ctx context.Context, objective algorithms.Objective, rng *rand.Rand, start functions.Genome,
) error {
	if err := objective.Space().CheckGenome(start); err != nil {
		return err
	}
	return a.search(ctx, objective, rng, &start)
}

func (a Algorithm) search(
	ctx context.Context, objective algorithms.Objective, rng *rand.Rand, start *functions.Genome,
) error {
	defer runtime.KeepAlive(a.Script)
	c, err := a.Script.start(ctx)
	if err != nil {
		return err
	}
	defer c.process.Stop()
	p := newProblem(objective)
	k, payload, err := c.exchangeJSON(open, p.opening(rng.Uint64N(external.Seeds), start, a.Arguments))
	for err == nil && k != done {
		if k != evaluate && k != answer || len(payload)%p.pointSize() != 0 {
			return c.outOfStep()
		}
		if k, payload, err = p.reply(k, payload); err == nil {
			k, payload, err = c.exchange(k, payload, 1)
		}
	}
	switch {
	case err == nil:
		c.close()
	case !p.over || !errors.As(err, new(silence)):
		return err
	}
	// An interruption may have cost the search its chance to name an answer.
	return context.Cause(ctx)
}

// A problem is an objective as a search in Python sees it: a cost, of points within bounds. A
// point has the real genes that are not fixed, since SciPy and pycma refuse equal bounds, and
// then a number from 0 to 1 for each bit.
type problem struct {
	objective algorithms.Objective
	space     *functions.Space
	reals     []int // the gene of each real coordinate
	bounds    [][2]float64
	genomes   functions.Batch
	fitness   []float64
	costs     []byte
	// over says that the run has ended.
	over bool
}

func newProblem(objective algorithms.Objective) *problem {
	space := objective.Space()
	p := &problem{objective: objective, space: space, genomes: space.NewBatch(space.BatchSize())}
	p.fitness = make([]float64, p.genomes.Len())
	allFixed := space.FreeGenes() == 0 // a point cannot be empty
	for gene, r := range space.Bounds {
		if !r.Fixed() || allFixed {
			p.reals = append(p.reals, gene)
			p.bounds = append(p.bounds, [2]float64{r.Low, r.High})
		}
		for k := range p.genomes.Len() {
			p.genomes.At(k).Reals[gene] = r.Low
		}
	}
	for range space.Bits {
		p.bounds = append(p.bounds, [2]float64{0, 1})
	}
	return p
}

func (p *problem) pointSize() int { return len(p.bounds) * numberSize }

// opening returns what adapter/problem.py makes a Problem of.
func (p *problem) opening(seed uint64, start *functions.Genome, arguments Arguments) map[string]any {
	var variables []external.Variable
	var integrality []bool
	var first []float64
	for _, gene := range p.reals {
		v := p.space.Variable(gene)
		integrality = append(integrality, v.Discrete() && !v.Log)
		if v.Name != "" {
			variables = append(variables, external.Describe(v))
		}
		if start != nil {
			first = append(first, start.Reals[gene])
		}
	}
	for bit := range p.space.Bits {
		integrality = append(integrality, true)
		if start != nil {
			first = append(first, bitAsNumber(start.Bits.Has(bit)))
		}
	}
	var hint *external.Hint
	if p.objective.Hint().HitOrMiss() {
		hint = new(external.Hint(p.objective.Hint()))
	}
	return map[string]any{
		"bounds": p.bounds, "integrality": integrality, "variables": variables, "start": first, "torus": p.space.Torus,
		"hint": hint, "budget": p.objective.Remaining(), "seed": seed, "parameters": arguments,
	}
}

// reply returns the message that answers a request. An error ends the run.
func (p *problem) reply(request kind, points []byte) (kind, []byte, error) {
	if err := p.check(points); err != nil {
		return refused, []byte(err.Error()), nil //nolint:nilerr // Python raises it at the user's line
	}
	if request == answer {
		p.decode(p.genomes.At(0), points)
		return values, nil, algorithms.Recommend(p.objective, p.genomes.At(0))
	}
	p.costs = p.costs[:0]
	for len(points) > 0 {
		part := p.genomes.Slice(0, min(len(points)/p.pointSize(), p.genomes.Len()))
		for k := range part.Len() {
			p.decode(part.At(k), points)
			points = points[p.pointSize():]
		}
		n, err := p.objective.Evaluate(part, p.fitness)
		for _, f := range p.fitness[:n] {
			p.costs = appendNumber(p.costs, -f)
		}
		if errors.Is(err, algorithms.ErrDone) {
			p.over = true
			return over, p.costs, nil
		}
		if err != nil {
			return 0, nil, err
		}
	}
	return values, p.costs, nil
}

// check returns an error for the first coordinate that is outside its bounds. It lets pass
// the rounding error of a library that has scaled a point from the unit cube.
func (p *problem) check(points []byte) error {
	for ; len(points) > 0; points = points[p.pointSize():] {
		for i, bounds := range p.bounds {
			x := numberAt(points, i)
			if bounds[0] <= x && x <= bounds[1] {
				continue
			}
			rounding := 0x1p-50 * max(-bounds[0], bounds[1])
			if !(max(bounds[0]-x, x-bounds[1]) <= rounding) {
				return fmt.Errorf("x[%d] is %v, outside its bounds [%v, %v]; "+
					"give the optimiser problem.bounds, or call problem(problem.clip(x))", i, x, bounds[0], bounds[1])
			}
		}
	}
	return nil
}

// decode makes the first of some points a genome.
func (p *problem) decode(g functions.Genome, points []byte) {
	for i, gene := range p.reals {
		g.Reals[gene] = p.space.Bounds[gene].Clamp(numberAt(points, i))
	}
	clear(g.Bits)
	for bit := range p.space.Bits {
		if numberAt(points, len(p.reals)+bit) >= 0.5 {
			g.Bits.Flip(bit)
		}
	}
}
