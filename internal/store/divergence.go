package store

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/record"
)

// Diverge reports whether two runs from one seed go different ways within some evaluations.
//
// A search magnifies rounding, so only the first difference of their least violation or best fitness
// counts, and only if it is large. A failed evaluation may be chance, so runs that had any never diverge.
func Diverge(f fingerprint.Behaviour, a, b *record.Run, evaluations int) bool {
	const largeDifference = 1e-6 // finite differences magnify rounding to about 1e-8 in one step
	if hadFailures(a) || hadFailures(b) {
		return false
	}
	first := min(firstDifference(a.Approach, b.Approach), firstDifference(a.Trace, b.Trace))
	if first > float64(min(evaluations, a.Evaluations, b.Evaluations)) {
		return false
	}
	bestA, foundA := a.BestBy(first)
	bestB, foundB := b.BestBy(first)
	if foundA && foundB {
		return f.Apart(bestA, bestB, largeDifference)
	}
	// A violation near 0 is the difference of larger numbers, whose size the constraints' values tell.
	violations := fingerprint.Behaviour{Values: slices.Concat(f.Constraints...)}
	return violations.Apart(a.ViolationBy(first), b.ViolationBy(first), largeDifference)
}

// firstDifference returns the first evaluation at which two series of improvements differ, or +Inf.
func firstDifference(a, b [][2]float64) float64 {
	i := lists.SharedStart(a, b)
	first := math.Inf(1)
	for _, improvements := range [][][2]float64{a, b} {
		if i < len(improvements) {
			first = min(first, improvements[i][0])
		}
	}
	return first
}

func hadFailures(r *record.Run) bool { return r.FailedEvaluations != nil && *r.FailedEvaluations > 0 }
