package main

import (
	"math"
	"slices"
)

// A grid serves lists whose points are spaced by half the island's side. Each point then
// covers a block of 2ⁿ cells, so the score can be counted instead of sampled.
type grid struct {
	*islandTier
	base   int
	blocks [][]int32 // by the cell at a block's corner
}

func newGrid(t *islandTier, base int) *grid {
	cells := int(math.Pow(float64(base), float64(t.N)))
	g := &grid{islandTier: t, base: base, blocks: make([][]int32, cells)}
	for corner := range g.blocks {
		block := []int32{int32(corner)}
		for stride := 1; stride < len(g.blocks); stride *= base {
			digit := corner / stride % base
			for _, cell := range block {
				block = append(block, cell+int32(((digit+1)%base-digit)*stride))
			}
		}
		g.blocks[corner] = block
	}
	return g
}

// corners returns the cell at which each point lies.
func (g *grid) corners(points []float64) (corners []int) {
	for point := range slices.Chunk(points, g.N) {
		corner := 0
		for _, x := range slices.Backward(point) {
			corner = corner*g.base + int(math.Round((x+2)/2*float64(g.base)))%g.base
		}
		corners = append(corners, corner)
	}
	return corners
}

// waits returns, for each cell, the queries before the first that covers it, not
// counting the one that is left out.
func (g *grid) waits(corners []int, leftOut int) []int32 {
	waits := slices.Repeat([]int32{int32(g.Points)}, len(g.blocks))
	for i, corner := range slices.Backward(corners) {
		if i != leftOut {
			for _, cell := range g.blocks[corner] {
				waits[cell] = int32(i)
			}
		}
	}
	return waits
}

// cost falls as the score rises.
func (g *grid) cost(points []float64) float64 {
	sum := 0
	for _, wait := range g.waits(g.corners(points), -1) {
		sum += int(wait)
	}
	return float64(sum)
}

// relocate moves each point in turn to the block where it saves the most waiting.
func (g *grid) relocate(points []float64, sweeps int) {
	corners := g.corners(points)
	for turn := range sweeps * g.Points {
		i := g.Points - 1 - turn%g.Points
		waits := g.waits(corners, i)
		mostSaved := int32(-1)
		first := g.rng.IntN(len(g.blocks)) // so that ties fall at random
		for k := range g.blocks {
			corner := (first + k) % len(g.blocks)
			saved := int32(0)
			for _, cell := range g.blocks[corner] {
				saved += max(waits[cell]-int32(i), 0)
			}
			if saved > mostSaved {
				corners[i] = corner
				mostSaved = saved
			}
		}
	}
	for i, corner := range corners {
		for axis := range g.N {
			points[i*g.N+axis] = wrap(2 * float64(corner%g.base) / float64(g.base))
			corner /= g.base
		}
	}
}
