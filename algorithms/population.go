package algorithms

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
)

// fits refuses a population that would exhaust the memory.
func fits(population int, space *functions.Space) error {
	const mebibytes = 256
	most := mebibytes << 20 / space.Bytes()
	if population > most {
		return fmt.Errorf("a population is limited to %d MiB: at most %d genomes of this task, not %d",
			mebibytes, most, population)
	}
	return nil
}

// firstPopulation returns n uniform genomes. A start that is not nil replaces the first.
func firstPopulation(space *functions.Space, n int, rng *rand.Rand, start *functions.Genome) functions.Batch {
	genomes := space.NewBatch(n)
	space.Randomize(genomes, rng)
	if start != nil {
		genomes.At(0).Set(*start)
	}
	return genomes
}

// rank fills order with the indices of the fitness values from the worst up, ties by index.
func rank(order []int, fitness []float64) {
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(fitness[i], fitness[j]) })
}
