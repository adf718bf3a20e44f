package draw

import (
	"math/bits"
	"math/rand/v2"
)

// Dice draw numbers below a fixed bound, several from each 64 random bits. They
// leave 24 of those bits unused, which keeps any bias below one part in 2²⁴.
type Dice struct {
	rng         *rand.Rand
	sides, pool uint64
	rolls, left int
}

// NewDice returns dice with from 1 to 2⁴⁰-1 sides.
func NewDice(rng *rand.Rand, sides int) Dice {
	return Dice{rng: rng, sides: uint64(sides), rolls: 40 / bits.Len(uint(sides))}
}

// Roll returns a uniform number from 0 to sides-1.
func (d *Dice) Roll() int {
	if d.left == 0 {
		d.pool, d.left = d.rng.Uint64(), d.rolls
	}
	d.left--
	roll, rest := bits.Mul64(d.pool, d.sides)
	d.pool = rest
	return int(roll)
}
