package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The sizes of a legend's parts, in points.
const (
	rowHeight   = 12
	sampleWidth = 20 // of the piece of line before a name
	nameIndent  = sampleWidth + 4
	itemGap     = 10
)

// A legend gives each name its pen, and flows the names into rows.
type legend struct {
	pens  map[string]pen
	items []legendItem
	style text.Style
}

type legendItem struct {
	label string
	pen   pen
	place vg.Point // from the top left, with y down
}

func newLegend(panels []Panel, width vg.Length) *legend {
	l := &legend{pens: map[string]pen{}, style: text.Style{
		Color: color.Black, Font: sans(8), YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}}
	place := vg.Point{Y: rowHeight / 2}
	pensUsed := map[bool]int{} // by whether they are grey
	listed := map[string]bool{}
	for _, panel := range panels {
		for _, s := range panel.Series {
			if s.Name == "" || listed[s.Name] {
				continue
			}
			if _, known := l.pens[s.Name]; !known {
				l.pens[s.Name] = newPen(s.Style, pensUsed[s.Style.isGrey()])
				pensUsed[s.Style.isGrey()]++
			}
			if len(s.X) == 0 {
				continue
			}
			listed[s.Name] = true

			label := shorten(s.Name, l.style, width-nameIndent)
			length := nameIndent + l.style.Width(label)
			if place.X > 0 && place.X+length > width {
				place = vg.Point{Y: place.Y + rowHeight}
			}
			l.items = append(l.items, legendItem{label, l.pens[s.Name], place})
			place.X += length + itemGap
		}
	}
	return l
}

func (l *legend) pen(s Series) pen {
	if p, ok := l.pens[s.Name]; ok {
		return p
	}
	return newPen(s.Style, 0)
}

func (l *legend) height() vg.Length {
	if len(l.items) == 0 {
		return 0
	}
	return l.items[len(l.items)-1].place.Y + rowHeight
}

func (l *legend) draw(c draw.Canvas) {
	for _, item := range l.items {
		x, y := c.Min.X+item.place.X, c.Max.Y-item.place.Y
		if item.pen.style.isLine() {
			c.StrokeLine2(item.pen.line, x, y, x+sampleWidth, y)
		} else {
			glyph := item.pen.glyph
			glyph.Radius = markerRadius // a dot would be too small to show its colour
			c.DrawGlyph(glyph, vg.Point{X: x + sampleWidth - 3, Y: y})
		}
		c.FillText(l.style, vg.Point{X: x + nameIndent, Y: y}, item.label)
	}
}
