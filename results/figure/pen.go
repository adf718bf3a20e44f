package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const markerRadius = 2

// isLine reports whether the style joins its points.
func (s Style) isLine() bool { return s == Line || s == Reference || s == Steps }

func (s Style) isGrey() bool { return s == Reference || s == Backdrop }

// A pen is how one series is drawn.
type pen struct {
	style Style
	band  color.Color
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

// newPen returns the pen of the nth series that is coloured, or of the nth that is grey.
func newPen(style Style, n int) pen {
	colours := []color.NRGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
	}
	dashes := [][]vg.Length{nil, {5, 1.5}, {1.2, 1.2}, {5, 1.5, 1.2, 1.5}, {2.5, 2.5}}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{},
	}

	colour := colours[n%len(colours)]
	var width, radius vg.Length = 1.2, markerRadius
	switch style {
	case Reference:
		colour = color.NRGBA{110, 110, 110, 255}
		width = 0.7
	case Backdrop:
		colour = color.NRGBA{150, 150, 150, 255}
		radius = 0.6
	case Dots:
		radius = 0.7
	}
	return pen{
		style: style,
		band:  color.NRGBA{colour.R, colour.G, colour.B, 45},
		line:  draw.LineStyle{Color: colour, Width: width, Dashes: dashes[n%len(dashes)]},
		glyph: draw.GlyphStyle{Color: colour, Radius: radius, Shape: shapes[n%len(shapes)]},
	}
}
