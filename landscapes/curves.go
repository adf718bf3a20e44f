package landscapes

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
)

// Autocorrelation returns the correlation of values that lie a lag apart, pooled over
// the walks. Like Measure it skips failed evaluations and penalties.
func (w Walks) Autocorrelation(lag int, options Options) stats.Estimate {
	if lag < 0 {
		return stats.Point(math.NaN())
	}
	s := w.screen(options)
	u := unitsOf(s, w...)
	summaries := make([]pairs, w.starts(options))
	var values []float64
	for i, walk := range w {
		start := startOf(i, len(w), len(summaries))
		values = s.AppendValues(values[:0], walk)
		summaries[start] = summaries[start].merge(pairsOf(values, lag, u))
	}
	return pooledCorrelation(summaries)
}

// Epsilons returns n values, evenly spaced in their logarithm, from below nearly all
// the changes of fitness along the walks to above the largest. Like Measure it skips
// failed evaluations and penalties.
func (w Walks) Epsilons(n int, options Options) []float64 {
	s := w.screen(options)
	var changes []float64
	for _, walk := range w {
		for i := 1; i < len(walk); i++ {
			if s.HasValue(walk[i-1]) && s.HasValue(walk[i]) && walk[i] != walk[i-1] {
				changes = append(changes, min(math.Abs(walk[i]-walk[i-1]), math.MaxFloat64))
			}
		}
	}
	if len(changes) == 0 {
		changes = []float64{1}
	}
	slices.Sort(changes)
	high := min(1.5*changes[len(changes)-1], math.MaxFloat64)
	// A tenth of the first percentile, but no more than eight decades below the top.
	low := max(changes[len(changes)/100]/10, high*1e-8, math.SmallestNonzeroFloat64)
	epsilons := make([]float64, max(n, 2))
	for i := range epsilons {
		share := float64(i) / float64(len(epsilons)-1)
		epsilons[i] = min(low*math.Pow(high/low, share), high)
	}
	return epsilons
}
