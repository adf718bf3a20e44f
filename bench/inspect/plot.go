package inspect

import (
	"context"
	"errors"
	"fmt"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/sketch"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
)

// A sketcher is a task that can show what a genome does on an instance.
type sketcher interface {
	Sketch(instanceSeed uint64, g functions.Genome) (sketch.Sketch, error)
}

// CheckPlot returns an error if a task's genomes have nothing to show.
func CheckPlot(task *bench.ResolvedTask) error {
	if _, ok := task.Source.(sketcher); !ok {
		return usage.Errorf("task %s has no behaviour to draw; tsp and the network and memory tasks have", task.Label)
	}
	return nil
}

// Plot draws what a genome does on an instance.
func Plot(task *bench.ResolvedTask, instanceSeed uint64, g functions.Genome) (figure.Figure, error) {
	if err := CheckPlot(task); err != nil {
		return figure.Figure{}, err
	}
	s, err := task.Source.(sketcher).Sketch(instanceSeed, g)
	f := figure.Figure{Columns: s.Columns}
	for _, p := range s.Panels {
		panel := figure.Panel{Title: p.Title, X: p.X, Y: p.Y, Cells: p.Cells}
		for _, series := range p.Series {
			panel.Series = append(panel.Series,
				figure.Series{Name: series.Name, Style: styleOf(series), X: series.X, Y: series.Y})
		}
		f.Panels = append(f.Panels, panel)
	}
	return f, err
}

func styleOf(s sketch.Series) figure.Style {
	switch {
	case s.Dots && s.Reference:
		return figure.Backdrop
	case s.Dots:
		return figure.Dots
	case s.Reference:
		return figure.Reference
	}
	return figure.Line
}

// PlotAnswers draws what the best answer does on each task of a study that can show it. It sets up
// no other task, and starts no outside program. For an answer that cannot be drawn, it tells the
// harness's Notify why.
func PlotAnswers(ctx context.Context, h bench.Harness, a *analysis.Analysis) map[*analysis.Contest]page.Illustration {
	var best map[*analysis.Contest]analysis.BestAnswer
	drawn := map[*analysis.Contest]page.Illustration{}
	for _, c := range a.Contests {
		if _, ok := h.Lookup(c.Task.AsTyped()).(sketcher); !ok || ctx.Err() != nil {
			continue
		}
		if best == nil {
			best = bestAnswers(a) // it reads the study's folder, which most studies are spared
		}
		answer, found := best[c]
		if !found || answer.Algorithm.Imported { // other tools keep no genomes
			continue
		}
		picture, err := plotAnswer(ctx, h, a.Study.Seed, answer)
		if err == nil {
			drawn[c] = picture
		} else if h.Notify != nil {
			h.Notify(fmt.Sprintf("The best answer on %s is not drawn: %v", c.Task.Label, err))
		}
	}
	return drawn
}

// bestAnswers returns the best answer of any algorithm on each task.
func bestAnswers(a *analysis.Analysis) map[*analysis.Contest]analysis.BestAnswer {
	answers, _ := a.BestAnswers() // if the folder cannot be read, the answers lack their genomes
	best := map[*analysis.Contest]analysis.BestAnswer{}
	for _, answer := range answers {
		if c := answer.Contest; answer.Run.Feasible() && answer.Beats(best[c]) {
			best[c] = answer
		}
	}
	return best
}

func plotAnswer(
	ctx context.Context, h bench.Harness, studySeed uint64, answer analysis.BestAnswer,
) (page.Illustration, error) {
	var none page.Illustration
	stored := answer.Contest.Task
	task, err := h.Task(ctx, stored.AsTyped())
	switch {
	case err != nil:
		return none, err
	case task.Own != stored.Own || task.Revision != stored.Revision || task.Digest != stored.Digest:
		return none, errors.New("the task has changed since the study")
	case answer.Genome == nil:
		return none, errors.New("its genome is not known, since a record keeps only the last best genome of its run")
	}
	genome, err := task.Space().Decode(answer.Genome)
	if err != nil {
		return none, err
	}
	task.SeedKey = stored.SeedKey
	drawn, err := Plot(task, instanceSeed(task, studySeed, answer.Run), genome.At(0))
	if err != nil {
		return none, err
	}
	if drawn.Columns == 2 {
		drawn.Columns = 1 // to fit one column of a journal
	}
	return page.Illustration{
		Name: "answer " + stored.Label, Figure: drawn,
		Caption: fmt.Sprintf("What the best answer on %s does. Run %d of %s found it.",
			stored.Label, answer.Run.Number, answer.Algorithm.Label),
	}, nil
}
