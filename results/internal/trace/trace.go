// Package trace works out what a run's improvements say about another target or budget, for the
// analysis and the import alike. A merit is fitness times the task's sign, so that higher is better.
package trace

import (
	"math"
	"slices"
	"sort"

	"github.com/peakbench/peakbench/results/record"
)

// TargetMerit is higher for a harder target, and +Inf for none.
func TargetMerit(task *record.Task) float64 {
	if task.Target == nil {
		return math.Inf(1)
	}
	return task.Sign() * *task.Target
}

// FirstReaching returns an index into the run's trace, or its length.
func FirstReaching(merit float64, task *record.Task, r *record.Run) int {
	sign := task.Sign()
	return sort.Search(len(r.Trace), func(i int) bool { return sign*r.Trace[i][1] >= merit })
}

// End returns a run as it would have ended at a task's target, or after a budget. What
// is known only of the run's real end is dropped.
func End(run record.Run, task *record.Task, budget int) record.Run {
	if run.Noisy {
		run.Solved = !run.Crashed() && run.Test != nil && task.Reaches(*run.Test)
		return run
	}
	end := min(run.Evaluations, budget)
	run.Solved = false
	if first := FirstReaching(TargetMerit(task), task, &run); first < len(run.Trace) && int(run.Trace[first][0]) <= end {
		end = int(run.Trace[first][0])
		run.Solved = true
	}
	if end == run.Evaluations {
		run.Solved = run.Solved && !run.Crashed()
		return run
	}

	if run.HasValues() {
		run.Failure = record.Failure{} // it had not crashed yet
	}
	if run.FailedEvaluations != nil && *run.FailedEvaluations > 0 {
		run.FailedEvaluations = nil
	}
	trace, approach := upTo(run.Trace, end), upTo(run.Approach, end)
	if len(trace) < len(run.Trace) || len(approach) < len(run.Approach) {
		run.Test, run.TestFailed, run.Genome = nil, false, nil
		run.Violation, run.Constraints, run.Closest = 0, nil, nil
	}
	if len(trace) == 0 && len(approach) > 0 {
		run.Violation = approach[len(approach)-1][1]
	}
	run.Evaluations, run.Trace, run.Approach = end, trace, approach
	return run
}

// upTo returns the improvements within some evaluations.
func upTo(improvements [][2]float64, evaluations int) [][2]float64 {
	isLater := func(i int) bool { return improvements[i][0] > float64(evaluations) }
	return improvements[:sort.Search(len(improvements), isLater)]
}

// LastKnown returns the most evaluations, up to a limit, after which the run's best fitness
// is exact. That is the limit itself for a run with a whole trace, and 0 if there is no other.
func LastKnown(r *record.Run, limit int) int {
	if r.Log == nil {
		return limit
	}
	end := min(limit, r.Evaluations)
	last := 0
	for _, stretch := range r.Log.Known {
		if stretch[0] <= end {
			last = min(stretch[1], end)
		}
	}
	if last == end {
		return limit // a run that has ended does not improve
	}
	return last
}

// KnowsRuntime reports whether it is exact that the run reached its task's target at its last
// evaluation and no sooner, or else that it never did.
func KnowsRuntime(r *record.Run, task *record.Task) bool {
	if r.Log == nil || task.Target == nil {
		return true
	}
	// A target that is typed, such as 1e-3, may differ from the logger's in its last bits.
	const rounding = 1e-9
	isTarget := func(logged float64) bool { return math.Abs(logged-*task.Target) <= rounding*math.Abs(logged) }
	short := r.Evaluations
	if r.Solved {
		short--
	}
	return slices.ContainsFunc(r.Log.Targets, isTarget) || LastKnown(r, short) == short
}
