package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// GainMargin is the A12 below which a gain is too small to count: a medium effect, by
// Vargha and Delaney's scale.
const GainMargin = 0.64

// Gain estimates the A12 of the Subject against the Baseline. It is undefined if either
// is missing or crashed, since a crash says nothing about a landscape.
func (c *Contest) Gain() Estimate {
	subject, baseline := c.WithRole(record.Subject), c.WithRole(record.Baseline)
	if subject == nil || baseline == nil || subject.Crashes()+baseline.Crashes() > 0 {
		return stats.Point(math.NaN())
	}
	return c.A12(subject, baseline)
}

// Observe says what the interval of a Gain shows: record.Beats, record.NoGain or record.Unclear.
func Observe(gain Estimate) string {
	switch {
	case gain.Low > 0.5:
		return record.Beats
	case gain.High < GainMargin:
		return record.NoGain
	}
	return record.Unclear
}
