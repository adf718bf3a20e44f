package results

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
)

// logarithmic says which axis of evaluations suits the task. On a hit-or-miss task
// the first ones are no more telling than the last.
func (t *Task) logarithmic() bool { return t.Chance == 0 }

// checkpoints returns evaluations from 1 to the budget, evenly spaced on that axis.
func (t *Task) checkpoints() (points []float64) {
	const n = 60
	for i := range n + 1 {
		x := max(float64(t.Budget)*float64(i)/n, 1)
		if t.logarithmic() {
			x = math.Pow(float64(t.Budget), float64(i)/n)
		}
		points = append(points, math.Round(x))
	}
	return slices.Compact(points)
}

// Convergence draws each algorithm's median best fitness against the evaluations, in a
// band that holds the middle half of its runs.
func (c *Contest) Convergence() figure.Panel {
	panel := figure.Panel{Title: c.Task.Label, X: "evaluations", Y: "best fitness so far", LogX: c.Task.logarithmic()}
	least, most := math.Inf(1), math.Inf(-1)
	for _, e := range c.Entries {
		series, best := figure.Series{Name: e.Algorithm.Label}, make([]float64, len(e.Runs))
		for _, x := range c.Task.checkpoints() {
			for i, run := range e.Runs {
				best[i] = c.Task.BestBy(run, x)
			}
			if slices.Sort(best); len(best) > 0 {
				last := len(best) - 1
				series.Add(x, best[last/2]/2+best[(last+1)/2]/2, best[last/4], best[last-last/4])
				least, most = min(least, best[last/4]), max(most, best[last-last/4])
			}
		}
		panel.Series = append(panel.Series, series)
	}
	panel.LogY = least > 0 && most > 20*least

	ends := []float64{1, float64(c.Task.Budget)}
	if target := c.Task.Target; target != nil && (*target > 0 || !panel.LogY) {
		panel.Series = append(panel.Series, figure.Series{Name: "target", Style: figure.Reference, X: ends, Y: []float64{*target, *target}})
	}
	if len(c.Task.Yardsticks) > 0 {
		y := c.Task.Yardsticks[0]
		panel.Series = append(panel.Series, figure.Series{Name: y.Name, Style: figure.Reference, X: ends, Y: []float64{y.Fitness, y.Fitness}})
	}
	return panel
}

// Solved draws the share of each algorithm's runs that have reached the target against
// the evaluations. Without a target it takes the Level of the speed-ups.
func (c *Contest) Solved() figure.Panel {
	panel := figure.Panel{Title: c.Task.Label, X: "evaluations", Y: "share of runs solved", LogX: c.Task.logarithmic(), Shares: true}
	level := c.Task.Target
	if level == nil {
		level, panel.Y = new(c.Level()), "share of runs at the level"
	}
	for _, e := range c.Entries {
		series, costs := figure.Series{Name: e.Algorithm.Label}, c.Task.costsTo(c.Task.Sign()**level, e.Runs)
		for _, x := range c.Task.checkpoints() {
			reached := 0
			for i, spent := range costs.spent {
				if costs.reached[i] > 0 && spent <= x {
					reached++
				}
			}
			share := stats.Share(reached, len(e.Runs))
			series.Add(x, share.Value, share.Low, share.High)
		}
		panel.Series = append(panel.Series, series)
	}
	return panel
}
