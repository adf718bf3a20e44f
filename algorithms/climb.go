package algorithms

import (
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// Climb is the (1+1) search: it takes a mutation step and keeps it unless it is worse.
// Accepting ties lets it cross plateaus.
type Climb struct{}

// Search implements Algorithm.
func (c Climb) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return c.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (c Climb) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return c.search(objective, rng, &start)
}

func (c Climb) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	climber, err := newClimber(objective, rng, start)
	for err == nil {
		err = climber.step(func(float64) bool { return false })
	}
	return err
}

// A climber is one genome that tries one neighbour at a time.
type climber struct {
	objective   Objective
	space       *functions.Space
	rng         *rand.Rand
	here, there functions.Batch
	fitness     float64
	tried       [1]float64
}

func newClimber(objective Objective, rng *rand.Rand, start *functions.Genome) (*climber, error) {
	space := objective.Space()
	here, err := firstPopulation(space, 1, rng, start)
	if err != nil {
		return nil, err
	}
	c := &climber{objective: objective, space: space, rng: rng, here: here, there: space.NewBatch(1)}
	_, err = objective.Evaluate(c.here, c.tried[:])
	c.fitness = c.tried[0]
	return c, err
}

// step moves to a neighbour that is no worse, or whose loss is accepted.
func (c *climber) step(accept func(loss float64) bool) error {
	c.there.At(0).Set(c.here.At(0))
	c.space.Mutate(c.there, c.rng)
	if _, err := c.objective.Evaluate(c.there, c.tried[:]); err != nil {
		return err
	}
	if f := c.tried[0]; f >= c.fitness || accept(c.fitness-f) {
		c.here, c.there, c.fitness = c.there, c.here, f
	}
	return nil
}
