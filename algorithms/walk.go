package algorithms

import (
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// Walk is a random walk: it starts at a random genome and takes mutation steps, whatever
// their fitness.
type Walk struct{}

// Search implements Algorithm.
func (Walk) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	space := objective.Space()
	here := space.Random(rng)
	return evaluateBatches(objective, func(genomes functions.Batch) { space.Walk(here, genomes, rng) })
}
