package report

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/table"
)

func matrix(a *analysis.Analysis) table.Table {
	t := table.Table{
		Title: "Tasks against algorithms", Keys: 2,
		Columns: []table.Column{table.Words("task"), table.Words("measure")},
		Notes: []string{"A row has the ert if some run solved the task, and else the median result. " +
			"The best of each row is marked, whether or not its lead is significant."},
	}
	trailing := []table.Column{table.Words("best").AsDetail(true), crashesColumn("crashes", a.Contests)}
	for _, algorithm := range a.Study.Algorithms {
		name := algorithm.Label
		for slices.ContainsFunc(slices.Concat(t.Columns, trailing), func(c table.Column) bool { return c.Name == name }) {
			name += "_"
		}
		t.Columns = append(t.Columns, table.Real(name).AsDistinct())
	}
	t.Columns = append(t.Columns, trailing...)
	for _, c := range a.Contests {
		t.Add(matrixRow(c)...)
	}
	noteCrashes(&t, a.Contests)
	return t
}

func matrixRow(c *analysis.Contest) []any {
	measure, estimate, sign := "best_median", c.Result, c.Task.Sign()
	switch {
	case c.Noisy:
		measure = "test_median"
	case slices.ContainsFunc(c.Entries, func(e *analysis.Entry) bool { return e.Successes() > 0 }):
		measure, estimate, sign = "ert", c.ERT, -1
	}
	values := make([]float64, len(c.Entries))
	top, crashes := math.Inf(-1), 0
	for i, e := range c.Entries {
		values[i] = estimate(e).Value
		crashes += e.Crashes()
		if sign*values[i] > top {
			top = sign * values[i]
		}
	}

	row := []any{c.Task.Label, measure}
	var best []string
	for i, value := range values {
		if sign*value == top && !math.IsInf(top, 0) {
			row = append(row, table.Best{Cell: value})
			best = append(best, c.Entries[i].Algorithm.Label)
		} else {
			row = append(row, value)
		}
	}
	return append(row, words.Abridged(best), crashes)
}
