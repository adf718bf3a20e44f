package reproduce

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/experiment"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// A talk collects the findings of Imada's experiments.
type talk struct {
	results.Findings
	harness bench.Harness
	seed    uint64
	runs    int
}

func imada(ctx context.Context, h bench.Harness, seed uint64, runs int) (results.Findings, error) {
	t := &talk{results.Findings{Figures: map[string]figure.Figure{}}, h, seed, cmp.Or(runs, 200)}
	for _, part := range []func(context.Context) error{t.recall, t.downhill, t.otherPeaks, t.capacity, t.islands} {
		if err := part(ctx); err != nil {
			return t.Findings, err
		}
	}
	return t.Findings, nil
}

func (t *talk) downhill(ctx context.Context) error {
	var shares []float64
	for step := range 41 {
		shares = append(shares, float64(step)/40)
	}
	tab := table.Table{
		Name: "downhill", Title: "Walking down from the Hebbian peak", Columns: table.Columns("changed"),
		Notes: []string{"Mean fitness after a share of the zero weights is set (ca3), or of all weights is redrawn (hopfield)."},
	}
	shown := []float64{0, 0.05, 0.15, 0.2, 0.25, 0.5, 0.75, 1}
	for _, share := range shown {
		tab.Add(share)
	}
	panel := figure.Panel{X: "share of the weights changed", Y: "fitness"}
	for _, task := range []memory.Memory{{Model: "ca3", Size: "full"}, {Model: "ca3", Size: "small"}, {Model: "hopfield", Size: "full"}} {
		fitness, err := experiment.Downhill(ctx, t.harness, t.seed, task, t.runs, shares...)
		if err != nil {
			return err
		}
		series := figure.Series{Name: task.Model + " " + task.Size}
		tab.Columns = append(tab.Columns, table.Columns(task.Model+"_"+task.Size+"±")...)
		for i, share := range shares {
			mean := stats.Mean(fitness[i], t.seed)
			if plot(&series, share, mean); slices.Contains(shown, share) {
				row := &tab.Rows[slices.Index(shown, share)]
				*row = append(*row, mean)
			}
		}
		panel.Series = append(panel.Series, series)
	}
	t.Tables, t.Figures["downhill"] = append(t.Tables, tab), figure.Figure{Panels: []figure.Panel{panel}}
	return nil
}

func (t *talk) otherPeaks(ctx context.Context) error {
	// A full CA3 genome takes sixty times as long as a small one.
	runs := max(t.runs/20, 1)
	study, err := experiment.Study(ctx, t.harness, "other-peaks", bench.Plan{
		Tasks: []string{"memory:size=full", "memory", "memory:model=hopfield,size=full"}, Algorithms: []string{"ga"},
		Runs: runs, Budget: 1000 * min(runs, 10), Seed: &t.seed, Walks: new(0),
	})
	if err != nil {
		return err
	}
	tables := study.Tables()
	summary := tables[slices.IndexFunc(tables, func(t table.Table) bool { return t.Name == "summary" })]
	summary.Title = "A GA's search for another peak"
	f := figure.Figure{Columns: 2}
	for _, c := range study.Contests() {
		f.Panels = append(f.Panels, c.Convergence())
	}
	t.Tables, t.Figures["other-peaks"] = append(t.Tables, summary), f
	return nil
}

func (t *talk) islands(ctx context.Context) error {
	plan := bench.Plan{Algorithms: []string{"random", "ga", "grid"}, Runs: t.runs, Seed: &t.seed, Walks: new(0)}
	f := figure.Figure{Columns: 2, Panels: []figure.Panel{
		{Title: "side a = 0.5", X: "dimensions n", Y: "queries for each hit", LogY: true},
		{Title: "n = 3 dimensions", X: "side a", Y: "queries for each hit", LogX: true, LogY: true},
	}}
	sweeps := [][]float64{{1, 2, 3, 4, 5, 6, 7}, {0.08, 0.125, 0.2, 0.25, 0.4, 1}}
	for i, format := range []string{"island:n=%v,a=0.5", "island:n=3,a=%v"} {
		for _, x := range sweeps[i] {
			plan.Tasks = append(plan.Tasks, fmt.Sprintf(format, x))
		}
	}
	study, err := experiment.Study(ctx, t.harness, "islands", plan)
	if err != nil {
		return err
	}

	tab := table.Table{
		Name: "islands", Title: "The cost of finding the island", Columns: table.Columns("task", "one_in", "random±", "ga±", "grid±"),
		Notes: []string{"Queries for each hit. A random query hits once in (2/a)^n, and no search can need fewer than half as many."},
	}
	contests := study.Contests()
	for i, sweep := range sweeps {
		series := []figure.Series{{Name: "1/p", Style: figure.Reference}, {Name: "the bound", Style: figure.Reference}}
		for _, name := range plan.Algorithms {
			series = append(series, figure.Series{Name: name, Style: figure.Markers})
		}
		for k, x := range sweep {
			c := contests[i*len(sweeps[0])+k]
			row := []any{c.Task.Label, 1 / c.Task.Chance}
			plot(&series[0], x, stats.Point(1/c.Task.Chance))
			plot(&series[1], x, stats.Point((1/c.Task.Chance+1)/2))
			for a, e := range c.Entries {
				ert := c.ERT(e)
				plot(&series[2+a], x, ert)
				row = append(row, ert)
			}
			tab.Add(row...)
		}
		f.Panels[i].Series = series
	}
	t.Tables, t.Figures["islands"] = append(t.Tables, tab), f
	return nil
}
