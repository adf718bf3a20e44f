package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A distribution has the chances of the whole numbers from least up.
type distribution struct {
	least   int
	chances []float64
}

func certainly(value int) distribution { return distribution{value, []float64{1}} }

// add adds another distribution, shifted and weighted.
func (d *distribution) add(other distribution, shift int, weight float64) {
	first := other.least + shift
	if d.chances == nil {
		d.least = first
	}
	if first < d.least {
		d.chances = slices.Concat(make([]float64, d.least-first), d.chances)
		d.least = first
	}
	start := first - d.least
	if missing := start + len(other.chances) - len(d.chances); missing > 0 {
		d.chances = append(d.chances, make([]float64, missing)...)
	}
	floats.AddScaled(d.chances[start:][:len(other.chances)], weight, other.chances)
}

// convolve returns the distribution of the sum of two independent numbers.
func (d distribution) convolve(other distribution) (sum distribution) {
	if len(d.chances) == 1 {
		return distribution{d.least + other.least, other.chances}
	}
	for i, chance := range other.chances {
		if chance > 0 {
			sum.add(d, other.least+i, chance)
		}
	}
	return sum
}

// tails returns the chance of a number that lies at least some distance from a centre.
func (d distribution) tails(centre, distance float64) float64 {
	const rounding = 1e-6
	var outside, inside float64
	for i, chance := range d.chances {
		if math.Abs(float64(d.least+i)-centre) >= distance-rounding {
			outside += chance
		} else {
			inside += chance
		}
	}
	return outside / (outside + inside)
}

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

// sumOfDraws returns the distribution of the sum of the ranks that are drawn without
// replacement, or the zero distribution if that would take too long. It draws from one
// tie group after another, by the hypergeometric law. The largest group comes last,
// where it leaves no choice, so that heavy ties are cheap however many values they hold.
func (b rankedBlock) sumOfDraws() distribution {
	const mostWork = 50_000_000
	groups := b.tieGroups()
	slices.SortStableFunc(groups, func(x, y tieGroup) int { return cmp.Compare(x.size, y.size) })
	logChoose := logBinomials(len(b.ranks))

	// sums[k] is the joint distribution of the sum so far and of k draws so far.
	sums := []distribution{certainly(0)}
	left, work := len(b.ranks), 0
	for _, group := range groups {
		next := make([]distribution, min(len(sums)+group.size, b.drawn+1))
		others := left - group.size
		for k, sum := range sums {
			if sum.chances == nil {
				continue
			}
			wanted := b.drawn - k
			for j := max(wanted-others, 0); j <= min(wanted, group.size); j++ {
				chance := math.Exp(logChoose(group.size, j) + logChoose(others, wanted-j) - logChoose(left, wanted))
				before := len(next[k+j].chances)
				next[k+j].add(sum, j*group.rank, chance)
				work += len(sum.chances) + len(next[k+j].chances) - before
				if work > mostWork {
					return distribution{}
				}
			}
		}
		sums, left = next, others
	}
	return sums[b.drawn]
}

// logBinomials returns the logarithm of "n choose k" as a function, for n up to most.
func logBinomials(most int) func(n, k int) float64 {
	logFactorials := make([]float64, most+1)
	for n := range logFactorials {
		logFactorials[n], _ = math.Lgamma(float64(n + 1))
	}
	return func(n, k int) float64 { return logFactorials[n] - logFactorials[k] - logFactorials[n-k] }
}
