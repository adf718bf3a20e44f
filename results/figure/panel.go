package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/peakbench/peakbench/internal/words"
)

func (panel Panel) plot(legend *legend) *plot.Plot {
	p := plot.New()
	p.Title.TextStyle.Font = sans(9)
	p.Title.Text = words.Printable(panel.Title)
	if panel.Cells != nil {
		p.HideAxes()
		p.Add(cells(panel.Cells))
		return p
	}
	if panel.Shades != nil {
		p.HideAxes()
		p.X.Label.Text, p.Y.Label.Text = words.Printable(panel.X), words.Printable(panel.Y)
		p.X.Label.TextStyle.Font, p.Y.Label.TextStyle.Font = sans(8), sans(8)
		p.Add(shades(panel.Shades))
		return p
	}

	grid := plotter.NewGrid()
	grid.Vertical.Color = color.Gray{Y: 235}
	grid.Horizontal.Color = grid.Vertical.Color
	p.Add(grid)
	var intervals, marks []plot.Plotter
	var xs, ys []float64
	if panel.Shares {
		ys = []float64{0, 1}
	}
	for _, s := range panel.Series {
		points, low, high := panel.visible(s)
		for _, point := range slices.Concat(points, low, high) {
			xs = append(xs, point.X)
			ys = append(ys, point.Y)
		}
		if s.Style == Steps {
			points, low, high = stairs(points), stairs(low), stairs(high)
		}
		pen := legend.pen(s)
		if s.Style.isLine() {
			slices.Reverse(high) // the band's outline goes out along low, and back along high
			intervals = append(intervals, &plotter.Polygon{XYs: []plotter.XYs{slices.Concat(low, high)}, Color: pen.band})
			marks = append(marks, &plotter.Line{XYs: points, LineStyle: pen.line})
			continue
		}
		bar := draw.LineStyle{Color: pen.glyph.Color, Width: 0.6}
		for i := range low {
			intervals = append(intervals, &plotter.Line{XYs: plotter.XYs{low[i], high[i]}, LineStyle: bar})
		}
		marks = append(marks, &plotter.Scatter{XYs: points, GlyphStyle: pen.glyph})
	}
	p.Add(slices.DeleteFunc(slices.Concat(intervals, marks), isEmpty)...)
	fitAxis(&p.X, panel.X, panel.LogX, xs)
	fitAxis(&p.Y, panel.Y, panel.LogY, ys)
	return p
}

// stairs adds the corners of a curve that holds each value until the next point.
func stairs(points plotter.XYs) plotter.XYs {
	var corners plotter.XYs
	for i, point := range points {
		if i > 0 {
			corners = append(corners, plotter.XY{X: point.X, Y: points[i-1].Y})
		}
		corners = append(corners, point)
	}
	return corners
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
		points = append(points, point)
		if s.Low == nil {
			continue
		}
		bottom, bottomShown := place(x, s.Low[i])
		top, topShown := place(x, s.High[i])
		if bottomShown && topShown {
			low = append(low, bottom)
			high = append(high, top)
		}
	}
	return points, low, high
}

// cells draws a row of bits as a square picture.
type cells []bool

func (bits cells) Plot(c draw.Canvas, _ *plot.Plot) {
	columns := int(math.Ceil(math.Sqrt(float64(len(bits)))))
	side := min(c.Size().X, c.Size().Y) / vg.Length(max(columns, 1))
	left := c.Center().X - side*vg.Length(columns)/2
	for i, on := range bits {
		corner := vg.Point{X: left + side*vg.Length(i%columns), Y: c.Max.Y - side*vg.Length(i/columns+1)}
		c.SetColor(color.Gray{Y: 228})
		if on {
			c.SetColor(color.Gray{Y: 20})
		}
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: 0.9 * side, Y: 0.9 * side})}.Path())
	}
}
