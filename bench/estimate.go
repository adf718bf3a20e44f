package bench

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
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
	// mostTimings are kept of each kind.
	mostTimings = 16
)

// A pace is the times that a task or algorithm took while its fingerprint was taken, so that an
// estimate costs a user's code no evaluation.
type pace struct{ start, evaluation timings }

// timings are the first few of some durations. They may be used from several goroutines.
type timings struct {
	mu  sync.Mutex
	all []time.Duration
}

func (t *timings) add(d time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.all) < mostTimings {
		t.all = append(t.all, d)
	}
}

// seconds returns the median, which a slow first call does not move, or 0 if there is none.
func (t *timings) seconds() float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.all) == 0 {
		return 0
	}
	slices.Sort(t.all)
	return t.all[(len(t.all)-1)/2].Seconds()
}

// time returns the seconds of one start and some evaluations.
func (p *pace) time(evaluations float64) float64 {
	return p.start.seconds() + evaluations*p.evaluation.seconds()
}

// announce tells the harness's Estimate of the work that is left, if there is any.
func (r *runner) announce(ctx context.Context) {
	if r.Estimate == nil {
		return
	}
	keys, unmeasured := r.pending(), r.unmeasured(r.plan, r.study)
	if len(keys)+len(unmeasured) == 0 {
		return
	}
	e := Estimate{Workers: cmp.Or(r.Workers, runtime.GOMAXPROCS(0))}
	for _, task := range unmeasured {
		sampling := r.study.SamplingOf(r.study.Task(task.ID))
		workers := min(cmp.Or(r.walkWorkers(task), e.Workers), sampling.Walks)
		e.Seconds += task.pace.time(float64(sampling.Walks*sampling.Steps) / float64(workers))
		probes, _ := probeCost(task.space, r.study.Task(task.ID))
		e.Seconds += task.pace.time(float64(probes))
	}

	var pairs []record.Key
	runs := map[record.Key]float64{}
	for _, key := range keys {
		key.Number = 1
		runs[key]++
		if runs[key] == 1 {
			pairs = append(pairs, key)
		}
		goal := r.plan.tasks[key.Task].goal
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
		if task.builtin && r.algorithms[pair.Algorithm].builtin && task.pace.evaluation.seconds() < trialTime.Seconds() {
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
func (r *resolvedPlan) expectedEvaluations(taskID string) float64 {
	task := r.Task(taskID)
	if task.Chance > 0 && task.Target != nil {
		return min(float64(task.Budget), 1/task.Chance)
	}
	return float64(task.Budget)
}

// timeByPace returns the seconds of a run, and of the checks for a change that follow it.
func (r *resolvedPlan) timeByPace(key record.Key) float64 {
	task, algorithm := r.tasks[key.Task], r.algorithms[key.Algorithm]
	evaluations := r.expectedEvaluations(key.Task)
	seconds := task.pace.time(evaluations) + algorithm.pace.time(evaluations)
	if r.Task(key.Task).Fingerprint.Noisy {
		seconds += freshEvaluations * task.pace.evaluation.seconds()
	}
	if !task.builtin {
		seconds += task.pace.time(mostWitnesses)
	}
	return seconds + algorithm.pace.time(min(evaluations/4, longestReplay))
}

// timeByTrial times the start of a run. Built-in tasks are much faster in batches than in a
// fingerprint, and some cost more as a search gets better.
func (r *resolvedPlan) timeByTrial(ctx context.Context, key record.Key) float64 {
	task, settings := r.tasks[key.Task], r.settings(key)
	var seconds float64
	// A run that fails here will fail again, and say why.
	_ = task.withInstance(settings.InstanceSeed, func(instance functions.Instance) error {
		ctx, cancel := context.WithTimeout(ctx, trialTime)
		defer cancel()
		began := time.Now()
		outcome, err := algorithms.RunInstance(ctx, r.algorithms[key.Algorithm].Source, task, instance, settings)
		seconds = time.Since(began).Seconds()
		if err != nil && outcome.Evaluations > 0 {
			seconds *= r.expectedEvaluations(key.Task) / float64(outcome.Evaluations)
		}
		return err
	})
	return task.pace.start.seconds() + seconds
}
