package report

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// tasks has all that a paper must state of them. The ID is the shareable one, since a command may hold a secret.
func tasks(contests []*analysis.Contest) table.Table {
	t := table.Table{
		Title: "What was searched",
		Columns: []table.Column{
			table.Words("task"), table.Words("id").AsDetail(true), table.Count("bits"), table.Count("reals"),
			table.Words("direction"), table.Real("target").AsExact(), table.Count("budget"), table.Count("runs"),
			table.Words("yardsticks"), table.Words("test_yardsticks").AsDetail(true), table.Flag("noisy"),
			table.Words("unit").AsDetail(true), table.Words("scale"), table.Count("constraints"),
			table.Count("equalities"), table.Real("tolerance").AsExact(), table.Count("permutation"),
		},
		Notes: []string{"scale is the range of fitness that aocc and the ECDF's targets span."},
	}
	for _, c := range contests {
		task := c.Task
		direction := "maximize"
		if task.Minimize {
			direction = "minimize"
		}
		var tolerance any
		if task.Equalities > 0 {
			tolerance = task.Tolerance
		}
		t.Add(task.Label, task.Shareable().ID, task.Bits, task.Reals, direction, say.Optional(task.Target), task.Budget,
			task.Runs, say.Yardsticks(task.Yardsticks), say.Yardsticks(task.TestYardsticks), c.Noisy, task.Unit, scale(c),
			task.Constraints, task.Equalities, tolerance, task.Permutation)
	}
	if slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Task.Foreign }) {
		t.Note("Imported data do not say whether genes are bits or reals, so reals is only their dimension.")
	}
	say.OnlyIfConstrained(&t, contests, "constraints", "equalities", "tolerance")
	if !slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Task.Permutation > 0 }) {
		say.Drop(&t, "permutation")
	}
	return t
}

// scale describes a task's analysis.Scale.
func scale(c *analysis.Contest) string {
	s := c.Scale()
	if s.Kind == analysis.NoScale {
		return "none"
	}
	if s.PerInstance {
		return "from this study's results on each instance, logarithmic"
	}
	first := table.Precise(s.Best - c.Task.Sign()*s.Easiest)
	switch s.Kind {
	case analysis.PrecisionScale:
		return fmt.Sprintf("%s to %s from the optimum, logarithmic", table.Precise(s.Easiest), table.Precise(s.Hardest))
	case analysis.LinearScale:
		return fmt.Sprintf("%s to %s, linear", first, table.Precise(s.Best))
	}
	return fmt.Sprintf("%s towards %s, from this study's results, logarithmic", first, table.Precise(s.Best))
}
