package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
)

// ertName is the name of the measure that is a running time. The other is a fitness.
const ertName = "ert"

// A sweepMeasure is what a figure of a sweep shows of each point.
type sweepMeasure struct {
	// name is for the file, label for the axis, and description for the caption.
	name, label, description string
	estimate                 func(*analysis.Contest, *analysis.Entry) analysis.Estimate
	minimize                 bool
	// infinite names the points whose estimate is infinite, and infiniteMeans says when that is so.
	infinite, infiniteMeans string
}

// sweepMeasures returns the ERT if some run of a chart succeeded, and the fitness if that tells more than chance.
func sweepMeasures(chart sweep.Chart) (measures []sweepMeasure) {
	task := chart.Contests[0].Task
	hitOrMiss := !slices.ContainsFunc(chart.Contests, func(c *analysis.Contest) bool { return c.Task.Chance == 0 })
	if hitOrMiss || passesTarget(chart) {
		measures = append(measures, sweepMeasure{
			name: ertName, label: "ERT (evaluations)", description: "The expected running time (ERT)",
			estimate: (*analysis.Contest).ERT, minimize: true, infinite: "unsolved", infiniteMeans: "no run succeeded",
		})
	}
	if hitOrMiss || !slices.ContainsFunc(chart.Series, fitnessTells) {
		return measures
	}
	label := "median best " + cmp.Or(task.Unit, "fitness")
	if slices.ContainsFunc(chart.Contests, func(c *analysis.Contest) bool { return c.Noisy }) {
		label = "median " + cmp.Or(task.Unit, "fitness") + " of the answer"
	}
	return append(measures, sweepMeasure{
		name: "fitness", label: label, description: "The " + label, estimate: (*analysis.Contest).Result,
		minimize: task.Minimize, infinite: "no value", infiniteMeans: "at least half the runs crashed or found no fitness",
	})
}

// fitnessTells reports whether some median of a series says more than how far a run overshot its target.
// An algorithm without the parameter is only a level line.
func fitnessTells(series sweep.Series) bool {
	return slices.ContainsFunc(series.Points, func(p sweep.Point) bool {
		return len(p.Entry.Runs) > 0 && !overshoots(p) && p.Values[0] != nil
	})
}

// overshoots reports whether a point's median reached a target at which runs stop.
func overshoots(p sweep.Point) bool {
	return endsAtTarget(p.Contest) && p.Contest.Task.Reaches(p.Contest.Result(p.Entry).Value)
}

// passesTarget reports whether some run of a chart stopped at its target.
func passesTarget(chart sweep.Chart) bool {
	return say.Any(lists.Filter(chart.Contests, endsAtTarget), say.Succeeded)
}

// mostMarkers is the most that can be told apart across a column, if no lines join them.
const mostMarkers = 40

// sweepFigures returns the figures of a sweep: plots against one parameter, or heat maps over two.
func sweepFigures(s *sweep.Sweep) (all []Illustration) {
	for _, chart := range s.Charts {
		if !say.Any(chart.Contests, func(e *analysis.Entry) bool { return len(e.Runs) > 0 }) {
			continue
		}
		first := len(all)
		for _, m := range sweepMeasures(chart) {
			switch {
			case len(s.Factors) == 2:
				all = append(all, sweepHeatMaps(s, chart, m)...)
			case s.Factors[0].OfTasks && !s.Quantitative(chart, 0) && len(chart.Values[0])*len(chart.Series) > mostMarkers:
				all = append(all, categoryHeatMap(s, chart, m))
			default:
				all = append(all, sweepPlots(s, chart, m)...)
			}
		}
		for i := first; i < len(all); i++ {
			all[i].Caption = say.Joined(" ", all[i].Caption, say.ImportedResultsNote(chart.Contests))
		}
	}
	for i := range all {
		all[i].set = "by " + strings.Join(s.Names(), " ")
	}
	return all
}

func (m sweepMeasure) figureName(s *sweep.Sweep, chart sweep.Chart) string {
	return strings.Join(slices.Concat([]string{"by"}, s.Names(), []string{m.name, chart.Label}), " ")
}

