package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// BoundedMean estimates the mean of values from 0 to 1, and returns the two-sided
// p-value of a given mean. It rests on Chernoff's bound, so unlike resampling it keeps
// some doubt about a sample whose values are all equal.
func BoundedMean(sample []float64, null float64) (e Estimate, p float64) {
	mean := min(max(stat.Mean(sample, nil), 0), 1)
	pOf := func(truth float64) float64 {
		divergence := stat.KullbackLeibler([]float64{mean, 1 - mean}, []float64{truth, 1 - truth})
		return min(2*math.Exp(-float64(len(sample))*divergence), 1)
	}
	bound := func(outside float64) float64 {
		inside := mean
		for range 60 {
			if middle := (inside + outside) / 2; pOf(middle) < Alpha {
				outside = middle
			} else {
				inside = middle
			}
		}
		return outside
	}
	return Estimate{mean, bound(0), bound(1)}, pOf(null)
}

// Share estimates a chance from its successes, with Wilson's interval.
func Share(successes, trials int) Estimate {
	n, z := float64(trials), distuv.UnitNormal.Quantile(1-Alpha/2)
	share := float64(successes) / n
	centre, margin := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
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
