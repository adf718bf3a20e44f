package gonumopt

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/functions"
)

// A problem is an objective as a cost to minimise over points without bounds.
type problem struct {
	objective algorithms.Objective
	transform bounds.Transform
	widths    []float64

	genomes functions.Batch
	fitness []float64
	// The last point whose cost was asked for, since its gradient often follows.
	lastPoint []float64
	lastCost  float64
}

func newProblem(objective algorithms.Objective) *problem {
	space := objective.Space()
	transform := bounds.New(space)
	return &problem{
		objective: objective,
		transform: transform,
		widths:    transform.Widths(),
		genomes:   space.NewBatch(space.BatchSize()),
		fitness:   make([]float64, space.BatchSize()),
	}
}

// locate evaluates a genome, and returns its point and cost.
func (p *problem) locate(genome functions.Genome) (*optimize.Location, error) {
	point := p.transform.ToPoint(genome.Reals)
	p.genomes.At(0).Set(genome)
	err := p.score(point)
	return &optimize.Location{X: point, F: p.lastCost}, err
}

// score evaluates the first genome of the batch, which is that of a point.
func (p *problem) score(point []float64) error {
	_, err := p.objective.Evaluate(p.genomes.Slice(0, 1), p.fitness)
	p.lastPoint = append(p.lastPoint[:0], point...)
	p.lastCost = -p.fitness[0]
	return err
}

// evaluate fills in what an operation asks of a location.
func (p *problem) evaluate(op optimize.Operation, location *optimize.Location) error {
	wantsCost := op&optimize.FuncEvaluation != 0
	if wantsCost || !slices.Equal(location.X, p.lastPoint) {
		p.transform.ToGenome(p.genomes.At(0).Reals, location.X)
		if err := p.score(location.X); err != nil {
			return err
		}
	}
	if wantsCost {
		location.F = p.lastCost
	}
	if op&optimize.GradEvaluation == 0 {
		return nil
	}
	if len(location.Gradient) != len(location.X) {
		location.Gradient = make([]float64, len(location.X))
	}
	return p.differentiate(location.Gradient)
}

// differentiate writes the forward differences at the last point. One that is not finite,
// as next to a failed evaluation, is written as 0.
func (p *problem) differentiate(gradient []float64) error {
	point := p.lastPoint
	for first := 0; first < len(point); first += p.genomes.Len() {
		n := min(p.genomes.Len(), len(point)-first)
		for i := range n {
			axis := first + i
			x := point[axis]
			point[axis] = x + p.step(axis)
			p.transform.ToGenome(p.genomes.At(i).Reals, point)
			point[axis] = x
		}
		if _, err := p.objective.Evaluate(p.genomes.Slice(0, n), p.fitness); err != nil {
			return err
		}
		for i, fitness := range p.fitness[:n] {
			slope := (-fitness - p.lastCost) / p.step(first+i)
			if math.IsNaN(slope) || math.IsInf(slope, 0) {
				slope = 0
			}
			gradient[first+i] = slope
		}
	}
	return nil
}

// step returns the square root of the precision of floats, in the scale of a coordinate.
func (p *problem) step(axis int) float64 {
	return float64(0x1p-26 * max(math.Abs(p.lastPoint[axis]), min(p.widths[axis], 1)))
}
