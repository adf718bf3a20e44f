package algorithms

import (
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// Climb is randomised local search (RLS; see Doerr and Neumann, "Theory of Evolutionary
// Computation", 2020): it takes a mutation step and keeps it unless it is worse.
// Accepting ties lets it cross plateaus. The zero Climb never restarts.
//
// With restarts it works in passes of one step for each gene. Where a step is the flip
// of one bit, a pass tries every bit once, in random order, so a pass that keeps
// nothing proves a local optimum and restarts the search at once. An order of n items has
// up to n² neighbours, and a pass takes that many steps.
type Climb struct {
	Restart int `param:"restart" in:"0..1000000" help:"passes over the genes without a gain that cause a restart; 0 is never"`
}

// Search implements Algorithm.
func (c Climb) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return c.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (c Climb) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return c.search(objective, rng, &start)
}

func (c Climb) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := admit(c, objective, start); err != nil {
		return err
	}
	search := newLocalSearch(objective, rng)
	err := search.restart(start)
	for err == nil && c.Restart == 0 {
		search.mutate()
		_, err = search.keepUnlessWorse()
	}
	for err == nil {
		err = c.climbInPasses(search)
		if err == nil {
			err = search.restart(nil)
		}
	}
	return err
}

func stepsInPass(space *functions.Space) int {
	switch {
	case space.Permutation > 0:
		return space.Permutation * space.Permutation
	case space.Operators != nil:
		return 100 // nothing tells how many neighbours an opaque genome has
	}
	return max(space.FreeGenes(), 1)
}

// climbInPasses returns nil when it is time to restart.
func (c Climb) climbInPasses(search *localSearch) error {
	space := search.space
	flipsBits := space.Step == nil && len(space.Bounds) == 0 && space.Bits > 0
	steps := stepsInPass(space)
	for idle := 0; idle < c.Restart; {
		before := search.fitness
		moved := false
		var bits []int
		if space.Numeric() {
			bits = search.rng.Perm(steps)
		}
		for step := range steps {
			if flipsBits {
				search.flip(bits[step])
			} else {
				search.mutate()
			}
			kept, err := search.keepUnlessWorse()
			if err != nil {
				return err
			}
			moved = moved || kept
		}
		switch {
		case flipsBits && !moved:
			return nil
		case search.fitness > before:
			idle = 0
		default:
			idle++
		}
	}
	return nil
}
