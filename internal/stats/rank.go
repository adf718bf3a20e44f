package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Ranks returns each item's midrank: its place from 1 in rising order, with ties
// sharing the mean of their places.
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
