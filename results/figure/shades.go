package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// shades draws a heat map that fills a panel.
type shades []float64

func (s shades) Plot(c draw.Canvas, _ *plot.Plot) {
	side := int(math.Ceil(math.Sqrt(float64(len(s)))))
	cell := c.Size().Scale(1 / vg.Length(side))
	for i, shade := range s {
		c.SetColor(color.RGBA{R: 230, G: 159, A: 255})
		if !math.IsNaN(shade) {
			c.SetColor(color.Gray{Y: uint8(240 - 220*shade)})
		}
		corner := c.Min.Add(vg.Point{X: cell.X * vg.Length(i%side), Y: cell.Y * vg.Length(i/side)})
		// Cells overlap a little, or viewers would show seams between them.
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(cell.Scale(1.04))}.Path())
	}
}
