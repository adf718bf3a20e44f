package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// A Block is two samples that were taken under like conditions, such as the runs of two
// algorithms on one instance. Neither is empty. Larger values are better.
type Block struct{ A, B []float64 }

// Superiority returns Vargha and Delaney's A12 (2000), averaged over the blocks: the
// chance that a value of A is larger than one of B, with a tie counted as half.
func Superiority(blocks ...Block) float64 { return stat.Mean(superiorities(blocks), nil) }

// A12 estimates Superiority. With several blocks these are the observations, and with
// one the standard error is Brunner and Munzel's (2000).
func A12(blocks ...Block) Estimate {
	if len(blocks) != 1 {
		return MeanShare(superiorities(blocks))
	}
	a, b := blocks[0].A, blocks[0].B
	n, m := float64(len(a)), float64(len(b))
	varianceA := stat.Variance(placements(a, b), nil) / n
	varianceB := stat.Variance(placements(b, a), nil) / m
	variance := varianceA + varianceB
	// The degrees of freedom of a sum of two variances (Satterthwaite 1946).
	satterthwaite := variance * variance / (varianceA*varianceA/(n-1) + varianceB*varianceB/(m-1))
	return shareInterval(Superiority(blocks...), math.Sqrt(variance), satterthwaite, min(len(a), len(b)))
}

func superiorities(blocks []Block) []float64 {
	values := make([]float64, len(blocks))
	for i, block := range blocks {
		values[i] = stat.Mean(wins(block.A, block.B), nil) / float64(len(block.B))
	}
	return values
}

// wins returns, for each value of a, the values of b below it, and half of those equal to it.
func wins(a, b []float64) []float64 {
	if !slices.IsSorted(b) {
		b = slices.Sorted(slices.Values(b))
	}
	counts := make([]float64, len(a))
	for i, x := range a {
		below := sort.SearchFloat64s(b, x)
		notAbove := sort.Search(len(b), func(j int) bool { return b[j] > x })
		counts[i] = float64(below+notAbove) / 2
	}
	return counts
}

// placements returns wins as shares of b.
func placements(a, b []float64) []float64 {
	shares := wins(a, b)
	for i := range shares {
		shares[i] /= float64(len(b))
	}
	return shares
}

// Signs returns a block for each pair of values, which keeps only their order. Where one sample is
// a fixed mark, a RankTest of those blocks is the sign test of the other.
func (b Block) Signs() (blocks []Block) {
	for _, x := range b.A {
		for _, y := range b.B {
			sign := float64(cmp.Compare(x, y))
			blocks = append(blocks, Block{[]float64{sign}, []float64{-sign}})
		}
	}
	return blocks
}
