package predict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// A side is where a claim puts an effect, relative to a threshold.
type side string

const (
	above side = ">"
	below side = "<"
)

// evidence is the outcome of one case of a claim.
type evidence struct {
	name      string
	effect    stats.Estimate
	side      side
	threshold float64
	// p is two-sided, for the effect being at the threshold.
	p float64
}

// fromInterval returns evidence whose p-value follows from its interval, by the normal law.
func fromInterval(name string, effect stats.Estimate, side side, threshold float64) evidence {
	margin := effect.Value - effect.Low
	if threshold > effect.Value {
		margin = effect.High - effect.Value
	}
	z := math.Abs(effect.Value-threshold) / margin * distuv.UnitNormal.Quantile(1-stats.Alpha/2)
	return evidence{name, effect, side, threshold, 2 * distuv.UnitNormal.CDF(-z)}
}

// difference returns a - b for independent estimates, by Newcombe's square-and-add method.
func difference(a, b stats.Estimate) stats.Estimate {
	value := a.Value - b.Value
	return stats.Estimate{
		Value: value,
		Low:   value - math.Hypot(a.Value-a.Low, b.High-b.Value),
		High:  value + math.Hypot(a.High-a.Value, b.Value-b.Low),
	}
}

// ratio returns a / b for independent estimates that are positive.
func ratio(a, b stats.Estimate) stats.Estimate {
	return difference(a.Map(math.Log), b.Map(math.Log)).Map(math.Exp)
}

// superior is the evidence that runs a are better than runs b, which are not paired.
func superior(name string, compare func(a, b *record.Run) int, a, b []*record.Run) evidence {
	ranks := stats.Ranks(slices.Concat(a, b), compare)
	block := stats.Block{A: ranks[:len(a)], B: ranks[len(a):]}
	return evidence{name, stats.A12(block), above, 0.5, stats.MannWhitney(block.A, block.B)}
}

// corrected returns the cases of one claim, with Holm's correction of their p-values.
func corrected(cases []evidence) []evidence {
	var uncorrected []float64
	for _, e := range cases {
		uncorrected = append(uncorrected, e.p)
	}
	cases = slices.Clone(cases)
	for i, p := range stats.Holm(uncorrected) {
		cases[i].p = p
	}
	return cases
}

func (e evidence) verdict() string {
	high := e.effect.Low > e.threshold
	low := e.effect.High < e.threshold
	switch {
	case !(e.p <= stats.Alpha) || !high && !low:
		return "inconclusive"
	case high == (e.side == above):
		return "supported"
	}
	return "refuted"
}
