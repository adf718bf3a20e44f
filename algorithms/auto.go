package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/landscapes"
)

// Auto chooses its own algorithm. It pays for a brief probe from its budget, opens with what suits
// its findings, and reconsiders as the search goes on. With a small budget it opens with a model
// instead. Without noise it pays for no point twice, apart from its tests, and so ends early if it has
// seen the whole space. Its choices and their reasons are the Decisions of the [Outcome].
type Auto struct{}

const (
	// mostDecisions is how many changes of mind a run records.
	mostDecisions = 20
	// probesInBudget is the fewest quick probes that the budget must cover for a run to pay for one.
	probesInBudget = 10
)

// Suits implements Specialist.
func (Auto) Suits(space *functions.Space, hint functions.Hint) error {
	if space.Permutation > 0 {
		return nil
	}
	if space.Operators != nil {
		return errors.New("its probes cannot look into an opaque genome")
	}
	if space.Bits == 0 {
		return NewCMAES().Suits(space, hint)
	}
	return NewGA().Suits(space, hint)
}

// Search implements Algorithm.
func (a Auto) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return a.searchAfter(ctx, objective, rng, objective.Space().NewBatch(0))
}

// SearchFrom implements Starter. The start competes with the probe's genomes to be the first incumbent.
func (a Auto) SearchFrom(ctx context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(a, objective, &start); err != nil {
		return err
	}
	return a.searchAfter(ctx, objective, rng, batchOfOne(objective.Space(), start))
}

func (a Auto) searchAfter(ctx context.Context, objective Objective, rng *rand.Rand, known functions.Batch) error {
	space := objective.Space()
	if err := a.Suits(space, objective.Hint()); err != nil {
		return err
	}
	switch {
	case space.Permutation > 0 && known.Len() > 0:
		return searchOrders(objective, rng, new(known.At(0)))
	case space.Permutation > 0:
		return searchOrders(objective, rng, nil)
	}
	objective = audited(objective)
	defer objective.beginSearch()()
	budget := objective.Remaining()
	frugal, err := newFrugalSearch(objective, rng, known)
	s := &autoSearch{frugalSearch: frugal, ctx: ctx, budget: budget}
	if err == nil {
		err = s.run()
	}
	switch {
	case errors.Is(err, errExhausted):
		s.decide("", err.Error())
		return nil
	case errors.Is(err, errRefocused):
		s.decide("auto", "only a small region has values, so the search begins again there")
	case s.decisions == 0:
		s.decide("", "the run ended before a choice was made")
	}
	return err
}

// An autoSearch is one run of Auto.
type autoSearch struct {
	*frugalSearch
	ctx       context.Context
	budget    int
	decisions int
}

func (s *autoSearch) decide(choice, reason string) {
	s.decisions++
	if s.decisions <= mostDecisions {
		s.best.decide(choice, reason)
	}
}

// follow runs some advice to the end, from the incumbent.
func (s *autoSearch) follow(advice Advice, objective Objective) error {
	s.decide(advice.Name, advice.Reason)
	return advice.Algorithm.(Starter).SearchFrom(s.ctx, objective, s.rng, s.best.genome.Clone())
}

func (s *autoSearch) run() error {
	hint := s.best.Hint()
	quick, _ := landscapes.ProbeCost(s.space)
	tooShortToProbe := s.budget < probesInBudget*quick
	switch {
	case s.space.Constrained():
		return s.searchConstrained()
	case hint.HitOrMiss():
		return s.searchHitOrMiss()
	case s.space.FreeGenes() == 0:
		s.decide("random", "flat: every gene is fixed")
		return Random{}.Search(s.ctx, s.best.Objective, s.rng)
	case tooShortToProbe && s.opensWithModel():
		return s.searchModelled()
	case s.space.Bits > 0 && len(s.space.Bounds) > 0:
		return s.searchBitsAndReals()
	case quick == 0:
		return s.searchUnprobed("the genome is too large to probe")
	case tooShortToProbe:
		return s.searchUnprobed("a probe would cost over a tenth of the budget")
	}

	probe, err := landscapes.BriefProbe(s.space, paying{s.ledger}, s.rng)
	if err != nil {
		return err
	}
	if probe.Has(measures.IsFlat) {
		return s.searchFlat(probe)
	}
	advice := chooseOpener(probe, s.space, hint, s.budget)
	advice.Reason = fmt.Sprintf("%s (%s)", advice.Reason, summary(probe))
	switch {
	case probe.Has(measures.IsNoisy):
		return s.searchNoisy(advice)
	case s.space.Bits > 0:
		return s.searchBits(advice)
	}
	return s.searchReals(advice, probe)
}

