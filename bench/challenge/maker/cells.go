package main

import (
	"math"
	"slices"
)

// cells serve lists on a grid whose spacing is half the island's side. Each point then
// covers a block of 2ⁿ cells, so the score can be counted instead of sampled.
type cells struct {
	*lake
	base   int
	blocks [][]int32 // by the cell at a block's corner
}

func newCells(l *lake, base int) *cells {
	c := &cells{lake: l, base: base, blocks: make([][]int32, int(math.Pow(float64(base), float64(l.N))))}
	for corner := range c.blocks {
		block := []int32{int32(corner)}
		for stride := 1; stride < len(c.blocks); stride *= base {
			digit := corner / stride % base
			for _, cell := range block {
				block = append(block, cell+int32(((digit+1)%base-digit)*stride))
			}
		}
		c.blocks[corner] = block
	}
	return c
}

func (c *cells) corners(points []float64) (corners []int) {
	for point := range slices.Chunk(points, c.N) {
		corner := 0
		for _, x := range slices.Backward(point) {
			corner = corner*c.base + int(math.Round((x+2)/2*float64(c.base)))%c.base
		}
		corners = append(corners, corner)
	}
	return corners
}

// waits returns, for each cell, the queries before the first that covers it, not
// counting the one that is left out.
func (c *cells) waits(corners []int, leftOut int) []int32 {
	waits := slices.Repeat([]int32{int32(c.Points)}, len(c.blocks))
	for i, corner := range slices.Backward(corners) {
		if i != leftOut {
			for _, cell := range c.blocks[corner] {
				waits[cell] = int32(i)
			}
		}
	}
	return waits
}

// cost falls as the score rises.
func (c *cells) cost(points []float64) float64 {
	sum := 0
	for _, wait := range c.waits(c.corners(points), -1) {
		sum += int(wait)
	}
	return float64(sum)
}

// relocate moves each point in turn to the block where it saves the most waiting.
func (c *cells) relocate(points []float64, sweeps int) {
	corners := c.corners(points)
	for turn := range sweeps * c.Points {
		i := c.Points - 1 - turn%c.Points
		waits, most := c.waits(corners, i), int32(-1)
		first := c.rng.IntN(len(c.blocks)) // so that ties fall at random
		for k := range c.blocks {
			corner, saved := (first+k)%len(c.blocks), int32(0)
			for _, cell := range c.blocks[corner] {
				saved += max(waits[cell]-int32(i), 0)
			}
			if saved > most {
				corners[i], most = corner, saved
			}
		}
	}
	for i, corner := range corners {
		for axis := range c.N {
			points[i*c.N+axis] = wrap(2 * float64(corner%c.base) / float64(c.base))
			corner /= c.base
		}
	}
}
