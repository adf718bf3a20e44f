package say

import (
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/table"
)

// Text returns a cell that is undefined for no text.
func Text(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// Optional returns a cell that is undefined for nil.
func Optional[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

// Marked returns a cell with a value, and with the mark of the best if it is that.
func Marked(value float64, best bool) any {
	if best {
		return table.Best{Cell: value}
	}
	return value
}

// Crashes returns a column that readers see whenever a run has crashed, so that no table can hide that.
func Crashes(name string, contests []*analysis.Contest) table.Column {
	return table.Count(name).AsDetail(!Any(contests, Crashed))
}

// Place returns that of the column with a name, or -1.
func Place(columns []table.Column, name string) int {
	return slices.IndexFunc(columns, func(c table.Column) bool { return c.Name == name })
}

// Drop takes columns that do not apply to a study out of a table, with their cells. Unlike a Detail, programs
// do not see them either. No later column may have a bold cell yet.
func Drop(t *table.Table, names ...string) {
	for _, name := range names {
		c := Place(t.Columns, name)
		t.Columns = slices.Delete(t.Columns, c, c+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, c, c+1)
		}
	}
}

// Note gives a table those of some notes that are not empty, and that it lacks.
func Note(t *table.Table, notes ...string) {
	for _, note := range NonEmpty(notes...) {
		t.Note("%s", note)
	}
}

// FirstRows cuts a table short, and says so.
func FirstRows(t table.Table, most int) table.Table {
	if len(t.Rows) > most {
		t.Title += " (the first " + OutOf(most, len(t.Rows)) + " rows)"
		t.Rows = t.Rows[:most]
	}
	return t
}

// CutColumn ends every table of a cut.
const CutColumn = "cut"

// Prefaced gives a table the study's Preface, so that it has that wherever it is pasted. Readers have a cut
// in the title too. Programs get no title, so they have it in a last column, which moves no other.
func Prefaced(t table.Table, a *analysis.Analysis) table.Table {
	notes := t.Notes
	t.Notes = Preface(a)
	Note(&t, notes...)
	if cut := Cut(a); cut != "" {
		t.Title += " (" + cut + ")"
		t.Columns = append(slices.Clip(t.Columns), table.Words(CutColumn).AsDetail(true))
		t.Rows = lists.Map(t.Rows, func(row []any) []any { return append(slices.Clip(row), cut) })
	}
	return t
}
