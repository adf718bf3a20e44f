package draw

import (
	"math/bits"
	"math/rand/v2"
)

// Rolls fills a slice with uniform numbers from 0 to sides-1, for sides below 2⁴⁰.
//
// It takes several from each 64 random bits, and leaves 24 of those unused, which
// keeps any bias below one part in 2²⁴.
func Rolls(rng *rand.Rand, sides int, rolls []int) {
	perDraw := 40 / bits.Len(uint(sides))
	for len(rolls) > 0 {
		pool := rng.Uint64()
		n := min(perDraw, len(rolls))
		for i := range rolls[:n] {
			roll, rest := bits.Mul64(pool, uint64(sides))
			rolls[i] = int(roll)
			pool = rest
		}
		rolls = rolls[n:]
	}
}
