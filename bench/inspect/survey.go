package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/landscapes/series"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// A Survey is some landscapes that were measured outside a study.
type Survey struct {
	Sampling   record.Sampling
	Landscapes []report.LabelledLandscape
	// Charts has a figure for each landscape that did not crash, if they were asked for. Its panels
	// are the autocorrelation against the lag, and the information measures against epsilon.
	Charts []figure.Figure

	figures map[string]figure.Figure // the charts and pictures, by the names of their files
	probed  []*analysis.Contest
	// from names where the walks started, which a series does not say, and note explains it.
	from any
	note string
}

// SurveyOptions say where a survey's walks start, and what it does besides measuring them.
type SurveyOptions struct {
	// From is "good" or "best" for short walks from such genomes, and else "random" or empty.
	From string
	// Charts draws each landscape's charts, and keeps its walks as CSV in the harness's Dir.
	Charts bool
	// Probes probes each landscape, for advice at the plan's budget.
	Probes bool
}

// SurveyTasks takes the walks of a plan's tasks: from random genomes as a study would, or from better ones.
func SurveyTasks(ctx context.Context, h bench.Harness, plan bench.Plan, options SurveyOptions) (*Survey, error) {
	from, err := originNamed(options.From)
	if err != nil {
		return nil, err
	}
	resolved, study, err := h.PlanTasks(ctx, plan)
	if err != nil {
		return nil, err
	}
	var tasks []survey.Task
	for i, task := range resolved {
		planned := trial.Task{Planned: &study.Tasks[i], Source: task.Source, Searched: task, StudySeed: study.Seed}
		tasks = append(tasks, survey.New(planned, study, h.Workers))
	}
	s := &Survey{Sampling: study.Sampling, figures: map[string]figure.Figure{}, from: from.name}
	failures := make([]error, len(tasks))
	if from.algorithm != nil {
		failures = s.startFrom(ctx, h, plan, from, tasks)
	}

	total := 0
	for _, task := range tasks {
		total += task.Sampler.Walks
	}
	tick := progress.Stage(h.Progress, "walks", total)
	for i, task := range tasks {
		task.Sampler.Progress = tick
		if failures[i] != nil {
			s.addFailure(task.Label, failures[i])
		} else if err := s.addTask(ctx, h, task, options); err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return s, nil
}

// startFrom makes the tasks' walks short ones from better genomes. For each task it returns why
// none were found, or nil.
func (s *Survey) startFrom(
	ctx context.Context, h bench.Harness, plan bench.Plan, from origin, tasks []survey.Task,
) []error {
	s.Sampling.Walks = *cmp.Or(plan.Walks, new(localWalks))
	s.Sampling.Steps = cmp.Or(plan.Steps, localSteps)
	from.runs = min(from.runs, s.Sampling.Walks)
	from.capped = plan.Budget > 0 || plan.BudgetPerGene > 0
	s.note = from.note()

	failures := make([]error, len(tasks))
	tick := progress.Stage(h.Progress, "starts", from.runs*len(tasks))
	for i := range tasks {
		task := &tasks[i]
		if task.Space().Constrained() {
			continue // it has no walks
		}
		task.Sampler.Walks, task.Sampler.Steps, task.Sampler.Progress = s.Sampling.Walks, s.Sampling.Steps, tick
		failures[i] = task.Repeatably(func(observe survey.Observer) error {
			starts, err := from.findStarts(ctx, *task, observe)
			task.Sampler.Starts = starts
			return err
		})
	}
	return failures
}

func (s *Survey) addFailure(label string, err error) {
	program, _ := errors.AsType[child.Failure](err)
	landscape := record.Landscape{Failure: record.Failure{Error: err.Error(), Stderr: program.Stderr}}
	s.Landscapes = append(s.Landscapes, report.LabelledLandscape{Label: label, Landscape: landscape})
}

func (s *Survey) addTask(ctx context.Context, h bench.Harness, task survey.Task, options SurveyOptions) error {
	landscape, walks := task.Walk(ctx)
	if options.Probes {
		if err := task.AddProbe(ctx, &landscape, h.Dir); err != nil {
			return err
		}
	}
	labelled := report.LabelledLandscape{Label: task.Label, Landscape: landscape}
	if task.Sampler.Starts == nil {
		labelled.Sampling = task.Sampling
	}
	s.Landscapes = append(s.Landscapes, labelled)

	contest := &analysis.Contest{Task: task.Planned, Landscape: &landscape}
	s.probed = append(s.probed, contest)
	if picture := page.LandscapeFigure(contest); len(picture.Panels) > 0 {
		s.figures[s.lastName()+"-landscape"] = picture
	}
	if !options.Charts || walks == nil || landscape.Crashed() {
		return nil
	}
	return s.chartLast(ctx, h, walks, task.Options())
}

// SurveySeries measures and charts walks that were recorded elsewhere.
func SurveySeries(
	ctx context.Context, h bench.Harness, label string, walks landscapes.Walks, options landscapes.Options,
) (*Survey, error) {
	landscape, err := survey.MeasureWalks(walks, options)
	if err != nil {
		return nil, usage.Wrap(err)
	}
	values := 0
	for _, walk := range walks {
		values += len(walk)
	}
	s := &Survey{
		Sampling:   record.Sampling{Walks: len(walks), Steps: values / len(walks), Epsilon: options.Epsilon},
		Landscapes: []report.LabelledLandscape{{Label: label, Landscape: landscape}},
		figures:    map[string]figure.Figure{},
	}
	return s, s.chartLast(ctx, h, walks, options)
}

// lastName returns the stem of the names of the last landscape's files.
func (s *Survey) lastName() string {
	number := len(s.Landscapes)
	return survey.FileName(number, s.Landscapes[number-1].Label)
}

// chartLast adds the chart of the last landscape, and keeps its walks.
func (s *Survey) chartLast(
	ctx context.Context, h bench.Harness, walks landscapes.Walks, options landscapes.Options,
) error {
	chart, err := chartOf(ctx, h.Workers, s.Landscapes[len(s.Landscapes)-1], walks, options)
	if err != nil {
		return err
	}
	s.Charts = append(s.Charts, chart)
	s.figures[s.lastName()] = chart
	if h.Dir == "" {
		return nil
	}
	return atomicfile.WriteFunc(filepath.Join(h.Dir, s.lastName()+".csv"), 0o666, func(w io.Writer) error {
		return series.Write(w, walks)
	})
}

// Findings returns the tables of the advice and the measures, and each landscape's chart and picture.
func (s *Survey) Findings() page.Findings {
	measured := report.Landscapes(s.Sampling, s.Landscapes)
	measured.Columns = append(measured.Columns, table.Words("from").AsDetail(true))
	for i, row := range measured.Rows {
		measured.Rows[i] = append(row, s.from)
	}
	if s.note != "" {
		measured.Notes = slices.Insert(measured.Notes, 0, s.note)
	}
	tables := []table.Table{report.Advice(s.probed), measured, report.Probes(s.probed)}
	return page.Findings{Tables: tables, Figures: s.figures}
}

// Err returns why any of the landscapes crashed.
func (s *Survey) Err() (err error) {
	for _, l := range s.Landscapes {
		if l.Crashed() {
			err = errors.Join(err, child.Failure{Cause: fmt.Errorf("task %s: %s", l.Label, l.Error), Stderr: l.Stderr})
		}
	}
	return err
}
