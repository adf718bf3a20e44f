package stats

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// mostExactSteps is the most steps between distinct values, summed over the blocks, for
// which a p-value is exact. Beyond it so many values are untied that the normal
// approximation is good.
const mostExactSteps = 100

// A RankTest is the two-sided permutation test of the rank sum, with labels permuted
// only within a block. Ranks are midranks in the pooled order of all blocks. With one
// block it is the test of Mann and Whitney (1947), and with blocks of one pair a paired
// test.
//
// The zero RankTest is ready for use. It remembers the distributions that it has
// worked out, which makes many tests of like samples quick, so it serves one goroutine.
type RankTest struct {
	known                  map[string]distribution
	scratch, logFactorials []float64
}

// A rankedBlock has twice the midranks of a block, which are whole numbers, in rising order.
type rankedBlock struct {
	ranks []int
	drawn int // the size of sample A
}

// P returns the p-value for the hypothesis that within each block A and B come from
// one distribution, and whether the ranks of A lie above their mean.
func (t *RankTest) P(blocks ...Block) (p float64, above bool) {
	if len(blocks) == 0 {
		return math.NaN(), false
	}
	return t.p(rankBlocks(blocks))
}

// rankBlocks also returns the sum of the ranks of all the samples A.
func rankBlocks(blocks []Block) (ranked []rankedBlock, sum int) {
	var pooled []float64
	for _, block := range blocks {
		pooled = append(pooled, block.A...)
		pooled = append(pooled, block.B...)
	}
	midranks := Ranks(pooled, cmp.Compare)
	for _, block := range blocks {
		ranks := make([]int, len(block.A)+len(block.B))
		for i := range ranks {
			ranks[i] = int(2 * midranks[i])
			if i < len(block.A) {
				sum += ranks[i]
			}
		}
		midranks = midranks[len(ranks):]
		slices.Sort(ranks)
		ranked = append(ranked, rankedBlock{ranks, len(block.A)})
	}
	return ranked, sum
}

// p returns the chance of a sum at least as far from its mean as the given one.
func (t *RankTest) p(blocks []rankedBlock, sum int) (p float64, above bool) {
	mean, variance := moments(blocks)
	distance := math.Abs(float64(sum) - mean)
	if null, ok := t.nullDistribution(blocks); ok {
		return null.tails(mean, distance), float64(sum) > mean
	}
	return normalP(distance, variance), float64(sum) > mean
}

// moments returns the mean and variance of the rank sum under the null hypothesis.
func moments(blocks []rankedBlock) (mean, variance float64) {
	for _, block := range blocks {
		size, drawn := float64(len(block.ranks)), float64(block.drawn)
		var sum, squares float64
		for _, rank := range block.ranks {
			sum += float64(rank)
		}
		for _, rank := range block.ranks {
			deviation := float64(rank) - sum/size
			squares += deviation * deviation
		}
		mean += drawn * sum / size
		variance += squares * drawn * (size - drawn) / (size * (size - 1))
	}
	return mean, variance
}

// normalP corrects for continuity by half a rank, which is 1 in doubled ranks.
func normalP(distance, variance float64) float64 {
	if distance <= 1 {
		return 1
	}
	return 2 * distuv.UnitNormal.CDF(-(distance-1)/math.Sqrt(variance))
}

// nullDistribution convolves the blocks' distributions, unless that is out of reach.
func (t *RankTest) nullDistribution(blocks []rankedBlock) (null distribution, ok bool) {
	steps := 0
	for _, block := range blocks {
		steps += len(block.tieGroups()) - 1
	}
	if steps > mostExactSteps {
		return null, false
	}
	null = certainly(0)
	for _, block := range blocks {
		part := t.blockDistribution(block)
		if part.chances == nil {
			return null, false
		}
		null = null.convolve(part)
	}
	return null, true
}

func (t *RankTest) blockDistribution(block rankedBlock) distribution {
	const mostKnown = 1000 // bounds the memory
	// A single pair is quicker to work out than to look up.
	if len(block.ranks) == 2 {
		var either distribution
		either.add(certainly(block.ranks[0]), 0, 0.5)
		either.add(certainly(block.ranks[1]), 0, 0.5)
		return either
	}
	key := binary.AppendUvarint(nil, uint64(block.drawn))
	for _, rank := range block.ranks {
		key = binary.AppendUvarint(key, uint64(rank))
	}
	d, known := t.known[string(key)]
	if !known {
		if t.known == nil || len(t.known) == mostKnown {
			t.known = map[string]distribution{}
		}
		d = t.rankSum(block)
		t.known[string(key)] = d
	}
	return d
}

// MannWhitney is a RankTest of one block.
func MannWhitney(a, b []float64) float64 {
	p, _ := new(RankTest).P(Block{a, b})
	return p
}

// LeastP returns the p-value that blocks of these sizes would have if A were wholly
// above B in each. No values can give less.
func LeastP(blocks ...Block) float64 {
	var logWays float64
	sides := 2.0
	for _, block := range blocks {
		logWays += combin.LogGeneralizedBinomial(float64(len(block.A)+len(block.B)), float64(len(block.A)))
		if len(block.A) != len(block.B) {
			sides = 1 // under ties the other extreme may be nearer to the mean
		}
	}
	return min(sides*math.Exp(-logWays), 1)
}
