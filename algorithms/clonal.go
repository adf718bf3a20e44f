package algorithms

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/portable"
)

// Clonal is an artificial immune system by clonal selection, after de Castro and Von
// Zuben's CLONALG (2002). Each cell is cloned, the better cells with less mutation, and
// the best of each line is kept.
//
// A clone has each gene redrawn with chance (1 - affinity)⁴ and then takes one
// mutation step, where affinity is the share of the other cells that are worse.
type Clonal struct {
	Population int `param:"population" in:"2..1000000" help:"lines of cells"`
	Clones     int `param:"clones" in:"1..1000" help:"clones of each cell in a generation"`
	Replaced   int `param:"replaced" in:"0..1000000" help:"worst lines that give way to random cells in a generation"`
}

// NewClonal returns the default Clonal.
func NewClonal() Clonal { return Clonal{Population: 20, Clones: 5, Replaced: 2} }

// Validate returns an error for the first parameter that is not valid.
func (c Clonal) Validate() error {
	if err := param.Check(c); err != nil {
		return err
	}
	if c.Replaced >= c.Population {
		return fmt.Errorf("replaced must be from 0 to %d with population=%d, not %d",
			c.Population-1, c.Population, c.Replaced)
	}
	return nil
}

// Suits implements Specialist.
func (c Clonal) Suits(space *functions.Space, _ functions.Hint) error {
	return fits(c.Population*(c.Clones+1), space)
}

// Search implements Algorithm.
func (c Clonal) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	if err := admit(c, objective, nil); err != nil {
		return err
	}
	space := objective.Space()
	cells := space.NewBatch(c.Population)
	fitness := make([]float64, c.Population)
	space.Randomize(cells, rng)
	if _, err := objective.Evaluate(cells, fitness); err != nil {
		return err
	}

	// One batch has the clones, line by line, and then the newcomers.
	cloned := c.Population * c.Clones
	offspring := space.NewBatch(cloned + c.Replaced)
	offspringFitness := make([]float64, offspring.Len())
	order := make([]int, c.Population)
	for {
		rank(order, fitness)
		worse := 0
		for place, line := range order {
			if fitness[line] > fitness[order[worse]] {
				worse = place
			}
			affinity := float64(worse) / float64(c.Population-1)
			chance := portable.Pow(1-affinity, 4)
			hypermutate(offspring.Slice(line*c.Clones, (line+1)*c.Clones), cells.At(line), chance, space, rng)
		}
		space.Randomize(offspring.Slice(cloned, offspring.Len()), rng)
		if _, err := objective.Evaluate(offspring, offspringFitness); err != nil {
			return err
		}

		adopt := func(line, i int) {
			cells.At(line).Set(offspring.At(i))
			fitness[line] = offspringFitness[i]
		}
		for line := range fitness {
			clones := offspringFitness[line*c.Clones:][:c.Clones]
			best := slices.Max(clones)
			if best >= fitness[line] {
				adopt(line, line*c.Clones+slices.Index(clones, best))
			}
		}
		rank(order, fitness)
		for i, line := range order[:c.Replaced] {
			adopt(line, cloned+i)
		}
	}
}

// hypermutate fills a batch with clones of a cell, whose genes are each redrawn with a chance.
func hypermutate(
	clones functions.Batch, cell functions.Genome, chance float64, space *functions.Space, rng *rand.Rand,
) {
	if chance == 1 {
		space.Randomize(clones, rng) // every cell on a plateau, so worth a short cut
		return
	}
	for i := range clones.Len() {
		clone := clones.At(i)
		clone.Set(cell)
		for gene := range draw.Subset(rng, len(clone.Reals), chance) {
			clone.Reals[gene] = space.Focus()[gene].At(rng.Float64())
		}
		draw.Flip(rng, clone.Bits, space.Bits, chance/2) // half of the redrawn bits change
	}
	space.Mutate(clones, rng)
}
