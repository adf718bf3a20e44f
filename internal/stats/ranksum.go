package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A tieGroup is a rank and the number of values that share it.
type tieGroup struct{ rank, size int }

func (b rankedBlock) tieGroups() (groups []tieGroup) {
	for i, rank := range b.ranks {
		if i == 0 || rank != b.ranks[i-1] {
			groups = append(groups, tieGroup{rank: rank})
		}
		groups[len(groups)-1].size++
	}
	return groups
}

// rankSum returns the distribution of the sum of a block's ranks that are drawn without
// replacement, or the zero distribution if that would take too long.
//
// It draws from one tie group after another, by the hypergeometric law. The largest group
// comes last, where it leaves no choice, so that heavy ties are cheap however many values
// they hold.
func (t *RankTest) rankSum(b rankedBlock) (total distribution) {
	groups := b.tieGroups()
	largest := slices.MaxFunc(groups, func(x, y tieGroup) int { return cmp.Compare(x.size, y.size) })
	groups = slices.DeleteFunc(groups, func(g tieGroup) bool { return g == largest })
	others := slices.DeleteFunc(slices.Clone(b.ranks), func(rank int) bool { return rank == largest.rank })

	// sums[k] is the joint distribution of the sum so far and of k draws so far.
	sums, ok := t.emptySums(others, b.drawn)
	if !ok {
		return total
	}
	sums[0].add(certainly(0), 0, 1)
	left := len(b.ranks)
	for _, group := range groups {
		t.drawFrom(group, sums, b.drawn, left)
		left -= group.size
	}
	for k := max(b.drawn-largest.size, 0); k < len(sums); k++ {
		total.add(sums[k], (b.drawn-k)*largest.rank, 1)
	}
	return total
}

// emptySums returns, for each number of draws from some rising ranks, a distribution with room
// for every sum. They share the test's scratch space.
func (t *RankTest) emptySums(ranks []int, mostDraws int) (sums []distribution, ok bool) {
	const mostWork = 200_000_000 // cells of the table times the values that update it
	sums = make([]distribution, min(len(ranks), mostDraws)+1)
	ends := []int{1}
	for k, greatest := 1, 0; k < len(sums); k++ {
		sums[k].least = sums[k-1].least + ranks[k-1]
		greatest += ranks[len(ranks)-k]
		ends = append(ends, ends[k-1]+greatest-sums[k].least+1)
		if ends[k]*len(ranks) > mostWork {
			return nil, false
		}
	}
	t.scratch = slices.Grow(t.scratch[:0], ends[len(ends)-1])
	start := 0
	for k, end := range ends {
		sums[k].chances = t.scratch[start:start:end]
		start = end
	}
	return sums, true
}

// drawFrom updates the sums in place, from the most draws down. The group is among the values
// that are left, and numbers of draws that can no longer reach the block's are passed over.
func (t *RankTest) drawFrom(group tieGroup, sums []distribution, drawn, left int) {
	rest := left - group.size
	for k := len(sums) - 1; k >= max(drawn-rest, 0); k-- {
		for j := range min(k, group.size) + 1 {
			before := sums[k-j]
			if len(before.chances) == 0 {
				continue
			}
			chance := math.Exp(t.logChoose(group.size, j) + t.logChoose(rest, drawn-k) - t.logChoose(left, drawn-k+j))
			if j == 0 {
				floats.Scale(chance, before.chances)
			} else {
				sums[k].add(before, j*group.rank, chance)
			}
		}
	}
}

// logChoose returns the logarithm of "n choose k".
func (t *RankTest) logChoose(n, k int) float64 {
	for len(t.logFactorials) <= n {
		next, _ := math.Lgamma(float64(len(t.logFactorials) + 1))
		t.logFactorials = append(t.logFactorials, next)
	}
	return t.logFactorials[n] - t.logFactorials[k] - t.logFactorials[n-k]
}
