package bench

import (
	"context"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/record"
)

// measureLandscape walks on a study's first instance of a task. It calls tick after each walk.
func (h Harness) measureLandscape(
	ctx context.Context, task *ResolvedTask, studySeed uint64, sampling record.Sampling, tick func(),
) (record.Landscape, landscapes.Walks) {
	sampler := landscapes.Sampler{
		Walks: sampling.Walks, Steps: sampling.Steps, Workers: h.walkWorkers(task), Progress: tick,
		InstanceSeed: task.InstanceSeed(studySeed, 1), Seed: draw.Seed(studySeed, "landscape", task.SeedKey),
	}
	walks, err := sampler.Sample(ctx, task)
	if err != nil {
		return record.Landscape{Task: task.ID, Failure: failure(err)}, nil
	}
	options := landscapes.Options{Direction: task.Goal().Direction, Epsilon: sampling.Epsilon}
	landscape, err := measureWalks(walks, options)
	if err != nil {
		landscape.Failure = failure(err)
	}
	landscape.Task = task.ID
	return landscape, walks
}

// measureWalks returns the record of some walks, with its forecast.
func measureWalks(walks landscapes.Walks, options landscapes.Options) (record.Landscape, error) {
	profile, err := walks.Measure(options)
	if err != nil {
		return record.Landscape{}, err
	}
	landscape := record.Landscape{
		Walks: len(walks), Measures: profile, Class: string(profile.Class()), Forecast: record.NoGain,
	}
	if profile.Class().FavoursEvolution() {
		landscape.Forecast = record.Beats
	}
	return landscape, nil
}
