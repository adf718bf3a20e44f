package landscapes

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/resample"
)

// Autocorrelation returns the correlation of values that lie a lag apart, pooled over the walks.
func (w Walks) Autocorrelation(lag int, seed uint64) Estimate {
	if w.check() != nil || lag < 0 {
		return Estimate{math.NaN(), math.NaN(), math.NaN()}
	}
	scale, summaries := scaleOf(w), make([]pairs, len(w))
	for i, walk := range w {
		summaries[i] = pairsOf(walk, lag, scale)
	}
	var resampled []float64
	for counts := range resample.Counts(seed, len(w)) {
		resampled = append(resampled, pooledCorrelation(summaries, counts[0]))
	}
	low, high := resample.Bounds(resampled)
	return Estimate{pooledCorrelation(summaries, resample.Once(len(w))), low, high}
}

// Epsilons returns n values, evenly spaced in their logarithm, from below nearly all
// the changes of fitness along the walks to above the largest.
func (w Walks) Epsilons(n int) []float64 {
	var changes []float64
	for _, walk := range w {
		for i := 1; i < len(walk); i++ {
			if change := math.Abs(walk[i] - walk[i-1]); change > 0 && change < math.MaxFloat64/2 {
				changes = append(changes, change)
			}
		}
	}
	if len(changes) == 0 {
		changes = []float64{1}
	}
	slices.Sort(changes)
	high := 1.5 * changes[len(changes)-1]
	low := max(changes[len(changes)/100]/10, high*1e-8)
	epsilons := make([]float64, max(n, 2))
	for i := range epsilons {
		epsilons[i] = low * math.Pow(high/low, float64(i)/float64(len(epsilons)-1))
	}
	return epsilons
}
