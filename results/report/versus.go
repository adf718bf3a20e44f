package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Versus returns the table that sets every algorithm against the one with an ID, task by task.
func Versus(a *analysis.Analysis, againstID string) table.Table {
	against := slices.IndexFunc(a.Study.Algorithms, func(x record.Algorithm) bool { return x.ID == againstID })
	build := func(a *analysis.Analysis) table.Table { return versus(a, max(against, 0)) }
	return recipe{"versus", build, func(*analysis.Analysis) bool { return true }}.table(a)
}

func versus(a *analysis.Analysis, against int) table.Table {
	t := table.Table{Columns: []table.Column{table.Words("task")}, Broad: true}
	if len(a.Study.Algorithms) == 0 {
		return t
	}
	mine := a.Study.Algorithms[against].Label
	t.Title = "Each algorithm against " + mine
	t.BoldMeans = boldIsBest + "."
	t.Note("+ is significantly better than %s, − is worse, and = is undecided. The tests are of the runs' ranks, "+
		"at the 5%% level with Holm's correction on each task.", mine)
	amongERTs := say.Any(a.Contests, say.Succeeded)
	if amongERTs {
		t.Note("A number is the ert. One in brackets is the median result, where no run reached the target " +
			"or the task is noisy.")
	} else {
		t.Note("A number is the median result.")
	}

	for _, name := range append(properNames(a.Contests), "total + / = / −") {
		t.Add(name)
	}
	rows := lists.Map(a.Contests, func(c *analysis.Contest) analysis.Row { return analysis.NewRow(c) })
	addRival(&t, a, rows, against, against, amongERTs)
	for i := range a.Study.Algorithms {
		if i != against {
			addRival(&t, a, rows, i, against, amongERTs)
		}
	}
	say.Note(&t, say.FewRunsNote(a.Contests), say.ImportedResultsNote(a.Contests))
	say.Note(&t, say.ComparisonNotes(a.Contests)...)
	return t
}

// addRival adds an algorithm's columns: one for readers, and its parts for programs.
func addRival(t *table.Table, a *analysis.Analysis, rows []analysis.Row, rival, against int, amongERTs bool) {
	label, place := a.Study.Algorithms[rival].Label, len(t.Columns)
	digest := table.Words(label)
	digest.Verbatim, digest.Digest = true, true
	parts := []table.Column{table.Real(label), table.Words(label + "_measure"), table.Words(label + "_verdict")}
	for _, part := range parts {
		part.Name = freeName(t.Columns, part.Name)
		t.Columns = append(t.Columns, part.AsDetail(true))
	}
	t.Columns = slices.Insert(t.Columns, place, digest)

	signs := map[analysis.Verdict]string{analysis.Better: " +", analysis.Undecided: " =", analysis.Worse: " −"}
	totals := map[analysis.Verdict]int{}
	for i, c := range a.Contests {
		e, mine := c.Entries[rival], c.Entries[against]
		if len(e.Runs) == 0 {
			t.Rows[i] = append(t.Rows[i], nil, nil, nil, nil)
			continue
		}
		var verdict analysis.Verdict
		if e != mine && len(mine.Runs) > 0 {
			if pair := c.Against(e, mine); math.IsNaN(pair.Superiority) {
				t.Note("A number without a sign cannot be compared; --table comparisons says why.")
			} else {
				verdict = pair.Verdict()
				totals[verdict]++
			}
		}
		value, measure := c.Headline(e)
		text := shortNumber(value)
		if amongERTs && measure != analysis.ByERT {
			text = "(" + text + ")"
		}
		t.Rows[i] = append(t.Rows[i], text+signs[verdict], value, string(measure), say.Text(string(verdict)))
		if rows[i].Cells[rival].Best {
			t.Embolden(i, place)
		}
	}
	last := []any{"", nil, nil, nil}
	if rival != against {
		better, undecided, worse := totals[analysis.Better], totals[analysis.Undecided], totals[analysis.Worse]
		last[0] = fmt.Sprintf("%d / %d / %d", better, undecided, worse)
		last[3] = fmt.Sprintf("%d better, %d undecided, %d worse", better, undecided, worse)
	}
	t.Rows[len(rows)] = append(t.Rows[len(rows)], last...)
}

// shortNumber leaves out an exponent's padding, so that seven algorithms fit across a page.
func shortNumber(x float64) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(table.Number(x))
}

// freeName returns a label as the name of a new column, since programs tell columns apart by their names.
func freeName(columns []table.Column, label string) string {
	for label == say.CutColumn || say.Place(columns, label) >= 0 {
		label += "_"
	}
	return label
}

// properNames returns those of a suite's functions, with the dimension if that varies. Other tasks keep
// their labels, as do those that the user has labelled, and those that would not be told apart.
func properNames(contests []*analysis.Contest) []string {
	dimensions := map[int]bool{}
	for _, c := range contests {
		dimensions[c.Task.Genes()] = true
	}
	names, counts := make([]string, len(contests)), map[string]int{}
	for i, c := range contests {
		if f := c.Task.Function; f != nil {
			names[i] = fmt.Sprintf("f%d %s", f.Number, f.Name)
			if len(dimensions) > 1 {
				names[i] += fmt.Sprint(", n = ", c.Task.Genes())
			}
		}
		counts[names[i]]++
	}
	for i, c := range contests {
		if names[i] == "" || counts[names[i]] > 1 || c.Task.Typed != "" {
			names[i] = c.Task.Label
		}
	}
	return names
}
