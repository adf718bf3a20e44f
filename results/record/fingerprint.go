package record

import (
	"math"
	"slices"
)

// A TaskFingerprint is how a task behaves: the fitness of a few fixed genomes on its
// first instance. It shows changes that no digest can, in imports, data files or Go code.
// The zero TaskFingerprint was never taken, and agrees with any other.
type TaskFingerprint struct {
	// Values has, for each genome, its one value, several on a noisy task, or none if
	// its evaluation always fails.
	Values [][]float64 `json:"values"`
	Noisy  bool        `json:"noisy,omitempty"`
	// Flaky says that some genome failed in one evaluation and not in another, so a failure is no evidence.
	Flaky bool `json:"flaky,omitempty"`
	// Descent has the fitness along a short, fixed search, with nil where an evaluation failed.
	// Only a user's task without noise has one.
	Descent []*float64 `json:"descent,omitempty"`
}

// NoisyRepeats is the values that each genome has in the fingerprint of a noisy task.
const NoisyRepeats = 10

// SameFitness reports whether two values differ by no more than rounding.
func (f TaskFingerprint) SameFitness(a, b float64) bool {
	// A value near 0 may be the difference of larger ones, and then has their rounding. Those
	// count only up to a limit, since all of the fixed genomes may have got a huge penalty.
	const largestSize = 1e4
	var sizes []float64
	for _, values := range f.Values {
		if len(values) > 0 {
			sizes = append(sizes, math.Abs(values[0]))
		}
	}
	size := max(math.Abs(a), math.Abs(b))
	if len(sizes) > 0 {
		size = max(size, min(slices.Min(sizes), largestSize))
	}
	return math.Abs(a-b) <= 1e-13*size
}

// Admits reports whether one more evaluation of genome i is like the earlier ones. The
// result is empty if the evaluation failed.
func (f TaskFingerprint) Admits(i int, result []float64) bool {
	values := f.Values[i]
	if len(values) == 0 || len(result) == 0 {
		return len(values) == len(result)
	}
	return f.SameFitness(result[0], min(max(result[0], slices.Min(values)), slices.Max(values)))
}

// Differs reports whether two fingerprints come from different functions.
//
// Under noise, the values of two genomes must lie wholly apart. With ten values each,
// chance does that to fewer than one comparison in a hundred million.
func (f TaskFingerprint) Differs(other TaskFingerprint) bool {
	flaky := f.Flaky || other.Flaky
	apart := 0
	for i := range min(len(f.Values), len(other.Values)) {
		ours, theirs := f.Values[i], other.Values[i]
		switch {
		case len(ours) == 0 || len(theirs) == 0:
			if len(ours) != len(theirs) && !flaky {
				return true
			}
		case f.Noisy || other.Noisy:
			if flaky && min(len(ours), len(theirs)) < NoisyRepeats {
				continue
			}
			if slices.Max(ours) < slices.Min(theirs) || slices.Max(theirs) < slices.Min(ours) {
				apart++
			}
		case !f.SameFitness(ours[0], theirs[0]):
			return true
		}
	}
	return apart >= 2 || f.descentDiffers(other)
}

// descentDiffers compares two descents for as long as they visit the same genomes. They part
// where only one of them had a failure, which may be chance.
func (f TaskFingerprint) descentDiffers(other TaskFingerprint) bool {
	for i := range min(len(f.Descent), len(other.Descent)) {
		ours, theirs := f.Descent[i], other.Descent[i]
		switch {
		case (ours == nil) != (theirs == nil):
			return false
		case ours != nil && !f.SameFitness(*ours, *theirs):
			return true
		}
	}
	return false
}

// An AlgorithmFingerprint is how an algorithm behaves: checksums of the genomes that it
// asks for on a cheap test function, from a fixed seed. The zero AlgorithmFingerprint was
// never taken, and agrees with any other.
type AlgorithmFingerprint struct {
	// Space identifies the test function. Only fingerprints on the same one compare.
	Space string `json:"space"`
	// Checksums are those after 1, 2, 4, … evaluations, as far as the search repeats itself.
	Checksums []string `json:"checksums"`
}

// Agreed returns the part of the fingerprint that another one shares.
func (f AlgorithmFingerprint) Agreed(other AlgorithmFingerprint) AlgorithmFingerprint {
	n := 0
	for n < min(len(f.Checksums), len(other.Checksums)) && f.Checksums[n] == other.Checksums[n] {
		n++
	}
	return AlgorithmFingerprint{f.Space, f.Checksums[:n]}
}

// repeatable returns the number of evaluations for which the search is known to follow its seed.
func (f AlgorithmFingerprint) repeatable() int { return 1 << len(f.Checksums) / 2 }

// Differs reports whether two fingerprints come from different searches.
func (f AlgorithmFingerprint) Differs(other AlgorithmFingerprint) bool {
	return f.Space == other.Space && len(f.Agreed(other).Checksums) < min(len(f.Checksums), len(other.Checksums))
}
