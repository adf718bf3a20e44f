package report

import (
	"slices"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// ecdf has a row for each point of each curve, for those who plot it themselves.
func ecdf(a *analysis.Analysis) table.Table {
	t := table.Table{
		Title: "The share of targets reached within a budget", Keys: 5,
		Columns: []table.Column{
			table.Words("suite"), table.Count("n"), table.Words("group"), table.Words("algorithm"),
			table.Count("evaluations"), table.Real("share"), table.Count("functions"), table.Flag("extrapolated"),
			table.Words("targets").AsDetail(true), say.Crashes("crashes", a.Contests), table.Count("feasible"),
		},
		Notes: say.ECDFNotes(a.Contests, a.ECDFs()...),
	}
	for _, e := range a.ECDFs() {
		targets := "from the optimum"
		if slices.ContainsFunc(e.Contests, func(c *analysis.Contest) bool { return c.Scale().Kind == analysis.StudyScale }) {
			targets = "from this study's results"
		}
		for _, curve := range e.Curves {
			for i, evaluations := range e.Evaluations {
				t.Add(say.Text(e.Suite), e.Dimension, e.Group, curve.Algorithm.Label, int(evaluations), curve.Shares[i],
					len(e.Contests), int(evaluations) > curve.LongestRun, targets, curve.Crashes, curve.Feasible)
			}
		}
	}
	say.OnlyIfConstrained(&t, a.Contests, "feasible")
	return t
}
