package record

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/results/internal/lists"
)

// A TaskFingerprint is the fitness of a few fixed genomes on a task's first instance. It lets
// folders be compared without running anything. The zero TaskFingerprint agrees with any other.
type TaskFingerprint struct {
	// Values has, for each genome, its one value, several on a noisy task, or none if it failed.
	Values [][]float64 `json:"values"`
	Noisy  bool        `json:"noisy,omitempty"`
	// Constraints has the like of Values for each inequality, and then for each equality.
	Constraints [][][]float64 `json:"constraints,omitempty"`
}

// Column returns the fingerprint of one number of an evaluation: 0 is the fitness, and the constraints follow.
func (f TaskFingerprint) Column(j int) TaskFingerprint {
	column := TaskFingerprint{Noisy: f.Noisy}
	if j == 0 {
		column.Values = f.Values
	} else if j <= len(f.Constraints) {
		column.Values = f.Constraints[j-1]
	}
	return column
}

// NoisyRepeats is the values of one genome that tell its range on a noisy task. Chance puts two
// such samples wholly apart once in 92,378 comparisons.
const NoisyRepeats = 10

// Relative differences up to these are rounding: between two evaluations on one machine, and
// between machines, whose libraries differ.
const (
	roundingHere      = 1e-13
	roundingElsewhere = 1e-9
)

// ShowsNoise reports whether two values of one genome, from one machine, differ by more than rounding.
func (f TaskFingerprint) ShowsNoise(a, b float64) bool { return f.differ(a, b, roundingHere) }

// ShowsChange reports whether two values differ by more than rounding on any machine.
func (f TaskFingerprint) ShowsChange(a, b float64) bool { return f.differ(a, b, roundingElsewhere) }

// InAnyColumn reports whether a test such as ShowsNoise holds for some Column of two evaluations.
func (f TaskFingerprint) InAnyColumn(shows func(f TaskFingerprint, a, b float64) bool, a, b []float64) bool {
	for j := range min(len(a), len(b)) {
		if shows(f.Column(j), a[j], b[j]) {
			return true
		}
	}
	return false
}

func (f TaskFingerprint) differ(a, b, tolerance float64) bool {
	// A value near 0 may be the difference of larger ones, and then has their rounding. Those
	// count only up to a limit, since all of the fixed genomes may have got a huge penalty.
	const largestSize = 1e4
	usualSize := 0.0
	if values := slices.Concat(f.Values...); len(values) > 0 {
		usualSize = largestSize
		for _, x := range values {
			usualSize = min(usualSize, math.Abs(x))
		}
	}
	return math.Abs(a-b) > tolerance*max(math.Abs(a), math.Abs(b), usualSize)
}

// differs reports whether two fingerprints come from different functions. A failure may be
// chance, and is no evidence.
func (f TaskFingerprint) differs(other TaskFingerprint) bool {
	for j := range 1 + len(f.Constraints) {
		if f.Column(j).differsInValues(other.Column(j)) {
			return true
		}
	}
	return false
}

// differsInValues asks of a noisy task that the ranges of two genomes lie apart, since one may by chance.
func (f TaskFingerprint) differsInValues(other TaskFingerprint) bool {
	apart := 0
	for i := range min(len(f.Values), len(other.Values)) {
		ours, theirs := f.Values[i], other.Values[i]
		switch samples := min(len(ours), len(theirs)); {
		case samples > 0 && !f.Noisy && !other.Noisy && f.ShowsChange(ours[0], theirs[0]):
			return true
		case samples >= NoisyRepeats && (slices.Max(ours) < slices.Min(theirs) || slices.Max(theirs) < slices.Min(ours)):
			apart++
		}
	}
	return apart >= 2
}

// Parts reports whether two runs from one seed go different ways within some evaluations.
//
// A search magnifies rounding, so only the first difference of their least violation or best fitness
// counts, and only if it is large. A failed evaluation may be chance, so runs that had any never part.
func (f TaskFingerprint) Parts(a, b *Run, evaluations int) bool {
	const largeDifference = 1e-6 // finite differences magnify rounding to about 1e-8 in one step
	if a.hadFailures() || b.hadFailures() {
		return false
	}
	first := min(firstDifference(a.Approach, b.Approach), firstDifference(a.Trace, b.Trace))
	if first > float64(min(evaluations, a.Evaluations, b.Evaluations)) {
		return false
	}
	bestA, foundA := a.BestBy(first)
	bestB, foundB := b.BestBy(first)
	if foundA && foundB {
		return f.differ(bestA, bestB, largeDifference)
	}
	// A violation near 0 is the difference of larger numbers, whose size the constraints' values tell.
	violations := TaskFingerprint{Values: slices.Concat(f.Constraints...)}
	return violations.differ(a.ViolationBy(first), b.ViolationBy(first), largeDifference)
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

func (r *Run) hadFailures() bool { return r.FailedEvaluations != nil && *r.FailedEvaluations > 0 }
