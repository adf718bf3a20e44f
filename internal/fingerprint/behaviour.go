// Package fingerprint has the two things by which a study knows a user's task or algorithm again:
// what it is made of, and how it behaves.
package fingerprint

import (
	"math"
	"slices"
)

// A Behaviour is the fitness of a few fixed genomes on a task's first instance. It lets
// folders be compared without running anything. The zero Behaviour agrees with any other.
type Behaviour struct {
	// Values has, for each genome, its one value, several on a noisy task, or none if it failed.
	Values [][]float64 `json:"values"`
	Noisy  bool        `json:"noisy,omitempty"`
	// Constraints has the like of Values for each inequality, and then for each equality.
	Constraints [][][]float64 `json:"constraints,omitempty"`
}

// Column returns the fingerprint of one number of an evaluation: 0 is the fitness, and the constraints follow.
func (f Behaviour) Column(j int) Behaviour {
	column := Behaviour{Noisy: f.Noisy}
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
func (f Behaviour) ShowsNoise(a, b float64) bool { return f.Apart(a, b, roundingHere) }

// ShowsChange reports whether two values differ by more than rounding on any machine.
func (f Behaviour) ShowsChange(a, b float64) bool { return f.Apart(a, b, roundingElsewhere) }

// InAnyColumn reports whether a test such as ShowsNoise holds for some Column of two evaluations.
func (f Behaviour) InAnyColumn(shows func(f Behaviour, a, b float64) bool, a, b []float64) bool {
	for j := range min(len(a), len(b)) {
		if shows(f.Column(j), a[j], b[j]) {
			return true
		}
	}
	return false
}

// Apart reports whether two values differ by more than a relative tolerance.
func (f Behaviour) Apart(a, b, tolerance float64) bool {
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

// Differs reports whether two fingerprints come from different functions. A failure may be
// chance, and is no evidence.
func (f Behaviour) Differs(other Behaviour) bool {
	for j := range 1 + len(f.Constraints) {
		if f.Column(j).differsInValues(other.Column(j)) {
			return true
		}
	}
	return false
}

// differsInValues asks of a noisy task that the ranges of two genomes lie apart, since one may by chance.
func (f Behaviour) differsInValues(other Behaviour) bool {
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
