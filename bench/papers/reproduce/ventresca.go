package reproduce

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/functions/network"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// printedMeasures returns the columns of Ventresca and Ombuki's Tables 1 to 4.
func printedMeasures() []string {
	return []string{
		measures.Mean, measures.Best, measures.Autocorrelation, measures.CorrelationLength,
		measures.InformationContent, measures.DensityBasin, measures.PartialInformation, measures.ExpectedOptima,
	}
}

// printedValues returns their figures, a row for each of the experiment's Networks.
// The second row's mean is printed as "1,9929.2".
func printedValues() [][]float64 {
	return [][]float64{
		{10016.6, 2028.8, 0.9499, 19.4798, 0.4186, 0.6114, 0.5333, 26},
		{1992.9, 690.7, 0.7076, 2.8916, 0.0126, 0.0083, 0.0249, 1.1475},
		{9910.8, 1230.8, 0.8233, 5.1426, 0.47, 0.4707, 0.287, 13.902},
		{9367.8, 2552.2, 0.5181, 1.5207, 0.0352, 0.0929, 0.0719, 3.5064},
		{0.1566, 1.8303, 0.9232, 12.5185, 0.0977, 0.0395, 0.0191, 0.894},
		{0.1578, 2.7913, 0.93, 13.7818, 0.0952, 0.0388, 0.018, 0.853},
		{0.2892, 3.7594, 0.7878, 4.1918, 0.26, 0.1301, 0.0766, 3.584},
		{0.3317, 8.5064, 0.8364, 5.5989, 0.5043, 0.3652, 0.1929, 9.302},
	}
}

// The grades of closeness.
const (
	withinTenth = "within 10%"
	withinTwice = "within a factor of 2"
	furtherOff  = "further off"
)

func ventresca(ctx context.Context, h bench.Harness, seed uint64, walks int) (page.Findings, error) {
	plan := bench.Plan{Tasks: experiment.Networks(), Walks: new(cmp.Or(walks, 1000)), Steps: 100}
	measured, err := experiment.Lab{Harness: h, Seed: seed}.Survey(ctx, plan, inspect.SurveyOptions{Charts: true})
	if err != nil {
		return page.Findings{}, err
	}
	cells, agreement := compareWithPaper(measured.Landscapes)
	ours := report.Landscapes(measured.Sampling, measured.Landscapes)
	ours.Detail = true

	figures := map[string]figure.Figure{"attractor": attractor()}
	for i, label := range experiment.Networks() {
		task, _, _ := strings.Cut(label, ":")
		name, epsilon := "epsilon-"+task, measured.Charts[i].Panels[1]
		figures[name] = figure.Figure{Columns: 2, Panels: append(figures[name].Panels, epsilon)}
	}
	return page.Findings{Tables: []table.Table{cells, agreement, ours}, Figures: figures}, nil
}

func attractor() figure.Figure {
	points := figure.Series{Style: figure.Dots}
	for _, p := range network.NewHenon().Orbit() {
		points.X = append(points.X, p[0])
		points.Y = append(points.Y, p[1])
	}
	return figure.Figure{Panels: []figure.Panel{
		{Title: "The Henon attractor", X: "x", Y: "y", Series: []figure.Series{points}},
	}}
}

func compareWithPaper(measured []report.LabelledLandscape) (cells, agreement table.Table) {
	cells = table.Table{
		Name: "cells", Title: "Tables 1 to 4 of Ventresca and Ombuki (2006)", Keys: 2, Captions: map[string]string{},
		Columns: []table.Column{
			table.Words("task"), table.Words("measure"), table.Count("table"), table.Interval("ours"),
			table.Real("paper").AsExact(), table.Real("ratio"), table.Words("closeness"),
		},
		Notes: []string{
			"The column paper has Ventresca and Ombuki's figures. " +
				`They print the adaptive Henon CTRNN's mean as "1,9929.2", which we read as 1,992.9.`,
			"Correlations follow the paper here: each walk's own estimate, with a flat walk counted as 1.",
			"Three of our choices were made after seeing their figures: drawing a step again, the value of a silent " +
				"output, and counting flat walks. The cells that those help are no independent confirmation.",
		},
	}
	counts := map[string]int{}
	for i, l := range measured {
		cells.Captions[l.Label] = fmt.Sprintf("%.0f%% of the walks are flat.", 100*l.Measures[measures.FlatWalks].Value)
		for j, measure := range printedMeasures() {
			ours, theirs := inPapersTerms(l.Measures, measure), printedValues()[i][j]
			ratio := ours.Value / theirs
			paperTable := 1 + 2*(i/4) + j/4 // each has four networks and four measures
			cells.Add(l.Label, measure, paperTable, ours, theirs, ratio, closeness(ratio))
			counts[closeness(ratio)]++
		}
	}

	agreement = table.Table{
		Name: "agreement", Title: "How close the 64 cells are",
		Columns: []table.Column{table.Words("closeness"), table.Count("cells")},
	}
	for _, grade := range []string{withinTenth, withinTwice, furtherOff} {
		agreement.Add(grade, counts[grade])
	}
	return cells, agreement
}

// inPapersTerms takes correlations from each walk's own estimate, with a flat walk counted as 1.
func inPapersTerms(measured map[string]stats.Estimate, name string) stats.Estimate {
	r := measured[measures.PaperAutocorrelation]
	switch name {
	case measures.Autocorrelation:
		return r
	case measures.CorrelationLength:
		return r.Within(0, 1).Map(func(r float64) float64 { return 1 / math.Abs(math.Log(r)) })
	}
	return measured[name]
}

func closeness(ratio float64) string {
	switch {
	case math.Abs(ratio-1) <= 0.1:
		return withinTenth
	case 0.5 <= ratio && ratio <= 2:
		return withinTwice
	}
	return furtherOff
}
