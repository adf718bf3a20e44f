package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The sizes of a chart, in points.
const (
	chartHeight   = 125 // inside its frame
	stripRow      = 5   // of the strip for infinite points
	stripGap      = 3
	categoryWidth = 80
)

// A chart is a panel of series in a frame.
type chart struct {
	frame
	panel Panel
	pens  pens
	// infinite is the label of the strip above the frame, if any point is there.
	infinite []string
	// stripRows is the number of rows over which markers are spread there, so that they do not overlap.
	stripRows int
}

func newChart(t typesetter, p Panel, pens pens, width vg.Length) chart {
	c := chart{panel: p, pens: pens}
	if p.HasInfinite() {
		c.infinite = t.wrap(p.Infinite, smallSize, categoryWidth, 1)
	}
	size := vg.Point{X: width, Y: chartHeight}
	c.frame = newFrame(t, p, p.xAxis(t), p.yAxis(), size, t.widest(c.infinite))
	if c.infinite != nil {
		// Each row holds as many markers as fit the width over which those of one tick are spread.
		const mostRows = 4
		series := len(p.Series)
		needed := 2.5 * markerRadius * vg.Length(series)
		c.stripRows = min(max(int(needed/max(c.dodge(c.right-c.left, series), 1)+0.6), 1), series, mostRows)
	}
	return c
}

func (c chart) stripHeight() vg.Length { return vg.Length(c.stripRows+1) * stripRow }

// HasInfinite reports whether any series has an infinite value, which is drawn in a strip beside the axes.
func (p Panel) HasInfinite() bool {
	return slices.ContainsFunc(p.Series, func(s Series) bool { return slices.ContainsFunc(s.Y, isInfinite) })
}

func isInfinite(y float64) bool { return math.IsInf(y, 0) }

// placesOf returns the places of those values that an axis can reach.
func placesOf(values []float64, log bool) (places []float64) {
	for _, value := range values {
		if place, finite := placeOf(value, log); finite {
			places = append(places, place)
		}
	}
	return places
}

// mostOwnTicks is the most Ticks that get labels. An axis with more has round ones instead.
const mostOwnTicks = 12

func (p Panel) xAxis(t typesetter) axis {
	if p.Categories != nil {
		return categoryAxis(t, p.Categories, categoryWidth, 1)
	}
	places := placesOf(p.Ticks, p.LogX)
	for _, s := range p.Series {
		places = append(places, placesOf(s.X, p.LogX)...)
	}
	if p.Ticks == nil || len(p.Ticks) > mostOwnTicks {
		return fitAxis(places, p.LogX, 0.03)
	}
	a := fitAxis(places, p.LogX, 0.08) // with room for markers that stand side by side
	a.ticks = nil
	for _, value := range slices.Sorted(slices.Values(p.Ticks)) {
		if place, finite := placeOf(value, p.LogX); finite {
			a.ticks = append(a.ticks, tick{place, []string{Number(value, tickDigits)}})
		}
	}
	return a
}

// yAxis spans the points. Their intervals may stretch it by half at each end, and are cut off there.
func (p Panel) yAxis() axis {
	var places, bounds []float64
	if p.Shares {
		places = []float64{0, 1}
	}
	for _, s := range p.Series {
		for i, x := range s.X {
			if _, finite := placeOf(x, p.LogX); !finite {
				continue
			}
			places = append(places, placesOf(s.Y[i:i+1], p.LogY)...)
			if s.Low != nil {
				bounds = append(bounds, placesOf([]float64{s.Low[i], s.High[i]}, p.LogY)...)
			}
		}
	}
	if len(places) == 0 {
		return fitAxis(nil, p.LogY, 0)
	}
	low, high := slices.Min(places), slices.Max(places)
	stretch := (high - low) / 2
	if p.Ticks != nil || p.Categories != nil || stretch == 0 {
		stretch = math.Inf(1) // a few estimates, whose intervals matter as much as they do
	}
	all := slices.Concat(places, bounds)
	low, high = max(slices.Min(all), low-stretch), min(slices.Max(all), high+stretch)
	if p.MinY != nil {
		low = slices.Max(append(placesOf([]float64{*p.MinY}, p.LogY), low))
	}
	if p.MaxY != nil {
		high = slices.Min(append(placesOf([]float64{*p.MaxY}, p.LogY), high))
	}
	return fitAxis([]float64{low, high}, p.LogY, 0.04)
}

func (c chart) height() vg.Length {
	if c.infinite != nil {
		return c.frame.height() + stripGap + c.stripHeight()
	}
	return c.frame.height()
}

