package page

import (
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
)

// endsAtTarget reports whether a task's runs stop at its target. How far they pass it is then chance.
func endsAtTarget(c *analysis.Contest) bool { return c.Task.Target != nil && !c.Noisy }

// upToTarget moves what passed a target at which runs stop back to it, so that it stretches no axis.
func upToTarget(c *analysis.Contest, fitness analysis.Estimate) analysis.Estimate {
	switch {
	case !endsAtTarget(c):
		return fitness
	case c.Task.Minimize:
		return fitness.Within(*c.Task.Target, math.Inf(1))
	}
	return fitness.Within(math.Inf(-1), *c.Task.Target)
}

const upToTargetRemark = " What passed the target is drawn at it."

// callsForLog reports whether values span so many powers of ten that a linear axis would crush the
// small ones. A zero lies off a logarithmic axis, so with one the span must be far greater.
func callsForLog(values []float64) bool {
	const span, spanWithZero = 10, 1000
	least, most, needed := math.Inf(1), 0.0, float64(span)
	for _, value := range values {
		switch {
		case !stats.IsFinite(value):
		case value < 0:
			return false
		case value == 0:
			needed = spanWithZero
		default:
			least, most = min(least, value), max(most, value)
		}
	}
	return most >= needed*least
}

const negatedPrefix = "−1 × "

// chooseFitnessAxis makes the Y axis logarithmic if the values call for it. If they do so
// only with their signs changed, as when -x² is maximised, it changes those and reports that.
func chooseFitnessAxis(panel *figure.Panel) (negated bool) {
	var values []float64
	for _, s := range panel.Series {
		values = append(values, s.Y...)
	}
	panel.LogY = callsForLog(values)
	if panel.LogY || !callsForLog(negative(values)) {
		return false
	}
	panel.LogY = true
	panel.Y = negatedPrefix + panel.Y
	for i, s := range panel.Series {
		panel.Series[i].Y, panel.Series[i].Low, panel.Series[i].High = negative(s.Y), negative(s.High), negative(s.Low)
	}
	return true
}

func isNegated(panel figure.Panel) bool { return strings.HasPrefix(panel.Y, negatedPrefix) }

// directionRemark says in a caption which way is better on a panel's Y axis.
func directionRemark(panel figure.Panel, minimize bool) string {
	switch {
	case isNegated(panel) && minimize:
		return " The axis shows it with its sign changed, so higher is better there."
	case isNegated(panel):
		return " The axis shows it with its sign changed, so lower is better there."
	case minimize:
		return " Lower is better."
	}
	return " Higher is better."
}

func negative(values []float64) []float64 {
	return lists.Map(values, func(x float64) float64 { return -x })
}

// addReference draws a level line between two ends, unless it is so far from the
// values that it would leave them less than half of the axis.
func addReference(panel *figure.Panel, name string, ends []float64, fitness float64) {
	if isNegated(*panel) {
		fitness = -fitness
	}
	place := func(y float64) float64 {
		if panel.LogY {
			return math.Log(y)
		}
		return y
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range panel.Series {
		for _, y := range s.Y {
			if stats.IsFinite(place(y)) && s.Style != figure.Reference {
				low, high = min(low, place(y)), max(high, place(y))
			}
		}
	}
	cutOff := panel.MinY != nil && fitness < *panel.MinY || panel.MaxY != nil && fitness > *panel.MaxY
	if panel.MinY != nil {
		low = place(*panel.MinY)
	}
	if panel.MaxY != nil {
		high = place(*panel.MaxY)
	}
	series := figure.Series{Name: name, Style: figure.Reference} // even without points, it keeps its pen
	if !cutOff && max(low-place(fitness), place(fitness)-high) <= high-low {
		series.X, series.Y = ends, []float64{fitness, fitness}
	}
	panel.Series = append(panel.Series, series)
}

// zeroRemark returns what a caption must say of a logarithmic axis on which a value is 0.
func zeroRemark(panel figure.Panel) string {
	hasZero := func(s figure.Series) bool { return s.Style != figure.Reference && slices.Contains(s.Y, 0) }
	if panel.LogY && slices.ContainsFunc(panel.Series, hasZero) {
		return " A line that leaves the bottom of the logarithmic axis is at 0."
	}
	return ""
}

// raiseZeros gives the zeros of a logarithmic axis a line of their own between two ends, beneath all
// other values, so that they can be marked. It returns what a caption must then say.
func raiseZeros(panel *figure.Panel, ends []float64) string {
	if zeroRemark(*panel) == "" {
		return ""
	}
	least := math.Inf(1)
	for _, s := range panel.Series {
		for _, y := range slices.Concat(s.Y, s.Low, s.High) {
			if y > 0 {
				least = min(least, y)
			}
		}
	}
	floor := least / 100
	for _, s := range panel.Series {
		for _, values := range [][]float64{s.Y, s.Low, s.High} {
			for i, y := range values {
				if y == 0 {
					values[i] = floor
				}
			}
		}
	}
	line := figure.Series{Name: "exactly 0", Style: figure.Reference, X: ends, Y: []float64{floor, floor}}
	panel.Series = append(panel.Series, line)
	return " A logarithmic axis has no place for exactly 0, so that is drawn on the lowest grey line."
}

// cutOffEarlyValues ends the Y axis short of the first guesses, if those would take most of it and so
// hide the differences that matter. It keeps the end of every curve, and the second half of most.
func cutOffEarlyValues(panel *figure.Panel, minimize bool) {
	// The axis goes on by room times the range that it must show, and is cut only if that keeps less than mostKept.
	const room, mostKept = 0.25, 0.4
	sign := -1.0
	if minimize {
		sign = 1
	}
	// A loss is a place on the axis, with the sign that makes lower better.
	loss, value := func(y float64) float64 { return sign * y }, func(loss float64) float64 { return sign * loss }
	if panel.LogY {
		loss = func(y float64) float64 { return sign * math.Log(y) }
		value = func(loss float64) float64 { return math.Exp(sign * loss) }
	}
	var firsts, middles, lasts []float64
	for _, s := range panel.Series {
		losses := lists.Filter(lists.Map(s.Y, loss), stats.IsFinite)
		if len(losses) == 0 {
			continue
		}
		// The X axis is logarithmic and starts at 1, so its middle is the square root of its end.
		halfway := slices.IndexFunc(s.X, func(x float64) bool { return x*x >= s.X[len(s.X)-1] })
		firsts = append(firsts, losses[0])
		middles = append(middles, max(loss(s.Y[halfway]), losses[len(losses)-1]))
		lasts = append(lasts, losses[len(losses)-1])
	}
	if len(lasts) == 0 {
		return
	}
	best, worst := slices.Min(lasts), max(slices.Max(lasts), stats.Median(middles).Value)
	limit := worst + room*(worst-best)
	if !(limit > best && limit-best < mostKept*(slices.Max(firsts)-best)) {
		return
	}
	if minimize {
		panel.MaxY = new(value(limit))
	} else {
		panel.MinY = new(value(limit))
	}
}
