package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/internal/resample"
)

// Clustered estimates a statistic by resampling whole clusters, and returns the
// two-sided p-value of its being 0. The statistic is told how many times each counts.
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
		if x := statistic(counts[0]); !math.IsNaN(x) && !math.IsInf(x, 0) {
			values = append(values, x)
		}
	}
	n := float64(clusters)
	spread := stat.StdDev(values, nil) * math.Sqrt(n/(n-1))
	if !(spread > 1e-12) {
		return Point(value), math.NaN()
	}
	student := distuv.StudentsT{Sigma: spread, Nu: n - 1}
	margin := student.Quantile(1 - Alpha/2)
	return Estimate{value, value - margin, value + margin}, 2 * student.CDF(-math.Abs(value))
}
