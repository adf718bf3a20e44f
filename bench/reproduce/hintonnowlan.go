package reproduce

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/experiment"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

const lastGeneration = 500

// An arm is the runs of one method.
type arm struct {
	name      string
	histories []experiment.History
}

func (a arm) each(value func(experiment.History) float64) (values []float64) {
	for _, history := range a.histories {
		if x := value(history); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

func hintonNowlan(ctx context.Context, h bench.Harness, seed uint64, runs int) (results.Findings, error) {
	runs = cmp.Or(runs, 200)
	study, err := experiment.Study(ctx, h, "random", bench.Plan{
		Tasks: []string{"needle"}, Algorithms: []string{"random"}, Runs: runs, Budget: 100 << 20, Seed: &seed, Walks: new(0),
	})
	if err != nil {
		return results.Findings{}, err
	}
	arms := []arm{{name: "with learning"}, {name: "without learning"}, {name: "random search"}}
	for _, run := range study.Contests()[0].Entries[0].Runs {
		arms[2].histories = append(arms[2].histories, experiment.History{Queries: run.Evaluations, Hit: run.Solved})
	}
	for i, learning := range []bool{true, false} {
		if arms[i].histories, err = experiment.HintonNowlan(ctx, h, seed, learning, runs, lastGeneration); err != nil {
			return results.Findings{}, err
		}
	}
	shares, curves := alleles(arms[:2], seed)
	cost, found, each := costs(arms, seed)
	return results.Findings{
		Tables:  []table.Table{shares, milestones(arms[0], seed), cost, each},
		Figures: map[string]figure.Figure{"alleles": curves, "cost": found},
	}, nil
}

func alleles(arms []arm, seed uint64) (table.Table, figure.Figure) {
	t := table.Table{
		Name: "alleles", Title: "Shares of the alleles", Keys: 2, Columns: table.Columns("method", "generation", "right±", "wrong±", "plastic±"),
		Notes: []string{"Means over the runs, of populations of 1000 on the 20-bit needle."},
	}
	f := figure.Figure{Columns: 2}
	for _, a := range arms {
		series := []figure.Series{{Name: "right"}, {Name: "wrong"}, {Name: "plastic (?)"}}
		for generation := 0; generation <= lastGeneration; generation += 1 + 9*min(generation/50, 1) {
			row := []any{a.name, generation}
			for kind := range series {
				share := stats.Mean(a.each(func(h experiment.History) float64 {
					g := h.Generations[generation]
					return [...]float64{g.Right, g.Wrong, g.Plastic}[kind]
				}), seed)
				plot(&series[kind], float64(generation), share)
				row = append(row, share)
			}
			if slices.Contains([]int{0, 10, 20, 50, lastGeneration}, generation) {
				t.Add(row...)
			}
		}
		f.Panels = append(f.Panels, figure.Panel{Title: a.name, X: "generation", Y: "share of the alleles", LogX: true, Shares: true, Series: series})
	}
	return t, f
}

func milestones(learning arm, seed uint64) table.Table {
	t := table.Table{
		Name: "milestones", Title: "With learning", Columns: table.Columns("quantity", "runs", "mean±", "deviation"),
		Notes: []string{"Hinton and Nowlan's own figure, of one run, keeps about 0.46 of the alleles plastic at generation 50."},
	}
	add := func(name string, value func(experiment.History) float64) {
		values := learning.each(value)
		t.Add(name, len(values), stats.Mean(values, seed), stat.StdDev(values, nil))
	}
	add("generation at which wrong alleles have vanished", func(h experiment.History) float64 {
		if i := slices.IndexFunc(h.Generations, func(g experiment.Alleles) bool { return g.Wrong == 0 }); i >= 0 {
			return float64(i)
		}
		return math.NaN()
	})
	add("plastic share at generation 50", func(h experiment.History) float64 { return h.Generations[50].Plastic })
	add("plastic share at generation 500", func(h experiment.History) float64 { return h.Generations[lastGeneration].Plastic })
	return t
}

func costs(arms []arm, seed uint64) (summary table.Table, found figure.Figure, each table.Table) {
	summary = table.Table{
		Name: "cost", Title: "Queries to the first hit", Columns: table.Columns("method", "runs", "hits", "queries_per_hit±"),
		Notes: []string{"Every trial of every lifetime is a query. Random search needs 1,048,576 on average. " +
			"Without learning, the 501 generations make only 501,000 queries."},
	}
	each = table.Table{Name: "runs", Title: "Each run", Keys: 2, Detail: true, Columns: table.Columns("method", "run", "queries", "hit")}
	panel := figure.Panel{X: "queries", Y: "share of runs that have hit", LogX: true}
	for _, a := range arms {
		queries, hits, n := make([]float64, len(a.histories)), make([]float64, len(a.histories)), 0
		for i, h := range a.histories {
			if queries[i] = float64(h.Queries); h.Hit {
				hits[i], n = 1, n+1
			}
			each.Add(a.name, i+1, h.Queries, h.Hit)
		}
		summary.Add(a.name, len(queries), n, stats.Ratio(queries, hits, seed))

		series := figure.Series{Name: a.name}
		for x := 1e4; x < 1.15*slices.Max(queries); x *= 1.15 {
			soFar := 0
			for _, h := range a.histories {
				if h.Hit && float64(h.Queries) <= x {
					soFar++
				}
			}
			plot(&series, x, stats.Share(soFar, len(queries)))
		}
		panel.Series = append(panel.Series, series)
	}
	return summary, figure.Figure{Panels: []figure.Panel{panel}}, each
}