// caption starts the caption of a figure of some algorithm, or of all if that is empty.
func (m sweepMeasure) caption(s *sweep.Sweep, chart sweep.Chart, algorithm string) string {
	target := say.Shared(chart.Contests, say.Target, "each task to its own target")
	budget := cmp.Or(say.SharedBudget(chart.Contests), "each task within its own budget")
	caption := fmt.Sprintf("%s on %s, by %s (%s; %s).",
		say.Joined(" of ", m.description, algorithm), chart.Label, words.And(s.Names()), target, budget)
	for i, f := range s.Factors {
		if m.name != ertName && f.OfTasks && !s.Quantitative(chart, i) {
			caption += fmt.Sprintf(" Fitness need not be on one scale from one %s to another.", f.Name)
		}
	}
	return caption
}

// mostPlottedSeries is as many as have markers of their own.
const mostPlottedSeries = 13

// sweepPlots returns one plot, or more if there are too many algorithms for one.
func sweepPlots(s *sweep.Sweep, chart sweep.Chart, m sweepMeasure) (all []Illustration) {
	parts := evenParts(chart.Series, mostPlottedSeries)
	for _, series := range parts {
		plot := sweepPlot(s, chart, m, series)
		if len(parts) > 1 {
			plot.Name += fmt.Sprint(" part ", len(all)+1)
			plot.Caption += fmt.Sprintf(" This is part %d of the algorithms.", len(all)+1)
		}
		all = append(all, plot)
	}
	return all
}

func sweepPlot(s *sweep.Sweep, chart sweep.Chart, m sweepMeasure, all []sweep.Series) Illustration {
	panel := figure.Panel{Title: chart.Label, X: s.Factors[0].Name, Y: m.label, Infinite: m.infinite}
	xs, style := setParameterAxis(&panel, chart.Values[0], s.Quantitative(chart, 0))
	level := false
	for _, series := range all {
		drawn := figure.Series{Name: seriesName(series), Style: style}
		for _, p := range series.Points {
			estimate := m.estimate(p.Contest, p.Entry)
			if m.name != ertName {
				estimate = upToTarget(p.Contest, estimate)
			}
			switch place := chart.Places(p)[0]; {
			case len(p.Entry.Runs) == 0:
			case place >= 0:
				drawn.Add(xs[place], estimate.Value, estimate.Low, estimate.High)
			default:
				drawn.Style, level = figure.Level, true
				drawn.Add(xs[0], estimate.Value, estimate.Low, estimate.High)
			}
		}
		panel.Series = append(panel.Series, drawn)
	}
	chooseFitnessAxis(&panel)
	ends := []float64{xs[0], xs[len(xs)-1]}
	caption := m.caption(s, chart, "") + directionRemark(panel, m.minimize) + raiseZeros(&panel, ends)
	if m.name == ertName {
		panel.LogY = true // its intervals are factors
	} else if target := chart.Contests[0].Task.Target; target != nil && say.Shared(chart.Contests, say.Target, "") != "" {
		addReference(&panel, "target", ends, *target)
	}

	if m.name != ertName && passesTarget(chart) {
		caption += upToTargetRemark
	}
	caption += " Bars are 95% intervals, where the runs allow one. Markers may be shifted sideways to stay apart."
	if level {
		caption += " A level line is an algorithm that does not vary in the parameter."
	}
	if panel.HasInfinite() {
		caption += fmt.Sprintf(" In the strip above the axes, %s.", m.infiniteMeans)
	}
	return illustration(m.figureName(s, chart), caption, panel)
}

func seriesName(series sweep.Series) string {
	crashes, infeasible := 0, 0
	for _, p := range series.Points {
		crashes += p.Entry.Crashes
		infeasible += p.Entry.Infeasible
	}
	return withLosses(series.Label, crashes, infeasible)
}

// setParameterAxis gives a panel an X axis for some values, and returns their places on it and the
// style that suits them. Only amounts are joined by lines.
func setParameterAxis(panel *figure.Panel, values []any, quantitative bool) (xs []float64, style figure.Style) {
	if !quantitative {
		for i, value := range values {
			panel.Categories = append(panel.Categories, sweep.Text(value))
			xs = append(xs, float64(i))
		}
		return xs, figure.Markers
	}
	xs = lists.Map(values, func(value any) float64 { return value.(float64) })
	panel.Ticks, panel.LogX = xs, xs[0] > 0 && narrowestGap(lists.Map(xs, math.Log)) > narrowestGap(xs)
	return xs, figure.Joined
}

// narrowestGap returns the least distance between rising values, as a share of their range.
func narrowestGap(values []float64) float64 {
	narrowest := 1.0
	for i := 1; i < len(values); i++ {
		narrowest = min(narrowest, (values[i]-values[i-1])/(values[len(values)-1]-values[0]))
	}
	return narrowest
}
