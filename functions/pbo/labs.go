package pbo

import (
	"math"
	"math/bits"
)

// labs is f18, the search for a binary sequence of low autocorrelation: the merit
// factor n²/2E, where E is the sum over the lags of the squared autocorrelation.
// No formula for its optimum is known.
func labs() problem {
	build := func(n int) formula {
		return func(y bitString) float64 {
			var energy int64
			for lag := 1; lag < n; lag++ {
				c := int64(autocorrelation(y, lag, n))
				energy += c * c
			}
			return meritFactor(float64(energy), n)
		}
	}
	return problem{build: build, nearest: nearestMeritFactor}
}

// autocorrelation returns Σ s_i s_{i+lag}, with s_i = ±1: the equal pairs less the unequal.
func autocorrelation(y bitString, lag, n int) int {
	pairs := n - lag
	unequal := 0
	for i := 0; i < pairs; i += 64 {
		differences := y[i>>6] ^ y.window(i+lag)
		if rest := pairs - i; rest < 64 {
			differences &= 1<<rest - 1
		}
		unequal += bits.OnesCount64(differences)
	}
	return pairs - 2*unequal
}

func meritFactor(energy float64, n int) float64 { return float64(n*n) / (2 * energy) }

// nearestMeritFactor rounds g to the merit factor of a whole energy.
func nearestMeritFactor(g float64, n int) float64 {
	if g <= 0 || math.IsInf(g, 1) { // no string's value
		return g
	}
	energy := float64(n*n) / (2 * g)
	return meritFactor(max(1, round(energy)), n)
}
