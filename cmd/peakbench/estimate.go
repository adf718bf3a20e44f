package main

import (
	"fmt"
	"math"

	"github.com/peakbench/peakbench/bench"
)

// estimateText says how long a study is likely to take.
func estimateText(e bench.Estimate) string {
	if e.Seconds < 1.5 {
		return "The study is likely to take a second or two at most."
	}
	text := fmt.Sprintf("The study is likely to take about %s with --workers %d", roughly(e.Seconds), e.Workers)
	if e.Targets {
		text += ", or less if runs reach their targets"
	}
	return text + "."
}

// roughly writes at least two of the largest unit that allows it.
func roughly(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 24 * 3600, 365 * 24 * 3600
	amount, name := seconds, "seconds"
	for _, unit := range []struct {
		seconds float64
		name    string
	}{{minute, "minutes"}, {hour, "hours"}, {day, "days"}, {year, "years"}} {
		if seconds >= 2*unit.seconds {
			amount, name = seconds/unit.seconds, unit.name
		}
	}
	return fmt.Sprintf("%.0f %s", math.Round(amount), name)
}
