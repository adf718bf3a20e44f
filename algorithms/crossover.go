package algorithms

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// A crossover makes a generation's children. Child i comes of parents 2i and 2i+1.
type crossover struct {
	parents []int
	// The masks say which genes each child takes from its second parent.
	bitMasks, realMasks     functions.Bits
	genes, reals            int
	bitWords, realMaskWords int // of one child
}

func newCrossover(space *functions.Space, children int) *crossover {
	c := &crossover{genes: space.Genes(), reals: len(space.Bounds), bitWords: space.Words(), realMaskWords: (len(space.Bounds) + 63) / 64}
	c.parents = make([]int, 2*children)
	c.bitMasks, c.realMasks = make(functions.Bits, children*c.bitWords), make(functions.Bits, children*c.realMaskWords)
	return c
}

func (c *crossover) uniform(rng *rand.Rand) {
	for _, masks := range [...]functions.Bits{c.bitMasks, c.realMasks} {
		for i := range masks {
			masks[i] = rng.Uint64()
		}
	}
}

// onePoint cuts each child inside its genome. The reals count first, then the bits.
func (c *crossover) onePoint(rng *rand.Rand) {
	from := func(mask functions.Bits, first int) {
		for i := range mask {
			mask[i] = math.MaxUint64 << max(first-64*i, 0)
		}
	}
	for child := range len(c.parents) / 2 {
		cut := 1 + rng.IntN(max(c.genes-1, 1))
		from(c.realMasks[child*c.realMaskWords:][:c.realMaskWords], cut)
		from(c.bitMasks[child*c.bitWords:][:c.bitWords], cut-c.reals)
	}
}

func (c *crossover) mix(children, population functions.Batch) {
	toWords, fromWords := children.Words(), population.Words()
	for w, n := 0, c.bitWords; w < n; w++ {
		for child := range children.Len() {
			first, second, mask := c.parents[2*child], c.parents[2*child+1], c.bitMasks[child*n+w]
			toWords[child*n+w] = fromWords[first*n+w]&^mask | fromWords[second*n+w]&mask
		}
	}
	toReals, fromReals := children.Reals(), population.Reals()
	for child, n := 0, c.reals; len(toReals) > 0; child, toReals = child+1, toReals[n:] {
		start, mask := [2]int{c.parents[2*child] * n, c.parents[2*child+1] * n}, c.realMasks[child*c.realMaskWords:]
		for i := range toReals[:n] {
			toReals[i] = fromReals[start[mask[i>>6]>>(i&63)&1]+i]
		}
	}
}
