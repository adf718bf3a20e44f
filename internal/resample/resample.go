// Package resample draws the resamples of a bootstrap, and works out statistics of them.
// A resample is the number of times that each item was drawn, so nothing is copied or
// sorted again.
package resample

import (
	"iter"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
)

const resamples = 2000

// Once returns the counts of a sample itself: each of its n items once.
func Once(n int) []int { return slices.Repeat([]int{1}, n) }

// Counts yields resamples of independent samples of the given sizes, each as the
// times that every item was drawn. The slices are reused. A sample of fewer than two
// items shows no spread, so then nothing is yielded.
func Counts(seed uint64, sizes ...int) iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		if slices.Min(sizes) < 2 {
			return
		}
		rng := draw.New(seed)
		rolls := make([]int, slices.Max(sizes))
		counts := make([][]int, len(sizes))
		for i, size := range sizes {
			counts[i] = make([]int, size)
		}
		for range resamples {
			for _, count := range counts {
				clear(count)
				draw.Rolls(rng, len(count), rolls[:len(count)])
				for _, item := range rolls[:len(count)] {
					count[item]++
				}
			}
			if !yield(counts) {
				return
			}
		}
	}
}

// Sum adds values that each count some number of times.
func Sum(values []float64, counts []int) (sum float64) {
	for i, count := range counts {
		sum += float64(float64(count) * values[i])
	}
	return sum
}

// SortedMedian returns the median of a resample of sorted values.
func SortedMedian(sorted []float64, counts []int) float64 {
	n := len(sorted)
	return Nth(sorted, counts, (n+1)/2)/2 + Nth(sorted, counts, n/2+1)/2
}

// Nth returns item n, from 1, of a list in which each value counts some number of times.
func Nth(values []float64, counts []int, n int) float64 {
	for i, count := range counts {
		n -= count
		if n <= 0 && count > 0 {
			return values[i]
		}
	}
	return math.NaN()
}
