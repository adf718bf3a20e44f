package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/record"
)

// coincidence is the chance below which equal runs are taken for copies. It is so low that
// a study of a thousand entries would hardly ever raise a false alarm.
const coincidence = 1e-6

// sameFraction is a generous chance that two runs meet a fitness that is no whole number, and that all
// others miss. On real genes it is nearly 0.
const sameFraction = 0.01

// withoutCopies returns those of an entry's runs that are no copy of an earlier one.
//
// An algorithm that draws no random numbers, or ignores its seed, repeats one run. But equal
// records need not be copies: independent runs that all miss a needle are equal too, and
// counting those once would be as wrong. So runs are copies only if chance cannot explain them.
func (c *Contest) withoutCopies(runs []*record.Run) []*record.Run {
	sorted := slices.DeleteFunc(slices.Clone(runs), (*record.Run).Crashed)
	slices.SortStableFunc(sorted, c.compareRuns)
	isCopy := map[*record.Run]bool{}
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && c.compareRuns(sorted[start], sorted[end]) == 0 {
			end++
		}
		if end-start > 1 && c.areCopies(sorted, start, end) {
			for _, run := range sorted[start+1 : end] {
				isCopy[run] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(runs), func(run *record.Run) bool { return isCopy[run] })
}

// compareRuns is 0 for runs that may be copies. A suite's instances are known to differ, so runs on two of
// them never are, even if both found only the origin of BBOB's f9, which is equally good in all.
func (c *Contest) compareRuns(a, b *record.Run) int {
	if c.Task.Function != nil && a.Instance != b.Instance {
		return cmp.Compare(a.Instance, b.Instance)
	}
	compare := func(p, q [2]float64) int { return slices.Compare(p[:], q[:]) }
	if order := slices.CompareFunc(a.Approach, b.Approach, compare); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Trace, b.Trace, compare)
}

// improvements returns all of a run's: of its violation, and then of its fitness.
func improvements(r *record.Run) [][2]float64 {
	if r.Approach == nil {
		return r.Trace
	}
	return slices.Concat(r.Approach, r.Trace)
}

// areCopies judges the equal runs sorted[start:end]. An independent run improves at evaluation t
// with a chance of about 1/t, which is exact for random search, whose t-th guess is as likely as any
// to be the best so far. So the product of those chances bounds that of repeating a trace. It is multiplied
// by the number of ways to pick such a group, since any of them would have been noticed.
func (c *Contest) areCopies(sorted []*record.Run, start, end int) bool {
	size, first := end-start, sorted[start]
	if size == len(sorted) && first.Evaluations == 1 && c.Task.Budget > 1 && !first.Solved {
		return true // a heuristic that builds one answer, and stops
	}
	// An opening that other runs share is no evidence, as when BFGS descends from a given start
	// and only then restarts at random. In sorted order the neighbours share the most.
	opening := 0
	for _, i := range []int{start - 1, end} {
		if i >= 0 && i < len(sorted) {
			opening = max(opening, lists.SharedStart(improvements(first), improvements(sorted[i])))
		}
	}
	logChance := combin.LogGeneralizedBinomial(float64(len(sorted)), float64(size))
	for _, improvement := range improvements(first)[opening:] {
		evaluation, fitness := improvement[0], improvement[1]
		chance := 1 / evaluation
		if fitness != math.Trunc(fitness) && c.timesSeen()[fitness] == size {
			chance *= sameFraction
		}
		logChance += float64(size-1) * math.Log(chance)
	}
	return logChance < math.Log(coincidence)
}

// timesSeen counts, for each fitness, the runs of all algorithms that improved to it.
func (c *Contest) timesSeen() map[float64]int {
	if c.seen == nil {
		c.seen = map[float64]int{}
		for _, e := range c.Entries {
			for _, run := range e.Runs {
				for _, improvement := range improvements(run) {
					c.seen[improvement[1]]++
				}
			}
		}
	}
	return c.seen
}

// isFixed reports whether all of an entry's runs are copies of one.
func (e *Entry) isFixed() bool { return e.Copies > 0 && len(e.sample) == 1 }

// repeatsAcrossInstances reports whether one run came out the same under several instances'
// numbers. Then the task ignores its seed, and those are one and the same instance.
func (e *Entry) repeatsAcrossInstances() bool {
	return e.Copies > 0 && slices.ContainsFunc(e.Runs, func(r *record.Run) bool { return e.onInstance[r.Instance] == nil })
}
