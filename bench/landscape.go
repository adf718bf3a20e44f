package bench

import (
	"context"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/stats"
)

// Survey measures the landscapes of a plan's tasks as Run would, but runs no search
// and stores nothing. It shows each task's walks to visit, unless that is nil.
func (h Harness) Survey(ctx context.Context, plan Plan, visit func(*Task, landscapes.Walks) error) (*results.Study, error) {
	plan.Algorithms, plan.Runs, plan.Budget = []string{baseline}, 1, 1
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	study := &results.Study{Manifest: r.Manifest}
	study.Algorithms = nil
	tick := h.stage("walks", len(r.Tasks)*r.Walks)
	for _, planned := range r.Tasks {
		task := r.tasks[planned.ID]
		landscape, walks := h.landscape(ctx, task, &r.Manifest, tick)
		if ctx.Err() != nil {
			return study, context.Cause(ctx)
		}
		study.Landscapes = append(study.Landscapes, landscape)
		if visit != nil && len(walks) > 0 {
			if err := visit(task, walks); err != nil {
				return study, err
			}
		}
	}
	return study, nil
}

// landscape walks on the study's first instance of a task.
func (h Harness) landscape(ctx context.Context, task *Task, m *results.Manifest, tick func()) (results.Landscape, landscapes.Walks) {
	seed := draw.Seed(m.Seed, "landscape", task.ID)
	walks, err := landscapes.Sampler{
		Walks: m.Walks, Steps: m.Steps, InstanceSeed: task.InstanceSeed(m.Seed, 1), Seed: seed, Workers: h.workers(), Progress: tick,
	}.Sample(ctx, task)

	record := results.Landscape{}
	if walks = walks.Finite(); err == nil && len(walks) > 0 {
		record, err = Measure(walks, landscapes.Options{Direction: task.Goal().Direction, Epsilon: m.Epsilon, Seed: seed})
	}
	if record.Task = task.ID; err != nil {
		record.Error = err.Error()
	}
	return record, walks
}

// Measure returns the record of some walks, with its forecast.
func Measure(walks landscapes.Walks, options landscapes.Options) (results.Landscape, error) {
	profile, err := walks.Measure(options)
	if err != nil {
		return results.Landscape{}, err
	}
	record := results.Landscape{
		Walks: len(walks), Class: string(profile.Class()), Forecast: results.NoGain, Measures: map[string]stats.Estimate{},
	}
	if profile.Class().FavoursEvolution() {
		record.Forecast = results.Beats
	}
	for name, estimate := range profile {
		record.Measures[name] = stats.Estimate(estimate)
	}
	return record, nil
}
