package inspect

import (
	"context"
	"math"
	"strings"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/report"
)

const chartPoints = 25

// chartOf draws a landscape's autocorrelation against the lag, and its information measures against epsilon.
func chartOf(
	ctx context.Context, workers int,
	landscape report.LabelledLandscape, walks landscapes.Walks, options landscapes.Options,
) (figure.Figure, error) {
	lastLag := lastLag(walks, landscape.Measures[measures.CorrelationLength].Value)
	stride := lastLag/chartPoints + 1
	epsilons := walks.Epsilons(chartPoints, options)
	correlations := make([]stats.Estimate, chartPoints)
	profiles := make([]landscapes.Profile, chartPoints)
	err := parallel.Do(ctx, workers, chartPoints, func(_ context.Context, i int) (err error) {
		correlations[i] = walks.Autocorrelation(i*stride, options)
		atEpsilon := options
		atEpsilon.Epsilon = epsilons[i]
		profiles[i], err = walks.Measure(atEpsilon)
		return err
	})
	if err != nil {
		return figure.Figure{}, err
	}

	lags := figure.Series{Name: "autocorrelation"}
	for i, e := range correlations[:lastLag/stride+1] {
		lags.Add(float64(i*stride), e.Value, e.Low, e.High)
	}
	byLag := figure.Panel{
		Title: landscape.Label, X: "lag (steps)", Y: "autocorrelation", Shares: true, Series: []figure.Series{lags},
	}
	byEpsilon := figure.Panel{
		Title: landscape.Label, X: "epsilon, the largest change that is neutral", Y: "information", LogX: true,
	}
	if math.IsNaN(correlations[0].Value) {
		byLag.Y = "undefined: fitness never varied"
		byEpsilon.Shares = true
	}
	for _, name := range []string{measures.InformationContent, measures.DensityBasin, measures.PartialInformation} {
		series := figure.Series{Name: strings.ReplaceAll(name, "_", " ")}
		for i, profile := range profiles {
			series.Add(epsilons[i], profile[name].Value, profile[name].Low, profile[name].High)
		}
		byEpsilon.Series = append(byEpsilon.Series, series)
	}
	return figure.Figure{Columns: 2, Panels: []figure.Panel{byLag, byEpsilon}}, nil
}

// lastLag is half a walk, or five correlation lengths, where the correlation should have died to under 1%.
func lastLag(walks landscapes.Walks, correlationLength float64) int {
	longest := 0
	for _, walk := range walks {
		longest = max(longest, len(walk))
	}
	last := longest / 2
	if 5*correlationLength < float64(last) {
		last = min(last, max(int(5*correlationLength), chartPoints))
	}
	return last
}
