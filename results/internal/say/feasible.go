package say

import (
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Constrained reports whether any of some tasks has constraints.
func Constrained(contests []*analysis.Contest) bool {
	return slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Task.Constrained() })
}

// OnlyIfConstrained drops some columns of a table, unless one of its tasks has constraints.
func OnlyIfConstrained(t *table.Table, contests []*analysis.Contest, names ...string) {
	if !Constrained(contests) {
		Drop(t, names...)
	}
}

// Constraints counts those of a task, as in "2 inequalities and 1 equality".
func Constraints(task *record.Task) string {
	count := func(n int, stem string) string {
		switch n {
		case 0:
			return ""
		case 1:
			return "1 " + stem + "y"
		}
		return Whole(n) + " " + stem + "ies"
	}
	return words.And(NonEmpty(count(task.Constraints, "inequalit"), count(task.Equalities, "equalit")))
}

// Infeasible reports whether some run of an entry ended with a violation.
func Infeasible(e *analysis.Entry) bool { return e.Infeasible > 0 }

// NoneFeasible reports whether no run on a task was feasible, although some had values.
func NoneFeasible(c *analysis.Contest) bool {
	return slices.ContainsFunc(c.Entries, Infeasible) &&
		!slices.ContainsFunc(c.Entries, func(e *analysis.Entry) bool { return e.Feasible > 0 })
}

// FeasibleNote says how many runs on the tasks with constraints were feasible, and how the others count.
func FeasibleNote(contests []*analysis.Contest) string {
	constrained := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Task.Constrained() && c.Ran() != nil })
	if constrained == nil {
		return ""
	}
	runs := total(constrained, func(e *analysis.Entry) int { return len(e.Runs) })
	feasible := total(constrained, func(e *analysis.Entry) int { return e.Feasible })
	infeasible := tally(constrained, func(e *analysis.Entry) int { return e.Infeasible })
	return "Under constraints, " + Whole(feasible) + " of " + Counted(runs, "run") + " found a feasible genome." +
		About(infeasible, " The runs that found none, of %s, have no result and rank by their violation.")
}
