package exchange

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// This file works out how much of a run a logger kept, which no index states.

// cocoTargets returns the precisions whose first hits COCO writes to a .dat file: five to each
// power of ten. Its newer loggers write 20 or 100, which include those.
func cocoTargets() (targets []float64) {
	const perDecade, easiest, hardest = 5, 10, -8
	for k := easiest * perDecade; k >= hardest*perDecade; k-- {
		targets = append(targets, math.Pow(10, float64(k)/perDecade))
	}
	return targets
}

// isThinned reports whether the file's logger passed over improvements.
func (set *dataSet) isThinned() bool {
	if set.format == coco {
		// COCO has one rule for .dat and another for .tdat. Only a writer of every improvement,
		// such as ours, gives both the same rows.
		return !slices.EqualFunc(set.runs, set.timed, func(a, b history) bool { return slices.Equal(a.logged, b.logged) })
	}
	return onSchedule(set.runs)
}

// onSchedule recognises IOHprofiler's triggers Each and At, if they were used without the usual
// one for improvements: all runs have their rows at the same evaluations, with gaps, and whether
// or not they improved. A run's first and last rows are written under any trigger.
func onSchedule(runs []history) bool {
	var schedule [][2]int
	stalled := false
	for _, run := range runs {
		stretches := run.logged[:len(run.logged)-1]
		shared := min(len(stretches), len(schedule))
		if !slices.Equal(stretches[:shared], schedule[:shared]) {
			return false
		}
		schedule = append(schedule, stretches[shared:]...)
		stalled = stalled || slices.ContainsFunc(stretches, func(s [2]int) bool { return s[0] > 1 && !run.improvedAt(s[0]) })
	}
	return stalled && (len(runs) > 1 || evenlySpaced(schedule[1:]))
}

func evenlySpaced(stretches [][2]int) bool {
	for i := 2; i < len(stretches); i++ {
		if stretches[i][0]-stretches[i-1][0] != stretches[1][0]-stretches[0][0] {
			return false
		}
	}
	return len(stretches) > 2
}

func (h history) improvedAt(evaluation int) bool {
	_, found := slices.BinarySearchFunc(h.improvements, float64(evaluation), func(point [2]float64, at float64) int {
		return cmp.Compare(point[0], at)
	})
	return found
}

// knownStretches takes a run whose rows each give the best so far. That is then exact at every
// row, and between two rows if the later shows no improvement.
func (h history) knownStretches() (known [][2]int) {
	for _, stretch := range h.logged {
		if len(known) > 0 && !h.improvedAt(stretch[0]) {
			stretch[0] = known[len(known)-1][1]
		}
		known = extend(known, stretch)
	}
	return known
}

// extend adds a stretch that starts no earlier than the last, and joins the two if they touch.
func extend(stretches [][2]int, next [2]int) [][2]int {
	last := len(stretches) - 1
	if last < 0 || next[0] > stretches[last][1]+1 {
		return append(stretches, next)
	}
	stretches[last][1] = max(stretches[last][1], next[1])
	return stretches
}

// noteThinning gives each of the set's runs its log, or finds that they know nothing of their best.
func (set *dataSet) noteThinning() {
	var targets []float64
	switch {
	case set.format == coco:
		targets = cocoTargets()
	case set.lacksBest:
		set.unfit = onlySamples
	}
	for i, run := range set.runs {
		set.runs[i].log = &record.Log{Known: run.knownStretches(), Targets: targets}
	}
}
