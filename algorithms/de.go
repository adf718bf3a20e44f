package algorithms

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// DE is differential evolution (Storn and Price, 1997), rand/1/bin, a generation at a time.
// A gene that would leave its range goes halfway from the parent's to the bound. It
// restarts when its population has collapsed, and an automatic one then doubles, up to 400.
type DE struct {
	continuous
	Population int     `param:"population" in:"auto|4..1000000" help:"genomes in a generation; auto is 10 for each gene, from 20 to 100"`
	Weight     float64 `param:"weight" in:"0..2" help:"F, the factor on the difference of two genomes"`
	Crossover  float64 `param:"crossover" in:"0..1" help:"CR, the chance that a gene comes from the mutant"`
}

// NewDE returns the default DE.
func NewDE() DE { return DE{Weight: 0.5, Crossover: 0.9} }

func (d DE) population(space *functions.Space) int {
	return cmp.Or(d.Population, min(max(10*space.FreeGenes(), 20), 100))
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
	if err := admit(d, objective, start); err != nil {
		return err
	}
	space := objective.Space()
	const mostGenomes = 400
	for n := d.population(space); ; start = nil {
		genomes := firstPopulation(space, n, rng, start)
		if err := d.evolve(objective, genomes, rng); err != nil {
			return err
		}
		if d.Population == 0 && 2*n <= mostGenomes && fits(2*n, space) == nil {
			n *= 2
		}
	}
}

// evolve returns nil when the population has collapsed.
func (d DE) evolve(objective Objective, genomes functions.Batch, rng *rand.Rand) error {
	space := objective.Space()
	setting, box := deSetting{d.Weight, d.Crossover}, bounds.NewBox(space)
	n := genomes.Len()
	fitness := make([]float64, n)
	trials := space.NewBatch(n)
	trialFitness := make([]float64, n)
	if _, err := objective.Evaluate(genomes, fitness); err != nil {
		return err
	}
	for !hasCollapsed(genomes, fitness, space) {
		for i := range n {
			setting.cross(trials.At(i).Reals, genomes.At(i).Reals, randOne(genomes, i, rng), box, rng)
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
	return nil
}

// hasCollapsed reports that all genomes have one fitness, and one value of some free gene,
// which their differences can then never change.
func hasCollapsed(genomes functions.Batch, fitness []float64, space *functions.Space) bool {
	if slices.ContainsFunc(fitness, func(f float64) bool { return f != fitness[0] }) {
		return false
	}
	reals := genomes.Reals()
	for gene, r := range space.Bounds {
		same := !r.Fixed()
		for i := gene; same && i < len(reals); i += len(space.Bounds) {
			same = reals[i] == reals[gene]
		}
		if same {
			return true
		}
	}
	return false
}

// randOne chooses the mutant base + F (plus - minus), from three distinct genomes other than the parent.
func randOne(genomes functions.Batch, parent int, rng *rand.Rand) mutant {
	var rolls [3]int
	for {
		draw.Rolls(rng, genomes.Len(), rolls[:])
		a, b, c := rolls[0], rolls[1], rolls[2]
		if a != b && b != c && c != a && !slices.Contains(rolls[:], parent) {
			base := genomes.At(a).Reals
			return mutant{base: base, best: base, plus: genomes.At(b).Reals, minus: genomes.At(c).Reals}
		}
	}
}
