package reproduce

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
	"github.com/peakbench/peakbench/results/table"
)

const lastGeneration = 500

func hintonNowlan(ctx context.Context, h bench.Harness, seed uint64, runs int) (page.Findings, error) {
	lab := experiment.Lab{Harness: h, Seed: seed}
	runs = cmp.Or(runs, fullRuns)
	random, err := randomSearch(ctx, lab, runs)
	if err != nil {
		return page.Findings{}, err
	}
	learning, control, err := lab.HintonNowlan(ctx, runs, lastGeneration)
	if err != nil {
		return page.Findings{}, err
	}
	shares, curves := alleles(learning, control)
	all := []experiment.Method{learning, control, random}
	return page.Findings{
		Tables:  []table.Table{shares, milestones(learning), costs(all), eachRun(all)},
		Figures: map[string]figure.Figure{"alleles": curves, "cost": hitCurves(all)},
	}, nil
}

func randomSearch(ctx context.Context, lab experiment.Lab, runs int) (experiment.Method, error) {
	const budget = 100 << 20 // a hundred times the mean cost of a hit, so every run has one
	m := experiment.Method{Name: "random search"}
	contests, err := lab.Study(ctx, "random", bench.Plan{
		Tasks: []string{"needle"}, Algorithms: []string{"random"}, Runs: runs, Budget: budget, Walks: new(0),
	})
	if err != nil {
		return m, err
	}
	for _, run := range contests[0].Entries[0].Runs {
		m.Histories = append(m.Histories, experiment.History{Queries: run.Evaluations, Hit: run.Solved})
	}
	return m, nil
}

func alleles(methods ...experiment.Method) (table.Table, figure.Figure) {
	t := table.Table{
		Name: "alleles", Title: "Shares of the alleles", Keys: 2,
		Columns: []table.Column{
			table.Words("method"), table.Count("generation"),
			table.Interval("right"), table.Interval("wrong"), table.Interval("plastic"),
		},
		Notes: []string{"Means over the runs, of populations of 1000 on the 20-bit needle."},
	}
	f := figure.Figure{Columns: 2}
	for _, m := range methods {
		series := []figure.Series{{Name: "right"}, {Name: "wrong"}, {Name: "plastic (?)"}}
		for generation := range lastGeneration + 1 {
			if generation > 50 && generation%10 != 0 {
				continue // the axis is logarithmic
			}
			row := []any{m.Name, generation}
			for kind := range series {
				share := stats.Mean(m.Each(func(h experiment.History) float64 {
					g := h.Generations[generation]
					return [...]float64{g.Right, g.Wrong, g.Plastic}[kind]
				})).Within(0, 1)
				addPoint(&series[kind], float64(generation), share)
				row = append(row, share)
			}
			if slices.Contains([]int{0, 10, 20, 50, lastGeneration}, generation) {
				t.Add(row...)
			}
		}
		f.Panels = append(f.Panels, figure.Panel{
			Title: m.Name, X: "generation", Y: "share of the alleles", LogX: true, Shares: true, Series: series,
		})
	}
	return t, f
}

func milestones(learning experiment.Method) table.Table {
	t := table.Table{
		Name: "milestones", Title: "With learning",
		Columns: []table.Column{
			table.Words("quantity"), table.Count("runs"), table.Interval("mean"), table.Real("deviation"),
		},
		Notes: []string{
			"Hinton and Nowlan's own figure, of one run, keeps about 0.46 of the alleles plastic at generation 50.",
		},
	}
	add := func(name string, value func(experiment.History) float64) {
		values := learning.Each(value)
		t.Add(name, len(values), stats.Mean(values), stat.StdDev(values, nil))
	}
	plasticAt := func(generation int) func(experiment.History) float64 {
		return func(h experiment.History) float64 { return h.Generations[generation].Plastic }
	}
	add("generation at which wrong alleles have vanished", func(h experiment.History) float64 {
		if i := slices.IndexFunc(h.Generations, func(g experiment.Alleles) bool { return g.Wrong == 0 }); i >= 0 {
			return float64(i)
		}
		return math.NaN()
	})
	add("plastic share at generation 50", plasticAt(50))
	add("plastic share at generation 500", plasticAt(lastGeneration))
	return t
}

func queries(h experiment.History) float64 { return float64(h.Queries) }

// hitsWithin returns 1 for each run that has hit within some queries, and 0 for the others.
func hitsWithin(most float64, m experiment.Method) []float64 {
	return m.Each(func(h experiment.History) float64 {
		if h.Hit && queries(h) <= most {
			return 1
		}
		return 0
	})
}

func costs(methods []experiment.Method) table.Table {
	t := table.Table{
		Name: "cost", Title: "Queries to the first hit",
		Columns: []table.Column{
			table.Words("method"), table.Count("runs"), table.Count("hits"), table.Interval("queries_per_hit"),
		},
		Notes: []string{"Every trial of every lifetime is a query. Random search needs 1,048,576 on average. " +
			"Without learning, the 501 generations make only 501,000 queries."},
	}
	for _, m := range methods {
		hits := hitsWithin(math.Inf(1), m)
		t.Add(m.Name, len(hits), int(floats.Sum(hits)), stats.Ratio(m.Each(queries), hits))
	}
	return t
}

func eachRun(methods []experiment.Method) table.Table {
	t := table.Table{
		Name: "runs", Title: "Each run", Keys: 2, Detail: true,
		Columns: []table.Column{table.Words("method"), table.Count("run"), table.Count("queries"), table.Flag("hit")},
	}
	for _, m := range methods {
		for i, h := range m.Histories {
			t.Add(m.Name, i+1, h.Queries, h.Hit)
		}
	}
	return t
}

func hitCurves(methods []experiment.Method) figure.Figure {
	const first, growth = 1e4, 1.15
	panel := figure.Panel{X: "queries", Y: "share of runs that have hit", LogX: true}
	for _, m := range methods {
		series := figure.Series{Name: m.Name}
		last := growth * slices.Max(m.Each(queries))
		for x := first; x < last; x *= growth {
			addPoint(&series, x, stats.Share(int(floats.Sum(hitsWithin(x, m))), len(m.Histories)))
		}
		panel.Series = append(panel.Series, series)
	}
	return figure.Figure{Panels: []figure.Panel{panel}}
}
