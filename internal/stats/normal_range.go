package stats

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"
)

// CriticalDifference returns the least difference between two of k mean ranks over n observations
// that Nemenyi's test finds significant (Demšar 2006, section 3.2.2).
func CriticalDifference(k, n int) float64 {
	return criticalRange(k) * math.Sqrt(float64(k*(k+1))/float64(12*n))
}

// criticalRange returns the range that k standard normal values exceed with the chance Alpha.
// That is the critical value of the Studentized range, with infinite degrees of freedom.
func criticalRange(k int) float64 {
	const reach, nodes, halvings = 10, 200, 40
	normal := distuv.UnitNormal
	// One of the values is the least, and all the others lie within the width above it.
	chanceWithin := func(width float64) float64 {
		return quad.Fixed(func(least float64) float64 {
			return float64(k) * normal.Prob(least) * math.Pow(normal.CDF(least+width)-normal.CDF(least), float64(k-1))
		}, -reach, reach, nodes, nil, 0)
	}
	return bisect(0, 2*reach, halvings, func(width float64) bool { return chanceWithin(width) < 1-Alpha })
}

// bisect returns the last point on the way from one number to another at which a condition holds.
func bisect(from, to float64, halvings int, holds func(float64) bool) float64 {
	for range halvings {
		if middle := (from + to) / 2; holds(middle) {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}
