package stats

import (
	"slices"

	"github.com/peakbench/peakbench/internal/resample"
)

// Mean estimates the mean of a sample.
func Mean(sample []float64, seed uint64) Estimate {
	return Ratio(sample, slices.Repeat([]float64{1}, len(sample)), seed)
}

// Ratio estimates Σ above / Σ below over paired values.
func Ratio(above, below []float64, seed uint64) Estimate {
	return Bootstrap(seed, func(counts [][]int) float64 { return resample.Sum(above, counts[0]) / resample.Sum(below, counts[0]) }, len(above))
}

// Median estimates the median of a sample.
func Median(sample []float64, seed uint64) Estimate {
	sorted := slices.Sorted(slices.Values(sample))
	return Bootstrap(seed, func(counts [][]int) float64 { return resample.SortedMedian(sorted, counts[0]) }, len(sorted))
}
