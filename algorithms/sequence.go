package algorithms

import (
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// evaluateSequence queries a sequence in the unit cube, whose coordinates are fractions of 2⁶⁴. It begins
// at a random point, which makes runs independent, and advance adds the step to the next. A bit is 1 in the
// upper half of its axis.
func evaluateSequence(objective Objective, rng *rand.Rand, advance func(point []uint64)) error {
	space := objective.Space()
	if err := onlyNumeric(space); err != nil {
		return err
	}
	point := make([]uint64, space.Genes())
	draw.Words(rng, point)
	bitAxes := point[len(space.Bounds):]
	return evaluateBatches(objective, func(genomes functions.Batch) {
		for i := range genomes.Len() {
			g := genomes.At(i)
			for axis, r := range space.Bounds {
				g.Reals[axis] = r.At(draw.Share(point[axis] >> 11))
			}
			for w := range g.Bits {
				var word uint64
				for _, fraction := range slices.Backward(bitAxes[64*w : min(64*w+64, len(bitAxes))]) {
					word = word<<1 | fraction>>63
				}
				g.Bits[w] = word
			}
			advance(point)
		}
	})
}
