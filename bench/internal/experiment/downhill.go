package experiment

import (
	"context"
	"math"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
)

// Downhill walks away from the Hebbian peak of many instances, and returns for each
// of some rising shares the fitness of every walk. In random order, it sets the zeros
// off the diagonal of binary weights, or redraws real ones.
func Downhill(ctx context.Context, h bench.Harness, seed uint64, task memory.Memory, walks int, shares ...float64) ([][]float64, error) {
	fitness, tick := make([][]float64, len(shares)), progress.Stage(h.Progress, "downhill walks", walks)
	for i := range fitness {
		fitness[i] = make([]float64, walks)
	}
	return fitness, parallel.Do(ctx, h.Workers, walks, func(_ context.Context, walk int) error {
		defer tick()
		instanceSeed := draw.Seed(seed, "downhill", task.Model, task.Size, walk)
		instance, err := task.Instance(instanceSeed)
		if err != nil {
			return err
		}
		weights, err := task.Hebbian(instanceSeed)
		if err != nil {
			return err
		}

		g, rng, genes := weights.At(0), draw.New(draw.Seed(instanceSeed)), task.Space().Genes()
		var order []int
		for _, gene := range rng.Perm(genes) {
			if diagonal := gene%(int(math.Sqrt(float64(genes)))+1) == 0; len(g.Reals) > 0 || !diagonal && !g.Bits.Has(gene) {
				order = append(order, gene)
			}
		}
		changed := 0
		for i, share := range shares {
			for ; changed < int(math.Round(share*float64(len(order)))); changed++ {
				if len(g.Reals) > 0 {
					g.Reals[order[changed]] = draw.Uniform(rng, -1, 1)
				} else {
					g.Bits.Flip(order[changed])
				}
			}
			if err := instance.Evaluate(weights, fitness[i][walk:]); err != nil {
				return err
			}
		}
		return nil
	})
}
