package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// moves sets the move that the walks favour beside the one that won.
func moves(contests []*analysis.Contest) table.Table {
	t := table.Table{
		Title: "Whether the walks chose the best move", Keys: 2,
		Columns: []table.Column{
			table.Words("task"), table.Words("algorithm"), table.Words("forecast"), table.Words("winner"),
			table.Words("leader").AsDetail(true), table.Real("p"), table.Flag("held"),
		},
	}
	for _, test := range analysis.MoveTests(contests) {
		outcome, task := test.Contest.Outcome(), labelWithoutMove(test.Tasks)
		var winner any
		if outcome.Winner != nil {
			winner = outcome.Winner.Algorithm.Label
		}
		t.Add(task, test.Algorithm.Label, say.Text(test.Forecast), winner, outcome.Order[0].Algorithm.Label, outcome.P,
			say.Optional(test.Held))
		if test.Forecast != "" {
			correlations := lists.Map(test.Tasks, func(c *analysis.Contest) string {
				return fmt.Sprintf("%s %.4f", c.Task.Move, c.Autocorrelation())
			})
			say.Note(&t, "The autocorrelations on "+task+" are "+strings.Join(correlations, ", ")+".")
		}
	}
	t.Note("The forecast is the move with the highest autocorrelation. It is made for climb and anneal alone, "+
		"and from at least %d walks, which a py: or exec: task may need --walks to get.", measures.FewestWalksForMoves)
	t.Note("A winner beats every other move, and p is the largest of the leading move's corrected p-values. " +
		"The forecast held if its move won, and failed if any other beat it.")
	return t
}

// labelWithoutMove names tasks that differ only in their move. It makes "tsp:n=9" of "tsp:move=swap,n=9",
// and "mine" of "mine-swap".
func labelWithoutMove(tasks []*analysis.Contest) string {
	labels := lists.Map(tasks, func(c *analysis.Contest) string {
		move := regexp.QuoteMeta(c.Task.Move)
		return regexp.MustCompile(`move=`+move+`,|[:,]move=`+move+`$|-`+move+`\b`).ReplaceAllString(c.Task.Label, "")
	})
	return strings.Join(slices.Compact(labels), " / ")
}

// movesSentence sums the table up for an overview. It is empty if the study compares no moves.
func movesSentence(contests []*analysis.Contest) string {
	tests := analysis.MoveTests(contests)
	forecast := lists.Filter(tests, func(t analysis.MoveTest) bool { return t.Forecast != "" })
	decided := lists.Filter(forecast, func(t analysis.MoveTest) bool { return t.Held != nil })
	held := lists.Filter(decided, func(t analysis.MoveTest) bool { return *t.Held })
	switch {
	case len(tests) == 0:
		return ""
	case len(forecast) == 0:
		return "The moves are compared in --table moves."
	}
	what := "the best move"
	if !slices.ContainsFunc(forecast, func(t analysis.MoveTest) bool { return t.Forecast != forecast[0].Forecast }) {
		what = "that the best move is " + forecast[0].Forecast
	}
	return fmt.Sprintf("For local search the walks forecast %s, which held in %d of %s. See --table moves.",
		what, len(held), say.Counted(len(decided), "clear test"))
}
