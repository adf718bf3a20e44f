package algorithms

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// A crossover says which genes a child takes from its second parent.
type crossover struct {
	mask         functions.Bits // a genome's words of bits, then one bit for each real
	words, reals int
}

func newCrossover(space *functions.Space) *crossover {
	words, reals := space.Words(), len(space.Bounds)
	return &crossover{make(functions.Bits, words+(reals+63)/64), words, reals}
}

func (c *crossover) uniform(rng *rand.Rand) {
	for i := range c.mask {
		c.mask[i] = rng.Uint64()
	}
}

// cutAt takes the genes from the cut on. The reals count first, then the bits.
func (c *crossover) cutAt(cut int) {
	from := func(words functions.Bits, first int) {
		for i := range words {
			words[i] = math.MaxUint64 << max(first-64*i, 0)
		}
	}
	from(c.mask[c.words:], cut)
	from(c.mask[:c.words], cut-c.reals)
}

// mix writes one of the children from two of the parents.
func (c *crossover) mix(children functions.Batch, child int, parents functions.Batch, first, second int) {
	if n := c.words; n > 0 {
		to, from := children.Words()[child*n:], parents.Words()
		for i, mask := range c.mask[:n] {
			to[i] = from[first*n+i]&^mask | from[second*n+i]&mask
		}
	}
	if n := c.reals; n > 0 {
		to, from, mask := children.Reals()[child*n:][:n], parents.Reals(), c.mask[c.words:]
		start := [2]int{first * n, second * n}
		for i := range to {
			to[i] = from[start[mask[i>>6]>>(i&63)&1]+i]
		}
	}
}
