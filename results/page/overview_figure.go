package page

import (
	"fmt"
	"math"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
)

// mostFigureRows is the most tasks in one figure, which must fit the height of a page.
const mostFigureRows = 25

// overviewFigures returns heat maps of the tasks against the algorithms.
func overviewFigures(a *analysis.Analysis) (all []Illustration) {
	parts := overviewParts(lists.Filter(a.Contests, say.Contested))
	for i, part := range parts {
		overview := overviewFigure(a, part)
		if len(parts) > 1 {
			overview.Name += fmt.Sprint(" ", i+1)
			overview.Caption += fmt.Sprintf(" This is part %d of %d.", i+1, len(parts))
		}
		all = append(all, overview)
	}
	return all
}

// overviewParts splits tasks that are too many for one figure: by dimension, if that leaves few parts.
func overviewParts(contests []*analysis.Contest) (parts [][]*analysis.Contest) {
	const leastRows = 10 // in the average part
	groups := say.ByDimension(contests)
	if len(contests) <= mostFigureRows || len(groups)*leastRows > len(contests) {
		return evenParts(contests, mostFigureRows)
	}
	for _, group := range groups {
		parts = append(parts, evenParts(group, mostFigureRows)...)
	}
	return parts
}

func overviewFigure(a *analysis.Analysis, contests []*analysis.Contest) Illustration {
	algorithms, remark := drawnAlgorithms(a)
	heat := &figure.HeatMap{Measure: "chance to beat another algorithm's run", Best: 1}
	m := say.NewMatrix(a, say.Singly(contests), algorithms)
	for i, cells := range m.Cells {
		heat.Rows = append(heat.Rows, m.Rows[i].Label)
		heat.Cells = append(heat.Cells, lists.Map(cells, rankCell))
	}
	for i, cells := range m.Turned().Cells {
		crashes, infeasible := 0, 0
		for _, cell := range cells {
			crashes += cell.Crashes
			infeasible += cell.Infeasible
		}
		heat.Columns = append(heat.Columns, withLosses(m.Columns[i].Label, crashes, infeasible))
	}

	caption := "Tasks against algorithms. A cell's number is the algorithm's rank on the task. Its shade is the " +
		"chance that a run of the algorithm beats a run of another (the mean A12), so darker is better. " +
		"A frame marks an algorithm that beat every other at the 5% level, with Holm's correction."
	overview := illustration("overview", caption, figure.Panel{HeatMap: heat})
	overview.Key = "number: rank; frame: beat all others (p ≤ 0.05)"
	if say.Any(contests, say.Crashed) {
		overview.explain("†: runs crashed", "A dagger marks crashed runs, which rank last.")
	}
	if say.Any(contests, say.Infeasible) {
		overview.explain("( ): never feasible",
			"Brackets mark an algorithm that found no feasible genome, and ranks by its violation.")
	}
	if say.Any(contests, func(e *analysis.Entry) bool { return len(e.Runs) == 0 }) {
		overview.explain("–: no runs", "A dash means that the algorithm has no runs on the task.")
	}
	overview.Caption = say.Joined(" ", overview.Caption+remark, say.ImportNote(contests))
	overview.Key += "." + remark
	return overview
}

func rankCell(cell say.Cell) figure.Cell {
	if cell.Runs == 0 {
		return noRuns()
	}
	text := fmt.Sprint(cell.Rank)
	if math.IsNaN(cell.Rank) { // it has no rival to be compared with
		text = "?"
	}
	if cell.Infeasible > 0 && cell.Feasible == 0 {
		text = "(" + text + ")"
	}
	if cell.Crashes > 0 {
		text += "†"
	}
	return figure.Cell{Value: cell.Strength, Text: []string{text}, Framed: cell.Wins > 0}
}
