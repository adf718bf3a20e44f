package algorithms

import "github.com/peakbench/peakbench/functions"

// A Generation is a population that has just been scored. Its slices are valid only
// during the call of the Observer, which must not change them.
type Generation struct {
	Number  int // from 0
	Genomes functions.Batch
	// Plastic has a 1 for each gene that is learned. Only Baldwin sets it.
	Plastic functions.Batch
	// Fitness is what selection goes by: for Baldwin, the weight.
	Fitness []float64
}

// An Observer watches a population, and ends the search by returning false.
type Observer func(Generation) bool

// A generational population is replaced as a whole, so that it is scored in one batch.
type generational interface {
	// evaluate scores the genomes that are new in this generation.
	evaluate() error
	// breed replaces the genomes with their offspring.
	breed()
	generation() Generation
}

// runGenerations scores and breeds a population until the objective or the observer ends it.
func runGenerations(population generational, observe Observer) error {
	for number := 0; ; number++ {
		if err := population.evaluate(); err != nil {
			return err
		}
		if observe != nil {
			generation := population.generation()
			generation.Number = number
			if !observe(generation) {
				return nil
			}
		}
		population.breed()
	}
}
