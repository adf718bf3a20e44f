package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Share estimates a chance from its successes, with Wilson's score interval (1927).
func Share(successes, trials int) Estimate {
	n := float64(trials)
	z := distuv.UnitNormal.Quantile(1 - Alpha/2)
	share := float64(successes) / n
	centre := share + z*z/(2*n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	e := Estimate{share, (centre - margin) / (1 + z*z/n), (centre + margin) / (1 + z*z/n)}
	// At the ends the bounds are exact, but for rounding.
	if successes == 0 {
		e.Low = 0
	}
	if successes == trials {
		e.High = 1
	}
	return e
}

// MeanShare estimates the mean of values from 0 to 1.
func MeanShare(sample []float64) Estimate {
	if len(sample) == 0 {
		return Point(math.NaN())
	}
	n := float64(len(sample))
	mean, variance := stat.MeanVariance(sample, nil)
	return shareInterval(mean, math.Sqrt(variance/n), n-1, len(sample))
}

// shareInterval returns Student's interval on the logit scale for a share from n
// observations.
//
// Observations that all agree have no standard error, however few they are. So the
// interval also allows for an outcome that has not been seen: one that would stay out
// of n observations in one sample of twenty (the "rule of three").
func shareInterval(share, standardError, degreesOfFreedom float64, n int) Estimate {
	seen := math.Pow(Alpha, 1/float64(n))
	e := Estimate{share, share * seen, 1 - (1-share)*seen}
	if standardError > 0 && share > 0 && share < 1 {
		logit := math.Log(share / (1 - share))
		margin := studentQuantile(degreesOfFreedom) * standardError / (share * (1 - share))
		e.Low = min(e.Low, 1/(1+math.Exp(margin-logit)))
		e.High = max(e.High, 1/(1+math.Exp(-margin-logit)))
	}
	return e
}

// ChernoffMean estimates the mean of values from 0 to 1, and returns the two-sided
// p-value of a given mean. Both rest on the Chernoff-Hoeffding bound (Hoeffding 1963),
// and so hold for any distribution, even where the values are all equal.
func ChernoffMean(sample []float64, null float64) (e Estimate, p float64) {
	mean := min(max(stat.Mean(sample, nil), 0), 1)
	pOf := func(truth float64) float64 {
		divergence := stat.KullbackLeibler([]float64{mean, 1 - mean}, []float64{truth, 1 - truth})
		return min(2*math.Exp(-float64(len(sample))*divergence), 1)
	}
	const halvings = 60
	rejected := func(truth float64) bool { return pOf(truth) < Alpha }
	return Estimate{mean, bisect(0, mean, halvings, rejected), bisect(1, mean, halvings, rejected)}, pOf(null)
}
