package say

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// MostAlgorithms is the most that readers see side by side, or in pairs, without asking.
const MostAlgorithms = 30

// IsSweep reports whether a study has more algorithms than that.
func IsSweep(a *analysis.Analysis) bool { return len(a.Study.Algorithms) > MostAlgorithms }

// BestFirst returns the places in the plan of a study's algorithms, in the order of its ranking. One
// that the ranking leaves out stands among the others by its strength on the tasks that it did run.
func BestFirst(a *analysis.Analysis) (order []int) {
	if len(a.Contests) == 0 {
		return nil
	}
	places := analysis.NewRow(a.Contests...).Places()
	var unranked []int
	for i, place := range places {
		if math.IsNaN(place.Rank) {
			unranked = append(unranked, i)
		} else {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(places[i].Rank, places[j].Rank) })
	leader := min(len(order), 1) // the opening sentence names it, so it stays first
	for _, i := range unranked {
		notWeaker := lists.Filter(order, func(j int) bool { return !cmp.Less(places[j].Strength, places[i].Strength) })
		order = slices.Insert(order, max(len(notWeaker), leader), i)
	}
	return order
}

// Leading returns the places in the plan of the best algorithms.
func Leading(a *analysis.Analysis, most int) []int {
	return withBaseline(BestFirst(a), most, func(i int) record.Role { return a.Study.Algorithms[i].Role })
}

// withBaseline returns the first few of some algorithms. The baseline takes the last place
// if it would be left out, since the others are judged against it.
func withBaseline[T any](order []T, most int, role func(T) record.Role) []T {
	kept := slices.Clone(order[:min(most, len(order))])
	for _, algorithm := range order[len(kept):] {
		if role(algorithm) == record.Baseline {
			kept[most-1] = algorithm
		}
	}
	return kept
}

// ShownOf says in a title that some algorithms are left out.
func ShownOf(shown, all int) string {
	if shown == all {
		return ""
	}
	return ", for " + OutOf(shown, all) + " algorithms"
}

// Standings has a row for each of the leading algorithms, over all tasks. It has none
// unless there are several tasks, and something to compare.
func Standings(a *analysis.Analysis, most int) table.Table {
	if !slices.ContainsFunc(a.Contests, Contested) || len(a.Contests) < 2 {
		return table.Table{}
	}
	r, row, shown := a.Ranking(), analysis.NewRow(a.Contests...), Leading(a, most)
	targeted := slices.ContainsFunc(row.Cells, func(cell analysis.Cell) bool { return cell.Attempts > 0 })
	suite := hasSuiteTargets(a, row)
	t := table.Table{
		Title: "The ranking" + ShownOf(len(shown), len(row.Cells)),
		Columns: []table.Column{
			table.Words("algorithm"), table.Interval("mean rank [95%]").AsDetail(len(r.Standings) == 0),
			table.Count("tasks won").AsDetail(tooFewRuns(a.Contests)), table.Count("runs feasible"),
			table.Count("runs solved").AsDetail(!targeted), table.Count("out of").AsDetail(!targeted),
			table.Real("% targets").AsDetail(!suite), Crashes("crashed", a.Contests),
			table.Words("against the first").AsDetail(r.TooFewProblems),
		},
	}
	t.Columns[1].Decimals = 2
	places := row.Places()
	for _, i := range shown {
		cell := row.Cells[i]
		var rank, against any
		place := slices.IndexFunc(r.Standings, func(s analysis.Standing) bool { return s.Algorithm == cell.Algorithm })
		if place >= 0 {
			rank = r.Standings[place].MeanRank
		}
		if place > 0 {
			pair := r.Against(cell.Algorithm, r.Standings[0].Algorithm)
			against = verdictText(pair.Verdict, pair.P)
		}
		t.Add(cell.Algorithm.Label, rank, places[i].Wins, cell.Feasible, cell.Successes, cell.Attempts,
			percent(cell.Value), cell.Crashes, against)
	}
	OnlyIfConstrained(&t, a.Contests, "runs feasible")
	if suite {
		Note(&t, targetsMeaning)
	}
	return t
}

func verdictText(verdict analysis.Verdict, p float64) string {
	if math.IsNaN(p) {
		return "not comparable"
	}
	return string(verdict) + " (p = " + table.Number(p) + ")"
}

// Tested reports whether some algorithm has a median of its tests on a task.
func Tested(c *analysis.Contest) bool {
	return slices.ContainsFunc(c.Entries, func(e *analysis.Entry) bool { return !math.IsNaN(c.TestMedian(e).Value) })
}

// Entries says how the leading algorithms did on a task that has runs, the strongest first.
func Entries(c *analysis.Contest, most int) table.Table {
	only := []*analysis.Contest{c}
	timed := !c.Noisy && Any(only, Succeeded)
	tested := !c.Noisy && Tested(c)
	order := withBaseline(c.Outcome().Order, most, func(e *analysis.Entry) record.Role { return e.Algorithm.Role })
	t := table.Table{
		Columns: []table.Column{
			table.Words("algorithm"), table.Count("runs"), table.Count("feasible"),
			table.Count("solved").AsDetail(c.Task.Target == nil), Crashes("crashed", only),
			table.Interval("ERT").AsDetail(!timed),
			table.Interval("median fitness").AsDistinct(), table.Real("held-out test").AsDistinct().AsDetail(!tested),
			table.Words("against the first").AsDetail(len(order) < 2 || c.Outcome().TooFewRuns),
			table.Real("target").AsExact().AsDetail(true),
		},
		Notes: []string{"Brackets hold 95% intervals."},
	}
	if timed {
		Note(&t, ertMeaning)
	}
	for _, e := range order {
		var against any
		if e != order[0] {
			pair := c.Against(e, order[0])
			against = verdictText(pair.Verdict(), pair.P)
		}
		t.Add(e.Algorithm.Label, len(e.Runs), e.Feasible, e.Successes(), e.Crashes, c.ERT(e), c.Result(e),
			c.TestMedian(e).Value, against, Optional(c.Task.Target))
		if c.Task.Chance > 0 {
			Note(&t, e.Algorithm.Caveat)
		}
	}
	OnlyIfConstrained(&t, only, "feasible")
	return t
}
