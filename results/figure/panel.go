package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (panel Panel) plot(key *legend) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font = shorten(panel.Title), sans(9)
	if panel.Cells != nil {
		p.HideAxes()
		p.Add(cells(panel.Cells))
		return p
	}

	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 235}, color.Gray{Y: 235}
	p.Add(grid)
	var bands, marks []plot.Plotter
	var xs, ys []float64
	if panel.Shares {
		ys = []float64{0, 1}
	}
	for _, s := range panel.Series {
		points, low, high := panel.visible(s)
		for _, point := range slices.Concat(points, low, high) {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
		pen := key.pen(s)
		if pen.joined() {
			bands = append(bands, &plotter.Polygon{XYs: []plotter.XYs{slices.Concat(low, reversed(high))}, Color: pen.tint()})
			marks = append(marks, &plotter.Line{XYs: points, LineStyle: pen.line})
			continue
		}
		for i := range low {
			bands = append(bands, &plotter.Line{XYs: plotter.XYs{low[i], high[i]}, LineStyle: draw.LineStyle{Color: pen.glyph.Color, Width: 0.6}})
		}
		marks = append(marks, &plotter.Scatter{XYs: points, GlyphStyle: pen.glyph})
	}
	p.Add(slices.DeleteFunc(slices.Concat(bands, marks), isEmpty)...)
	scale(&p.X, panel.X, panel.LogX, xs)
	scale(&p.Y, panel.Y, panel.LogY, ys)
	return p
}

func isEmpty(p plot.Plotter) bool {
	low, high, _, _ := p.(plot.DataRanger).DataRange()
	return low > high
}

// visible returns the points and the ends of the intervals that the axes can show.
// It takes logarithms itself, because package plot misplaces the label of a log axis.
func (panel Panel) visible(s Series) (points, low, high plotter.XYs) {
	place := func(x, y float64) (p plotter.XY, shown bool) {
		if panel.LogX {
			x = math.Log10(x)
		}
		if panel.LogY {
			y = math.Log10(y)
		}
		return plotter.XY{X: x, Y: y}, math.Abs(x) < 1e150 && math.Abs(y) < 1e150
	}
	for i, x := range s.X {
		point, shown := place(x, s.Y[i])
		if !shown {
			continue
		}
		if points = append(points, point); s.Low == nil {
			continue
		}
		bottom, bottomShown := place(x, s.Low[i])
		if top, topShown := place(x, s.High[i]); bottomShown && topShown {
			low, high = append(low, bottom), append(high, top)
		}
	}
	return points, low, high
}

func reversed(points plotter.XYs) plotter.XYs {
	points = slices.Clone(points)
	slices.Reverse(points)
	return points
}

// cells draws a row of bits as a square picture.
type cells []bool

func (bits cells) Plot(c draw.Canvas, _ *plot.Plot) {
	columns := int(math.Ceil(math.Sqrt(float64(len(bits)))))
	side := min(c.Size().X, c.Size().Y) / vg.Length(max(columns, 1))
	left := c.Center().X - side*vg.Length(columns)/2
	for i, on := range bits {
		corner := vg.Point{X: left + side*vg.Length(i%columns), Y: c.Max.Y - side*vg.Length(i/columns+1)}
		if c.SetColor(color.Gray{Y: 228}); on {
			c.SetColor(color.Gray{Y: 20})
		}
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: 0.9 * side, Y: 0.9 * side})}.Path())
	}
}
