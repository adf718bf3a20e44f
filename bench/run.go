package bench

import (
	"context"
	"errors"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/judge"
	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/share"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

func (r *resolvedPlan) settings(key record.Key) algorithms.Settings {
	task := r.tasks[key.Task]
	return algorithms.Settings{
		Budget:       task.Budget,
		InstanceSeed: task.InstanceSeed(key.Number),
		SearchSeed:   draw.Seed(r.Seed, "search", task.SeedKey, r.algorithms[key.Algorithm].SeedKey, key.Number),
	}
}

// An attempt says how a run is made.
type attempt struct {
	record.Key
	noisy bool
	// anew says that the search does not repeat its stored evaluations.
	anew bool
}

// run makes one search and judges its answer. It returns an error only if the disk fails, or if the
// time is up before the first evaluation.
func (r *resolvedPlan) run(ctx context.Context, a attempt) (record.Run, error) {
	task := r.tasks[a.Task].Task
	run := record.Run{Key: a.Key, Instance: instanceNumber(task.Source, a.Number), Noisy: a.noisy, Trace: [][2]float64{}}
	run.Continues = r.optimization != nil
	err := task.On(a.Number, func(instance trial.Instance) error {
		outcome, err := r.searchOn(ctx, instance, a)
		if err := errors.Join(err, recordOutcome(&run, outcome, task.Space())); err != nil {
			return err
		}
		switch {
		case outcome.Evaluations == 0:
			return share.Errorf(store.NoEvaluations)
		case !run.HasValues():
			return nil
		case a.noisy:
			return judge.Noisy(task, &run, instance, outcome.Answer, bestOrClosest(outcome))
		}
		edited := change.Edit(task.Code, r.tasks[a.Task].code()) != "" // which the runner then refuses or accepts
		exact := func(instance trial.Instance) error {
			err := judge.Exact(task, &run, instance, bestOrClosest(outcome), edited || r.keepsOldValues())
			if errors.Is(err, change.ErrNoisy) && r.optimization != nil && !r.hasJournal(a.Key) {
				// To search again would spend the budget twice, and the time may be up.
				run.Noisy, run.Solved = true, false
				return judge.Noisy(task, &run, instance, outcome.Answer, bestOrClosest(outcome))
			}
			return err
		}
		// A failure after the target is forgiven, but has ended the program, which then refuses even no genomes.
		if task.Command != "" && instance.Evaluate(task.Space().NewBatch(0), nil) != nil {
			return task.On(a.Number, exact)
		}
		return exact(instance)
	})
	switch {
	case errors.As(err, new(costly.DiskError)), errors.Is(err, costly.ErrOutOfTime):
		return run, err
	case errors.Is(err, change.ErrNoisy):
		return r.run(ctx, attempt{Key: a.Key, noisy: true})
	case errors.Is(err, costly.ErrDiverged) && !a.anew:
		return r.run(ctx, attempt{Key: a.Key, noisy: a.noisy, anew: true})
	case err == nil, r.optimization != nil && ctx.Err() != nil:
		return run, nil //nolint:nilerr // an interrupted optimization keeps what it has found
	}
	run.Failure = trial.Failure(err)
	run.Solved, run.Test, run.TestRange, run.TestFailed = false, nil, nil, false
	outOfStep := errors.Is(err, program.ErrOutOfStep)
	// A command that fails may have been out of step before, so a study keeps nothing that it answered.
	if outOfStep || task.Command != "" && r.optimization == nil {
		run.Trace, run.Genome, run.Answer, run.Decisions = [][2]float64{}, nil, nil, nil
		run.Violation, run.Approach, run.Constraints, run.Closest = 0, nil, nil, nil
	}
	if outOfStep && r.dir != "" {
		return run, costly.Remove(store.EvaluationsPath(a.Key, r.dir))
	}
	return run, nil
}

// searchOn makes the search of a run.
func (r *resolvedPlan) searchOn(ctx context.Context, instance trial.Instance, a attempt) (algorithms.Outcome, error) {
	var task functions.Task = r.tasks[a.Task].Searched
	algorithm, settings := r.algorithms[a.Algorithm].Source, r.settings(a.Key)
	if a.noisy {
		task = trial.Endless{Task: task} // a lucky draw must not end the run
	}
	if r.tasks[a.Task].Command == "" && r.optimization == nil {
		return algorithms.RunInstance(ctx, algorithm, task, instance.Instance, settings)
	}

	e, err := r.evaluator(instance, a)
	if err != nil {
		return algorithms.Outcome{}, err
	}
	if r.optimization == nil {
		outcome, err := algorithms.RunInstance(ctx, algorithm, task, e, settings)
		return outcome, errors.Join(err, e.Close())
	}

	if a.anew {
		// The answer is all that matters, so the search goes on from whatever is known.
		known, err := e.Renumber()
		if err != nil {
			return algorithms.Outcome{}, err
		}
		algorithm = algorithms.After(known, algorithm)
	}
	best := r.optimization.newIncumbent(r.Task(a.Task), task.Space())
	e.Observe = best.observe
	e.Stop = func() error { return r.optimization.reasonToStop(ctx) }
	outcome, err := algorithms.RunInstance(ctx, algorithm, task, e, settings)
	if err != nil {
		best.complete(&outcome)
	}
	if err == nil || errors.Is(err, costly.ErrOutOfTime) && outcome.Evaluations > 0 {
		err = e.Checkpoint() // for a larger budget
	}
	return outcome, errors.Join(err, e.Close())
}

func recordOutcome(run *record.Run, outcome algorithms.Outcome, space *functions.Space) (err error) {
	run.Evaluations = outcome.Evaluations
	run.FailedEvaluations = new(outcome.Failed)
	run.Solved = outcome.Solved
	run.Planned = outcome.Planned
	run.Trace = recordImprovements(outcome.Trace)
	run.Violation, run.Constraints = outcome.Violation, outcome.Values
	if len(outcome.Approach) > 0 {
		run.Approach = recordImprovements(outcome.Approach)
	}
	for _, decision := range outcome.Decisions {
		run.Decisions = append(run.Decisions, record.Decision(decision))
	}
	if len(run.Trace) > 0 {
		run.Genome, err = space.Encode(outcome.Best)
	} else if run.Violation > 0 {
		run.Closest, err = space.Encode(outcome.Closest)
	}
	return err
}

func recordImprovements(improvements []algorithms.Improvement) [][2]float64 {
	points := make([][2]float64, len(improvements))
	for i, improvement := range improvements {
		points[i] = [2]float64{float64(improvement.Evaluation), improvement.Fitness}
	}
	return points
}

func bestOrClosest(outcome algorithms.Outcome) functions.Genome {
	if outcome.Violation > 0 {
		return outcome.Closest
	}
	return outcome.Best
}
