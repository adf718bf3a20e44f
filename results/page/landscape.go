package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/record"
)

// LandscapeFigure returns the picture of a task's landscape. It has no panels if there was no probe.
func LandscapeFigure(c *analysis.Contest) figure.Figure {
	panels := lists.Map(landscapeParts(c), func(part Illustration) figure.Panel { return part.Panels[0] })
	return figure.Figure{Panels: panels, Columns: len(panels)}
}

// landscapeFigures returns each panel of that picture as a figure of its own, which must then name its task.
func landscapeFigures(c *analysis.Contest) []Illustration {
	all := landscapeParts(c)
	for _, part := range all {
		if panel := &part.Panels[0]; panel.Shades != nil {
			panel.Title = c.Task.Label + ": " + panel.Title
		}
	}
	return all
}

func landscapeParts(c *analysis.Contest) (all []Illustration) {
	if c.Landscape == nil || c.Landscape.Probe == nil {
		return nil
	}
	add := func(kind, caption string, panel figure.Panel) {
		all = append(all, illustration(kind+" "+c.Task.Label, "The landscape of "+c.Task.Label+". "+caption, panel))
	}
	picture := c.Landscape.Probe.Picture
	if len(picture.Lines) > 0 {
		panel, caption := linesPanel(c.Task, picture.Lines)
		add("landscape-lines", caption, panel)
	}
	switch genes := picture.Genes; {
	case len(picture.Slice) > 0 && len(genes) == 2:
		caption := "A slice through the best genome of the probe, over the whole ranges of the two " +
			"genes that mattered most. Darker is better, by rank. A genome with no value is orange."
		add("landscape-map", caption, figure.Panel{
			Title: "a slice; darker is better", X: genes[0], Y: genes[1], Shades: rankShades(picture.Slice, c.Task.Sign()),
		})
	case len(picture.Interactions) > 0:
		bits := strings.ReplaceAll(strings.Join(genes, ", "), "gene ", "")
		caption := "How far the flips of two bits are from adding up; darker is further. " +
			"Linked blocks show as squares. From the lower left, the bits are " + bits + "."
		add("landscape-map", caption, figure.Panel{
			Title: "darker pairs interact more", X: "bits, linked ones together", Y: "the same bits",
			Shades: relativeShades(picture.Interactions),
		})
	}
	return all
}

func linesPanel(task *record.Task, lines []stats.Values) (panel figure.Panel, caption string) {
	panel = figure.Panel{Title: task.Label, X: "share of the way from wall to wall", Y: cmp.Or(task.Unit, "fitness")}
	caption = "Fitness along random lines through the best genomes of the probe."
	if task.Reals == 0 {
		panel.X = "share of the best genome's bits that are flipped"
		caption = "Fitness along random paths from the best genome of the probe to its complement."
	}
	for i, line := range lines {
		series := figure.Series{Name: fmt.Sprint("line ", i+1), Y: line}
		for k := range line {
			series.X = append(series.X, float64(k)/float64(len(line)-1))
		}
		panel.Series = append(panel.Series, series)
	}
	return panel, caption
}

// rankShades gives each distinct fitness an even share of the scale, so that no tail takes it all.
func rankShades(fitness []float64, sign float64) []float64 {
	levels := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(fitness), math.IsNaN))))
	if sign < 0 {
		slices.Reverse(levels)
	}
	shades := slices.Clone(fitness)
	for i, f := range fitness {
		if !math.IsNaN(f) {
			shades[i] = float64(slices.Index(levels, f)) / float64(max(len(levels)-1, 1))
		}
	}
	return shades
}

// relativeShades keeps even the weakest interaction apart from none.
func relativeShades(strengths []float64) []float64 {
	const faintest = 0.25
	strongest := slices.Max(strengths)
	shades := make([]float64, len(strengths))
	for i, strength := range strengths {
		if strength > 0 {
			shades[i] = faintest + (1-faintest)*strength/strongest
		}
	}
	return shades
}
