package algorithms

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// follow queries a sequence in the unit cube, whose coordinates are fractions of 2⁶⁴.
// A bit is 1 in the upper half of its axis. The shift makes runs independent.
func follow(objective Objective, rng *rand.Rand, coordinate func(k uint64, axis int) uint64) error {
	space, k := objective.Space(), uint64(0)
	shifts := make([]uint64, space.Genes())
	for axis := range shifts {
		shifts[axis] = rng.Uint64()
	}
	return blindly(objective, func(genomes functions.Batch) {
		clear(genomes.Words())
		for i := range genomes.Len() {
			g := genomes.At(i)
			for axis, shift := range shifts {
				turn := coordinate(k, axis) + shift
				if bit := axis - len(g.Reals); bit >= 0 {
					g.Bits[bit>>6] |= turn >> 63 << (bit & 63)
				} else {
					g.Reals[axis] = space.Bounds[axis].At(float64(turn>>11) * 0x1p-53)
				}
			}
			k++
		}
	})
}
