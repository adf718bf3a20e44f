package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
)

func TestAwkwardDataIsDrawnAndTextStaysText(t *testing.T) {
	const name = `<script>&"$x_1\`
	inf, nan := math.Inf(1), math.NaN()
	f := Figure{Columns: 2}
	for _, ys := range [][]float64{{1, 2, 3}, {0, 0, 0}, {nan, inf, -inf}, {1e300, -1e140, 1e-300}, {1, 1 + 1e-15, 1}} {
		for _, log := range []bool{false, true} {
			f.Panels = append(f.Panels, Panel{Title: name + "\x00", LogX: log, LogY: log, Series: []Series{
				{Name: name, X: []float64{0, 1, 2}, Y: ys, Low: ys, High: []float64{4, nan, 5}},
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
			if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) == name {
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
