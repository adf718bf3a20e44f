package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/internal/resample"
)

// Bootstrap estimates a statistic of independent samples of the given sizes. The
// statistic is told how many times each item counts.
//
// The interval is Hesterberg's expanded percentile interval (2015): percentiles are
// too narrow in small samples, so they move out to where Student's t would put them.
// Below five items, or for a value that is not finite, there is none.
func Bootstrap(seed uint64, statistic func(counts [][]int) float64, sizes ...int) Estimate {
	whole := make([][]int, len(sizes))
	for i, size := range sizes {
		whole[i] = resample.Once(size)
	}
	value := statistic(whole)
	if !IsFinite(value) || slices.Min(sizes) < fewObservations {
		return Point(value)
	}
	var values []float64
	for counts := range resample.Counts(seed, sizes...) {
		if x := statistic(counts); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	if len(values) == 0 {
		return Point(value)
	}
	slices.Sort(values)
	n := float64(slices.Min(sizes))
	tail := distuv.UnitNormal.CDF(-math.Sqrt(n/(n-1)) * studentQuantile(n-1))
	return Estimate{
		Value: value,
		Low:   stat.Quantile(tail, stat.Empirical, values, nil),
		High:  stat.Quantile(1-tail, stat.Empirical, values, nil),
	}
}

// Clustered estimates a statistic by the cluster bootstrap, and returns the two-sided
// p-value of its being 0. The statistic is told how many times each cluster counts.
//
// With few clusters percentiles are too narrow, so the interval is Student's, on the
// spread of the resamples. With fewer than four there is none.
func Clustered(seed uint64, statistic func(counts []int) float64, clusters int) (e Estimate, p float64) {
	value := statistic(resample.Once(clusters))
	if clusters < 4 || math.IsNaN(value) {
		return Point(value), math.NaN()
	}
	var values []float64
	for counts := range resample.Counts(seed, clusters) {
		if x := statistic(counts[0]); IsFinite(x) {
			values = append(values, x)
		}
	}
	n := float64(clusters)
	standardError := stat.StdDev(values, nil) * math.Sqrt(n/(n-1))
	if !(standardError > 1e-12) { // the resamples differ only by rounding
		return Point(value), math.NaN()
	}
	p = 2 * distuv.StudentsT{Sigma: standardError, Nu: n - 1}.CDF(-math.Abs(value))
	return student(value, standardError, clusters), p
}
