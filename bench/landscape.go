package bench

import (
	"context"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
)

// landscape walks on the study's first instance of a task.
func (h Harness) landscape(ctx context.Context, task *Task, m *results.Manifest, tick func()) (results.Landscape, landscapes.Walks) {
	seed := draw.Seed(m.Seed, "landscape", task.ID)
	walks, err := landscapes.Sampler{
		Walks: m.Walks, Steps: m.Steps, InstanceSeed: task.InstanceSeed(m.Seed, 1), Seed: seed, Workers: h.Workers, Progress: tick,
	}.Sample(ctx, task)

	record := results.Landscape{}
	if err == nil {
		record, err = measure(walks, landscapes.Options{Direction: task.Goal().Direction, Epsilon: m.Epsilon})
	}
	if record.Task = task.ID; err != nil {
		record.Error = err.Error()
	}
	return record, walks
}

// measure returns the record of some walks, with its forecast.
func measure(walks landscapes.Walks, options landscapes.Options) (results.Landscape, error) {
	profile, err := walks.Measure(options)
	if err != nil {
		return results.Landscape{}, err
	}
	record := results.Landscape{
		Walks: len(walks), Class: string(profile.Class()), Forecast: results.NoGain, Measures: profile,
	}
	if profile.Class().FavoursEvolution() {
		record.Forecast = results.Beats
	}
	return record, nil
}
