package algorithms

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// kickSteps is how many blind steps lead out of a local optimum. A climb would merely undo a single one.
const kickSteps = 3

// searchOrders is Auto on a permutation, which no probe can read. It is iterated local search by
// the task's move: it climbs to a local optimum, kicks the best order so far, and climbs again.
func searchOrders(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	objective.decide("iterated local search", "the genome is a permutation, which no probe reads")
	space := objective.Space()
	best := newIncumbent(objective, space.Random(rng))
	search := newLocalSearch(best, rng)
	err := search.restart(start)
	// An order has about n²/2 neighbours, so after that many idle steps few gains are left.
	patience := space.Permutation * space.Permutation / 2
	for idle := 0; err == nil; {
		if idle == patience {
			idle, err = 0, search.kick(best.genome)
			continue
		}
		before := search.fitness
		search.mutate()
		_, err = search.keepUnlessWorse()
		idle++
		if search.fitness > before {
			idle = 0
		}
	}
	return err
}

// kick moves to a genome that lies a few steps from another, whatever its fitness.
func (s *localSearch) kick(from functions.Genome) error {
	s.neighbour.At(0).Set(from)
	for range kickSteps {
		s.space.Mutate(s.neighbour, s.rng)
	}
	return s.jump(s.neighbour.At(0))
}
