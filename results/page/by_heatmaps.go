package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
)

// sweepHeatMaps returns one for each algorithm that varies in both parameters. They share one scale.
// The first parameter runs across, and the second rises from the bottom.
func sweepHeatMaps(s *sweep.Sweep, chart sweep.Chart, m sweepMeasure) (all []Illustration) {
	mapped := slices.DeleteFunc(slices.Clone(chart.Series), func(series sweep.Series) bool {
		ran := slices.ContainsFunc(series.Points, func(p sweep.Point) bool { return len(p.Entry.Runs) > 0 })
		return !ran || slices.Contains(series.Points[0].Values, nil) || m.name != ertName && !fitnessTells(series)
	})
	scale := newHeatScale(m, mapped)
	for _, series := range mapped {
		across, down := valuesIn(series, chart, 0), valuesIn(series, chart, 1)
		slices.Reverse(down)
		h := scale.withGrid(lists.Map(down, sweep.Text), lists.Map(across, sweep.Text))
		for _, p := range series.Points {
			h.set(slices.Index(down, p.Values[1]), slices.Index(across, p.Values[0]), p)
		}
		panel := figure.Panel{
			Title: seriesName(series) + " on " + chart.Label,
			X:     s.Factors[0].Name, Y: s.Factors[1].Name,
		}
		all = append(all, h.illustration(m.figureName(s, chart)+" "+series.Label, m.caption(s, chart, series.Label), panel))
	}
	return all
}

// valuesIn returns those of a chart's values of a factor that a series has.
func valuesIn(series sweep.Series, chart sweep.Chart, factor int) []any {
	return slices.DeleteFunc(slices.Clone(chart.Values[factor]), func(value any) bool {
		return !slices.ContainsFunc(series.Points, func(p sweep.Point) bool { return p.Values[factor] == value })
	})
}

// categoryHeatMap has a row for each value of one parameter of the tasks, and a column for each algorithm.
func categoryHeatMap(s *sweep.Sweep, chart sweep.Chart, m sweepMeasure) Illustration {
	algorithms := lists.Map(chart.Series, seriesName)
	h := newHeatScale(m, chart.Series).withGrid(lists.Map(chart.Values[0], sweep.Text), algorithms)
	for column, series := range chart.Series {
		for _, p := range series.Points {
			h.set(chart.Places(p)[0], column, p)
		}
	}
	panel := figure.Panel{Title: chart.Label, Y: s.Factors[0].Name}
	return h.illustration(m.figureName(s, chart), m.caption(s, chart, ""), panel)
}

// A sweepHeatMap is a heat map that is being filled, and what it has that needs explaining.
type sweepHeatMap struct {
	figure.HeatMap
	measure sweepMeasure
	digits  int

	hatched, fractions, daggers, overshoots bool
}

// newHeatScale returns a heat map without cells, whose shades and digits suit the values of some series.
func newHeatScale(m sweepMeasure, all []sweep.Series) sweepHeatMap {
	const usualDigits, mostDigits = 3, 12
	var values []float64
	for _, series := range all {
		for _, p := range series.Points {
			if value := m.estimate(p.Contest, p.Entry).Value; stats.IsFinite(value) {
				values = append(values, value)
			}
		}
	}
	scale := sweepHeatMap{measure: m, digits: usualDigits}
	scale.Measure, scale.Worst, scale.Best = m.label, math.NaN(), math.NaN()
	if len(values) == 0 {
		return scale
	}
	least, greatest := slices.Min(values), slices.Max(values)
	if least < greatest { // the leading digits that all values share tell none apart
		sharedDigits := math.Log10(max(-least, greatest) / (greatest - least))
		scale.digits = min(usualDigits+int(max(sharedDigits, 0)), mostDigits)
	}
	scale.Log = callsForLog(values)
	if scale.Log { // a zero takes the shade of the least value above it
		least = slices.Min(slices.DeleteFunc(values, func(x float64) bool { return x == 0 }))
	}
	scale.Worst, scale.Best = least, greatest
	if m.minimize {
		scale.Worst, scale.Best = greatest, least
	}
	return scale
}

// withGrid returns a copy of a scale with cells, none of which has runs yet.
func (h sweepHeatMap) withGrid(rows, columns []string) *sweepHeatMap {
	h.Rows, h.Columns = rows, columns
	for range rows {
		h.Cells = append(h.Cells, slices.Repeat([]figure.Cell{noRuns()}, len(columns)))
	}
	return &h
}

// noRuns is the cell of a heat map for what was not run.
func noRuns() figure.Cell { return figure.Cell{Value: math.NaN(), Text: []string{"–"}} }

// mostTwoLineRows is the most rows that each have room for a fraction beneath its value.
const mostTwoLineRows = 14

func (h *sweepHeatMap) set(row, column int, p sweep.Point) {
	e := p.Entry
	if len(e.Runs) == 0 {
		return
	}
	value := h.measure.estimate(p.Contest, e).Value
	text := figure.Number(value, h.digits)
	h.hatched = h.hatched || math.IsInf(value, 0)
	h.overshoots = h.overshoots || h.measure.name != ertName && overshoots(p)
	if h.measure.name == ertName && say.Succeeded(e) && e.Successes() < len(e.Runs) {
		text += fmt.Sprintf(" (%d/%d)", e.Successes(), len(e.Runs))
		h.fractions = true
	}
	if say.Crashed(e) {
		text += "†"
		h.daggers = true
	}
	h.Cells[row][column] = figure.Cell{Value: value, Text: []string{text}}
	if len(h.Rows) <= mostTwoLineRows {
		h.Cells[row][column].Text = strings.Fields(text)
	}
}

func (h *sweepHeatMap) illustration(name, caption string, panel figure.Panel) Illustration {
	panel.HeatMap = &h.HeatMap
	picture := illustration(name, caption+" Darker is better.", panel)
	if h.overshoots {
		picture.Caption += " How far a median passed its target means nothing."
	}
	if h.hatched {
		picture.explain("hatched: "+h.measure.infinite, "In a hatched cell, "+h.measure.infiniteMeans+".")
	}
	if h.fractions && panel.ShowsText() {
		picture.explain("(a/b): runs solved, if not all", "Where only some runs succeeded, a fraction says how many.")
	}
	if h.daggers && panel.ShowsText() {
		picture.explain("†: runs crashed", "A dagger marks crashed runs, which count as the worst.")
	}
	return picture
}
