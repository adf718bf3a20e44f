package report

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
	"github.com/peakbench/peakbench/results/table"
)

// settings sums a sweep of algorithms up across the tasks: it ranks the settings of some parameters
// among themselves, and names the best. It has no rows unless the parameters are the algorithms', and
// there are several tasks.
func settings(a *analysis.Analysis, s *sweep.Sweep) table.Table {
	var ids []string
	for _, series := range s.Charts[0].Series {
		for _, p := range series.Points {
			if p.Values[0] != nil && !s.IsOfTasks() && len(s.Charts) > 1 {
				ids = append(ids, p.Entry.Algorithm.ID)
			}
		}
	}
	tasks := lists.Map(a.Contests, func(c *analysis.Contest) string { return c.Task.ID })
	among := analysis.New(a.Study.Only(tasks, ids))
	t := ranks(among, among.Contests)
	t.Title = "The settings of " + words.And(s.Names()) + ", ranked across the tasks"
	t.Columns[say.Place(t.Columns, "beats")].Detail = true
	t.Notes = slices.Concat(say.NonEmpty(bestSetting(among.Ranking())), t.Notes)
	return t
}

// bestSetting names the setting that ranks first, and says how sure that is.
func bestSetting(r *analysis.Ranking) string {
	if len(r.Standings) == 0 {
		return ""
	}
	best := r.Standings[0].Algorithm
	if len(r.Standings) > 1 && r.Standings[1].MeanRank.Value == r.Standings[0].MeanRank.Value {
		return fmt.Sprintf("No setting is the best: %s and %s rank alike.", best.Label, r.Standings[1].Algorithm.Label)
	}
	unbeaten, largestP := say.Unbeaten(r)
	howSure := fmt.Sprintf("and is better than every other (p <= %s)", table.Number(largestP))
	if unbeaten != nil {
		howSure = "but cannot be told from " + words.Abridged(unbeaten)
	}
	return fmt.Sprintf("The best setting is %s. It ranks first, %s. These runs chose it, so test it on other instances.",
		best.Label, howSure)
}

// ranksBy returns the table "ranks" or "rank_tests" for each value of a parameter of the tasks.
func ranksBy(a *analysis.Analysis, s *sweep.Sweep, name string) (whole table.Table, err error) {
	factor := s.Factors[0]
	switch {
	case len(s.Factors) > 1:
		return whole, usage.Errorf("the table %s takes one parameter; give --by only one", name)
	case !factor.OfTasks:
		return whole, usage.Errorf("%s is a parameter of the algorithms; for their ranks use --table settings", factor.Name)
	}
	var points []sweep.Point
	for _, chart := range s.Charts {
		points = append(points, chart.Series[0].Points...)
	}
	build := ranks
	if name == "rank_tests" {
		build = rankTests
	}
	whole.Captions = map[string]string{}
	for _, alike := range lists.GroupBy(points, func(p sweep.Point) any { return p.Values[0] }) {
		contests := lists.Map(alike, func(p sweep.Point) *analysis.Contest { return p.Contest })
		part := &analysis.Analysis{Study: a.Study, Contests: contests}
		t, group := build(part, s.Contests()), factor.Name+" = "+sweep.Text(alike[0].Values[0])
		if whole.Columns == nil {
			whole.Title, whole.Keys = t.Title+", for each "+factor.Name, 1+max(t.Keys, 1)
			whole.Columns = append([]table.Column{table.Words("group")}, t.Columns...)
		}
		for i, c := range t.Columns {
			whole.Columns[i+1].Detail = whole.Columns[i+1].Detail && c.Detail
		}
		for _, row := range t.Rows {
			whole.Add(append([]any{group}, row...)...)
		}
		if name == "ranks" {
			emboldenRanks(&whole, part.Ranking())
		}
		friedman := friedmanNote(part.Ranking())
		whole.Captions[group] = say.Joined(" ", say.Counted(len(part.Contests), "task")+".", friedman)
		say.Note(&whole, lists.Filter(t.Notes, func(note string) bool { return note != friedman })...)
	}
	return whole, nil
}
