package algorithms

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/stats"
)

// An adaptivePenalty scores the generations of one descent of CMA-ES by fitness - Σ wⱼ·max(0, cⱼ). It keeps each
// weight just so large that the samples straddle an active constraint. Unlike Deb's order, that leaves them
// a slope to follow along the constraint, even where none is feasible.
type adaptivePenalty struct {
	objective Objective
	space     *functions.Space
	answer    *safeAnswer // nil unless the task is noisy
	weights   []float64   // nil until an evaluation succeeds

	// The last generation. A failed sample has no inequalities.
	fitness      []float64
	inequalities [][]float64
}

func newAdaptivePenalty(objective Objective, lambda int, answer *safeAnswer) *adaptivePenalty {
	return &adaptivePenalty{
		objective: objective, space: objective.Space(), answer: answer, fitness: make([]float64, lambda),
	}
}

// score evaluates a generation, adapts the weights to it, and writes its penalised fitness.
func (p *adaptivePenalty) score(genomes functions.Batch, scores []float64) (err error) {
	p.inequalities, err = evaluateInequalities(p.objective, p.space, genomes, p.fitness)
	if err != nil {
		return err
	}
	var succeeded []int
	for i, f := range p.fitness {
		if stats.IsFinite(f) {
			succeeded = append(succeeded, i)
		}
	}
	if len(succeeded) == 0 {
		copy(scores, p.fitness)
		return nil
	}
	if p.answer != nil {
		for _, i := range succeeded {
			p.answer.add(genomes.At(i), p.fitness[i], p.inequalities[i])
		}
		if err := p.answer.judge(); err != nil {
			return err
		}
		p.tighten(succeeded)
	}
	if p.weights == nil {
		p.balance(succeeded)
	}
	p.penalise(scores)
	p.adapt(succeeded, scores)
	p.penalise(scores) // by the new weights
	return nil
}

// tighten adds its spread to each of the task's inequalities. Under noise the mean must lie inside them to give
// an answer. No weight alone can hold it there, since it would follow the draws that are feasible by luck.
func (p *adaptivePenalty) tighten(samples []int) {
	for j := range p.space.Constraints {
		margin := spread(samples, func(i int) float64 { return p.inequalities[i][j] })
		for _, i := range samples {
			p.inequalities[i][j] += margin
		}
	}
}

// balance gives each constraint the spread that the fitness has among some samples.
func (p *adaptivePenalty) balance(samples []int) {
	ofFitness := cmp.Or(spread(samples, func(i int) float64 { return p.fitness[i] }), 1)
	for j := range p.inequalities[samples[0]] {
		ofConstraint := cmp.Or(spread(samples, func(i int) float64 { return p.inequalities[i][j] }), 1)
		p.weights = append(p.weights, ofFitness/ofConstraint)
	}
}

// spread returns the interquartile range of a value over some samples, or 0 if that overflows.
func spread(samples []int, value func(sample int) float64) float64 {
	var sorted []float64
	for _, i := range samples {
		sorted = append(sorted, value(i))
	}
	slices.Sort(sorted)
	quarter := len(sorted) / 4
	if width := sorted[len(sorted)-1-quarter] - sorted[quarter]; stats.IsFinite(width) {
		return width
	}
	return 0
}

func (p *adaptivePenalty) penalise(scores []float64) {
	for i, inequalities := range p.inequalities {
		scores[i] = p.fitness[i]
		for j, c := range inequalities {
			if c > 0 {
				scores[i] -= float64(p.weights[j] * c)
			}
		}
	}
}

// adapt raises the weight of a constraint that too many of the better half violate, and lowers it if too few do.
// A constraint that no sample violates says nothing of its weight.
func (p *adaptivePenalty) adapt(samples []int, scores []float64) {
	const rate, onTheBoundary = 0.5, 0.5
	slices.SortStableFunc(samples, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	better := samples[:max(len(samples)/2, 1)]
	for j, weight := range p.weights {
		share := p.shareViolating(j, samples)
		if share == 0 {
			continue
		}
		if p.answer == nil { // or the better half would be the lucky one
			share = p.shareViolating(j, better)
		}
		p.weights[j] = min(weight*portable.Exp(float64(rate*(share-onTheBoundary))), math.MaxFloat64)
	}
}

func (p *adaptivePenalty) shareViolating(j int, samples []int) float64 {
	count := 0
	for _, i := range samples {
		if p.inequalities[i][j] > 0 {
			count++
		}
	}
	return float64(count) / float64(len(samples))
}

// readingsAreNoisy repeats the first evaluation that succeeds, of a genome or else of uniform ones, and reports
// whether any value changed by more than rounding.
func readingsAreNoisy(objective Objective, g functions.Genome, rng *rand.Rand) (bool, error) {
	space := objective.Space()
	one := batchOfOne(space, g)
	var last []float64
	for {
		all := make([]float64, 1+space.RowLength())
		if _, err := EvaluateConstrained(objective, one, all[:1], all[1:]); err != nil {
			return false, err
		}
		switch {
		case !stats.IsFinite(all[0]):
			space.Randomize(one, rng)
			last = nil
		case last == nil:
			last = all
		default:
			agree := func(a, b float64) bool { return !descent.Differ(a, b) }
			return !slices.EqualFunc(last, all, agree), nil
		}
	}
}
