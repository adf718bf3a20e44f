// Package figure draws plain data as figures for a paper, in SVG, PDF or PNG.
//
// A series has one colour and one dash pattern in all the panels of a figure. The
// colours are Okabe and Ito's, which survive colour blindness.
package figure

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/words"
)

// A Figure is panels in rows, above one legend.
type Figure struct {
	Panels []Panel
	// Columns is the number of panels in a row. Zero means one.
	Columns int
}

// A Panel is one pair of axes, or else one picture of Cells or Shades.
type Panel struct {
	Title, X, Y string
	LogX, LogY  bool
	// Shares makes the Y axis span at least 0 to 1.
	Shares bool
	Series []Series
	// Cells are drawn row by row in a square, dark where they are true.
	Cells []bool
	// Shades are a square heat map, row by row from the bottom: 0 is light, 1 dark, and NaN orange.
	Shades []float64
}

// A Series is points, with an interval for each if Low and High are not nil. Points
// that the axes cannot show are left out, and so is an unnamed series from the legend.
// An empty series only takes up a pen, so that figures can agree on their colours.
type Series struct {
	Name            string
	Style           Style
	X, Y, Low, High []float64
}

// Add appends a point with its interval.
func (s *Series) Add(x, y, low, high float64) {
	s.X = append(s.X, x)
	s.Y = append(s.Y, y)
	s.Low = append(s.Low, low)
	s.High = append(s.High, high)
}

// A Style is a way to draw a series.
type Style int

// The styles.
const (
	Line      Style = iota // with its intervals as a band
	Markers                // with its intervals as bars
	Dots                   // for thousands of points
	Reference              // a grey line to compare with
	Backdrop               // grey dots to compare with
	Steps                  // a Line that holds each value until the next point, as an ECDF does
)

// Formats returns the names of the formats.
func Formats() []string { return []string{"svg", "pdf", "png"} }

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains(Formats(), format) {
		return "", fmt.Errorf("the name of a figure must end in .%s, unlike %q", words.Or(Formats()), path)
	}
	return format, nil
}

// Save writes the figure in the format that the file's name asks for, making its folder.
func (f Figure) Save(path string) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	var out bytes.Buffer // the writers of package plot do not all report a failed write
	if err := f.Write(&out, format); err != nil {
		return err
	}
	return atomicfile.Write(path, out.Bytes(), 0o666)
}

// Write renders the figure.
func (f Figure) Write(w io.Writer, format string) (err error) {
	defer guard.Recover(&err) // package plot panics on what it cannot draw
	const margin = 8
	columns := max(min(f.Columns, len(f.Panels)), 1)
	rows := max((len(f.Panels)+columns-1)/columns, 1)
	panelSize := vg.Point{X: 8.6 * vg.Centimeter, Y: 6.4 * vg.Centimeter}
	if len(f.Panels) > 0 && f.Panels[0].Cells != nil {
		panelSize = vg.Point{X: 4 * vg.Centimeter, Y: 4.4 * vg.Centimeter}
	}
	width := vg.Length(columns) * panelSize.X
	legend := newLegend(f.Panels, width-2*margin)
	height := vg.Length(rows)*panelSize.Y + legend.height()

	canvas, err := newCanvas(format, width, height)
	if err != nil {
		return err
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())

	plots := make([][]*plot.Plot, rows)
	for row := range plots {
		plots[row] = make([]*plot.Plot, columns)
	}
	for i, panel := range f.Panels {
		plots[i/columns][i%columns] = panel.plot(legend)
	}
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: 1.5 * margin, PadY: 1.5 * margin}
	areas := plot.Align(plots, tiles, draw.Crop(page, margin, -margin, legend.height()+margin, -margin))
	for i, panel := range f.Panels {
		p := plots[i/columns][i%columns]
		area := areas[i/columns][i%columns]
		p.Title.Text = shorten(panel.Title, p.Title.TextStyle, area.Size().X)
		thinLabels(&p.X, p.DataCanvas(area).Size().X)
		p.Draw(area)
	}
	legend.draw(draw.Crop(page, margin, -margin, 0, legend.height()-height))
	_, err = canvas.WriteTo(w)
	return err
}

func newCanvas(format string, width, height vg.Length) (vg.CanvasWriterTo, error) {
	switch format {
	case "svg":
		return vgsvg.New(width, height), nil
	case "pdf":
		return pdfCanvas{vgpdf.New(width, height)}, nil
	case "png":
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(200))}, nil
	}
	return nil, fmt.Errorf("a figure's format must be %s, not %q", words.Or(Formats()), format)
}
