package algorithms

import (
	"fmt"
	"math"
	"slices"
)

// A bitSearch is one of the algorithms that Auto runs on bits, one after another.
type bitSearch struct {
	Advice
	// patience is how long it may go without a gain: in evaluations for each bit, at the usual budget.
	patience int
}

// searchBits runs the advice until it stalls, and then each other algorithm in turn. Sharing the budget
// from the start loses as much where the advice is right as it wins where it is wrong.
func (s *autoSearch) searchBits(opening Advice) error {
	rotation := []bitSearch{
		{Advice{Name: "p3", Algorithm: P3{}}, 250},
		{Advice{Name: "ga", Algorithm: NewGA()}, 40}, // a converged population seldom gains again
		{heavyTailedEA(""), 200},
	}
	rotation = slices.DeleteFunc(rotation, func(b bitSearch) bool {
		return b.Algorithm.(Specialist).Suits(s.space, s.best.Hint()) != nil
	})
	i := slices.IndexFunc(rotation, func(b bitSearch) bool { return b.Name == opening.Name })
	rotation = slices.Concat(rotation[i:i+1], rotation[:i], rotation[i+1:])

	for turn := 0; ; turn++ {
		current, next := rotation[turn%len(rotation)], rotation[(turn+1)%len(rotation)]
		idle, err := s.searchUntilStalled(current, turn == 0)
		if err != nil {
			return err
		}
		s.decide(next.Name, fmt.Sprintf("%s gained nothing in %d evaluations", current.Name, idle))
	}
}

// searchUntilStalled returns the evaluations since the search's last gain. It waits at least as long
// as that gain took. A population that does not open starts afresh, or it would only find the
// incumbent again.
func (s *autoSearch) searchUntilStalled(b bitSearch, opens bool) (idle int, err error) {
	patience := b.patience * max(s.space.Bits, s.budget/trialFor(s.space).budgetPerGene)
	own := &incumbent{Objective: s.best, genome: s.best.genome.Clone(), fitness: math.Inf(-1)}
	start := s.best.genome.Clone()
	if _, single := b.Algorithm.(EA); !opens && !single {
		start = s.space.Random(s.rng)
	}
	stalled := func() bool { return own.evaluations-own.improved > max(patience, own.improved) }
	err = own.searchUntil(stalled, func() error { return b.Algorithm.(Starter).SearchFrom(s.ctx, own, s.rng, start) })
	return own.evaluations - own.improved, err
}
