package algorithms

import "math"

// countOrdinary returns how many of some fitness values, sorted from the worst up, are
// neither failures nor penalties. Those are the last of them.
//
// A task may mark a bad genome with a penalty such as 1e20 in place of a failure. A
// search that only compares fitness cannot tell the two apart, and one that calculates
// with it should not. A value is taken for a penalty if it dwarfs all that are better.
func countOrdinary(sorted []float64) int {
	// One value is often far closer to 0 than the next by chance, and five almost never.
	// Nor does chance make the worst values equal, as a constant penalty does.
	const (
		few            = 5
		ratioToFew     = 1e15
		ratioToSeveral = 1e4
	)
	largest := 0.0 // magnitude among the better values
	for count := range sorted {
		f := sorted[len(sorted)-1-count]
		limit := largest
		if limit == 0 {
			limit = 1
		}
		repeatedWorst := count < len(sorted)-1 && f == sorted[0]
		if count >= few || repeatedWorst {
			limit *= ratioToSeveral
		} else {
			limit *= ratioToFew
		}
		if math.IsInf(f, -1) || count > 0 && f < -limit {
			return count
		}
		largest = max(largest, math.Abs(f))
	}
	return len(sorted)
}
