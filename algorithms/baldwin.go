package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// Baldwin evolves genomes that learn. Some genes are plastic: a lifetime is a series
// of trials, each an evaluation with those genes drawn afresh. Nothing that is learned
// is inherited, but those who learn soon have more children.
//
// On a hit-or-miss task this is the algorithm of Hinton and Nowlan, "How Learning Can
// Guide Evolution" (1987). On a graded task it is our extension;
// docs/algorithms.md has both.
type Baldwin struct {
	Population int     `param:"population" in:"auto|2..1000000" help:"genomes in a generation; auto is 100, or about 1/sqrt(p) on a hit-or-miss task"`
	Lifetime   int     `param:"lifetime" in:"auto|1..1000000" help:"trials in a life; auto is 4, or about 1/sqrt(p) on a hit-or-miss task"`
	Plastic    float64 `param:"plastic" in:"0..1" help:"chance that a gene is plastic at first"`
	Observe    Observer
}

// NewBaldwin returns the default Baldwin.
func NewBaldwin() Baldwin { return Baldwin{Plastic: 0.5} }

// The best lifetime has this much more weight than the weight 1 of the worst.
const learningBonus = 19

// withDefaults replaces each parameter that is auto.
func (b Baldwin) withDefaults(hint functions.Hint) Baldwin {
	population := 100
	lifetime := 4
	if hint.HitOrMiss() {
		// A generation then makes about 1/p trials.
		lifetime = int(min(math.Round(1/math.Sqrt(hint.Chance)), 100_000))
		if hint.Chance == 0x1p-20 {
			lifetime = 1000 // as in the original
		}
		population = max(lifetime, 2)
	}
	b.Population = cmp.Or(b.Population, population)
	b.Lifetime = cmp.Or(b.Lifetime, lifetime)
	return b
}

// Suits implements Specialist.
func (b Baldwin) Suits(space *functions.Space, hint functions.Hint) error {
	return cmp.Or(onlyNumeric(space), fits(b.withDefaults(hint).Population, space))
}

// Search implements Algorithm.
func (b Baldwin) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	if err := admit(b, objective, nil); err != nil {
		return err
	}
	b = b.withDefaults(objective.Hint())
	space := objective.Space()
	n := b.Population
	p := &baldwinPopulation{
		Baldwin:      b,
		objective:    objective,
		space:        space,
		hitOrMiss:    objective.Hint().HitOrMiss(),
		rng:          rng,
		crossover:    newCrossover(space, n),
		genomes:      space.NewBatch(n),
		children:     space.NewBatch(n),
		plastic:      space.NewBatch(n),
		childPlastic: space.NewBatch(n),
		weights:      make([]float64, n),
		scratch:      make([]float64, n),
		trials:       space.NewBatch(space.BatchSize()),
		fitness:      make([]float64, space.BatchSize()),
		random:       make([]uint64, space.BatchSize()),
	}
	space.Randomize(p.genomes, rng)
	p.flipPlasticity(b.Plastic)
	return runGenerations(p, b.Observe)
}

// A baldwinPopulation is a generation of learners, with the room to breed the next.
type baldwinPopulation struct {
	Baldwin
	objective Objective
	space     *functions.Space
	hitOrMiss bool
	rng       *rand.Rand
	crossover *crossover

	genomes, children     functions.Batch
	plastic, childPlastic functions.Batch // 1 for a plastic gene, 0 for a fixed one
	weights, scratch      []float64

	trials  functions.Batch
	fitness []float64 // of the trials
	random  []uint64  // scratch: a word for each trial
}

func (p *baldwinPopulation) generation() Generation {
	return Generation{Genomes: p.genomes, Plastic: p.plastic, Fitness: p.weights}
}

func (p *baldwinPopulation) breed() {
	// Parents are drawn in proportion to their weights.
	cumulative := p.scratch
	total := 0.0
	for i, weight := range p.weights {
		total += weight
		cumulative[i] = total
	}
	for i := range p.crossover.parents {
		p.crossover.parents[i], _ = slices.BinarySearch(cumulative, p.rng.Float64()*total)
	}

	if p.hitOrMiss {
		p.crossover.onePoint(p.rng)
	} else {
		p.crossover.uniform(p.rng)
	}
	p.crossover.mix(p.children, p.genomes)
	p.crossover.mix(p.childPlastic, p.plastic)
	p.genomes, p.children = p.children, p.genomes
	p.plastic, p.childPlastic = p.childPlastic, p.plastic
}

// mutate does nothing on a hit-or-miss task, as in the original.
func (p *baldwinPopulation) mutate() {
	if !p.hitOrMiss {
		p.space.Mutate(p.genomes, p.rng)
		const flipsPerChild = 0.25
		p.flipPlasticity(flipsPerChild / float64(p.space.Genes()))
	}
}

func (p *baldwinPopulation) flipPlasticity(chance float64) {
	for i := range p.Population {
		flags := p.plastic.At(i)
		for gene := range draw.Subset(p.rng, p.space.Genes(), chance) {
			if gene < len(flags.Reals) {
				flags.Reals[gene] = 1 - flags.Reals[gene]
			} else {
				flags.Bits.Flip(gene - len(flags.Reals))
			}
		}
	}
}
