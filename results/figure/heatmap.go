package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A HeatMap is a table of shaded cells, above the scale of its shades. The better a value
// is, the darker its cell, in colour and in black and white alike.
type HeatMap struct {
	// Rows run from the top down.
	Rows, Columns []string
	// Cells has a row for each of the Rows, with a cell for each of the Columns.
	Cells [][]Cell

	// Measure names the values, whose scale runs from Worst to Best.
	Measure     string
	Worst, Best float64
	Log         bool
}

// A Cell is blank if its Value is NaN, and hatched if that is infinite.
type Cell struct {
	Value float64
	// Text has the lines that are written in the cell, if every cell has room for its own.
	Text   []string
	Framed bool
}

// fitsOneColumn reports whether a heat map that narrow has room for every label and every cell's text.
func fitsOneColumn(p Panel) bool {
	h := newHeatMapDrawing(newTypesetter(printed), p, columnWidth-2*margin)
	unlabelled := func(t tick) bool { return t.label == nil }
	return h.withText && !slices.ContainsFunc(slices.Concat(h.cells.x.ticks, h.cells.y.ticks), unlabelled)
}

// ShowsText reports whether a heat map that is alone in a figure has room for the text of its cells.
func (p Panel) ShowsText() bool {
	return newHeatMapDrawing(newTypesetter(printed), p, pageWidth-2*margin).withText
}

// The sizes of a heat map's scale, in points.
const (
	scaleHeight = 6
	scaleGap    = 3
)

type heatMapDrawing struct {
	*HeatMap
	cells, scale frame
	withText     bool
}

func newHeatMapDrawing(t typesetter, p Panel, width vg.Length) heatMapDrawing {
	const padding, usualHeight, tallestRow, greatestHeight = 2.4, 110, 24, 275
	h := heatMapDrawing{HeatMap: p.HeatMap, withText: true}
	bottomUp := slices.Clone(h.Rows)
	slices.Reverse(bottomUp)
	y := categoryAxis(t, bottomUp, 0.45*width, 2)
	x := categoryAxis(t, h.Columns, 110, 1)

	rows := vg.Length(max(len(h.Rows), 1))
	var text vg.Point // the room that the largest needs
	for _, cell := range slices.Concat(h.Cells...) {
		text = vg.Point{X: max(text.X, t.widest(cell.Text)), Y: max(text.Y, across(cell.Text))}
	}
	rowHeight := max(y.tallestLabel()+padding, text.Y+padding, min(usualHeight/rows, tallestRow))
	rowHeight = min(rowHeight, greatestHeight/rows)
	p.Categories = h.Columns
	h.cells = newFrame(t, p, x, y, vg.Point{X: width, Y: rows * rowHeight}, 0)
	h.withText = text.Y <= rowHeight && text.X+1 <= (h.cells.right-h.cells.left)/vg.Length(len(h.Columns))

	shades := fitAxis(placesOf([]float64{h.Worst, h.Best}, h.Log), h.Log, 0.001)
	if shades.ticks != nil {
		h.scale = newFrame(t, Panel{X: h.Measure}, shades, axis{high: 1}, vg.Point{X: width - leastLeft, Y: scaleHeight}, 0)
	}
	return h
}

func (h heatMapDrawing) height() vg.Length { return h.cells.height() + scaleGap + h.scale.height() }

// darkness returns how good a place on the scale is, from 0 to 1.
func (h heatMapDrawing) darkness(place float64) float64 {
	share := min(max(float64(h.scale.x.share(place)), 0), 1)
	if h.Best < h.Worst {
		return 1 - share
	}
	return share
}

// heatColour runs from pale yellow through green to dark blue, and gets darker all the way.
func heatColour(darkness float64) color.Color {
	stops := [][3]float64{{255, 252, 220}, {170, 218, 180}, {70, 170, 190}, {35, 100, 165}, {20, 35, 100}}
	place := darkness * float64(len(stops)-1)
	i := min(int(place), len(stops)-2)
	channel := func(k int) uint8 { return uint8(stops[i][k] + (place-float64(i))*(stops[i+1][k]-stops[i][k])) }
	return color.RGBA{channel(0), channel(1), channel(2), 255}
}

func (h heatMapDrawing) draw(c canvas) {
	if h.scale.x.ticks != nil {
		h.drawScale(c)
	}
	c.Min.Y += h.scale.height() + scaleGap
	in := h.cells.inner(c)
	for r, row := range h.Cells {
		for column, cell := range row {
			x, y := float64(column), float64(len(h.Rows)-1-r)
			area := in
			area.Rectangle = vg.Rectangle{Min: h.cells.at(in, x-0.5, y-0.5), Max: h.cells.at(in, x+0.5, y+0.5)}
			h.drawCell(area, cell)
		}
	}
	h.cells.draw(c)
}

func (h heatMapDrawing) drawScale(c canvas) {
	const steps = 40
	in := h.scale.inner(c)
	for i := range steps {
		share := float64(i) / steps
		part := in.Rectangle
		part.Min.X, part.Max.X = in.X(share), in.X(min(share+1.5/steps, 1))
		in.fill(part, heatColour(h.darkness(h.scale.x.low+(share+0.5/steps)*(h.scale.x.high-h.scale.x.low))))
	}
	h.scale.draw(c)
}

func (h heatMapDrawing) drawCell(c canvas, cell Cell) {
	const gap, frameInset = 0.25, 1.1
	const whiteTextFrom = 0.58 // the darkness beyond which black text is hard to read
	style := textStyle{size: smallSize, align: alignMiddle}
	switch place, _ := placeOf(cell.Value, h.Log); {
	case math.IsInf(cell.Value, 0):
		hatch(c, inset(c.Rectangle, gap))
	case !math.IsNaN(place):
		darkness := h.darkness(place)
		c.fill(inset(c.Rectangle, gap), heatColour(darkness))
		if darkness > whiteTextFrom {
			style.colour = color.Gray{Y: 255}
		}
	}
	if cell.Framed {
		c.outline(inset(c.Rectangle, frameInset), draw.LineStyle{Color: style.colour, Width: 0.7})
	}
	if h.withText {
		c.write(style, c.Center(), cell.Text...)
	}
}

func inset(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Add(vg.Point{X: by, Y: by}), Max: r.Max.Sub(vg.Point{X: by, Y: by})}
}

func hatch(c canvas, r vg.Rectangle) {
	const spacing = 4
	var lines [][]vg.Point
	for x := r.Min.X - r.Size().Y; x < r.Max.X; x += spacing {
		from, to := max(x, r.Min.X), min(x+r.Size().Y, r.Max.X)
		lines = append(lines, segment(from, r.Min.Y+from-x, to, r.Min.Y+to-x))
	}
	c.stroke(draw.LineStyle{Color: color.Gray{Y: 190}, Width: 0.4}, lines...)
}
