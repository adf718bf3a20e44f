package bench

import (
	"context"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/judge"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/results/record"
)

// An Estimate is how long the work that a study lacks is likely to take. No result depends on it.
type Estimate struct {
	// Seconds is a float, since a mistyped budget may take longer than a time.Duration holds.
	Seconds float64
	Workers int
	// Targets says that runs may end early by reaching a target.
	Targets bool
}

const (
	// trialTime is how long a built-in algorithm is tried on a built-in task, and mostTrials on
	// how many such pairs.
	trialTime  = 5 * time.Millisecond
	mostTrials = 32
)

// announce tells the harness's Estimate of the work that is left, if there is any.
func (r *runner) announce(ctx context.Context) {
	if r.Estimate == nil {
		return
	}
	keys, unmeasured := r.pending(), r.unmeasured(r.plan, r.study)
	if len(keys)+len(unmeasured) == 0 {
		return
	}
	e := Estimate{Workers: parallel.Count(r.Workers)}
	for _, task := range unmeasured {
		e.Seconds += task.Seconds(r.plan.tasks[task.ID].checks.Pace)
	}

	var pairs []record.Key
	runs := map[record.Key]float64{}
	for _, key := range keys {
		key.Number = 1
		runs[key]++
		if runs[key] == 1 {
			pairs = append(pairs, key)
		}
		goal := r.plan.tasks[key.Task].Searched.Goal()
		e.Targets = e.Targets || goal.Target != nil && !goal.Hint.HitOrMiss()
	}
	total, longest := r.plan.runTimes(ctx, pairs, runs)
	e.Seconds += max(total/float64(e.Workers), longest)
	r.Estimate(e)
}

// runTimes returns the seconds of all the runs of some pairs of a task and an algorithm, and of the longest.
func (r *resolvedPlan) runTimes(
	ctx context.Context, pairs []record.Key, runs map[record.Key]float64,
) (total, longest float64) {
	var quick []record.Key
	for _, pair := range pairs {
		task := r.tasks[pair.Task]
		if !task.Own && !r.algorithms[pair.Algorithm].Own && task.checks.Pace.Evaluation < trialTime {
			quick = append(quick, pair)
			continue
		}
		seconds := r.timeByPace(pair)
		total += runs[pair] * seconds
		longest = max(longest, seconds)
	}
	// Steps of a large prime spread a sample over both tasks and algorithms.
	const stride = 1_000_003
	trials := min(len(quick), mostTrials)
	for i := range trials {
		pair := quick[i*stride%len(quick)]
		seconds := r.timeByTrial(ctx, pair)
		total += runs[pair] * seconds * float64(len(quick)) / float64(trials)
		longest = max(longest, seconds)
	}
	return total, longest
}

// expectedEvaluations returns a run's budget, or the wait for a hit if that is shorter.
func (task *plannedTask) expectedEvaluations() float64 {
	if task.Chance > 0 && task.Target != nil {
		return min(float64(task.Budget), 1/task.Chance)
	}
	return float64(task.Budget)
}

// timeByPace returns the seconds of a run, and of the checks for a change that follow it.
func (r *resolvedPlan) timeByPace(key record.Key) float64 {
	task := r.tasks[key.Task]
	evaluations := task.expectedEvaluations()
	total := task.checks.Pace.Seconds(evaluations)
	if a := r.algorithms[key.Algorithm]; a.Own {
		total += a.Pace.Seconds(evaluations)
	}
	if task.Fingerprint.Noisy {
		total += judge.FreshEvaluations * task.checks.Pace.Evaluation.Seconds()
	}
	if task.Own {
		total += task.checks.Pace.Start.Seconds()
	}
	return total
}

// timeByTrial times the start of a run. Built-in tasks are much faster in batches than in a
// fingerprint, and some cost more as a search gets better.
func (r *resolvedPlan) timeByTrial(ctx context.Context, key record.Key) float64 {
	task, algorithm, settings := r.tasks[key.Task], r.algorithms[key.Algorithm].Source, r.settings(key)
	var seconds float64
	// A run that fails here will fail again, and say why.
	_ = task.On(key.Number, func(instance trial.Instance) error {
		ctx, cancel := context.WithTimeout(ctx, trialTime)
		defer cancel()
		began := time.Now()
		outcome, err := algorithms.RunInstance(ctx, algorithm, task.Searched, instance.Instance, settings)
		seconds = time.Since(began).Seconds()
		if err != nil && outcome.Evaluations > 0 {
			seconds *= task.expectedEvaluations() / float64(outcome.Evaluations)
		}
		return err
	})
	return task.checks.Pace.Start.Seconds() + seconds
}
