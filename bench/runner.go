package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/results/record"
)

// A runner does the work that a study lacks, and keeps each record as it is finished.
type runner struct {
	Harness
	plan     *resolvedPlan
	detector *changeDetector

	mu    sync.Mutex
	study *record.Study
	store *record.Store // nil if nothing is stored
	noisy map[string]bool
}

func newRunner(h Harness, plan *resolvedPlan, study *record.Study, store *record.Store) *runner {
	noisy := study.NoisyTasks()
	for _, task := range plan.Tasks {
		noisy[task.ID] = noisy[task.ID] || task.Fingerprint.Noisy
	}
	return &runner{Harness: h, plan: plan, detector: newChangeDetector(plan), study: study, store: store, noisy: noisy}
}

func (r *runner) run(ctx context.Context) error {
	if r.Retry {
		forgetCrashes(r.study, r.plan.canRun, func(task string) bool { return r.plan.tasks[task] != nil })
	}
	r.announce(ctx)
	if err := r.walk(ctx); err != nil {
		return err
	}
	// A second pass is needed if a task shows noise only after some of its runs.
	for keys := r.pending(); len(keys) > 0; keys = r.pending() {
		err := r.search(ctx, keys)
		r.study.DropRunsBlindToNoise()
		if err != nil {
			return err
		}
	}
	return nil
}

// forgetCrashes makes some of them missing. A new record then takes the place of each.
func forgetCrashes(study *record.Study, ofRun func(record.Key) bool, ofTask func(id string) bool) {
	study.Runs = slices.DeleteFunc(study.Runs, func(run record.Run) bool { return run.Crashed() && ofRun(run.Key) })
	study.Landscapes = slices.DeleteFunc(study.Landscapes, func(l record.Landscape) bool {
		return l.Crashed() && ofTask(l.Task)
	})
}

// unmeasured returns the tasks whose landscapes this call must measure.
func (h Harness) unmeasured(plan *resolvedPlan, study *record.Study) (tasks []*ResolvedTask) {
	if plan.Walks == 0 || h.Shard.Index > 0 {
		return nil
	}
	for _, planned := range study.Tasks {
		if task := plan.tasks[planned.ID]; task != nil && study.Landscape(task.ID) == nil {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

func (r *runner) walk(ctx context.Context) error {
	tasks := r.unmeasured(r.plan, r.study)
	walks := 0
	for _, task := range tasks {
		walks += r.study.SamplingOf(r.study.Task(task.ID)).Walks
	}
	tick := progress.Stage(r.Progress, "walks", walks)
	for _, task := range tasks {
		landscape, _ := r.measureLandscape(ctx, task, r.study.Seed, r.study.SamplingOf(r.study.Task(task.ID)), tick)
		number := 1 + slices.IndexFunc(r.study.Tasks, func(t record.Task) bool { return t.ID == task.ID })
		if err := r.addProbe(ctx, &landscape, task, r.study.Task(task.ID), r.study.Seed, number); err != nil {
			return err
		}
		if !landscape.Crashed() {
			err := r.detector.checkTask(ctx, task)
			if isChange(err) {
				return err
			}
			if err != nil {
				landscape = record.Landscape{Task: task.ID, Failure: failure(err)}
			}
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if r.store != nil {
			if err := r.store.AddLandscape(landscape); err != nil {
				return err
			}
		}
		r.study.Landscapes = append(r.study.Landscapes, landscape)
	}
	return nil
}

func isChange(err error) bool { return errors.As(err, new(record.Change)) }

// pending returns the runs that this call can make. All tasks advance together, so that the
// time left can be judged from the time spent, and an interrupted study has something to say
// of each.
func (r *runner) pending() []record.Key {
	runs := map[string]int{}
	for _, task := range r.study.Tasks {
		runs[task.ID] = task.Runs
	}
	keys := slices.DeleteFunc(r.study.Pending(r.Shard), func(key record.Key) bool { return !r.plan.canRun(key) })
	slices.SortStableFunc(keys, func(a, b record.Key) int {
		return cmp.Compare((a.Number-1)*runs[b.Task], (b.Number-1)*runs[a.Task])
	})
	return keys
}

func (r *runner) search(ctx context.Context, keys []record.Key) error {
	tick := progress.Stage(r.Progress, "runs", len(keys))
	return parallel.Do(ctx, r.Workers, len(keys), func(ctx context.Context, i int) error {
		run, err := r.checkedRun(ctx, keys[i])
		if err != nil {
			return err
		}
		defer tick()
		return r.keep(run)
	})
}

// checkedRun makes a run, and returns an error if it must not be kept.
func (r *runner) checkedRun(ctx context.Context, key record.Key) (record.Run, error) {
	r.mu.Lock()
	noisy := r.noisy[key.Task]
	r.mu.Unlock()
	run := r.plan.run(ctx, key, noisy)

	task, algorithm := r.plan.tasks[key.Task], r.plan.algorithms[key.Algorithm]
	var err error
	if !run.Crashed() {
		err = cmp.Or(r.detector.checkAlgorithm(ctx, algorithm), r.detector.checkTask(ctx, task))
	}
	unchecked := run.Crashed() || !task.builtin || !algorithm.builtin
	switch {
	case ctx.Err() != nil && unchecked:
		return run, context.Cause(ctx)
	case isChange(err):
		return run, err
	case err != nil:
		run = crashed(run, task, err)
	}
	r.detector.witness(&run)
	return run, nil
}

func (r *runner) keep(run record.Run) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.store != nil {
		if err := r.store.AddRun(run); err != nil {
			return err
		}
		run.Genome, run.Answer = nil, nil
	}
	r.noisy[run.Task] = r.noisy[run.Task] || run.Noisy
	r.study.Runs = append(r.study.Runs, run)
	return nil
}
