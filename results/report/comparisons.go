package report

import (
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// comparisons has the tests behind each task's winner. It shows the effect size beside p, since with
// enough runs even a trivial difference is significant.
func comparisons(contests []*analysis.Contest) table.Table {
	imported := say.Any(contests, say.Imported) // only then can pairs differ in their pairing and their budget
	t := table.Table{
		Title: "Each pair of algorithms", Keys: 3,
		Columns: []table.Column{
			table.Words("task"), table.Words("a"), table.Words("b"), table.Interval("a12"), table.Real("p"),
			table.Real("p_uncorrected").AsDetail(true), table.Words("verdict"),
			table.Count("a_feasible"), table.Count("b_feasible"),
			say.Crashes("a_crashes", contests), say.Crashes("b_crashes", contests),
			table.Flag("paired").AsDetail(!imported), table.Count("budget").AsDetail(!imported),
		},
		Notes: []string{
			"a12 is the chance that a run of a is better than a run of b: " +
				"it solves the task sooner or, failing that, ends better.",
			"p is from a two-sided permutation test of the ranks, with Holm's correction within the task. Where a " +
				"task's instances differ, runs are compared only on the same instance. " +
				"The verdict is about a, at the 5% level; undecided does not mean equal.",
		},
	}
	for _, c := range contests {
		for _, pair := range c.Comparisons() {
			a, b := pair.A, pair.B
			t.Add(c.Task.Label, a.Algorithm.Label, b.Algorithm.Label, c.A12(a, b), pair.P, pair.UncorrectedP,
				string(pair.Verdict()), a.Feasible, b.Feasible, a.Crashes, b.Crashes, pair.Paired, pair.Budget)
		}
	}
	say.OnlyIfConstrained(&t, contests, "a_feasible", "b_feasible")
	say.Note(&t, say.FewRunsNote(contests))
	say.Note(&t, say.ComparisonNotes(contests)...)
	explain(&t, "budget", "A pair is compared within the budget that both had, and at which their logs know the result. "+
		"If that is less than the budget by which one of them planned, it is not compared. "+
		"Imported runs on other instances are not paired.")
	return t
}
