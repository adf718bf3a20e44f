package descent

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/landscapes"
)

// A Problem is an objective on real genes as numerical optimisation states it: a cost to minimise, of
// variables within bounds. The variables are the genes that are not fixed. They keep the task's own units, since
// the coordinates of a unit cube cannot tell 1 from 1.01 in a range of ±1e14.
//
// The objective's first error ends the problem. Every later evaluation fails without reaching the objective, so
// a method needs no case for the end of a run: its caller asks for Err after each step.
type Problem struct {
	Space *functions.Space
	// Bounds has the range of each variable. Searches begin in its Focus, which also scales their steps.
	Bounds, Focus []functions.Range
	// Box is that of the variables.
	Box *bounds.Box

	objective landscapes.Evaluator
	err       error
	genes     []int // the gene of each variable
	batch     functions.Batch
	fitness   []float64
}

// A Candidate is a value for each variable, and their cost. A failed evaluation costs +Inf.
type Candidate struct {
	X    []float64
	Cost float64
}

// Clone returns a candidate with variables of its own.
func (c Candidate) Clone() Candidate { return Candidate{slices.Clone(c.X), c.Cost} }

// Set overwrites the variables and the cost.
func (c *Candidate) Set(from Candidate) {
	copy(c.X, from.X)
	c.Cost = from.Cost
}

// SortByCost puts the best candidates first, and keeps the order of ties.
func SortByCost(candidates []Candidate) {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
}

// NewProblem returns that of an objective, on which higher is better and a failure is -Inf.
func NewProblem(space *functions.Space, objective landscapes.Evaluator) *Problem {
	return newProblem(space, objective, space.BatchSize())
}

func newProblem(space *functions.Space, objective landscapes.Evaluator, batchSize int) *Problem {
	p := &Problem{objective: objective, Space: space, genes: variableGenes(space)}
	for _, gene := range p.genes {
		p.Bounds = append(p.Bounds, space.Bounds[gene])
		p.Focus = append(p.Focus, space.Focus()[gene])
	}
	p.Box = bounds.NewBox(&functions.Space{Bounds: p.Bounds, Torus: space.Torus})
	p.batch = space.NewBatch(batchSize)
	p.fitness = make([]float64, p.batch.Len())
	for k := range p.batch.Len() {
		reals := p.batch.At(k).Reals
		for gene, r := range space.Bounds {
			reals[gene] = r.Low
		}
	}
	return p
}

// Err returns the objective's first error.
func (p *Problem) Err() error { return p.err }

// variableGenes returns the real genes that are not fixed. If all are, it returns the first, so that no
// algorithm needs a case for a problem without variables.
func variableGenes(space *functions.Space) []int {
	var genes []int
	for gene, r := range space.Bounds {
		if !r.Fixed() {
			genes = append(genes, gene)
		}
	}
	if len(genes) == 0 {
		return []int{0}
	}
	return genes
}

// NewCandidates returns candidates whose variables are all zero. A kernel may read past the last of them.
func (p *Problem) NewCandidates(count int) []Candidate {
	n := len(p.genes)
	values := kernel.Padded(count * n)
	candidates := make([]Candidate, count)
	for k := range candidates {
		candidates[k].X = values[k*n : (k+1)*n]
	}
	return candidates
}

// CandidateAt returns the candidate of a genome whose fitness is known.
func (p *Problem) CandidateAt(g functions.Genome, fitness float64) Candidate {
	c := Candidate{Cost: -fitness}
	for _, gene := range p.genes {
		c.X = append(c.X, g.Reals[gene])
	}
	return c
}

// Populate returns evaluated candidates: the start, and after it uniform ones.
func (p *Problem) Populate(count int, start functions.Genome, rng *rand.Rand) ([]Candidate, error) {
	candidates := p.NewCandidates(count)
	candidates[0].Set(p.CandidateAt(start, 0))
	for _, c := range candidates[1:] {
		for i, r := range p.Focus {
			c.X[i] = draw.Uniform(rng, r.Low, r.High)
		}
	}
	p.EvaluateAll(candidates)
	return candidates, p.err
}

// cost evaluates one point.
func (p *Problem) cost(x []float64) float64 {
	p.write(0, x)
	return -p.evaluate(1)[0]
}

// EvaluateAll sets the costs of the candidates.
func (p *Problem) EvaluateAll(candidates []Candidate) {
	for part := range slices.Chunk(candidates, p.batch.Len()) {
		for k, c := range part {
			p.write(k, c.X)
		}
		for k, fitness := range p.evaluate(len(part)) {
			part[k].Cost = -fitness
		}
	}
}

// A variation is a point that differs from another in one variable.
type variation struct {
	variable    int
	value, cost float64
}

// evaluateVariations sets the costs of variations of x.
func (p *Problem) evaluateVariations(x []float64, variations []variation) {
	for part := range slices.Chunk(variations, p.batch.Len()) {
		p.write(0, x)
		first := p.batch.At(0).Reals
		for k, v := range slices.Backward(part) {
			reals := p.batch.At(k).Reals
			copy(reals, first)
			reals[p.genes[v.variable]] = p.Box.Confine(v.variable, v.value)
		}
		for k, fitness := range p.evaluate(len(part)) {
			part[k].cost = -fitness
		}
	}
}

// evaluate returns the fitness of the first n genomes of the batch.
func (p *Problem) evaluate(n int) []float64 {
	if p.err == nil {
		_, p.err = p.objective.Evaluate(p.batch.Slice(0, n), p.fitness)
	}
	if p.err != nil {
		return slices.Repeat([]float64{math.Inf(-1)}, n)
	}
	return p.fitness[:n]
}

// write makes x genome k of the batch.
func (p *Problem) write(k int, x []float64) {
	reals := p.batch.At(k).Reals
	if len(x) == len(reals) && p.Box.Contains(x) {
		copy(reals, x)
		return
	}
	for i, gene := range p.genes {
		reals[gene] = p.Box.Confine(i, x[i])
	}
}

// clamp stops a value at the bounds of variable i. A torus has no bounds to stop at: there a variable moves
// freely, so that the differences of nearby points stay small, and it wraps when it is evaluated.
func (p *Problem) clamp(i int, value float64) float64 {
	if p.Space.Torus {
		return value
	}
	return p.Box.Confine(i, value)
}

func (p *Problem) variable(i int) functions.Variable { return p.Space.Variable(p.genes[i]) }

func (p *Problem) isInteger(i int) bool { return p.variable(i).Integer && !p.Bounds[i].Fixed() }

// round returns the gene of the whole number for which a value of variable i stands. It leaves a real as it is.
func (p *Problem) round(i int, value float64) float64 {
	if p.isInteger(i) {
		return p.variable(i).Shift(value, 0)
	}
	return value
}

func (p *Problem) width(i int) float64 { return p.Focus[i].High - p.Focus[i].Low }

// scale returns the length of which small steps of variable i, from a value, are a share. It is the width of
// the range, unless that is so wide that it says nothing of the function there.
func (p *Problem) scale(i int, value float64) float64 {
	const mostMagnitudes = 10
	return min(p.width(i), mostMagnitudes*max(math.Abs(value), 1))
}

// resolution returns the shortest step of variable i, from a value, that is worth an evaluation.
func (p *Problem) resolution(i int, value float64) float64 {
	return max(roundingShare*p.scale(i, value), 0x1p-52*math.Abs(value), math.SmallestNonzeroFloat64)
}
