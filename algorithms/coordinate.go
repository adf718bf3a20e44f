package algorithms

import (
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// Coordinate is coordinate descent (Wright 2015) with a global search of each line, and restarts. It sweeps the
// genes in random order. For each it scans a grid over the whole range, and refines the lowest local minima by
// parabolic interpolation (Brent 1973). It suits separable functions, however many optima they have.
type Coordinate struct{ continuous }

// Suits implements Specialist.
func (Coordinate) Suits(space *functions.Space, _ functions.Hint) error {
	return onlyReals(space)
}

// Search implements Algorithm.
func (c Coordinate) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return c.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first descent begins at start.
func (c Coordinate) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return restartDescents(c, objective, rng, start, func(p *descent.Problem, first descent.Candidate) descent.Descent {
		return descent.NewCoordinate(p, first, rng)
	})
}
