// Package reproduce repeats the experiments of our sources, and sets what comes out
// beside what they printed. Nothing here is tuned towards their figures.
package reproduce

import (
	"context"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
)

// fullRuns is the default number of runs behind each figure.
const fullRuns = 200

// A Source is a paper or talk, and the way to reproduce it.
type Source struct {
	Name, Summary string
	// Tables are the names of the tables that Run returns.
	Tables []string
	// Run keeps what it ran in the harness's Dir. Runs is the walks or runs behind
	// each figure, or 0 for the full size.
	Run func(ctx context.Context, h bench.Harness, seed uint64, runs int) (page.Findings, error)
}

// Sources returns what can be reproduced.
func Sources() []Source {
	return []Source{{
		"ventresca", "Ventresca and Ombuki's landscapes of recurrent networks",
		[]string{"cells", "agreement", "landscapes"}, ventresca,
	}, {
		"hinton-nowlan", "Hinton and Nowlan's learning that guides evolution",
		[]string{"alleles", "milestones", "cost", "runs"}, hintonNowlan,
	}, {
		"imada", "Imada's associative memories and tiny island",
		[]string{"recall", "downhill", "summary", "peaks", "capacity", "islands"}, imada,
	}}
}

func addPoint(s *figure.Series, x float64, e stats.Estimate) { s.Add(x, e.Value, e.Low, e.High) }
