package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
)

// DE is Storn and Price's differential evolution, rand/1/bin, a generation at a time.
// A gene that would leave its range goes halfway from the parent's to the bound.
type DE struct {
	Population int     `param:"population" in:"auto|4..1000000" help:"genomes in a generation; auto is 10 for each gene, from 20 to 100"`
	Weight     float64 `param:"weight" in:"0..2" help:"F, the factor on the difference of two genomes"`
	Crossover  float64 `param:"crossover" in:"0..1" help:"CR, the chance that a gene comes from the mutant"`
}

// NewDE returns the default DE.
func NewDE() DE { return DE{Weight: 0.5, Crossover: 0.9} }

func (d DE) population(space *functions.Space) int {
	return cmp.Or(d.Population, min(max(10*space.Genes(), 20), 100))
}

// Suits implements Specialist.
func (d DE) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyReals(space), fits(d.population(space), space))
}

// Search implements Algorithm.
func (d DE) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return d.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (d DE) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return d.search(objective, rng, &start)
}

func (d DE) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	space := objective.Space()
	if err := cmp.Or(param.Check(d), d.Suits(space, objective.Hint())); err != nil {
		return err
	}
	n := d.population(space)
	genomes, err := firstPopulation(space, n, rng, start)
	if err != nil {
		return err
	}
	fitness := make([]float64, n)
	trials, trialFitness := space.NewBatch(n), make([]float64, n)
	if _, err := objective.Evaluate(genomes, fitness); err != nil {
		return err
	}
	for {
		for i := range n {
			d.propose(trials.At(i).Reals, genomes, i, space, rng)
		}
		if _, err := objective.Evaluate(trials, trialFitness); err != nil {
			return err
		}
		for i, f := range trialFitness {
			if f >= fitness[i] {
				genomes.At(i).Set(trials.At(i))
				fitness[i] = f
			}
		}
	}
}

func (d DE) propose(trial []float64, genomes functions.Batch, parent int, space *functions.Space, rng *rand.Rand) {
	chosen := append(make([]int, 0, 4), parent)
	for len(chosen) < 4 {
		if i := rng.IntN(genomes.Len()); !slices.Contains(chosen, i) {
			chosen = append(chosen, i)
		}
	}
	base, plus, minus := genomes.At(chosen[1]).Reals, genomes.At(chosen[2]).Reals, genomes.At(chosen[3]).Reals
	forced := rng.IntN(len(trial))
	for gene, x := range genomes.At(parent).Reals {
		if trial[gene] = x; gene != forced && rng.Float64() >= d.Crossover {
			continue
		}
		mutant := math.FMA(d.Weight, plus[gene]-minus[gene], base[gene])
		if trial[gene] = space.Confine(gene, mutant); trial[gene] != mutant && !space.Torus {
			trial[gene] = math.FMA(0.5, trial[gene]-x, x)
		}
	}
}
