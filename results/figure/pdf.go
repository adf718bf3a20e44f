package figure

import (
	"image/color"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// A pdfCanvas mends two faults of vgpdf's canvas.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor undoes the premultiplication by alpha, which would turn every band grey.
func (p pdfCanvas) SetColor(c color.Color) {
	if straight, ok := c.(color.NRGBA); ok {
		c = color.RGBA(straight)
	}
	p.Canvas.SetColor(c)
}

// FillString encodes text as the embedded font expects it, with "?" for what that lacks.
func (p pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	p.Canvas.FillString(face, at, string(encoded))
}
