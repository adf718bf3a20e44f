// Package report presents the analysis of a study as tables, and as an overview for the terminal.
// It holds the English and the layout. It works out no statistic, and draws nothing: see package page.
package report

import (
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// A recipe makes one of a study's tables.
type recipe struct {
	name  string
	build func(*analysis.Analysis) table.Table
	// detail reports whether readers see the table only if they ask for it.
	detail func(*analysis.Analysis) bool
}

// recipes returns one for each table, in the order in which they are printed. Scripts rely on the names.
func recipes() []recipe {
	always := func(*analysis.Analysis) bool { return true }
	never := func(*analysis.Analysis) bool { return false }
	oneTask := func(a *analysis.Analysis) bool { return len(a.Contests) < 2 || say.IsSweep(a) }
	byTask := func(build func([]*analysis.Contest) table.Table) func(*analysis.Analysis) table.Table {
		return func(a *analysis.Analysis) table.Table { return build(a.Contests) }
	}
	return []recipe{
		{"tasks", byTask(tasks), always},
		{"landscapes", studyLandscapes, never},
		{"probes", byTask(Probes), always},
		{"summary", byTask(Summary), never},
		{"comparisons", byTask(comparisons), say.IsSweep},
		{"matrix", matrix, oneTask},
		{"versus", func(a *analysis.Analysis) table.Table { return versus(a, 0) }, always},
		{"ecdf", ecdf, always},
		{"ranks", func(a *analysis.Analysis) table.Table { return ranks(a, a.Contests) }, never},
		{"rank_tests", func(a *analysis.Analysis) table.Table { return rankTests(a, a.Contests) }, always},
		{"forecasts", byTask(forecasts), never},
		{"moves", byTask(moves), never},
		{"advice", byTask(Advice), never},
		{"decisions", byTask(decisions), always},
		{"winners", byTask(winners), never},
		{"best", best, hasNoVariables},
		{"failures", failures, never},
		{"missing", missing, never},
		{"omitted", omitted, never},
	}
}

func (r recipe) table(a *analysis.Analysis) table.Table {
	t := r.build(a)
	t.Name, t.Detail, t.Acronyms = r.name, r.detail(a), acronyms()
	return say.Prefaced(t, a)
}

// acronyms are the words in the columns' names that print has in capitals.
func acronyms() []string { return []string{"ert", "aocc", "a12"} }

// TableNames returns the names of a study's tables, in their order.
func TableNames() []string { return lists.Map(recipes(), func(r recipe) string { return r.name }) }

// Table returns the table with a name.
func Table(a *analysis.Analysis, name string) (table.Table, error) {
	i := slices.Index(TableNames(), name)
	if i < 0 {
		return table.Table{}, usage.Errorf("there is no table %q; choose %s", name, words.Or(TableNames()))
	}
	return recipes()[i].table(a), nil
}

// AllTables returns every table.
func AllTables(a *analysis.Analysis) []table.Table {
	return lists.Map(recipes(), func(r recipe) table.Table { return r.table(a) })
}

// MainTables returns the tables that a document has if it names none: all but the details.
func MainTables(a *analysis.Analysis) (tables []table.Table) {
	for _, r := range recipes() {
		if !r.detail(a) {
			tables = append(tables, r.table(a))
		}
	}
	return tables
}

// explain gives a table a note on one of its columns, if readers see that.
func explain(t *table.Table, name, note string) {
	if !t.Columns[say.Place(t.Columns, name)].Detail {
		say.Note(t, note)
	}
}
