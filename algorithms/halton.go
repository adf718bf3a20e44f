package algorithms

import (
	"context"
	"math"
	"math/rand/v2"
)

// Halton queries the Halton sequence, shifted at random.
type Halton struct{}

// Search implements Algorithm.
func (Halton) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	bases := primes(objective.Space().Genes())
	return follow(objective, rng, func(k uint64, axis int) uint64 {
		// The digits of k in the axis's base, mirrored about the point.
		var turn uint64
		for base, place := bases[axis], uint64(math.MaxUint64); k > 0; k /= base {
			place /= base
			turn += k % base * place
		}
		return turn
	})
}

func primes(n int) []uint64 {
	found := make([]uint64, 0, n)
	for candidate := uint64(2); len(found) < n; candidate++ {
		i := 0
		for i < len(found) && found[i]*found[i] <= candidate && candidate%found[i] != 0 {
			i++
		}
		if i == len(found) || found[i]*found[i] > candidate {
			found = append(found, candidate)
		}
	}
	return found
}
