// Package experiment has the experiments that both the claims and the reproductions need.
package experiment

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/results/analysis"
)

// A Lab runs experiments on one harness, and draws them all from one seed.
type Lab struct {
	Harness bench.Harness
	Seed    uint64
}

// Study runs a plan in a folder of its own under the harness's, and returns the runs task by task.
// Any failure is an error, since a figure from the remaining runs would be biased.
func (l Lab) Study(ctx context.Context, name string, plan bench.Plan) ([]*analysis.Contest, error) {
	h := l.Harness
	if h.Dir != "" {
		h.Dir = filepath.Join(h.Dir, name)
	}
	if report := h.Progress; report != nil {
		h.Progress = func(stage string, done, total int) { report(name+": "+stage, done, total) }
	}
	plan.Seed = &l.Seed
	study, err := h.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	if study.Failures() > 0 {
		return nil, fmt.Errorf(`%d runs or landscapes failed; "peakbench report %s --table failures" has the causes`,
			study.Failures(), h.Dir)
	}
	return study.Contests(), nil
}

// Survey is Study for the landscapes alone.
func (l Lab) Survey(ctx context.Context, plan bench.Plan, options inspect.SurveyOptions) (*inspect.Survey, error) {
	plan.Seed = &l.Seed
	survey, err := inspect.SurveyTasks(ctx, l.Harness, plan, options)
	if err != nil {
		return nil, err
	}
	return survey, survey.Err()
}

// Repeat shares runs that are no study among the harness's workers, and reports their progress as a stage.
func (l Lab) Repeat(ctx context.Context, stage string, runs int, run func(ctx context.Context, i int) error) error {
	tick := progress.Stage(l.Harness.Progress, stage, runs)
	return parallel.Do(ctx, l.Harness.Workers, runs, func(ctx context.Context, i int) error {
		defer tick()
		return run(ctx, i)
	})
}
