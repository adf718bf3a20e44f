package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
)

// drawnEntries returns all of a task's entries, or in a sweep the strongest.
func drawnEntries(c *analysis.Contest) []*analysis.Entry {
	const drawnInSweep = 10
	if len(c.Entries) <= mostShownAlgorithms {
		return c.Entries // those without runs too, so that colours agree between tasks
	}
	entries, strengths := c.Ran(), c.Strengths()
	slices.SortStableFunc(entries, func(a, b *analysis.Entry) int { return cmp.Compare(strengths[b], strengths[a]) })
	return entries[:min(len(entries), drawnInSweep)]
}

func seriesOf(e *analysis.Entry, curve []analysis.CurvePoint) figure.Series {
	series := figure.Series{Name: e.Algorithm.Label}
	for _, point := range curve {
		series.Add(point.Evaluations, point.Value, point.Low, point.High)
	}
	return series
}

// ConvergencePanel draws each algorithm's median best fitness against the evaluations, in
// a band that holds the middle half of its runs.
func ConvergencePanel(c *analysis.Contest) figure.Panel {
	task := c.Task
	panel := figure.Panel{
		Title: task.Label, X: "evaluations", Y: "best " + cmp.Or(task.Unit, "fitness") + " so far", LogX: c.Logarithmic(),
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, e := range drawnEntries(c) {
		curve := c.Convergence(e)
		for i, point := range curve {
			if task.Optimum != nil && *task.Optimum == 0 && task.Minimize && task.Target != nil {
				// A run may land on the optimum itself, which a logarithmic axis cannot show.
				curve[i].Estimate = point.Within(*task.Target, math.Inf(1))
			}
			least, most = min(least, curve[i].Low), max(most, curve[i].High)
		}
		panel.Series = append(panel.Series, seriesOf(e, curve))
	}
	panel.LogY = least > 0 && most > 20*least

	reference := func(name string, fitness float64) {
		panel.Series = append(panel.Series, figure.Series{
			Name: name, Style: figure.Reference, X: []float64{1, float64(task.Budget)}, Y: []float64{fitness, fitness},
		})
	}
	if task.Target != nil && (*task.Target > 0 || !panel.LogY) {
		reference("target", *task.Target)
	}
	if len(task.Yardsticks) > 0 {
		reference(task.Yardsticks[0].Name, task.Yardsticks[0].Fitness)
	}
	return panel
}

// successPanel draws the share of each algorithm's runs that have reached a fitness.
func successPanel(c *analysis.Contest, fitness float64, yLabel string) figure.Panel {
	panel := figure.Panel{Title: c.Task.Label, X: "evaluations", Y: yLabel, LogX: c.Logarithmic(), Shares: true}
	for _, e := range drawnEntries(c) {
		panel.Series = append(panel.Series, seriesOf(e, c.SuccessCurve(e, fitness)))
	}
	return panel
}
