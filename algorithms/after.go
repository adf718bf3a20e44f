package algorithms

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// After returns an algorithm that first asks for some genomes whose fitness the caller has, and then
// lets another go on from the best of them. [Auto] and [Bayes] go on from them all, on bits and reals.
func After(known functions.Batch, next Algorithm) Algorithm { return after{known, next} }

type after struct {
	known functions.Batch
	next  Algorithm
}

// A resumer can use more than one genome to start from.
type resumer interface {
	// searchAfter is Search that first evaluates all the known genomes, in order. There may be none.
	searchAfter(ctx context.Context, objective Objective, rng *rand.Rand, known functions.Batch) error
}

// SearchFrom implements Starter. The start is among the known genomes, unless the search ignored it.
func (a after) SearchFrom(ctx context.Context, objective Objective, rng *rand.Rand, _ functions.Genome) error {
	return a.Search(ctx, objective, rng)
}

// Search implements Algorithm.
func (a after) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	// Another stream, or the search would draw the known genomes again.
	rng = draw.New(draw.Seed(rng.Uint64(), "after", a.known.Len()))
	if next, ok := a.next.(resumer); ok && objective.Space().Numeric() {
		return next.searchAfter(ctx, objective, rng, a.known)
	}
	fitness := make([]float64, a.known.Len())
	if _, err := objective.Evaluate(a.known, fitness); err != nil {
		return err
	}
	if _, ok := a.next.(Continuous); ok {
		objective = PollDiscrete(objective)
	}
	if starter, ok := a.next.(Starter); ok && len(fitness) > 0 {
		return starter.SearchFrom(ctx, objective, rng, a.known.At(floats.MaxIdx(fitness)))
	}
	return a.next.Search(ctx, objective, rng)
}

// A frugalSearch is what the resumers share: they go on from some known genomes, and pay for no point twice.
type frugalSearch struct {
	rng   *rand.Rand
	space *functions.Space
	// The ledger evaluates through the incumbent.
	ledger *ledger
	best   *incumbent

	known        functions.Batch
	knownFitness []float64
}

// newFrugalSearch pays for the known genomes. It returns the search even with an error.
func newFrugalSearch(objective Objective, rng *rand.Rand, known functions.Batch) (*frugalSearch, error) {
	s := &frugalSearch{rng: rng, space: objective.Space(), known: known, knownFitness: make([]float64, known.Len())}
	s.best = newIncumbent(objective, s.space.Random(rng))
	if known.Len() > 0 {
		s.best.genome.Set(known.At(0))
	}
	s.ledger = newLedger(s.best, rng)
	_, err := paying{s.ledger}.Evaluate(known, s.knownFitness)
	return s, err
}
