package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/progress"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// A runner does the work that a study lacks, and keeps each record as it is finished.
type runner struct {
	Harness
	plan *resolvedPlan
	// stored are the runs that earlier calls made.
	stored []record.Run

	mu     sync.Mutex
	study  *record.Study
	writer *store.Writer // nil if nothing is stored
	// made are the runs that this call has kept, and suspects pick those that may have met a change.
	made     []record.Key
	suspects []func(record.Key) bool
}

func (r *runner) run(ctx context.Context) error {
	if r.Retry {
		forgetCrashes(r.study, r.plan.canRun, func(task string) bool { return r.plan.tasks[task] != nil })
	}
	if r.plan.optimization != nil {
		return r.optimize(ctx)
	}
	r.stored = slices.Clone(r.study.Runs)
	if err := r.rehearse(r.pending()); err != nil {
		return err
	}
	r.announce(ctx)
	if err := r.walk(ctx); err != nil {
		return err
	}
	store.DropRunsBlindToNoise(r.study)
	// A second pass is needed if a task shows noise only after some of its runs.
	for keys := r.pending(); len(keys) > 0; keys = r.pending() {
		err := r.search(ctx, keys)
		store.DropRunsBlindToNoise(r.study)
		if err != nil {
			return errors.Join(err, r.withdrawSuspects())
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
func (h Harness) unmeasured(plan *resolvedPlan, study *record.Study) (tasks []survey.Task) {
	if plan.Walks == 0 || h.Shard.Index > 0 {
		return nil
	}
	for i, planned := range study.Tasks {
		if task := plan.tasks[planned.ID]; task != nil && study.Landscape(task.ID) == nil {
			joined := task.Task
			joined.Planned = &study.Tasks[i] // the study may know more of it than the plan
			tasks = append(tasks, survey.New(joined, &study.Manifest, h.Workers))
		}
	}
	return tasks
}

func (r *runner) walk(ctx context.Context) error {
	tasks := r.unmeasured(r.plan, r.study)
	walks := 0
	for _, task := range tasks {
		walks += task.Sampler.Walks
	}
	tick := progress.Stage(r.Progress, "walks", walks)
	for _, task := range tasks {
		task.Sampler.Progress = tick
		landscape, _ := task.Walk(ctx)
		if err := task.AddProbe(ctx, &landscape, r.Dir); err != nil {
			return err
		}
		if err := r.checkTask(task.ID, (*change.Task).AtEnd); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if r.writer != nil {
			if err := r.writer.AddLandscape(landscape); err != nil {
				return err
			}
		}
		r.study.Landscapes = append(r.study.Landscapes, landscape)
	}
	return nil
}

// pending returns the runs that this call can make. All tasks advance together, so that the
// time left can be judged from the time spent, and an interrupted study has something to say
// of each.
func (r *runner) pending() []record.Key {
	runs := map[string]int{}
	for _, task := range r.study.Tasks {
		runs[task.ID] = task.Runs
	}
	keys := r.plan.runnable(r.study, r.Shard)
	slices.SortStableFunc(keys, func(a, b record.Key) int {
		return cmp.Compare((a.Number-1)*runs[b.Task], (b.Number-1)*runs[a.Task])
	})
	return keys
}

func (r *runner) search(ctx context.Context, keys []record.Key) error {
	tick := progress.Stage(r.Progress, "runs", len(keys))
	r.plan.idle.Count = parallel.Count(r.Workers) - len(keys)
	err := parallel.Do(ctx, r.Workers, len(keys), func(ctx context.Context, i int) error {
		defer r.plan.idle.Add(1)
		if err := r.makeRun(ctx, keys[i]); err != nil {
			return err
		}
		tick()
		return nil
	})
	for _, planned := range r.plan.Tasks {
		if err == nil && slices.ContainsFunc(keys, func(key record.Key) bool { return key.Task == planned.ID }) {
			err = r.checkTask(planned.ID, (*change.Task).AtEnd)
		}
	}
	return err
}

// makeRun makes a run, checks it and keeps it.
func (r *runner) makeRun(ctx context.Context, key record.Key) error {
	task, algorithm := r.plan.tasks[key.Task], r.plan.algorithms[key.Algorithm]
	r.mu.Lock()
	noisy := r.study.Task(key.Task).Fingerprint.Noisy
	r.mu.Unlock()
	run, err := r.plan.run(ctx, attempt{Key: key, noisy: noisy})
	if err != nil {
		return err
	}
	run.Accepted = task.Accepted + algorithm.Accepted
	err = r.checkRun(&run)
	// An interruption may be why the run crashed, or may have cut its check short.
	if ctx.Err() != nil && (run.Crashed() || task.Own || algorithm.Own) {
		return cmp.Or(err, context.Cause(ctx))
	}
	if err == nil && run.Noisy {
		err = r.noteNoise(key.Task)
	}
	if err != nil {
		return err
	}
	return r.keep(run)
}

func (r *runner) keep(run record.Run) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.writer != nil {
		if err := r.writer.AddRun(run); err != nil {
			return err
		}
		run.Genome, run.Answer, run.Closest = nil, nil, nil
	}
	r.made = append(r.made, run.Key)
	r.study.Runs = append(r.study.Runs, run)
	return nil
}