// testNoise evaluates the incumbent twice, unless the run has repeated a genome already.
func (s *autoSearch) testNoise() error {
	if s.best.evaluations == 0 {
		if err := s.ledger.payFor(s.best.genome); err != nil {
			return err
		}
	}
	if s.ledger.repeated {
		return nil
	}
	return s.ledger.payFor(s.best.genome)
}

func (s *autoSearch) searchBitsAndReals() error {
	s.decide("ga", noForecastForMixed)
	if err := s.testNoise(); err != nil {
		return err
	}
	return NewGA().SearchFrom(s.ctx, s.ledger, s.rng, s.best.genome.Clone())
}

// searchUnprobed spends one evaluation on a test for noise, and then opens with a quick starter.
func (s *autoSearch) searchUnprobed(why string) error {
	if err := s.testNoise(); err != nil {
		return err
	}
	noisy := s.ledger.noisy
	why += ", so a quick starter opens"
	switch {
	case noisy && s.space.Bits > 0:
		return s.searchNoisy(noisyBitsAdvice())
	case noisy:
		return s.searchNoisy(largeCMAES(s.space.FreeGenes(), s.budget, "noisy: a population averages noise away"))
	case s.space.Bits > 0:
		return s.searchBits(heavyTailedEA(why))
	}
	return s.searchReals(bfgsAdvice(why), nil)
}

// searchNoisy runs the advice to the end. A gain may be luck, so there is nothing to reconsider by.
func (s *autoSearch) searchNoisy(advice Advice) error {
	if s.space.Bits == 0 {
		return s.follow(advice, PollDiscrete(s.best))
	}
	s.decide(advice.Name, advice.Reason)
	return advice.Algorithm.Search(s.ctx, s.best, s.rng)
}

// searchHitOrMiss needs no probe, since the task says that it is flat.
func (s *autoSearch) searchHitOrMiss() error {
	const reason = "flat: the task is hit-or-miss, so no place is worth a second look"
	objective := s.best.Objective
	if (Grid{}).Suits(s.space, objective.Hint()) == nil {
		s.decide("grid", reason)
		if err := (Grid{}).Search(s.ctx, objective, s.rng); err != nil || s.space.Bits > 0 {
			return err
		}
	}
	return s.sweep(s.best, nil, reason)
}

// searchFlat sweeps the space until it finds something better than the probe did, and goes on from there.
func (s *autoSearch) searchFlat(probe *landscapes.Probe) error {
	level := s.best.fitness
	found := func() bool { return s.best.fitness > level }
	err := s.best.searchUntil(found, func() error {
		return s.sweep(s.ledger, probe.Samples, "flat: the probe saw no slope, so no place is worth a second look")
	})
	if err != nil || !found() {
		return err
	}
	const reason = "the sweep found a better value, so the search goes on from there"
	if s.space.Bits > 0 {
		return s.searchBits(heavyTailedEA(reason))
	}
	return s.searchReals(cmaesAdvice(reason), probe)
}

// sweep covers a space of reals evenly. On bits it visits every string once, but for those already
// seen, and returns nil when none is left.
func (s *autoSearch) sweep(objective Objective, seen []landscapes.Sample, reason string) error {
	if len(s.space.Bounds) > 0 {
		s.decide("kronecker", reason)
		return Kronecker{}.Search(s.ctx, objective, s.rng)
	}
	s.decide("enumeration", reason)
	// Strings that differ in their first word are distinct, and no budget can use up a whole word.
	last := uint64(math.MaxUint64) >> max(64-s.space.Bits, 0)
	order := newLazyPermutation(last, s.rng)
	visited := map[uint64]bool{}
	for _, sample := range seen {
		visited[sample.Genome.Bits[0]] = true
	}
	genomes := s.space.NewBatch(s.space.BatchSize())
	fitness := make([]float64, genomes.Len())
	for next := uint64(0); next <= last; {
		s.space.Randomize(genomes, s.rng)
		n := 0
		for ; n < genomes.Len() && next <= last; next++ {
			if word := order.at(next); !visited[word] {
				genomes.At(n).Bits[0] = word
				n++
			}
		}
		if _, err := objective.Evaluate(genomes.Slice(0, n), fitness); err != nil {
			return err
		}
	}
	return nil
}

// summary lists the measures of the quick probe that the advice goes by.
func summary(probe *landscapes.Probe) string {
	names := []string{measures.Neutral, measures.SignFlips, measures.LineMinima, measures.Epistasis, measures.Roughness}
	if probe.Has(measures.IsNoisy) {
		names = []string{measures.Noise}
	}
	var parts []string
	for _, name := range names {
		if value, ok := probe.Measures[name]; ok {
			parts = append(parts, fmt.Sprintf("%s %.3g", name, value))
		}
	}
	return strings.Join(parts, ", ")
}
