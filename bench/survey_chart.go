package bench

import (
	"context"
	"math"
	"strings"

	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/report"
)

const chartPoints = 25

// A Chart is a landscape's autocorrelation against the lag, and its information
// measures against epsilon.
type Chart struct {
	// Name is fit for a file.
	Name          string
	Lags, Epsilon figure.Panel
}

func (h Harness) chart(
	ctx context.Context, landscape report.LabelledLandscape, walks landscapes.Walks, options landscapes.Options,
) (Chart, error) {
	lastLag := lastLag(walks, landscape.Measures[landscapes.CorrelationLength].Value)
	stride := lastLag/chartPoints + 1
	epsilons := walks.Epsilons(chartPoints, options)
	correlations := make([]stats.Estimate, chartPoints)
	profiles := make([]landscapes.Profile, chartPoints)
	err := parallel.Do(ctx, h.Workers, chartPoints, func(_ context.Context, i int) (err error) {
		correlations[i] = walks.Autocorrelation(i*stride, options)
		atEpsilon := options
		atEpsilon.Epsilon = epsilons[i]
		profiles[i], err = walks.Measure(atEpsilon)
		return err
	})
	if err != nil {
		return Chart{}, err
	}

	lags := figure.Series{Name: "autocorrelation"}
	for i, e := range correlations[:lastLag/stride+1] {
		lags.Add(float64(i*stride), e.Value, e.Low, e.High)
	}
	chart := Chart{
		Lags: figure.Panel{
			Title: landscape.Label, X: "lag (steps)", Y: "autocorrelation", Shares: true, Series: []figure.Series{lags},
		},
		Epsilon: figure.Panel{
			Title: landscape.Label, X: "epsilon, the largest change that is neutral", Y: "information", LogX: true,
		},
	}
	if math.IsNaN(correlations[0].Value) {
		chart.Lags.Y = "undefined: fitness never varied"
		chart.Epsilon.Shares = true
	}
	for _, name := range []string{landscapes.InformationContent, landscapes.DensityBasin, landscapes.PartialInformation} {
		series := figure.Series{Name: strings.ReplaceAll(name, "_", " ")}
		for i, profile := range profiles {
			series.Add(epsilons[i], profile[name].Value, profile[name].Low, profile[name].High)
		}
		chart.Epsilon.Series = append(chart.Epsilon.Series, series)
	}
	return chart, nil
}

// lastLag is half a walk, or where the correlation should have died.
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
