package algorithms

import "github.com/peakbench/peakbench/functions"

// These are in evaluations for each bit. A delay is how long the others must have stalled before an algorithm
// first joins in, and a patience how long one of its descents may go without a gain.
const (
	gaDelay, gaPatience = 60, 20 // a converged population seldom gains again
	eaDelay, eaPatience = 150, 60
)

const (
	// plateauWeight is that of the EA where it is advised, since the others are of little use on plateaus.
	plateauWeight = 4
	// One in kickDivisor of the incumbent's bits is flipped before a tabu search.
	kickDivisor = 6
)

// A bitPortfolio is Auto on bits: P3, tabu search, the GA and the heavy-tailed EA.
type bitPortfolio struct {
	*portfolio
	// pyramid and tabu keep what they have learned from one descent to the next. They are nil until then.
	pyramid *pyramid
	tabu    *tabuSearch
}

// searchBits opens with the advice.
func (s *autoSearch) searchBits(advice Advice) error {
	p := &bitPortfolio{portfolio: newPortfolio(s)}
	if (P3{}).Suits(s.space, s.best.Hint()) == nil {
		p.members = append(p.members, wholeDescents("p3", 0, p.descendP3))
		// Tabu search pays only if the budget lets it learn about every pair of bits.
		if p.n*p.n <= s.budget {
			p.members = append(p.members, wholeDescents("tabu", 0, p.descendTabu))
		}
	}
	ga := wholeDescents("ga", gaDelay*p.n, p.descendGA)
	ea := wholeDescents(heavyTailedEA("").Name, eaDelay*p.n, p.descendEA)
	if advice.Name == ea.name {
		ea.weight = plateauWeight
	}
	p.members = append(p.members, ga, ea)
	s.decide(advice.Name, advice.Reason)
	return p.search(advice.Name)
}

// wholeDescents returns a member that is never paused within a descent.
func wholeDescents(name string, idle int, descend func() error) *member {
	return &member{name: name, weight: 1, idle: idle, begin: func() (stepper, error) {
		return func() (bool, error) { return true, descend() }, nil
	}}
}

// descendP3 takes one genome up the pyramid: the incumbent the first time, and then uniform ones.
func (p *bitPortfolio) descendP3() error {
	if p.pyramid != nil {
		return p.pyramid.iterate(p.space.Random(p.rng))
	}
	p.pyramid = newPyramid(p.ledger, p.rng)
	return p.pyramid.iterate(p.best.genome)
}

// descendTabu starts from the incumbent with some bits flipped, as iterated local search does.
func (p *bitPortfolio) descendTabu() error {
	if p.tabu == nil {
		p.tabu = newTabuSearch(p.ledger, p.rng)
	}
	start := p.best.genome.Clone()
	for range 1 + p.n/kickDivisor {
		start.Bits.Flip(p.rng.IntN(p.n))
	}
	end, fitness, err := p.tabu.descend(start)
	if err != nil {
		return err
	}
	return p.recombine(end, fitness)
}

// descendGA starts afresh, or the population would only find the incumbent again.
func (p *bitPortfolio) descendGA() error {
	return p.searchUntilStalled(NewGA(), p.space.Random(p.rng), gaPatience)
}

func (p *bitPortfolio) descendEA() error {
	return p.searchUntilStalled(heavyTailedEA("").Algorithm.(Starter), p.best.genome.Clone(), eaPatience)
}

// searchUntilStalled runs an algorithm until it has gained nothing for some evaluations for each bit, and for as
// long as its last gain took.
func (p *bitPortfolio) searchUntilStalled(algorithm Starter, start functions.Genome, patience int) error {
	own := newIncumbent(p.ledger, start)
	stalled := func() bool { return own.evaluations-own.improved > max(patience*p.n, own.improved) }
	err := own.searchUntil(stalled, func() error { return algorithm.SearchFrom(p.ctx, own, p.rng, start) })
	if err != nil {
		return err
	}
	return p.recombine(own.genome, own.fitness)
}

// recombine takes the best genome of another member's descent up P3's pyramid.
func (p *bitPortfolio) recombine(g functions.Genome, fitness float64) error {
	if p.pyramid == nil {
		return nil
	}
	p.pyramid.current.At(0).Set(g)
	p.pyramid.fitness = fitness
	return p.pyramid.ascend()
}
