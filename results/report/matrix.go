package report

import (
	"slices"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

const boldIsBest = "Bold marks each task's best result, whether or not its lead is significant"

// matrix has the grid in the order of the plan, and whole, so that a script finds each column where it expects it.
func matrix(a *analysis.Analysis) table.Table {
	measure := table.Words("measure")
	measure.Terms = true
	t := table.Table{
		Title: "Tasks against algorithms", Keys: 2,
		Columns:   []table.Column{table.Words("task"), measure},
		BoldMeans: boldIsBest + ".",
		Notes: []string{"A row has the ert if some run solved the task, and else the median result. " +
			"The best of each row is marked, whether or not its lead is significant."},
	}
	trailing := []table.Column{table.Words("best").AsDetail(true), say.Crashes("crashes", a.Contests)}
	if say.Constrained(a.Contests) {
		trailing = append(trailing, table.Count("feasible"))
	}
	for _, algorithm := range a.Study.Algorithms {
		result := table.Real(freeName(slices.Concat(t.Columns, trailing), algorithm.Label)).AsDistinct()
		result.Verbatim = true
		t.Columns = append(t.Columns, result)
	}
	t.Columns = append(t.Columns, trailing...)
	for _, c := range a.Contests {
		t.Add(matrixRow(analysis.NewRow(c))[:len(t.Columns)]...)
	}
	say.Note(&t, say.CrashNote(a.Contests), say.FeasibleNote(a.Contests), say.ImportedResultsNote(a.Contests))
	return t
}

// matrixRow ends with the feasible runs, for which not every matrix has a column.
func matrixRow(row analysis.Row) []any {
	cells := []any{row.Contests[0].Task.Label, string(row.Measure)}
	var best []string
	crashes, feasible := 0, 0
	for _, cell := range row.Cells {
		cells = append(cells, say.Marked(cell.Value, cell.Best))
		crashes += cell.Crashes
		feasible += cell.Feasible
		if cell.Best {
			best = append(best, cell.Algorithm.Label)
		}
	}
	return append(cells, words.Abridged(best), crashes, feasible)
}

// A contestEntry is what a row of a table is about.
type contestEntry struct {
	contest *analysis.Contest
	entry   *analysis.Entry
}

// emboldenBest marks for print the cell of each task that the matrix marks too. A measure has the
// name of its column.
func emboldenBest(t *table.Table, entries []contestEntry) {
	t.BoldMeans = boldIsBest + ": the lowest ert, or the best median if no run succeeded."
	rows := map[*analysis.Contest]analysis.Row{}
	for i, at := range entries {
		if _, known := rows[at.contest]; !known {
			rows[at.contest] = analysis.NewRow(at.contest)
		}
		if row := rows[at.contest]; row.Cells[slices.Index(at.contest.Entries, at.entry)].Best {
			t.Embolden(i, say.Place(t.Columns, string(row.Measure)))
		}
	}
	if slices.ContainsFunc(entries, func(at contestEntry) bool { return at.contest.Noisy }) {
		t.BoldMeans += " On a noisy task it is the best test_median."
	}
}
