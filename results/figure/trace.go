package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A trace is a series in the coordinates of its canvas.
type trace struct {
	pen    pen
	points []tracePoint
	// infinite are the places of markers in the strip above the frame.
	infinite []vg.Point
	// phase, from 0 to 1, staggers the markers of lines that may run together.
	phase float64
}

// A tracePoint has the heights of a value and of its interval, each of which may be nowhere.
type tracePoint struct{ x, y, low, high vg.Length }

func nowhere() vg.Length { return vg.Length(math.NaN()) }

func isNowhere(y vg.Length) bool { return math.IsNaN(float64(y)) }

// runs splits the points at those that lack something.
func (t trace) runs(has func(tracePoint) bool) (runs [][]tracePoint) {
	start := 0
	for end := range len(t.points) + 1 {
		if end < len(t.points) && has(t.points[end]) {
			continue
		}
		if end > start {
			runs = append(runs, t.points[start:end])
		}
		start = end + 1
	}
	return runs
}

func (p tracePoint) hasValue() bool { return !isNowhere(p.y) }

func (p tracePoint) hasInterval() bool {
	return p.hasValue() && !isNowhere(p.low) && !isNowhere(p.high)
}

// moveTo puts all of a trace at one place across.
func (t trace) moveTo(x vg.Length) {
	for i := range t.points {
		t.points[i].x = x
	}
	for i := range t.infinite {
		t.infinite[i].X = x
	}
}

func (t trace) drawLine(c canvas) {
	if !t.pen.style.hasLine() {
		return
	}
	if t.pen.style == Level && len(t.infinite) > 0 {
		c.stroke(t.pen.line, segment(c.Min.X, t.infinite[0].Y, c.Max.X, t.infinite[0].Y))
	}
	for _, run := range t.runs(tracePoint.hasValue) {
		var line []vg.Point
		for _, p := range run {
			line = append(line, vg.Point{X: p.x, Y: p.y})
		}
		if t.pen.style == Level {
			line = segment(c.Min.X, run[0].y, c.Max.X, run[0].y)
		}
		c.stroke(t.pen.line, c.ClipLinesY(line)...)
	}
}

// bandsAreClear reports whether the lines' intervals can be drawn as bands. Many wide
// ones would run together into a blur, and hide the lines.
func bandsAreClear(c canvas, traces []trace) bool {
	const fewBands, mostBands = 2, 6
	const mostCover = 0.2 // of the frame, by all bands together
	bands := 0
	var area vg.Length
	for _, t := range traces {
		runs := t.runs(tracePoint.hasInterval)
		if len(runs) > 0 && t.pen.style.isLine() {
			bands++
		}
		for _, run := range runs {
			for i, p := range run[1:] {
				area += max(min(p.high, c.Max.Y)-max(p.low, c.Min.Y), 0) * (p.x - run[i].x)
			}
		}
	}
	return bands <= fewBands || bands <= mostBands && area <= mostCover*c.Size().X*c.Size().Y
}

func (t trace) drawBand(c canvas) {
	for _, run := range t.runs(tracePoint.hasInterval) {
		var lower, upper []vg.Point
		for _, p := range run {
			lower = append(lower, vg.Point{X: p.x, Y: p.low})
			upper = append(upper, vg.Point{X: p.x, Y: p.high})
		}
		if slices.Equal(lower, upper) {
			continue
		}
		slices.Reverse(upper) // the outline goes out along the lower edge, and back along the upper
		c.FillPolygon(t.pen.band, c.ClipPolygonY(append(lower, upper...)))
	}
}

// drawBars draws the intervals of the points that are marked.
func (t trace) drawBars(c canvas) {
	const serif = 1.2
	var lines [][]vg.Point
	for _, p := range t.marked(c) {
		if !p.hasInterval() || p.low == p.high {
			continue
		}
		lines = append(lines, segment(p.x, max(p.low, c.Min.Y), p.x, min(p.high, c.Max.Y)))
		for _, end := range []vg.Length{p.low, p.high} {
			if c.ContainsY(end) {
				lines = append(lines, segment(p.x-serif, end, p.x+serif, end))
			}
		}
	}
	c.stroke(draw.LineStyle{Color: t.pen.line.Color, Width: 0.5}, lines...)
}

func (t trace) drawMarkers(c canvas) {
	if t.pen.marker == nil {
		return
	}
	centres := t.infinite
	for _, p := range t.marked(c) {
		centres = append(centres, vg.Point{X: p.x, Y: p.y})
	}
	t.pen.drawMarkers(c, centres...)
}

// marked returns the points in the frame that get a marker: all of them, or a few along a line.
func (t trace) marked(c canvas) []tracePoint {
	points := t.points
	if t.pen.style.isLine() && len(points) > 1 {
		points = t.spacedPoints(c)
	}
	return slices.DeleteFunc(slices.Clone(points), func(p tracePoint) bool { return !c.ContainsY(p.y) })
}

// spacedPoints returns the points nearest to even steps along the line within the frame. A level
// stretch counts for less, since curves often share one, and are told apart where they rise or fall.
func (t trace) spacedPoints(c canvas) (spaced []tracePoint) {
	const most, leastStep, levelWeight = 4, 18, 0.4
	lengths := make([]vg.Length, len(t.points)-1)
	var total vg.Length
	for i, before := range t.points[:len(lengths)] {
		after := t.points[i+1]
		if c.ContainsY(before.y) && c.ContainsY(after.y) {
			lengths[i] = levelWeight*max(after.x-before.x, before.x-after.x) + max(after.y-before.y, before.y-after.y)
			total += lengths[i]
		}
	}
	count := min(int(total/leastStep)+1, most)
	step := total / vg.Length(count)
	next := step * vg.Length(t.phase) // the way that is left to the next point
	for i, length := range lengths {
		for ; next < length && len(spaced) < count; next += step {
			spaced = append(spaced, t.points[i+int(math.Round(float64(next/length)))])
		}
		next -= length
	}
	return slices.CompactFunc(spaced, func(p, q tracePoint) bool { return p.x == q.x && p.y == q.y })
}
