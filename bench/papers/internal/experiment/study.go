// Package experiment has the experiments that both the claims and the reproductions need.
package experiment

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
)

// Study runs one of an experiment's studies, in a folder of its own under the harness's.
func Study(ctx context.Context, h bench.Harness, name string, plan bench.Plan) (*results.Study, error) {
	if h.Dir != "" {
		h.Dir = filepath.Join(h.Dir, name)
	}
	if report := h.Progress; report != nil {
		h.Progress = func(stage string, done, total int) { report(name+": "+stage, done, total) }
	}
	study, err := h.Run(ctx, plan)
	if err == nil && study.Failures() > 0 {
		err = fmt.Errorf(`%d runs or landscapes failed; "peakbench report %s --table failures" has the causes`,
			study.Failures(), h.Dir)
	}
	return study, err
}
