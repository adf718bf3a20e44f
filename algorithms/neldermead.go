package algorithms

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// NelderMead is the downhill simplex method of Nelder and Mead (1965), with restarts. A point outside the bounds
// moves to the nearest point inside. That can flatten the simplex, so one that has collapsed is built again
// around its best vertex, and a descent ends when that gains nothing.
type NelderMead struct {
	continuous
	Side         float64 `param:"side" in:"0.000001..0.5" help:"sides of the first simplex, as a share of each range"`
	Coefficients string  `param:"coefficients" in:"adaptive|standard" help:"Gao and Han's (2012), which depend on the number of genes, or Nelder and Mead's"`
}

// NewNelderMead returns the default NelderMead.
func NewNelderMead() NelderMead { return NelderMead{Side: 0.25, Coefficients: "adaptive"} }

// Suits implements Specialist.
func (NelderMead) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyReals(space), limitGenes("its simplex is", mostMatrixGenes, space.Genes()))
}

// Search implements Algorithm.
func (m NelderMead) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return m.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first simplex has start as a vertex.
func (m NelderMead) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return restartDescents(m, objective, rng, start, func(p *descent.Problem, first descent.Candidate) descent.Descent {
		return descent.NewSimplex(p, first, m.Side, m.Coefficients == "adaptive")
	})
}
