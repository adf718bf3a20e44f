package bbob

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/portable"
)

// topHeight is the height of peak 0, which is the optimum.
const topHeight = 10

// A peak is a Gaussian hill whose axes are those of z = B x.
type peak struct {
	logHeight float64 // ln(height / topHeight)
	centre    []float64
	scales    []float64
}

// gallagher101 is f21, and gallagher21 is f22.
func gallagher101(p problem) formula { return gallagher(p, 101, 5, math.Sqrt(1000)) }
func gallagher21(p problem) formula  { return gallagher(p, 21, 4.9, 1000) }

// gallagher is osz(10 - H)², where H is the highest of count peaks at z = B x. Their
// centres lie in [-reach, reach]ⁿ, and peak 0 has the condition number topCondition.
func gallagher(p problem, count int, reach, topCondition float64) formula {
	b := p.rotationB()
	conditionRanks := order(count-1, p.seed)
	peaks := make([]peak, count)
	for k, centre := range peakCentres(p, count, reach) {
		height, condition := float64(topHeight), topCondition
		if k > 0 {
			height = 1.1 + 8*float64(k-1)/float64(count-2)
			condition = portable.PowReal(1000, float64(conditionRanks[k-1])/float64(count-2))
		}
		peaks[k] = peak{
			logHeight: portable.Log(height / topHeight),
			centre:    p.vector(),
			scales:    peakScales(p, k, condition),
		}
		b.apply(peaks[k].centre, centre)
	}

	z := p.vector()
	return func(x []float64) float64 {
		b.apply(z, x)
		// Comparing logarithms takes one exponential in all, in place of one for each peak.
		highest := math.Inf(-1)
		for k := range peaks {
			highest = max(highest, peaks[k].logHeightAt(z))
		}
		return square(osz(topHeight*(1-portable.Exp(highest)))) + penalty(1, x)
	}
}

// logHeightAt returns the logarithm of height · exp(-Σ scale_i (z_i - centre_i)² / 2n) / topHeight.
func (k *peak) logHeightAt(z []float64) float64 {
	centre, scales := k.centre[:len(z)], k.scales[:len(z)]
	sum := 0.0
	for i, v := range z {
		sum += float64(scales[i] * square(v-centre[i]))
	}
	return k.logHeight - sum/float64(2*len(z))
}

// peakCentres returns the peaks' places before rotation. The first keeps away from the bounds.
func peakCentres(p problem, count int, reach float64) [][]float64 {
	coordinates := uniform(count*p.n, p.seed)
	for i, u := range coordinates {
		coordinates[i] = math.FMA(2*reach, u, -reach)
	}
	for i := range p.n {
		coordinates[i] *= 0.8
	}
	return slices.Collect(slices.Chunk(coordinates, p.n))
}

// peakScales returns condition^(t_i - ½), in the random order of peak k.
func peakScales(p problem, k int, condition float64) []float64 {
	t := p.ramp(1)
	scales := p.vector()
	for i, j := range order(p.n, p.seed+1000*int64(k)) {
		scales[i] = portable.PowReal(condition, t[j]-0.5)
	}
	return scales
}
