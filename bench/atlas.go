package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
)

// An Atlas is some landscapes, measured and drawn.
type Atlas struct {
	results.Study
	// Charts has one for each landscape that could be measured.
	Charts []Chart
}

// A Chart is a landscape's autocorrelation against the lag, and its information
// measures against epsilon.
type Chart struct {
	// Name is fit for a file.
	Name          string
	Lags, Epsilon figure.Panel
}

// Findings returns the table of the measures, and a figure for each landscape.
func (a *Atlas) Findings() results.Findings {
	f := results.Findings{Figures: map[string]figure.Figure{}}
	f.Tables = append(f.Tables, a.LandscapeTable())
	for _, chart := range a.Charts {
		f.Figures[chart.Name] = figure.Figure{Columns: 2, Panels: []figure.Panel{chart.Lags, chart.Epsilon}}
	}
	return f
}

// Survey measures the landscapes of a plan's tasks as Run would, but runs no search.
// If the harness has a Dir, it keeps each task's walks there as CSV.
func (h Harness) Survey(ctx context.Context, plan Plan) (*Atlas, error) {
	plan.Algorithms, plan.Runs, plan.Budget = []string{baseline}, 1, 1
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	atlas := &Atlas{Study: results.Study{Manifest: r.Manifest}}
	atlas.Algorithms = nil
	tick := progress.Stage(h.Progress, "walks", len(r.Tasks)*r.Walks)
	for _, planned := range r.Tasks {
		landscape, walks := h.landscape(ctx, r.tasks[planned.ID], &r.Manifest, tick)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if atlas.Landscapes = append(atlas.Landscapes, landscape); landscape.Walks == 0 {
			continue
		}
		options := landscapes.Options{Direction: r.tasks[planned.ID].Goal().Direction}
		if err := h.chart(ctx, atlas, planned.Label, walks, options); err != nil {
			return nil, err
		}
	}
	return atlas, nil
}

// SurveySeries measures walks that were recorded elsewhere.
func (h Harness) SurveySeries(ctx context.Context, label string, walks landscapes.Walks, options landscapes.Options) (*Atlas, error) {
	landscape, err := measure(walks, options)
	if err != nil {
		return nil, Refusal{err}
	}
	values := 0
	for _, walk := range walks {
		values += len(walk)
	}
	atlas := new(Atlas)
	atlas.Walks, atlas.Steps, atlas.Epsilon = len(walks), values/len(walks), options.Epsilon
	landscape.Task = label
	atlas.Tasks, atlas.Landscapes = []results.Task{{Identity: results.Identity{Label: label, ID: label}}}, []results.Landscape{landscape}
	return atlas, h.chart(ctx, atlas, label, walks, options)
}

// chart adds the chart of the atlas's last landscape.
func (h Harness) chart(ctx context.Context, atlas *Atlas, label string, walks landscapes.Walks, options landscapes.Options) error {
	const points = 25
	longest := 0
	for _, walk := range walks {
		longest = max(longest, len(walk))
	}
	// Lags go up to half a walk, or to where the correlation should have died.
	last := longest / 2
	if length := atlas.Landscapes[len(atlas.Landscapes)-1].Measures[landscapes.CorrelationLength].Value; 5*length < float64(last) {
		last = min(last, max(int(5*length), points))
	}
	stride, epsilons := last/points+1, walks.Epsilons(points, options)

	correlations, profiles := make([]stats.Estimate, points), make([]landscapes.Profile, points)
	err := parallel.Do(ctx, h.Workers, points, func(_ context.Context, i int) (err error) {
		correlations[i] = walks.Autocorrelation(i*stride, options)
		profiles[i], err = walks.Measure(landscapes.Options{Direction: options.Direction, Epsilon: epsilons[i]})
		return err
	})
	if err != nil {
		return err
	}

	lags := figure.Series{Name: "autocorrelation"}
	for i, e := range correlations[:last/stride+1] {
		lags.Add(float64(i*stride), e.Value, e.Low, e.High)
	}
	chart := Chart{
		Name:    fmt.Sprint(len(atlas.Charts)+1, "-", textfile.Slug(label)),
		Lags:    figure.Panel{Title: label, X: "lag (steps)", Y: "autocorrelation", Shares: true, Series: []figure.Series{lags}},
		Epsilon: figure.Panel{Title: label, X: "epsilon, the largest change that is neutral", Y: "information", LogX: true},
	}
	if math.IsNaN(correlations[0].Value) {
		chart.Lags.Y, chart.Epsilon.Shares = "undefined: fitness never varied", true
	}
	for _, name := range []string{landscapes.InformationContent, landscapes.DensityBasin, landscapes.PartialInformation} {
		series := figure.Series{Name: strings.ReplaceAll(name, "_", " ")}
		for i, profile := range profiles {
			series.Add(epsilons[i], profile[name].Value, profile[name].Low, profile[name].High)
		}
		chart.Epsilon.Series = append(chart.Epsilon.Series, series)
	}
	atlas.Charts = append(atlas.Charts, chart)
	return h.keepWalks(chart.Name+".csv", walks)
}

func (h Harness) keepWalks(name string, walks landscapes.Walks) error {
	if h.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(h.Dir, 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(h.Dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(walks.WriteCSV(file), file.Close())
}
