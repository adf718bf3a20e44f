package store

import (
	"fmt"

	"github.com/peakbench/peakbench/results/record"
)

// The limits of a study. MaxRuns is over all its tasks and algorithms, and MaxAlgorithms
// does not count the baseline.
const (
	MaxTasks      = 1000
	MaxAlgorithms = 1000
	MaxRuns       = 2_000_000
)

// Validate returns an error unless the plan's sizes are within the limits.
func Validate(m *record.Manifest) error {
	if len(m.Tasks) > MaxTasks || len(m.Algorithms) > MaxAlgorithms+1 {
		return fmt.Errorf("a study is limited to %d tasks, and %d algorithms besides random search; split it",
			MaxTasks, MaxAlgorithms)
	}
	planned := 0
	for _, task := range m.Tasks {
		if task.Budget < 1 || task.Runs < 1 {
			return fmt.Errorf("task %s needs a budget and runs of at least 1", task.Label)
		}
		planned += min(task.Runs, MaxRuns+1) * len(m.Algorithms)
	}
	if planned > MaxRuns {
		return fmt.Errorf("a study is limited to %d runs over all tasks and algorithms; lower the runs or split it", MaxRuns)
	}
	return nil
}
