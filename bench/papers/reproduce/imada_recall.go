package reproduce

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// A recallSweep asks how well Hebbian weights recall patterns as one quantity varies.
//
// The task's own instances are chosen for perfect recall. A sweep is about how often recall
// is perfect, so it draws its patterns without that choice.
type recallSweep struct {
	name, title, note string
	model             string
	// column and axis name the quantity, which takes each of the values.
	column, axis string
	values       []int
	draw         func(value int, rng *rand.Rand) memory.Patterns
}

func (x *imadaExperiments) recall(ctx context.Context) error {
	err := x.sweep(ctx, recallSweep{
		name: "recall", title: "Recall from a noisy cue in the full CA3", model: "ca3",
		note: "Hebbian weights on 4 patterns of 32 cells. The cue has some of a pattern's cells, and 20 from " +
			"outside it. The task's cues have 11.",
		column: "cue_cells", axis: "cells of the pattern in the cue",
		values: []int{2, 4, 6, 8, 9, 10, 11, 12, 14, 16}, draw: drawCA3Patterns,
	})
	if err != nil {
		return err
	}

	task, err := x.Harness.Task(ctx, "memory:size=full")
	if err != nil {
		return err
	}
	weights, err := experiment.Memory("ca3", "full").Hebbian(x.Seed)
	if err != nil {
		return err
	}
	x.Figures["recall-example"], err = inspect.Plot(task, x.Seed, weights.At(0))
	return err
}

func drawCA3Patterns(inside int, rng *rand.Rand) (p memory.Patterns) {
	const cells, active, patterns, outside = 256, 32, 4, 20
	for range patterns {
		order := rng.Perm(cells)
		p.Stored = append(p.Stored, withCellsOn(cells, order[:active]))
		p.Cues = append(p.Cues, withCellsOn(cells, order[active-inside:active+outside]))
	}
	return p
}

func withCellsOn(cells int, on []int) []bool {
	row := make([]bool, cells)
	for _, cell := range on {
		row[cell] = true
	}
	return row
}

func (x *imadaExperiments) capacity(ctx context.Context) error {
	return x.sweep(ctx, recallSweep{
		name: "capacity", title: "Hopfield recall against the number of patterns", model: "hopfield",
		note:   "Hebbian weights on 49 cells, and cues with 5 of them flipped.",
		column: "patterns", axis: "patterns stored in 49 cells",
		values: []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20}, draw: drawHopfieldPatterns,
	})
}

func drawHopfieldPatterns(patterns int, rng *rand.Rand) (p memory.Patterns) {
	const cells, flipped = 49, 5
	for range patterns {
		pattern := withCellsOn(cells, slices.Collect(draw.Subset(rng, cells, 0.5)))
		cue := slices.Clone(pattern)
		for _, cell := range rng.Perm(cells)[:flipped] {
			cue[cell] = !cue[cell]
		}
		p.Stored = append(p.Stored, pattern)
		p.Cues = append(p.Cues, cue)
	}
	return p
}

// sweep adds a table and a figure.
func (x *imadaExperiments) sweep(ctx context.Context, s recallSweep) error {
	t := table.Table{
		Name: s.name, Title: s.title,
		Columns: []table.Column{table.Count(s.column), table.Interval("fitness"), table.Interval("perfect")},
		Notes: []string{
			s.note, "perfect is the share of the drawn instances in which every cue is recalled without a fault.",
		},
	}
	means := figure.Series{Name: "mean fitness"}
	perfect := figure.Series{Name: "share of instances with perfect recall"}
	model := experiment.Memory(s.model, "full")
	all := make([]float64, len(s.values)*x.runs) // the runs of one value after another
	err := x.Repeat(ctx, s.name, len(all), func(_ context.Context, i int) error {
		value, run := s.values[i/x.runs], i%x.runs
		task := model
		task.Patterns = s.draw(value, draw.New(draw.Seed(x.Seed, s.name, value, run)))
		instance, weights, err := experiment.Hebbian(task, 0)
		if err != nil {
			return err
		}
		return instance.Evaluate(weights, all[i:i+1])
	})
	if err != nil {
		return err
	}
	for k, value := range s.values {
		fitness := all[k*x.runs:][:x.runs]
		mean := meanFitness(model, fitness)
		share := stats.Share(floats.Count(func(f float64) bool { return f >= 1 }, fitness), x.runs)
		addPoint(&means, float64(value), mean)
		addPoint(&perfect, float64(value), share)
		t.Add(value, mean, share)
	}
	panel := figure.Panel{X: s.axis, Y: "recall", Series: []figure.Series{means, perfect}}
	x.add(t, s.name, figure.Figure{Panels: []figure.Panel{panel}})
	return nil
}
