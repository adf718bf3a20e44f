package figure

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func paper() color.Color { return color.White }

// shorten keeps a user's text to one printable line that fits a panel.
func shorten(label string) string {
	const longest = 48
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, label))
	if len(runes) > longest {
		return string(runes[:longest/2]) + "…" + string(runes[len(runes)-longest/2+1:])
	}
	return string(runes)
}

// A pen is how one series is drawn.
type pen struct {
	style Style
	ink   color.NRGBA
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

// newPen returns the pen of the nth series that is coloured, or of the nth that is grey.
func newPen(style Style, n int) pen {
	inks := []color.NRGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
	}
	dashes := [][]vg.Length{nil, {5, 1.5}, {1.2, 1.2}, {5, 1.5, 1.2, 1.5}, {2.5, 2.5}}
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{}}

	ink, width, radius := inks[n%len(inks)], vg.Length(1.2), vg.Length(2)
	switch style {
	case Reference:
		ink, width = color.NRGBA{110, 110, 110, 255}, 0.7
	case Backdrop:
		ink, radius = color.NRGBA{150, 150, 150, 255}, 0.6
	case Dots:
		radius = 0.7
	}
	return pen{
		style, ink, draw.LineStyle{Color: ink, Width: width, Dashes: dashes[n%len(dashes)]},
		draw.GlyphStyle{Color: ink, Radius: radius, Shape: shapes[n%len(shapes)]},
	}
}

func (p pen) joined() bool { return p.style == Line || p.style == Reference }

func (p pen) tint() color.Color { return color.NRGBA{p.ink.R, p.ink.G, p.ink.B, 45} }

// A legend gives each name its pen, and flows the names into rows.
type legend struct {
	pens   map[string]pen
	names  []string
	places []vg.Point // from the top left, with y down
	style  text.Style
}

const (
	rowHeight = 12
	swatch    = 20
)

func newLegend(panels []Panel, width vg.Length) *legend {
	l := &legend{pens: map[string]pen{}, style: text.Style{
		Color: color.Black, Font: sans(8), YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}}
	at, used := vg.Point{Y: rowHeight / 2}, map[bool]int{}
	for _, panel := range panels {
		for _, s := range panel.Series {
			if _, known := l.pens[s.Name]; known || s.Name == "" {
				continue
			}
			grey := s.Style == Reference || s.Style == Backdrop
			l.pens[s.Name] = newPen(s.Style, used[grey])
			used[grey]++

			length := swatch + 4 + l.style.Width(shorten(s.Name))
			if at.X > 0 && at.X+length > width {
				at = vg.Point{Y: at.Y + rowHeight}
			}
			l.names, l.places = append(l.names, s.Name), append(l.places, at)
			at.X += length + 10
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
	if len(l.places) == 0 {
		return 0
	}
	return l.places[len(l.places)-1].Y + rowHeight
}

func (l *legend) draw(c draw.Canvas) {
	for i, name := range l.names {
		x, y, p := c.Min.X+l.places[i].X, c.Max.Y-l.places[i].Y, l.pens[name]
		if p.glyph.Radius = 2; p.joined() {
			c.StrokeLine2(p.line, x, y, x+swatch, y)
		} else {
			c.DrawGlyph(p.glyph, vg.Point{X: x + swatch - 3, Y: y})
		}
		c.FillText(l.style, vg.Point{X: x + swatch + 4, Y: y}, shorten(name))
	}
}