func (c chart) draw(area canvas) {
	in := c.inner(area)
	c.drawGrid(in)
	if c.infinite != nil {
		strip := in.Rectangle
		strip.Min.Y = in.Max.Y + stripGap
		strip.Max.Y = strip.Min.Y + c.stripHeight()
		in.outline(strip, rule(0.5))
		writeLeftOf(in, strip.Min.Y+c.stripHeight()/2, c.infinite...)
	}

	traces := c.traces(in)
	asBands := bandsAreClear(in, traces)
	for _, t := range traces {
		if asBands && t.pen.style.isLine() {
			t.drawBand(in)
		} else {
			t.drawBars(in)
		}
	}
	for _, t := range traces {
		t.drawLine(in)
	}
	c.frame.draw(area)
	for _, t := range traces {
		t.drawMarkers(in)
	}
}

func (c chart) drawGrid(in canvas) {
	var lines [][]vg.Point
	for _, tick := range c.x.ticks {
		x := c.at(in, tick.place, 0).X
		lines = append(lines, segment(x, in.Min.Y, x, in.Max.Y))
	}
	for _, tick := range c.y.ticks {
		y := c.at(in, 0, tick.place).Y
		lines = append(lines, segment(in.Min.X, y, in.Max.X, y))
	}
	in.stroke(draw.LineStyle{Color: color.Gray{Y: 230}, Width: 0.4}, lines...)
}

// traces places the series that have points.
func (c chart) traces(in canvas) (traces []trace) {
	series := slices.DeleteFunc(slices.Clone(c.panel.Series), func(s Series) bool { return len(s.X) == 0 })
	counts, turns := map[bool]int{}, map[bool]int{} // by whether they are levels
	for _, s := range series {
		if !s.Style.isGrey() {
			counts[s.Style == Level]++
		}
	}
	for _, s := range series {
		phase, level := 0.5, s.Style == Level
		if !s.Style.isGrey() {
			phase = (float64(turns[level]) + 0.5) / float64(counts[level])
			turns[level]++
		}
		t := c.trace(in, s, phase, c.dodge(in.Size().X, counts[level])*vg.Length(phase-0.5))
		for i := range t.infinite {
			t.infinite[i].Y += stripRow * vg.Length(len(traces)%c.stripRows)
		}
		if level {
			t.moveTo(c.levelPlace(in, phase))
		}
		traces = append(traces, t)
	}
	return traces
}

// levelPlace returns where a Level has its marker: in the widest gap between two ticks.
func (c chart) levelPlace(in canvas, phase float64) vg.Length {
	from, to := c.x.low, c.x.low
	for i := 1; i < len(c.x.ticks); i++ {
		if before, after := c.x.ticks[i-1].place, c.x.ticks[i].place; after-before > to-from {
			from, to = before, after
		}
	}
	return c.at(in, from+(to-from)*(0.2+0.6*phase), 0).X
}

// dodge returns the width over which the markers at one tick are spread, so that none hides another.
// It stays well within the gap to the next tick, so that each marker plainly belongs to its own.
func (c chart) dodge(frameWidth vg.Length, series int) vg.Length {
	if c.panel.Ticks == nil && c.panel.Categories == nil || len(c.panel.Ticks) > mostOwnTicks {
		return 0
	}
	width := min(2*markerRadius*vg.Length(series), frameWidth/8)
	for i := 1; i < len(c.x.ticks); i++ {
		gap := frameWidth * (c.x.share(c.x.ticks[i].place) - c.x.share(c.x.ticks[i-1].place))
		width = min(width, 0.6*gap)
	}
	return width
}

// trace places a series, shifted to the right.
func (c chart) trace(in canvas, s Series, phase float64, shift vg.Length) trace {
	// What is too far out to place, such as 0 on a logarithmic axis, is put well beyond the frame.
	height := func(y float64) vg.Length {
		place, _ := placeOf(y, c.y.log)
		return in.Y(float64(min(max(c.y.share(place), -100), 100)))
	}
	t := trace{pen: c.pens.of(s), phase: phase}
	for i, x := range s.X {
		place, finite := placeOf(x, c.x.log)
		if !finite {
			continue
		}
		point := tracePoint{x: c.at(in, place, 0).X + shift, y: height(s.Y[i]), low: nowhere(), high: nowhere()}
		if isInfinite(s.Y[i]) {
			point.y = nowhere()
			if c.infinite != nil {
				t.infinite = append(t.infinite, vg.Point{X: point.x, Y: in.Max.Y + stripGap + stripRow})
			}
		} else if s.Low != nil {
			point.low, point.high = height(s.Low[i]), height(s.High[i])
		}
		t.points = append(t.points, point)
	}
	return t
}
