package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// Gain estimates the A12 of the Subject against the Baseline. It is undefined if either
// is missing or crashed, since a crash says nothing about a landscape.
func (c *Contest) Gain() Estimate {
	subject, baseline := c.WithRole(record.Subject), c.WithRole(record.Baseline)
	if subject == nil || baseline == nil || subject.Crashes+baseline.Crashes > 0 {
		return stats.Point(math.NaN())
	}
	return c.A12(subject, baseline)
}

// observe says what the interval of a Gain shows: measures.Beats, measures.NoGain or measures.Unclear.
func observe(gain Estimate) string {
	switch {
	case gain.Low > 0.5:
		return measures.Beats
	case gain.High < measures.GainMargin:
		return measures.NoGain
	}
	return measures.Unclear
}

// A Forecast is what the walks said of the Subject against the Baseline, and what the runs showed.
type Forecast struct {
	// Expected is measures.Beats or measures.NoGain. Observed may also be measures.Unclear, or is empty if no Subject ran.
	Expected, Observed string
	Gain               Estimate
	// Held is nil unless what was observed is clear.
	Held *bool
}

// Forecast returns the task's, if its walks made one.
func (c *Contest) Forecast() (f Forecast, made bool) {
	if c.Landscape == nil || c.Landscape.Class == "" {
		return f, false
	}
	f = Forecast{Expected: c.Landscape.Forecast, Gain: c.Gain()}
	if c.WithRole(record.Subject) == nil {
		return f, true
	}
	if f.Observed = observe(f.Gain); f.Observed != measures.Unclear {
		f.Held = new(f.Observed == f.Expected)
	}
	return f, true
}
