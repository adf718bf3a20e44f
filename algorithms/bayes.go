package algorithms

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/surrogate"
	"github.com/peakbench/peakbench/functions"
)

// Bayes is Bayesian optimisation with a local Gaussian process, for tasks that allow few evaluations. It
// evaluates one genome twice to test for noise. Without noise it repeats no other, and so ends early if it has
// seen the whole space.
type Bayes struct{}

// Suits implements Specialist.
func (Bayes) Suits(space *functions.Space, hint functions.Hint) error {
	const mostGenes = 256
	if hint.HitOrMiss() {
		return errors.New("its model learns nothing from the misses of a hit-or-miss task")
	}
	return cmp.Or(limitGenes("its model is", mostGenes, space.FreeGenes()), onlyNumeric(space))
}

// Search implements Algorithm.
func (b Bayes) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return b.searchAfter(ctx, objective, rng, objective.Space().NewBatch(0))
}

// SearchFrom implements Starter.
func (b Bayes) SearchFrom(ctx context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(b, objective, &start); err != nil {
		return err
	}
	return b.searchAfter(ctx, objective, rng, batchOfOne(objective.Space(), start))
}

func (b Bayes) searchAfter(ctx context.Context, objective Objective, rng *rand.Rand, known functions.Batch) error {
	space := objective.Space()
	if err := b.Suits(space, objective.Hint()); err != nil {
		return err
	}
	if space.FreeGenes() == 0 {
		return Random{}.Search(ctx, objective, rng) // there is only one genome
	}
	objective = audited(objective)
	defer objective.beginSearch()()
	s, err := newFrugalSearch(objective, rng, known)
	if err == nil {
		err = s.newModelled().searchUntil(math.MaxInt)
	}
	if errors.Is(err, errExhausted) {
		return nil
	}
	return err
}

// A modelled is a frugal search by a Gaussian process.
type modelled struct {
	*frugalSearch
	model *surrogate.Bayes
}

func (s *frugalSearch) newModelled() modelled {
	model := surrogate.NewBayes(s.space, s.ledger, s.rng)
	model.Add(s.known, s.knownFitness)
	return modelled{s, model}
}

// searchUntil goes on until the run has made some evaluations.
func (m modelled) searchUntil(evaluations int) error {
	err := m.model.Design(m.best.Remaining())
	for err == nil && m.best.evaluations < evaluations {
		if err = m.testNoise(); err == nil {
			m.model.Noisy = m.ledger.noisy
			err = m.model.Step(m.best.Remaining())
		}
	}
	if answer, ok := m.model.NoisyAnswer(); ok {
		return cmp.Or(propose(m.best, answer), err)
	}
	return err
}

// testNoise repeats the best genome, unless the test has been made or no genome has had a value.
func (m modelled) testNoise() error {
	if m.ledger.repeated || math.IsInf(m.best.fitness, -1) {
		return nil
	}
	return m.ledger.payFor(m.best.genome)
}
