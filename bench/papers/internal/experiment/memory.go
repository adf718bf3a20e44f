package experiment

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
)

// Memory returns the memory task of a model and size.
func Memory(model, size string) memory.Memory {
	task := memory.New()
	task.Model, task.Size = model, size
	return task
}

// Hebbian returns an instance of a memory, and Hebb's weights for it as a batch of one.
func Hebbian(task memory.Memory, seed uint64) (functions.Instance, functions.Batch, error) {
	instance, err := task.Instance(seed)
	if err != nil {
		return nil, functions.Batch{}, err
	}
	weights, err := task.Hebbian(seed)
	return instance, weights, err
}

// Downhill is Imada's walk away from the Hebbian peak, on many instances. For each of some
// rising shares it returns the fitness of every walk. In random order, it sets the zeros
// off the diagonal of binary weights, or redraws real ones.
func (l Lab) Downhill(ctx context.Context, task memory.Memory, walks int, shares ...float64) ([][]float64, error) {
	fitness := make([][]float64, len(shares))
	for i := range fitness {
		fitness[i] = make([]float64, walks)
	}
	return fitness, l.Repeat(ctx, "downhill walks", walks, func(_ context.Context, walk int) error {
		instanceSeed := draw.Seed(l.Seed, "downhill", task.Model, task.Size, walk)
		instance, weights, err := Hebbian(task, instanceSeed)
		if err != nil {
			return err
		}

		g := weights.At(0)
		rng := draw.New(draw.Seed(instanceSeed))
		order := changeableGenes(g, task.Space().Genes(), rng)
		changed := 0
		for i, share := range shares {
			for ; changed < int(math.Round(share*float64(len(order)))); changed++ {
				if len(g.Reals) > 0 {
					g.Reals[order[changed]] = draw.Uniform(rng, -1, 1)
				} else {
					g.Bits.Flip(order[changed])
				}
			}
			if err := instance.Evaluate(weights, fitness[i][walk:walk+1]); err != nil {
				return err
			}
		}
		return nil
	})
}

// changeableGenes returns them in random order.
func changeableGenes(g functions.Genome, genes int, rng *rand.Rand) (order []int) {
	cells := int(math.Sqrt(float64(genes)))
	for _, gene := range rng.Perm(genes) {
		onDiagonal := gene%(cells+1) == 0
		if len(g.Reals) > 0 || !onDiagonal && !g.Bits.Has(gene) {
			order = append(order, gene)
		}
	}
	return order
}
