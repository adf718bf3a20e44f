package algorithms

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// BFGS is the quasi-Newton method of Broyden, Fletcher, Goldfarb and Shanno (1970), with gradients by finite
// differences, and restarts. A gene that presses on its bound, or on a wall of failures, is held there.
type BFGS struct{ continuous }

// Suits implements Specialist.
func (BFGS) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyReals(space), limitGenes("its inverse Hessian is", mostMatrixGenes, space.Genes()))
}

// Search implements Algorithm.
func (b BFGS) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return b.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first descent begins at start.
func (b BFGS) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return restartDescents(b, objective, rng, start, func(p *descent.Problem, first descent.Candidate) descent.Descent {
		return descent.NewBFGS(p, first, descent.Parabolic{})
	})
}
