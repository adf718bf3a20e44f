package reproduce

import (
	"cmp"
	"context"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// imadaExperiments collects the findings of the experiments in Imada's slides.
type imadaExperiments struct {
	experiment.Lab
	page.Findings
	runs int
}

func imada(ctx context.Context, h bench.Harness, seed uint64, runs int) (page.Findings, error) {
	x := &imadaExperiments{Lab: experiment.Lab{Harness: h, Seed: seed}, runs: cmp.Or(runs, fullRuns)}
	x.Figures = map[string]figure.Figure{}
	parts := []func(context.Context) error{x.recall, x.downhill, x.otherPeaks, x.peaks, x.capacity, x.islands}
	for _, part := range parts {
		if err := part(ctx); err != nil {
			return x.Findings, err
		}
	}
	return x.Findings, nil
}

// fewRuns is the number of runs for an experiment that needs long searches.
func (x *imadaExperiments) fewRuns() int { return max(x.runs/20, 1) }

func (x *imadaExperiments) add(t table.Table, figureName string, f figure.Figure) {
	x.Tables = append(x.Tables, t)
	x.Figures[figureName] = f
}

func (x *imadaExperiments) downhill(ctx context.Context) error {
	var shares []float64
	for step := range 41 {
		shares = append(shares, float64(step)/40)
	}
	t := table.Table{
		Name: "downhill", Title: "Walking down from the Hebbian peak", Columns: []table.Column{table.Real("changed")},
		Notes: []string{
			"Mean fitness after a share of the zero weights is set (ca3), or of all weights is redrawn (hopfield).",
		},
	}
	panel := figure.Panel{X: "share of the weights changed", Y: "fitness"}
	rows := map[float64][]any{}
	for _, task := range []memory.Memory{
		experiment.Memory("ca3", "full"), experiment.Memory("ca3", "small"), experiment.Memory("hopfield", "full"),
	} {
		fitness, err := x.Downhill(ctx, task, x.runs, shares...)
		if err != nil {
			return err
		}
		t.Columns = append(t.Columns, table.Interval(task.Model+"_"+task.Size))
		series := figure.Series{Name: task.Model + " " + task.Size}
		for i, share := range shares {
			mean := meanFitness(task, fitness[i])
			addPoint(&series, share, mean)
			rows[share] = append(rows[share], mean)
		}
		panel.Series = append(panel.Series, series)
	}
	for _, share := range []float64{0, 0.05, 0.15, 0.2, 0.25, 0.5, 0.75, 1} {
		t.Add(slices.Concat([]any{share}, rows[share])...)
	}
	x.add(t, "downhill", figure.Figure{Panels: []figure.Panel{panel}})
	return nil
}

// meanFitness keeps its interval within the fitness that a memory can have.
func meanFitness(task memory.Memory, fitness []float64) stats.Estimate {
	least := 0.0
	if task.Model == "hopfield" {
		least = -1
	}
	return stats.Mean(fitness).Within(least, 1)
}

func (x *imadaExperiments) otherPeaks(ctx context.Context) error {
	const final, graded = "memory:size=full", "memory:size=full,score=graded"
	// A full CA3 genome takes sixty times as long as a small one.
	fewer := bench.Size{Runs: max(x.fewRuns()/2, 1)}
	quiet := x.Lab
	quiet.Harness.Notify = nil // it would ask for more runs for verdicts, but the table has none
	contests, err := quiet.Study(ctx, "other-peaks", bench.Plan{
		Tasks: []string{final, graded, "memory", "memory:model=hopfield,size=full"}, Algorithms: []string{"ga"},
		Runs: x.fewRuns(), Budget: 1000 * min(x.fewRuns(), 10), Task: map[string]bench.Size{final: fewer, graded: fewer},
		Walks: new(0),
	})
	if err != nil {
		return err
	}
	summary := report.Summary(contests)
	summary.Title = "A GA's search for another peak"
	f := figure.Figure{Columns: 2}
	for _, c := range contests {
		f.Panels = append(f.Panels, page.ConvergencePanel(c))
	}
	x.add(summary, "other-peaks", f)
	return nil
}
