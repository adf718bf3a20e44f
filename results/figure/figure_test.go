package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
)

func TestAwkwardDataIsDrawnAndTextStaysText(t *testing.T) {
	const name = `<script>&"$x_1\`
	inf, nan := math.Inf(1), math.NaN()
	f := Figure{Columns: 2}
	for _, ys := range [][]float64{{1, 2, 3}, {0, 0, 0}, {nan, inf, -inf}, {1e300, -1e140, 1e-300}, {1, 1 + 1e-15, 1}} {
		for _, log := range []bool{false, true} {
			f.Panels = append(f.Panels, Panel{Title: name, LogX: log, LogY: log, Series: []Series{
				{Name: name, X: []float64{0, 1, 2}, Y: ys, Low: ys, High: []float64{4, nan, 5}},
				{Style: Steps, X: ys, Y: ys, Low: ys, High: ys},
				{Style: Markers, X: ys, Y: ys, Low: ys, High: ys},
			}})
		}
	}
	f.Panels = append(f.Panels, Panel{Cells: []bool{true, false, true}})

	for format, start := range map[string]string{"svg": "<?xml", "pdf": "%PDF", "png": "\x89PNG"} {
		var out bytes.Buffer
		if err := f.Write(&out, format); err != nil || !strings.HasPrefix(out.String(), start) {
			t.Fatalf("%s: %v", format, err)
		}
		if format != "svg" {
			continue
		}
		labels := 0
		for decoder := xml.NewDecoder(&out); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			if data, ok := token.(xml.CharData); ok && strings.TrimSpace(string(data)) == name {
				labels++
			}
		}
		if labels != 11 {
			t.Errorf("the name is text %d times, want in 10 titles and the legend", labels)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	labels := ""
	for _, tick := range append(evenTicks(-0.03, 0.63), logTicks(-0.1, 6.3)...) {
		labels += " " + tick.Label
	}
	if want := " 0 0.1 0.2 0.3 0.4 0.5 0.6 1 10 100 1000 10000 100000 1e6"; labels != want {
		t.Errorf("got%s", labels)
	}
}

func svgOf(t *testing.T, panel Panel) string {
	t.Helper()
	var svg strings.Builder
	if err := (Figure{Panels: []Panel{panel}}).Write(&svg, "svg"); err != nil {
		t.Fatal(err)
	}
	return svg.String()
}

// A label is a piece of text in an SVG.
type label struct {
	X    float64 `xml:"x,attr"`
	Y    float64 `xml:"y,attr"`
	Text string  `xml:",chardata"`
}

func labelsOf(t *testing.T, panel Panel) []label {
	t.Helper()
	var page struct {
		Labels []label `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(svgOf(t, panel)), &page); err != nil {
		t.Fatal(err)
	}
	return page.Labels
}

func TestControlsAreSpelledOut(t *testing.T) {
	const name = "a\x1b[31m\x00"
	svg := svgOf(t, Panel{Title: name, X: name, Y: name, Series: []Series{{Name: name, X: []float64{1}, Y: []float64{1}}}})
	if count := strings.Count(svg, `a\x1b[31m\x00`); count != 4 {
		t.Errorf("the name is spelled out %d times, want in the title, on both axes and in the legend", count)
	}
}

func TestTickLabelsDoNotCollide(t *testing.T) {
	style := text.Style{Font: sans(7.5), Handler: plot.DefaultTextHandler}
	for _, xs := range [][]float64{{79.48, 79.48000006}, {1e6, 1e6 + 6}, {-1.6e-100, -1e-100}, {1e4, 1e6}, {0, 1}} {
		for _, log := range []bool{false, xs[0] > 0} {
			labels := labelsOf(t, Panel{LogX: log, Series: []Series{{X: xs, Y: xs}}})
			// The labels of the X axis come first, in one line.
			shown := 1
			for ; labels[shown].Y == labels[0].Y; shown++ {
				left, right := labels[shown-1], labels[shown]
				if left.X+float64(style.Width(left.Text)) > right.X || left.Text == right.Text {
					t.Errorf("%v: %v runs into %v", xs, left, right)
				}
			}
			if shown < 2 {
				t.Errorf("%v has only the label %v", xs, labels[0])
			}
		}
	}
}

func TestAStepHoldsItsValueUntilTheNextPoint(t *testing.T) {
	steps, line := Series{Style: Steps}, Series{Style: Line}
	steps.Add(1, 0.2, 0.1, 0.3)
	steps.Add(4, 0.8, 0.7, 0.9)
	line.Add(1, 0.2, 0.1, 0.3)
	line.Add(4, 0.2, 0.1, 0.3)
	line.Add(4, 0.8, 0.7, 0.9)
	if svgOf(t, Panel{Series: []Series{steps}}) != svgOf(t, Panel{Series: []Series{line}}) {
		t.Error("the steps differ from a line through their corners")
	}
}

func TestAnEmptySeriesKeepsItsPenButStaysOutOfTheLegend(t *testing.T) {
	drawn := Series{Name: "drawn", X: []float64{1, 2}, Y: []float64{1, 2}}
	l := newLegend([]Panel{{Series: []Series{{Name: "empty"}, drawn}}}, 500)
	if len(l.items) != 1 || l.items[0].label != "drawn" {
		t.Errorf("the legend lists %v, want only the series that is drawn", l.items)
	}
	if got, want := l.pen(drawn).line.Color, newPen(Line, 1).line.Color; got != want {
		t.Errorf("the second series has colour %v, want the second pen's %v", got, want)
	}
}
