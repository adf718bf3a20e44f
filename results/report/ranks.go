package report

import (
	"math"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// ranks has the mean ranks, and whom each algorithm beats. Its column "tasks" counts the problems, since that is
// the size of the sample behind its intervals and tests. The analysis may be one part of a table about more tasks,
// which must have the same columns in every part.
func ranks(a *analysis.Analysis, all []*analysis.Contest) table.Table {
	r := a.Ranking()
	t := table.Table{
		Title: "Ranks across the tasks",
		Columns: []table.Column{
			table.Words("algorithm"), table.Interval("mean_rank"), table.Count("first"), table.Count("tasks"),
			table.Count("feasible"), say.Crashes("crashes", r.Contests), table.Real("friedman_p").AsDetail(true),
			table.Real("p_against_top").AsDetail(r.TooFewProblems), table.Words("beats").AsDetail(r.TooFewProblems),
		},
		Notes: []string{"On each task the algorithms are ranked from 1 by their mean a12 against the others, " +
			"whether or not the gaps are significant. The interval is over the tasks."},
	}
	beaten := map[*record.Algorithm][]string{}
	for _, pair := range r.Pairs {
		switch pair.Verdict {
		case analysis.Better:
			beaten[pair.A] = append(beaten[pair.A], pair.B.Label)
		case analysis.Worse:
			beaten[pair.B] = append(beaten[pair.B], pair.A.Label)
		}
	}
	for row, s := range r.Standings {
		var againstTop any
		if row > 0 {
			againstTop = r.Against(s.Algorithm, r.Standings[0].Algorithm).P
		}
		t.Add(s.Algorithm.Label, s.MeanRank, s.First, r.Problems, s.Feasible, s.Crashes, r.FriedmanP,
			againstTop, words.Abridged(beaten[s.Algorithm]))
	}
	say.OnlyIfConstrained(&t, all, "feasible")
	emboldenRanks(&t, r)
	noteRanking(&t, r)
	if say.IsSweep(a) {
		t.Note("With so many algorithms, their pairs are shown only by --table comparisons.")
	}
	return t
}

// emboldenRanks marks the best mean ranks of a ranking whose standings are the table's last rows.
func emboldenRanks(t *table.Table, r *analysis.Ranking) {
	t.BoldMeans = "Bold marks the best mean rank, whether or not its lead is significant."
	for i, s := range r.Standings {
		// With crashes the lead may rest on those.
		if s.MeanRank.Value == r.Standings[0].MeanRank.Value && !say.Any(r.Contests, say.Crashed) {
			t.Embolden(len(t.Rows)-len(r.Standings)+i, say.Place(t.Columns, "mean_rank"))
		}
	}
}

// rankTests has every pair across the tasks, of which the table "ranks" shows only those with the first.
func rankTests(a *analysis.Analysis, all []*analysis.Contest) table.Table {
	r := a.Ranking()
	t := table.Table{
		Title: "Each pair of algorithms across the tasks", Keys: 2,
		Columns: []table.Column{
			table.Words("a"), table.Words("b"), table.Real("p"), table.Real("p_uncorrected").AsDetail(true),
			table.Words("verdict"), table.Count("a_feasible"), table.Count("b_feasible"),
			say.Crashes("a_crashes", r.Contests), say.Crashes("b_crashes", r.Contests),
		},
	}
	standings := map[*record.Algorithm]analysis.Standing{}
	for _, s := range r.Standings {
		standings[s.Algorithm] = s
	}
	for _, pair := range r.Pairs {
		ofA, ofB := standings[pair.A], standings[pair.B]
		t.Add(pair.A.Label, pair.B.Label, pair.P, pair.UncorrectedP, string(pair.Verdict),
			ofA.Feasible, ofB.Feasible, ofA.Crashes, ofB.Crashes)
	}
	say.OnlyIfConstrained(&t, all, "a_feasible", "b_feasible")
	noteRanking(&t, r)
	return t
}

func noteRanking(t *table.Table, r *analysis.Ranking) {
	say.Note(t, friedmanNote(r))
	if r.TooFewProblems {
		t.Note("There are too few tasks to tell any two algorithms apart across them.")
	} else {
		t.Note("Pairs are tested by Wilcoxon's signed-rank test of a12 over the tasks, with Holm's correction. " +
			"One beats another if that test and Friedman's are both significant at the 5%% level.")
	}
	say.Note(t, say.RankingNotes(r)...)
}

func friedmanNote(r *analysis.Ranking) string {
	if math.IsNaN(r.FriedmanP) {
		return ""
	}
	return "Friedman's test of any difference across the tasks gives p = " + table.Number(r.FriedmanP) + "."
}
