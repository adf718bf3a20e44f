package landscapes

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/internal/stats"
)

// minIntervalWalks is the fewest walks whose spread gives an interval.
const minIntervalWalks = 5

// A standardError is that of a measure, with its degrees of freedom. Both are NaN if
// there are too few walks.
type standardError struct{ size, freedom float64 }

// jackknife returns the standard error of a measure, given its value with each walk left
// out in turn (Tukey, 1958). Where a few walks hold most of the variance, the error is
// itself uncertain, so the degrees of freedom are Satterthwaite's (1946).
func jackknife(leftOut []float64) standardError {
	if len(leftOut) < minIntervalWalks {
		return standardError{math.NaN(), math.NaN()}
	}
	n := float64(len(leftOut))
	_, mean := meanOf(leftOut, units{scale: 1, origin: leftOut[0]})
	var squares, fourths float64
	for _, x := range leftOut {
		deviation := x - leftOut[0] - mean
		square := float64(deviation * deviation)
		squares += square
		fourths += float64(square * square)
	}
	freedom := n - 1
	// The variance of the sum of squares, as a share of its square. For a chi-squared sum that is 2/freedom.
	if excess := fourths/squares/squares - 1/n; excess > 0 {
		freedom = min(freedom, 2/excess)
	}
	return standardError{size: math.Sqrt(squares * (n - 1) / n), freedom: freedom}
}

// quantile returns the number of standard errors in half a 95% interval.
func (se standardError) quantile() float64 {
	if math.IsNaN(se.size) {
		return math.NaN()
	}
	return distuv.StudentsT{Sigma: 1, Nu: se.freedom}.Quantile(1 - stats.Alpha/2)
}

// margin returns half the width of a 95% interval. It is NaN if all walks agree, for
// that does not show how far off the next might be.
func (se standardError) margin() float64 {
	if se.size == 0 {
		return math.NaN()
	}
	return float64(se.quantile() * se.size)
}

// An average is a weighted mean over walks. It keeps one observation for each start.
type average struct {
	values, weights []float64
	lastStart       int
}

// add adds the value of a walk from some start, unless its weight is 0. Walks from the same
// start must follow one another.
func (a *average) add(start int, value, weight float64) {
	last := len(a.values) - 1
	switch {
	case weight <= 0:
	case last >= 0 && start == a.lastStart:
		a.weights[last] += weight
		a.values[last] += float64(weight / a.weights[last] * (value - a.values[last]))
	default:
		a.values = append(a.values, value)
		a.weights = append(a.weights, weight)
		a.lastStart = start
	}
}

// mean returns the weighted mean, which is exact for equal values, and its standard error.
func (a *average) mean() (float64, standardError) {
	if len(a.values) == 0 {
		return math.NaN(), jackknife(nil)
	}
	var sum, total float64
	for i, weight := range a.weights {
		sum += float64(weight * (a.values[i] - a.values[0]))
		total += weight
	}
	mean := a.values[0] + sum/total
	shifts := make([]float64, len(a.values)) // of the mean, when a walk is left out
	for i, weight := range a.weights {
		shifts[i] = weight * (mean - a.values[i]) / (total - weight)
	}
	return mean, jackknife(shifts)
}

// estimate gives the mean Student's interval.
func (a *average) estimate() stats.Estimate {
	mean, se := a.mean()
	margin := se.margin()
	return stats.Estimate{Value: mean, Low: mean - margin, High: mean + margin}
}

// estimatePositive is estimate for values that are never negative, on the scale of
// their logarithm.
func (a *average) estimatePositive() stats.Estimate {
	mean, se := a.mean()
	factor := math.Exp(se.margin() / mean)
	return stats.Estimate{Value: mean, Low: mean / factor, High: mean * factor}
}

// estimateCorrelation is estimate for correlations, whose interval ends at ±1.
func (a *average) estimateCorrelation() stats.Estimate {
	e := a.estimate()
	e.Low = max(e.Low, min(e.Value, -1))
	e.High = min(e.High, max(e.Value, 1))
	return e
}

// estimateShare is estimate for values from 0 to 1. The interval is Wilson's, for the
// number of independent trials that would have the same standard error (Kish, 1965).
// If all walks agree, each counts as one trial.
func (a *average) estimateShare() stats.Estimate {
	share, se := a.mean()
	share = min(max(share, 0), 1)
	variance := float64(share * (1 - share))
	trials := float64(len(a.values))
	if se.size > 0 && variance > 0 {
		trials = variance / se.size / se.size
	}
	quantile := se.quantile()
	prior := quantile * quantile / trials
	centre := (share + prior/2) / (1 + prior)
	margin := math.Sqrt(prior*(variance+prior/4)) / (1 + prior)
	e := stats.Estimate{Value: share, Low: centre - margin, High: centre + margin}
	// At the ends the bounds are exact, but for rounding.
	e.Low = min(max(e.Low, 0), share)
	e.High = max(min(e.High, 1), share)
	return e
}
