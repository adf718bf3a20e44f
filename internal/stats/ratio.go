package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Ratio estimates Σ above / Σ below over pairs of values that are not negative. The
// interval is Student's on the logarithm, with the standard error of the delta method.
// The percentile bootstrap is too narrow for so skewed a quantity.
func Ratio(above, below []float64) Estimate {
	meanAbove, meanBelow := stat.Mean(above, nil), stat.Mean(below, nil)
	ratio := floats.Sum(above) / floats.Sum(below)
	if !(ratio > 0) || math.IsInf(ratio, 1) {
		return Point(ratio)
	}
	influence := make([]float64, len(above)) // of each pair on the logarithm
	for i := range influence {
		influence[i] = above[i]/meanAbove - below[i]/meanBelow
	}
	standardError := stat.StdDev(influence, nil) / math.Sqrt(float64(len(influence)))
	logFactor := student(0, standardError, len(influence))
	return logFactor.Map(func(x float64) float64 { return ratio * math.Exp(x) })
}
