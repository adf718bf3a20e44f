package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
)

// ecdfGrids returns COCO's figures of several ECDFs above one legend: for each suite one with a panel
// for each dimension, and for each dimension one with a panel for each group of functions.
func ecdfGrids(a *analysis.Analysis) (all []Illustration) {
	drawn := lists.Filter(a.ECDFs(), func(e analysis.ECDF) bool { return len(e.Curves) > 0 })
	for _, suite := range lists.GroupBy(drawn, func(e analysis.ECDF) string { return e.Suite }) {
		whole := lists.Filter(suite, func(e analysis.ECDF) bool { return e.Group == analysis.AllFunctions })
		all = append(all, ecdfGrid(a, suite[0].Suite, "in each dimension", whole)...)
		for _, groups := range lists.GroupBy(suite, func(e analysis.ECDF) int { return e.Dimension }) {
			name := fmt.Sprintf("%s n%d", suite[0].Suite, groups[0].Dimension)
			subject := fmt.Sprintf("of each group of functions and of all, with n = %d", groups[0].Dimension)
			all = append(all, ecdfGrid(a, name, subject, slices.Concat(groups[1:], groups[:1]))...)
		}
	}
	return all
}

// mostPanels is as many ECDFs as fit a page, with their legend and caption.
const mostPanels = 9

// ecdfGrid returns no figure for a single ECDF, which has its own, or for more than fit.
func ecdfGrid(a *analysis.Analysis, name, subject string, ecdfs []analysis.ECDF) []Illustration {
	if len(ecdfs) < 2 || len(ecdfs) > mostPanels {
		return nil
	}
	algorithms, remark := drawnAlgorithms(a)
	grid := Illustration{Name: "ecdfs " + name, Figure: figure.Figure{Columns: 3}}
	var notes []string
	for _, e := range ecdfs {
		// Crashes differ between the panels, and would make one algorithm several in the legend.
		panel := ecdfPanel(a, e, algorithms)
		for i, algorithm := range algorithms {
			panel.Series[i].Name = a.Study.Algorithms[algorithm].Label
		}
		if e.Group != analysis.AllFunctions {
			panel.Title = e.Group
		}
		grid.Panels = append(grid.Panels, panel)
		notes = append(notes, say.ECDFNotes(e.Contests, e)...)
		notes = append(notes, say.CrashNote(e.Contests))
	}
	if len(ecdfs) == 4 {
		grid.Columns = 2
	}
	subject += say.About(ecdfs[0].Suite, ", on %s")
	grid.Caption = "The runtime ECDF " + subject + ". " + say.Joined(" ", say.Unique(notes)...) + remark
	return []Illustration{grid}
}

func ecdfFigure(a *analysis.Analysis, e analysis.ECDF) Illustration {
	algorithms, remark := drawnAlgorithms(a)
	name := fmt.Sprintf("ecdf %s n%d", e.Suite, e.Dimension)
	if e.Group != analysis.AllFunctions {
		name += " " + e.Group
	}
	panel := ecdfPanel(a, e, algorithms)
	caption := "The runtime ECDF for " + panel.Title + ". " + strings.Join(say.ECDFNotes(e.Contests, e), " ")
	return illustration(name, caption+remark, panel)
}

// ecdfPanel draws an ECDF as COCO does, against the evaluations for each gene.
// Every algorithm of the study has a series, so that it has one colour on the whole page.
func ecdfPanel(a *analysis.Analysis, e analysis.ECDF, algorithms []int) figure.Panel {
	functions := fmt.Sprintf("%d functions", len(e.Contests))
	if len(e.Contests) == 1 {
		functions = e.Contests[0].Task.Label
	}
	if e.Group != analysis.AllFunctions {
		functions = e.Group
	}
	panel := figure.Panel{
		Title: strings.TrimSpace(fmt.Sprintf("%s n = %d: %s", e.Suite, e.Dimension, functions)),
		X:     "evaluations / n", Y: "share of targets reached", LogX: true, Shares: true,
	}
	perGene := lists.Map(e.Evaluations, func(evaluations float64) float64 { return evaluations / float64(e.Dimension) })
	for _, i := range algorithms {
		algorithm := a.Study.Algorithms[i]
		series := figure.Series{Name: algorithm.Label}
		for _, curve := range e.Curves {
			if curve.Algorithm.ID == algorithm.ID {
				series.Name = withLosses(algorithm.Label, curve.Crashes, curve.Infeasible)
				series.X, series.Y = perGene, curve.Shares
			}
		}
		panel.Series = append(panel.Series, series)
	}

	longest := slices.Max(lists.Map(e.Contests, func(c *analysis.Contest) int { return c.Task.Budget }))
	budget := float64(longest) / float64(e.Dimension)
	panel.Series = append(panel.Series,
		figure.Series{Name: "the study's budget", Style: figure.Reference, X: []float64{budget, budget}, Y: []float64{0, 1}})
	return panel
}
