package algorithms

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// A localSearch is one genome that tries one neighbour at a time.
type localSearch struct {
	objective Objective
	space     *functions.Space
	rng       *rand.Rand

	current, neighbour functions.Batch // of one genome each
	fitness            float64         // of the current genome
	tried              [1]float64      // the fitness of the neighbour
}

// newLocalSearch returns one that has yet to jump to its first genome.
func newLocalSearch(objective Objective, rng *rand.Rand) *localSearch {
	space := objective.Space()
	return &localSearch{
		objective: objective, space: space, rng: rng, current: space.NewBatch(1), neighbour: space.NewBatch(1),
	}
}

// restart jumps to the start, or to a uniform genome if that is nil.
func (s *localSearch) restart(start *functions.Genome) error {
	return s.jump(firstPopulation(s.space, 1, s.rng, start).At(0))
}

// jump evaluates a genome, and moves there whatever its fitness.
func (s *localSearch) jump(to functions.Genome) error {
	s.neighbour.At(0).Set(to)
	_, err := s.evaluate()
	s.move()
	return err
}

// mutate makes the neighbour by a mutation step.
func (s *localSearch) mutate() {
	s.neighbour.Set(s.current)
	s.space.Mutate(s.neighbour, s.rng)
}

// flip makes the neighbour that differs in one bit.
func (s *localSearch) flip(bit int) {
	s.neighbour.Set(s.current)
	s.neighbour.At(0).Bits.Flip(bit)
}

// evaluate returns the fitness of the neighbour.
func (s *localSearch) evaluate() (float64, error) {
	_, err := s.objective.Evaluate(s.neighbour, s.tried[:])
	return s.tried[0], err
}

// move makes the evaluated neighbour the current genome.
func (s *localSearch) move() {
	s.current, s.neighbour = s.neighbour, s.current
	s.fitness = s.tried[0]
}

// keepUnlessWorse evaluates the neighbour, and moves there unless it is worse.
func (s *localSearch) keepUnlessWorse() (kept bool, err error) {
	f, err := s.evaluate()
	if err != nil || f < s.fitness {
		return false, err
	}
	s.move()
	return true, nil
}
