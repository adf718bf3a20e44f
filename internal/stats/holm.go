package stats

import (
	"cmp"
	"math"
	"slices"
)

// Holm corrects p-values for being tested together, by Holm's step-down method (1979).
// A NaN is no test, and stays.
func Holm(p []float64) []float64 {
	var order []int
	for i, x := range p {
		if !math.IsNaN(x) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	corrected := slices.Clone(p)
	largest := 0.0
	for rank, i := range order {
		largest = max(largest, min(float64(len(order)-rank)*p[i], 1))
		corrected[i] = largest
	}
	return corrected
}
