package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
)

// makeUnknown extends a group of 8 points to a nested lattice, and then moves the group's cosets.
func makeUnknown(r request, e effort) []point {
	rng := draw.New(draw.Seed(0, "maker", "unknown"))
	group := span(2, point{0, 0, half, half}, point{half, half, 0, 0}, point{3 * quarter, 3 * quarter, half, 0})
	lattice := slices.Clone(group)
	for len(lattice) < r.Points {
		lattice = doubleLattice(lattice, r.N, rng)
	}
	a := ascent{group: group, steps: e.of(40_000), rate: 0.6, sides: 6, reorderEvery: 5, reach: r.Points}
	return a.improve(r, lattice, rng)
}

// doubleLattice appends a shifted copy, such that the whole is a lattice again. The shift is
// half of a lattice point: of a few that are drawn, the one that is farthest from the lattice.
func doubleLattice(lattice []point, n int, rng *rand.Rand) []point {
	var best point
	farthest := -1.0
	for range 20 {
		shift := lattice[rng.IntN(len(lattice))]
		for axis := range n {
			shift[axis] = shift[axis]/2 + rng.Uint32N(2)*half
		}
		nearest := math.Inf(1)
		for _, p := range lattice {
			nearest = min(nearest, p.distance(shift))
		}
		if nearest > farthest {
			best, farthest = shift, nearest
		}
	}
	for _, p := range lattice {
		lattice = append(lattice, p.plus(best))
	}
	return lattice
}
