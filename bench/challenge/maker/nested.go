package main

import (
	"math"
	"slices"
)

// A family is a kind of nested list: point k is the sum of a generator for each digit
// of k, times that digit. Every prefix of whole digits is a group, so it is evenly spread.
type family struct {
	base int
	// A code's generators are multiples of 1/base. A lattice's are one vector over
	// rising powers of the base.
	lattice bool
}

// nestedList returns the member of a family that has the given digits, n for each generator.
func (t *islandTier) nestedList(f family, digits []int) []float64 {
	generators := make([]float64, len(digits))
	for i, digit := range digits {
		turns := float64(digit)
		if f.lattice && i >= t.N {
			turns += generators[i-t.N]
		}
		generators[i] = turns / float64(f.base)
	}
	points := make([]float64, t.Points*t.N)
	place := 1 // the value of k's leading digit's place
	generator := generators
	for k := 1; k < t.Points; k++ {
		if k == place*f.base {
			place = k
			generator = generator[t.N:]
		}
		for axis, turns := range generator[:t.N] {
			points[k*t.N+axis] = wrap(points[(k-place)*t.N+axis] + 2*turns)
		}
	}
	return points
}

// overlap is a quick surrogate for the score of a nested list. In a group, the other
// points lie around each point as they lie around the first. So it sums the overlaps
// with that one, the earlier the heavier, up to some share of the budget.
func (t *islandTier) overlap(points []float64, horizon float64) (sum float64) {
	for side := t.MinSide; side <= t.MaxSide; side *= 1.25 {
		last := horizon * 2 / math.Pow(side/2, float64(t.N))
		for k := 1; k < min(int(last), t.Points); k++ {
			shared := (1 - float64(k)/last) * (1 - float64(k)/last)
			for _, x := range points[k*t.N:][:t.N] {
				near := side - math.Abs(x)
				far := side - 2 + math.Abs(x) // the other way round the torus
				shared *= (near + math.Abs(near) + far + math.Abs(far)) / (2 * side)
			}
			sum += shared
		}
	}
	return sum
}

// searchFamily minimises a cost over a family: by random search, and then by hill climbing
// that changes a few digits at a time.
func (t *islandTier) searchFamily(f family, cost func([]float64) float64) []float64 {
	const tries = 2000
	places := int(math.Ceil(math.Log(float64(t.Points)) / math.Log(float64(f.base))))
	best := make([]int, places*t.N)
	least := math.Inf(1)
	for try := range tries {
		digits := slices.Clone(best)
		changes := 1 + t.rng.IntN(4)
		if try < tries/10 {
			changes = 3 * len(digits)
		}
		for range changes {
			digits[t.rng.IntN(len(digits))] = t.rng.IntN(f.base)
		}
		if c := cost(t.nestedList(f, digits)); c <= least {
			best, least = digits, c
		}
	}
	return t.nestedList(f, best)
}
