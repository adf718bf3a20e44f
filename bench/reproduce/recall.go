package reproduce

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// The task's own instances are chosen for perfect recall. These experiments are about
// how often recall is perfect, so they draw their patterns without that choice.

func (t *talk) recall(ctx context.Context) error {
	const cells, active, patterns, outside = 256, 32, 4, 20
	err := t.sweep(ctx, "ca3", table.Table{
		Name: "recall", Title: "Recall from a noisy cue in the full CA3", Columns: table.Columns("cue_cells"),
		Notes: []string{"Hebbian weights on 4 patterns of 32 cells. The cue has some of a pattern's cells, and 20 from outside it. The task's cues have 11."},
	}, "cells of the pattern in the cue", []int{2, 4, 6, 8, 9, 10, 11, 12, 14, 16}, func(inside int, rng *rand.Rand) (p memory.Patterns) {
		for range patterns {
			order := rng.Perm(cells)
			p.Stored, p.Cues = append(p.Stored, lit(cells, order[:active])), append(p.Cues, lit(cells, order[active-inside:active+outside]))
		}
		return p
	})
	if err != nil {
		return err
	}

	task, err := t.harness.Task(ctx, "memory:size=full")
	if err != nil {
		return err
	}
	portray, err := task.Portraitist()
	if err != nil {
		return err
	}
	weights, err := task.Source.(memory.Memory).Hebbian(t.seed)
	if err == nil {
		t.Figures["recall-example"], err = portray(t.seed, weights.At(0))
	}
	return err
}

func lit(cells int, on []int) []bool {
	row := make([]bool, cells)
	for _, cell := range on {
		row[cell] = true
	}
	return row
}

func (t *talk) capacity(ctx context.Context) error {
	const cells, flipped = 49, 5
	return t.sweep(ctx, "hopfield", table.Table{
		Name: "capacity", Title: "Hopfield recall against the number of patterns", Columns: table.Columns("patterns"),
		Notes: []string{"Hebbian weights on 49 cells, and cues with 5 of them flipped."},
	}, "patterns stored in 49 cells", []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20}, func(patterns int, rng *rand.Rand) (p memory.Patterns) {
		for range patterns {
			pattern := lit(cells, slices.Collect(draw.Subset(rng, cells, 0.5)))
			cue := slices.Clone(pattern)
			for _, cell := range rng.Perm(cells)[:flipped] {
				cue[cell] = !cue[cell]
			}
			p.Stored, p.Cues = append(p.Stored, pattern), append(p.Cues, cue)
		}
		return p
	})
}

// sweep adds a table and a figure of how well Hebbian weights recall patterns that are
// drawn at each of some levels.
func (t *talk) sweep(ctx context.Context, model string, tab table.Table, axis string, levels []int, drawAt func(int, *rand.Rand) memory.Patterns) error {
	tab.Columns = append(tab.Columns, table.Columns("fitness±", "perfect±")...)
	tab.Note("perfect is the share of the drawn instances in which every cue is recalled without a fault.")
	mean, perfect := figure.Series{Name: "mean fitness"}, figure.Series{Name: "share of instances with perfect recall"}
	tick := progress.Stage(t.harness.Progress, tab.Name, len(levels)*t.runs)
	for _, level := range levels {
		fitness := make([]float64, t.runs)
		err := parallel.Do(ctx, t.harness.Workers, t.runs, func(_ context.Context, run int) error {
			defer tick()
			task := memory.Memory{Model: model, Size: "full", Patterns: drawAt(level, draw.New(draw.Seed(t.seed, tab.Name, level, run)))}
			instance, err := task.Instance(0)
			if err != nil {
				return err
			}
			weights, err := task.Hebbian(0)
			if err != nil {
				return err
			}
			return instance.Evaluate(weights, fitness[run:])
		})
		if err != nil {
			return err
		}
		average := stats.Mean(fitness, t.seed)
		share := stats.Share(len(slices.DeleteFunc(fitness, func(f float64) bool { return f < 1 })), t.runs)
		plot(&mean, float64(level), average)
		plot(&perfect, float64(level), share)
		tab.Add(level, average, share)
	}
	t.Tables = append(t.Tables, tab)
	t.Figures[tab.Name] = figure.Figure{Panels: []figure.Panel{{X: axis, Y: "recall", Series: []figure.Series{mean, perfect}}}}
	return nil
}
