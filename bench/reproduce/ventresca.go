package reproduce

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/experiment"
	"github.com/peakbench/peakbench/functions/network"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// printed returns Ventresca and Ombuki's Tables 1 to 4, a row for each of the
// experiment's Networks. The second row's mean is printed as "1,9929.2".
func printed() (measures []string, rows [][]float64) {
	return []string{
			landscapes.Mean, landscapes.Best, landscapes.Autocorrelation, landscapes.CorrelationLength,
			landscapes.InformationContent, landscapes.DensityBasin, landscapes.PartialInformation, landscapes.ExpectedOptima,
		}, [][]float64{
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

func ventresca(ctx context.Context, h bench.Harness, seed uint64, walks int) (results.Findings, error) {
	atlas, err := h.Survey(ctx, bench.Plan{Tasks: experiment.Networks(), Seed: &seed, Walks: new(cmp.Or(walks, 1000)), Steps: 100})
	if err != nil {
		return results.Findings{}, err
	}
	if atlas.Failures() > 0 {
		return results.Findings{}, fmt.Errorf("%d landscapes could not be measured", atlas.Failures())
	}
	ours := atlas.LandscapeTable()
	ours.Detail = true
	cells := compareCells(atlas)

	attractor := figure.Series{Style: figure.Dots}
	for _, p := range network.NewHenon().Orbit() {
		attractor.X, attractor.Y = append(attractor.X, p[0]), append(attractor.Y, p[1])
	}
	figures := map[string]figure.Figure{"attractor": {Panels: []figure.Panel{{Title: "The Henon attractor", X: "x", Y: "y", Series: []figure.Series{attractor}}}}}
	for i, chart := range atlas.Charts {
		task, _, _ := strings.Cut(atlas.Tasks[i].Label, ":")
		figures["epsilon-"+task] = figure.Figure{Columns: 2, Panels: append(figures["epsilon-"+task].Panels, chart.Epsilon)}
	}
	return results.Findings{Tables: []table.Table{cells, agreement(&cells), ours}, Figures: figures}, nil
}

func compareCells(atlas *bench.Atlas) table.Table {
	t := table.Table{
		Name: "cells", Title: "Tables 1 to 4 of Ventresca and Ombuki (2006)", Keys: 2, Captions: map[string]string{},
		Columns: table.Columns("task", "measure", "table", "ours±", "paper", "ratio", "closeness"),
		Notes: []string{
			"The column paper has Ventresca and Ombuki's figures. They print the adaptive Henon CTRNN's mean as \"1,9929.2\", which we read as 1,992.9.",
			"Correlations follow the paper here: each walk's own estimate, with a flat walk counted as 1.",
			"Three of our choices were made after seeing their figures: drawing a step again, the value of a silent output, " +
				"and counting flat walks. The cells that those help are no independent confirmation.",
		},
	}
	t.Columns[4].Digits = 6 // as printed
	measures, rows := printed()
	for i, task := range atlas.Tasks {
		ours := atlas.Landscape(task.ID).Measures
		t.Captions[task.Label] = fmt.Sprintf("%.0f%% of the walks are flat.", 100*ours[landscapes.FlatWalks].Value)
		r := ours[landscapes.PaperAutocorrelation]
		byPaper := map[string]stats.Estimate{
			landscapes.Autocorrelation:   r,
			landscapes.CorrelationLength: {Value: -1 / math.Log(r.Value), Low: -1 / math.Log(r.Low), High: 1 / math.Abs(math.Log(r.High))},
		}
		for j, measure := range measures {
			value := cmp.Or(byPaper[measure], ours[measure])
			ratio := value.Value / rows[i][j]
			t.Add(task.Label, measure, 1+2*(i/4)+j/4, value, rows[i][j], ratio, closeness(ratio))
		}
	}
	return t
}

func closeness(ratio float64) string {
	switch {
	case math.Abs(ratio-1) <= 0.1:
		return "within 10%"
	case 0.5 <= ratio && ratio <= 2:
		return "within a factor of 2"
	}
	return "further off"
}

func agreement(cells *table.Table) table.Table {
	t := table.Table{Name: "agreement", Title: "How close the 64 cells are", Columns: table.Columns("closeness", "cells")}
	counts := map[any]int{}
	for row := range cells.Rows {
		counts[cells.Cell(row, "closeness")]++
	}
	for _, example := range []float64{1, 2, 3} {
		t.Add(closeness(example), counts[closeness(example)])
	}
	return t
}
