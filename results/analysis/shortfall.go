package analysis

import (
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// A Shortfall says that some tasks have too few runs for any verdict, whatever their results.
type Shortfall struct {
	// Tasks are labels.
	Tasks []string
	// Runs is what each of the Algorithms makes on the task that needs most, and Needed is the
	// least that can give a verdict there, and so on all of the Tasks.
	Runs, Algorithms, Needed int
}

// TooFewRuns returns the shortfall of a study that has not run yet, if it has one.
func TooFewRuns(m *record.Manifest) (s Shortfall, short bool) {
	for i := range m.Tasks {
		task := &m.Tasks[i]
		suits := func(a record.Algorithm) bool { return task.Unsuited[a.ID] == "" }
		algorithms := len(lists.Filter(m.Algorithms, suits))
		needed := runsNeeded(algorithms, !hasAlikeInstances(task))
		if task.Runs >= needed {
			continue
		}
		s.Tasks = append(s.Tasks, task.Label)
		if needed > s.Needed {
			s.Runs, s.Algorithms, s.Needed = task.Runs, algorithms, needed
		}
	}
	return s, s.Tasks != nil
}

// runsNeeded returns the fewest runs with which one algorithm can beat another, or 0 if there is no other.
func runsNeeded(algorithms int, paired bool) int {
	pairs := algorithms * (algorithms - 1) / 2
	if pairs == 0 {
		return 0
	}
	for runs := 1; ; runs++ {
		sample := make([]float64, runs)
		blocks := []stats.Block{{A: sample, B: sample}}
		if paired {
			blocks = slices.Repeat([]stats.Block{{A: sample[:1], B: sample[:1]}}, runs)
		}
		if canBeSignificant(stats.LeastP(blocks...), pairs) {
			return runs
		}
	}
}

// canBeSignificant reports whether a p-value survives Holm's correction as the least of some tests.
func canBeSignificant(p float64, tests int) bool {
	const rounding = 1e-12
	return p*float64(tests) <= stats.Alpha+rounding
}
