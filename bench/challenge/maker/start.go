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

// list returns the member of a family that has the given digits, n for each generator.
func (l *lake) list(f family, digits []int) []float64 {
	generators := make([]float64, len(digits))
	for i, digit := range digits {
		turns := float64(digit)
		if f.lattice && i >= l.N {
			turns += generators[i-l.N]
		}
		generators[i] = turns / float64(f.base)
	}
	points := make([]float64, l.Points*l.N)
	for k, place, generator := 1, 1, generators; k < l.Points; k++ {
		if k == place*f.base {
			place, generator = k, generator[l.N:]
		}
		for axis, turns := range generator[:l.N] {
			points[k*l.N+axis] = wrap(points[(k-place)*l.N+axis] + 2*turns)
		}
	}
	return points
}

// crowding is a quick stand-in for the score of a nested list. In a group, the other
// points lie around each point as they lie around the first. So it sums the overlaps
// with that one, the earlier the heavier, up to some share of the budget.
func (l *lake) crowding(points []float64, horizon float64) (sum float64) {
	for side := l.MinSide; side <= l.MaxSide; side *= 1.25 {
		last := horizon * 2 / math.Pow(side/2, float64(l.N))
		for k := 1; k < min(int(last), l.Points); k++ {
			overlap := (1 - float64(k)/last) * (1 - float64(k)/last)
			for _, x := range points[k*l.N:][:l.N] {
				near, far := side-math.Abs(x), side-2+math.Abs(x)
				overlap *= (near + math.Abs(near) + far + math.Abs(far)) / (2 * side)
			}
			sum += overlap
		}
	}
	return sum
}

// start descends through a family from a random member, a few digits at a time.
func (l *lake) start(f family, cost func([]float64) float64) []float64 {
	const tries = 2000
	places := int(math.Ceil(math.Log(float64(l.Points)) / math.Log(float64(f.base))))
	best, least := make([]int, places*l.N), math.Inf(1)
	for try := range tries {
		digits, changes := slices.Clone(best), 1+l.rng.IntN(4)
		if try < tries/10 {
			changes = 3 * len(digits)
		}
		for range changes {
			digits[l.rng.IntN(len(digits))] = l.rng.IntN(f.base)
		}
		if c := cost(l.list(f, digits)); c <= least {
			best, least = digits, c
		}
	}
	return l.list(f, best)
}
