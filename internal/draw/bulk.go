package draw

import (
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
)

// Words fills a slice with the results of so many calls of rng.Uint64.
func Words(rng *rand.Rand, words []uint64) {
	// Eight draws to a pass, from a copy that shares the source, spare most of the registers that each call reloads.
	r := *rng
	for ; len(words) >= 8; words = words[8:] {
		eight := (*[8]uint64)(words)
		eight[0], eight[1], eight[2], eight[3] = r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()
		eight[4], eight[5], eight[6], eight[7] = r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()
	}
	for i := range words {
		words[i] = rng.Uint64()
	}
}

// Pairs is Words for two slices of one length, which take their words in turn.
func Pairs(rng *rand.Rand, first, second []uint64) {
	r := *rng
	for i := range first {
		first[i], second[i] = r.Uint64(), r.Uint64()
	}
}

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

// An interval is a pair of bounds, such as a functions.Range.
type interval = struct{ Low, High float64 }

// Uniforms fills whole rows of numbers, one for each of the bounds, as calls of Uniform would.
func Uniforms[I ~interval](rng *rand.Rand, rows []float64, bounds []I) {
	for ; len(rows) > 0; rows = rows[len(bounds):] {
		row := rows[:len(bounds)]
		for i := range row {
			b := interval(bounds[i])
			row[i] = Between(rng.Uint64(), b.Low, b.High)
		}
	}
}

// Flip inverts each of the first n bits of some words with chance p.
//
// It compares 64 uniform numbers with p at once, a binary digit at a time. Each digit settles
// half of those that are still open, so a word takes about seven draws.
func Flip(rng *rand.Rand, words []uint64, n int, p float64) {
	for i, word := range words {
		open := uint64(math.MaxUint64) >> max(64*(i+1)-n, 0)
		if p >= 1 {
			words[i] = word ^ open
			continue
		}
		for digits := uint64(p * 0x1p64); digits != 0 && open != 0; digits <<= 1 {
			// A number that first differs from p at a digit 1 is below it.
			differs := rng.Uint64() & open
			word ^= differs & -(digits >> 63)
			open &^= differs
		}
		words[i] = word
	}
}

// Many is Subset for a chance at which many numbers are yielded. Its draws are those of Flip.
func Many(rng *rand.Rand, n int, p float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for first := 0; first < n; first += 64 {
			var chosen [1]uint64
			Flip(rng, chosen[:], n-first, p)
			for word := chosen[0]; word != 0; word &= word - 1 {
				if !yield(first + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
