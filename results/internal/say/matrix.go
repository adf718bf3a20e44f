package say

import (
	"slices"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/table"
)

// A Matrix is a view of the grid of tasks against algorithms: some of its rows and columns, with their names.
type Matrix struct {
	Rows, Columns []Heading
	Cells         [][]Cell
	// Notes explain the measures.
	Notes []string
}

// A Heading names a group of tasks with its measure, or has only the Label of an algorithm.
type Heading struct {
	Group
	Measure string
}

// A Cell is an algorithm's result on a group of tasks, and its place there. A share of targets is in per cent.
type Cell struct {
	analysis.Cell
	analysis.Place
}

// NewMatrix has a row for each group, and a column for each of some algorithms, given by their places in the plan.
func NewMatrix(a *analysis.Analysis, groups []Group, algorithms []int) (m Matrix) {
	for _, i := range algorithms {
		m.Columns = append(m.Columns, Heading{Group: Group{Label: a.Study.Algorithms[i].Label}})
	}
	for _, g := range groups {
		row := analysis.NewRow(g.Contests...)
		measure, meaning := measureOf(row)
		m.Rows = append(m.Rows, Heading{g, measure})
		m.Notes = Unique(append(m.Notes, meaning))
		places := row.Places()
		cells := make([]Cell, len(algorithms))
		for k, i := range algorithms {
			cells[k] = Cell{row.Cells[i], places[i]}
			if row.Measure == analysis.ByTargets {
				cells[k].Value = percent(cells[k].Value)
			}
		}
		m.Cells = append(m.Cells, cells)
	}
	return m
}

const (
	ertMeaning     = "ERT is the evaluations spent for each success."
	targetsMeaning = "% targets is the share of the ECDF's targets that are reached within the budget."
)

// measureOf returns the name of a row's measure, and a sentence that explains it.
func measureOf(row analysis.Row) (name, meaning string) {
	const medianMeaning = "A median is of the runs' final fitness."
	switch task := row.Contests[0].Task; {
	case row.Measure == analysis.ByERT:
		return "ERT to " + table.Exact(*task.Target), ertMeaning
	case row.Measure == analysis.ByTargets:
		return "% targets", targetsMeaning
	case row.Measure == analysis.ByMeanRank:
		return "mean rank", "The best rank is 1."
	case task.Minimize:
		return "median (min)", medianMeaning
	}
	return "median (max)", medianMeaning
}

// Turned swaps the rows with the columns, which suits many algorithms on a few tasks.
func (m Matrix) Turned() Matrix {
	turned := Matrix{Rows: m.Columns, Columns: m.Rows, Notes: m.Notes, Cells: make([][]Cell, len(m.Columns))}
	for _, row := range m.Cells {
		for k, cell := range row {
			turned.Cells[k] = append(turned.Cells[k], cell)
		}
	}
	return turned
}

// Table returns the values, after a column of the rows' labels and one of their measures.
func (m Matrix) Table() table.Table {
	t := table.Table{Columns: []table.Column{table.Words("task"), table.Words("measure")}, Notes: m.Notes}
	if len(m.Rows) > 0 && m.Rows[0].Measure == "" {
		t.Columns[0].Name, t.Columns[1].Detail = "algorithm", true
	}
	// Fitness may need many digits to tell results apart, but a group's share or rank does not.
	grouped := slices.ContainsFunc(slices.Concat(m.Rows, m.Columns), func(h Heading) bool { return len(h.Contests) > 1 })
	for _, heading := range m.Columns {
		column := table.Real(Joined(", ", heading.Label, heading.Measure))
		column.Distinct = !grouped
		t.Columns = append(t.Columns, column)
	}
	for i, heading := range m.Rows {
		row := []any{heading.Label, heading.Measure}
		for _, cell := range m.Cells[i] {
			row = append(row, Marked(cell.Value, cell.Best))
		}
		t.Add(row...)
	}
	return t
}
