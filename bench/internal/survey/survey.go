// Package survey measures the landscape of a study's task: by walks and probes, or under constraints by
// the share that is feasible.
package survey

import (
	"context"
	"fmt"

	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/record"
)

// A Task is a task with the walks that a study gives it.
type Task struct {
	trial.Task
	// Sampler takes the walks, on the study's first instance. A task with constraints has none.
	// Its Workers are those of the whole survey.
	Sampler landscapes.Sampler

	study *record.Manifest
}

// New returns the survey of one of a study's tasks. Zero workers means one for each core.
func New(task trial.Task, study *record.Manifest, workers int) Task {
	sampling := study.SamplingOf(task.Planned)
	sampler := landscapes.Sampler{
		Walks: sampling.Walks, Steps: sampling.Steps, Workers: parallel.Count(workers),
		InstanceSeed: task.InstanceSeed(1), Seed: draw.Seed(study.Seed, "landscape", task.SeedKey),
	}
	if task.Command != "" && task.Fingerprint.Noisy {
		// Noise may be seeded, and its values would then depend on which walks an instance happened to get.
		sampler.Workers = 1
	}
	if task.Space().Constrained() {
		sampler.Walks = 0
	}
	return Task{Task: task, Sampler: sampler, study: study}
}

// Seconds returns how long the walks and the probes are likely to take.
func (t Task) Seconds(pace trial.Pace) float64 {
	if t.Space().Constrained() {
		return pace.Seconds(float64(t.feasibleSampleSize()))
	}
	s := t.Sampler
	probes, _ := t.probeCost()
	stepsPerWorker := float64(s.Walks*s.Steps) / float64(min(s.Workers, s.Walks))
	return pace.Seconds(stepsPerWorker) + pace.Seconds(float64(probes))
}

// Options returns those with which the task's walks are measured.
func (t Task) Options() landscapes.Options {
	direction := t.Searched.Goal().Direction
	return landscapes.Options{Direction: direction, Epsilon: t.study.Epsilon, Starts: len(t.Sampler.Starts)}
}

// Walk takes the walks and measures them. If the task fails, the record says so. Of a task with
// constraints it measures the feasible share instead.
func (t Task) Walk(ctx context.Context) (record.Landscape, landscapes.Walks) {
	if t.Space().Constrained() {
		return t.feasibleShare(ctx), nil
	}
	var walks landscapes.Walks
	err := t.Repeatably(func(observe Observer) (err error) {
		sampler := t.Sampler
		if t.Command != "" { // it would slow the walks of a built-in task
			sampler.Observe = func(g functions.Genome, value float64) { observe(g, trial.Score{value}) }
		}
		walks, err = sampler.Sample(ctx, t.Searched)
		return err
	})
	if err != nil {
		return record.Landscape{Task: t.ID, Failure: trial.Failure(err)}, nil
	}
	landscape, err := MeasureWalks(walks, t.Options())
	if err != nil {
		landscape.Failure = trial.Failure(err)
	}
	landscape.Task = t.ID
	return landscape, walks
}

// MeasureWalks returns the record of some walks. It has a class and a forecast unless they share
// chosen starts, since the rule is for walks from random genomes.
func MeasureWalks(walks landscapes.Walks, options landscapes.Options) (record.Landscape, error) {
	profile, err := walks.Measure(options)
	if err != nil {
		return record.Landscape{}, err
	}
	landscape := record.Landscape{Walks: len(walks), Measures: profile}
	if options.Starts > 0 {
		return landscape, nil
	}
	landscape.Class, landscape.Forecast = profile.Class(), measures.NoGain
	if landscape.Class == measures.Correlated {
		landscape.Forecast = measures.Beats
	}
	return landscape, nil
}

// evaluator returns one for the instance of a run, which has all the workers to itself.
func (t Task) evaluator(run int, instance trial.Instance) *costly.Evaluator {
	return costly.New(t.Task, run, instance, t.Fingerprint.Noisy, &costly.Idle{Count: t.Sampler.Workers - 1})
}

// FileName returns the stem of the names of the files of a task with a number, from 1.
func FileName(number int, label string) string { return fmt.Sprint(number, "-", textfile.Slug(label)) }
