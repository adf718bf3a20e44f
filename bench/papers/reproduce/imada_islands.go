package reproduce

import (
	"context"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// islands measures the cost of finding the island as its dimensions grow, and as it shrinks.
func (x *imadaExperiments) islands(ctx context.Context) error {
	const dimensions = 7 // the first tasks, which vary n
	contests, err := x.Study(ctx, "islands", bench.Plan{
		Tasks:      []string{"island:n=1..7,a=0.5", "island:n=3,a=0.08,0.125,0.2,0.25,0.4,1"},
		Algorithms: []string{"random", "ga", "grid"}, Runs: x.runs, Walks: new(0),
	})
	if err != nil {
		return err
	}

	t := table.Table{
		Name: "islands", Title: "The cost of finding the island",
		Columns: []table.Column{
			table.Words("task"), table.Real("one_in"), table.Interval("random"), table.Interval("ga"), table.Interval("grid"),
		},
		Notes: []string{"Queries for each hit. A random query hits once in (2/a)^n, " +
			"and no search can need fewer than half as many."},
	}
	for _, c := range contests {
		row := []any{c.Task.Label, 1 / c.Task.Chance}
		for _, e := range c.Entries {
			row = append(row, c.ERT(e))
		}
		t.Add(row...)
	}
	const cost = "queries for each hit"
	x.add(t, "islands", figure.Figure{Columns: 2, Panels: []figure.Panel{
		{Title: "side a = 0.5", X: "dimensions n", Y: cost, LogY: true, Series: costsAgainst("n", contests[:dimensions])},
		{
			Title: "n = 3 dimensions", X: "side a", Y: cost, LogX: true, LogY: true,
			Series: costsAgainst("a", contests[dimensions:]),
		},
	}})
	return nil
}

// costsAgainst returns each algorithm's ERT against a parameter, beside that of chance and the least possible.
func costsAgainst(key string, contests []*analysis.Contest) []figure.Series {
	chance := figure.Series{Name: "1/p", Style: figure.Reference}
	bound := figure.Series{Name: "the bound", Style: figure.Reference}
	algorithms := make([]figure.Series, len(contests[0].Entries))
	for _, c := range contests {
		parameter, _ := c.Task.Parameter(key)
		x, _ := parameter.Value.(float64)
		addPoint(&chance, x, stats.Point(1/c.Task.Chance))
		addPoint(&bound, x, stats.Point((1/c.Task.Chance+1)/2))
		for i, e := range c.Entries {
			algorithms[i].Name, algorithms[i].Style = e.Algorithm.Label, figure.Markers
			addPoint(&algorithms[i], x, c.ERT(e))
		}
	}
	return append([]figure.Series{chance, bound}, algorithms...)
}
