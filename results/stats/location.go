package stats

import (
	"math"
	"slices"
)

// Mean estimates the mean of a sample.
func Mean(sample []float64, seed uint64) Estimate {
	return Ratio(sample, slices.Repeat([]float64{1}, len(sample)), seed)
}

// Ratio estimates Σ above / Σ below over paired values.
func Ratio(above, below []float64, seed uint64) Estimate {
	return Bootstrap(seed, func(counts [][]int) float64 { return Sum(above, counts[0]) / Sum(below, counts[0]) }, len(above))
}

// Sum adds values that each count some number of times.
func Sum(values []float64, counts []int) (sum float64) {
	for i, count := range counts {
		sum += float64(float64(count) * values[i])
	}
	return sum
}

// Median estimates the median of a sample.
func Median(sample []float64, seed uint64) Estimate {
	sorted := slices.Sorted(slices.Values(sample))
	return Bootstrap(seed, func(counts [][]int) float64 { return SortedMedian(sorted, counts[0]) }, len(sorted))
}

// SortedMedian returns the median of a resample of sorted values.
func SortedMedian(sorted []float64, counts []int) float64 {
	n := len(sorted)
	return Nth(sorted, counts, (n+1)/2)/2 + Nth(sorted, counts, n/2+1)/2
}

// Nth returns item n, from 1, of a list in which each value counts some number of times.
func Nth(values []float64, counts []int, n int) float64 {
	for i, count := range counts {
		if n -= count; n <= 0 && count > 0 {
			return values[i]
		}
	}
	return math.NaN()
}
