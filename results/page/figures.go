package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
)

// An Illustration is a figure with its name and its caption.
type Illustration struct {
	// Name is the kind of figure and what it shows, such as "curves henon". Its file is named after it.
	Name    string
	Caption string
	figure.Figure

	// set names the figures of one sweep, which have a file of captions to themselves.
	set string
	// viewOnly keeps the page from offering the figure as a file.
	viewOnly bool
}

func illustration(name, caption string, panel figure.Panel) Illustration {
	return Illustration{Name: name, Caption: caption, Figure: figure.Figure{Panels: []figure.Panel{panel}}}
}

// explain gives a mark that only some figures have its entry in the key, and its sentence in the caption.
func (picture *Illustration) explain(entry, sentence string) {
	picture.Key = say.Joined("; ", picture.Key, entry)
	picture.Caption += " " + sentence
}

// evenParts splits some items into as few parts of at most some size as it takes, all but the last equally large.
func evenParts[T any](items []T, most int) [][]T {
	if len(items) == 0 {
		return nil
	}
	count := (len(items) + most - 1) / most
	return slices.Collect(slices.Chunk(items, (len(items)+count-1)/count))
}

// Illustrations returns the figures of a study: those against any parameters that are named, then those
// that sum it up, each task's, and the pictures of some tasks' best answers. A study of many tasks has
// each task's only if every figure is asked for.
func Illustrations(
	a *analysis.Analysis, answers func() map[*analysis.Contest]Illustration, every bool, by ...string,
) (all []Illustration, err error) {
	every = every || len(a.Contests) <= FewTasks
	if by != nil {
		s, err := sweep.By(a, by...)
		if err != nil {
			return nil, err
		}
		if every || s.IsOfTasks() { // the diagram of ranks sums up a sweep of algorithms
			all = sweepFigures(s)
		}
	}
	all = slices.Concat(all, overviewFigures(a), rankFigures(a), ecdfGrids(a))
	for _, e := range a.ECDFs() {
		if len(e.Curves) > 0 && (every || e.Group == analysis.AllFunctions) {
			all = append(all, ecdfFigure(a, e))
		}
	}
	if every {
		all = append(all, taskFigures(a, answers())...)
	}
	return lists.Map(all, func(picture Illustration) Illustration { return prefaced(picture, a) }), nil
}

// FewTasks is the most tasks whose own figures and rows a reader still takes in.
const FewTasks = 4

func taskFigures(a *analysis.Analysis, answers map[*analysis.Contest]Illustration) (all []Illustration) {
	for _, c := range a.Contests {
		all = slices.Concat(all, curveFigures(c), landscapeFigures(c))
	}
	for _, c := range a.Contests {
		if answer, drawn := answers[c]; drawn {
			all = append(all, answer)
		}
	}
	return all
}

// prefaced gives a caption the study's cut before it, and its caveats after. A figure's file travels alone, so a
// cut is in its key too.
func prefaced(picture Illustration, a *analysis.Analysis) Illustration {
	picture.Caption = say.Joined(" ", say.CutNote(a), picture.Caption, strings.Join(a.Study.Caveats(), " "))
	picture.Key = say.Joined(" ", say.About(say.Cut(a), "This is %s."), picture.Key)
	return picture
}

// drawnInSweep is the number of algorithms that a figure shows if a study has too many for all.
const drawnInSweep = 10

// drawnAlgorithms returns the places in the plan of all the study's algorithms, or in a sweep those of the
// best. It also returns what a caption must then say.
func drawnAlgorithms(a *analysis.Analysis) (indices []int, remark string) {
	for i := range a.Study.Algorithms {
		indices = append(indices, i)
	}
	if !say.IsSweep(a) {
		return indices, ""
	}
	remark = fmt.Sprintf(" Only the %d best ranked of the %d algorithms are drawn.", drawnInSweep, len(indices))
	return slices.Sorted(slices.Values(say.BestFirst(a)[:drawnInSweep])), remark
}

// withLosses names an algorithm in a figure, which must not hide its runs without a result either.
func withLosses(label string, crashes, infeasible int) string {
	var losses []string
	if crashes > 0 {
		losses = append(losses, fmt.Sprint(crashes, " crashed"))
	}
	if infeasible > 0 {
		losses = append(losses, fmt.Sprint(infeasible, " infeasible"))
	}
	return label + say.About(strings.Join(losses, ", "), " (%s)")
}
