package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/internal/resample"
)

// Ranks returns each item's rank from 1 in rising order. Ties share their mean rank.
func Ranks[T any](items []T, compare func(a, b T) int) []float64 {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return compare(items[i], items[j]) })
	ranks := make([]float64, len(items))
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && compare(items[order[start]], items[order[end]]) == 0 {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+1+end) / 2
		}
	}
	return ranks
}

// Spearman returns the rank correlation of paired values.
func Spearman(x, y []float64) float64 {
	if len(x) < 2 || len(x) != len(y) {
		return math.NaN()
	}
	return stat.Correlation(Ranks(x, cmp.Compare), Ranks(y, cmp.Compare), nil)
}

// A12 estimates Vargha and Delaney's effect: the chance that a value of a is larger
// than one of b, with a tie counted as half.
//
// Resampling sees no doubt in samples that are all tied or wholly apart, however
// small. So the interval also allows for an outcome that has not been seen yet: one
// that would stay out of the smaller sample in one study of twenty.
func A12(a, b []float64, seed uint64) Estimate {
	a, b = slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))
	e := Bootstrap(seed, func(counts [][]int) float64 { return a12(a, b, counts[0], counts[1]) }, len(a), len(b))
	unseen := 1 - math.Pow(0.05, 1/float64(min(len(a), len(b))))
	e.Low, e.High = min(e.Low, e.Value*(1-unseen)), max(e.High, 1-(1-e.Value)*(1-unseen))
	return e
}

// Superiority is the value of A12 without its interval.
func Superiority(a, b []float64) float64 {
	return a12(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)), resample.Once(len(a)), resample.Once(len(b)))
}

// a12 takes sorted samples whose values each count some number of times.
func a12(a, b []float64, countsA, countsB []int) float64 {
	var twiceWins, below, notAbove, i, j int
	for k, x := range a {
		for ; i < len(b) && b[i] < x; i++ {
			below += countsB[i]
		}
		for ; j < len(b) && b[j] <= x; j++ {
			notAbove += countsB[j]
		}
		twiceWins += countsA[k] * (below + notAbove)
	}
	return float64(twiceWins) / float64(2*len(a)*len(b))
}
