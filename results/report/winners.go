package report

import (
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// winners names the leader even where nobody won, but only for programs: a reader would take it for the winner.
func winners(contests []*analysis.Contest) table.Table {
	t := table.Table{
		Title: "Who won each task",
		Columns: []table.Column{
			table.Words("task"), table.Words("winner"), table.Words("leader").AsDetail(true),
			table.Real("p").AsDetail(true), table.Words("how_sure"), table.Count("feasible"),
		},
		Notes: []string{"A winner is better than every other algorithm at the 5% level, after correction."},
	}
	for _, c := range lists.Filter(contests, say.Contested) {
		winner, howSure := say.Group{Contests: []*analysis.Contest{c}}.Winners()
		leader := c.Outcome().Order[0]
		t.Add(c.Task.Label, say.Text(winner), leader.Algorithm.Label, c.Outcome().P, howSure, leader.Feasible)
	}
	if say.Constrained(contests) {
		t.Note("feasible counts the leader's runs that found a feasible genome.")
	} else {
		say.Drop(&t, "feasible")
	}
	say.Note(&t, say.ComparisonNotes(contests)...)
	return t
}
