package algorithms

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/cma"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/portable"
)

// CMAES is Hansen's covariance matrix adaptation evolution strategy, with the active
// update. When it stalls it restarts from a random point with twice the population.
//
// A sample outside the bounds is evaluated at the nearest point inside, and loses rank
// with its distance from there. On a torus it wraps.
type CMAES struct {
	Population int     `param:"population" in:"auto|4..100000" help:"samples in a generation at first; auto is 4 + 3 ln n"`
	Sigma      float64 `param:"sigma" in:"0.000001..1" help:"first step size, as a share of each range"`
}

// NewCMAES returns the default CMAES.
func NewCMAES() CMAES { return CMAES{Sigma: 0.2} }

func (c CMAES) population(space *functions.Space) int {
	return cmp.Or(c.Population, 4+int(3*portable.Log(float64(space.Genes()))))
}

// Suits implements Specialist.
func (c CMAES) Suits(space *functions.Space, _ functions.Hint) error {
	const most = 1024
	if space.Bits == 0 && space.Genes() > most {
		return fmt.Errorf("its covariance matrix is limited to %d genes, and the task has %d", most, space.Genes())
	}
	return cmp.Or(onlyReals(space), fits(c.population(space), space))
}

// Search implements Algorithm.
func (c CMAES) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return c.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (c CMAES) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return c.search(objective, rng, &start)
}

func (c CMAES) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	space := objective.Space()
	if err := cmp.Or(param.Check(c), c.Suits(space, objective.Hint())); err != nil {
		return err
	}
	if start != nil {
		first, err := firstPopulation(space, 1, rng, start)
		if err != nil {
			return err
		}
		if _, err := objective.Evaluate(first, make([]float64, 1)); err != nil {
			return err
		}
	}
	const mostGrowth = 512
	for population := c.population(space); ; start = nil {
		strategy := cma.New(space.Genes(), population, c.Sigma, rng)
		if start != nil {
			for gene, r := range space.Bounds {
				strategy.Mean()[gene] = (start.Reals[gene] - r.Low) / (r.High - r.Low)
			}
		}
		if err := descend(objective, strategy, population); err != nil {
			return err
		}
		if population < mostGrowth*c.population(space) && fits(2*population, space) == nil {
			population *= 2
		}
	}
}

// descend runs a strategy, in whose units every range is [0,1], until it stalls.
func descend(objective Objective, strategy *cma.Strategy, population int) error {
	space := objective.Space()
	genomes, order := space.NewBatch(population), make([]int, population)
	fitness, merit := make([]float64, population), make([]float64, population)
	for {
		for i := range population {
			point, outside := genomes.At(i).Reals, 0.0
			strategy.Sample(i, point)
			for gene, x := range point {
				if space.Torus {
					x -= math.Floor(x)
				} else if excess := max(-x, x-1); excess > 0 {
					outside += excess * excess / strategy.Variance(gene)
				}
				point[gene] = space.Bounds[gene].At(x)
			}
			// One standard deviation outside on every axis costs the whole ranking.
			merit[i] = -outside * float64(population) / float64(len(point))
		}
		if _, err := objective.Evaluate(genomes, fitness); err != nil {
			return err
		}
		rank(order, fitness)
		for place, i := range order {
			merit[i] += float64(place)
		}
		if rank(order, merit); !strategy.Update(order, slices.Max(fitness)) {
			return nil
		}
	}
}
