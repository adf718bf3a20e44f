package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

func (r *resolvedPlan) search(key record.Key) change.Search {
	return change.Search{Task: r.tasks[key.Task].checks, Key: key, Settings: r.settings(key)}
}

// takeFingerprints records how the plan's tasks behave now, given the study as it stands with them. A
// task that crashes gets none: its runs will crash too, and say why. One that is written wrongly is refused.
func (h Harness) takeFingerprints(ctx context.Context, r *resolvedPlan, study *record.Study) error {
	noisy := study.NoisyTasks()
	for id, task := range r.tasks {
		task.Fingerprint.Noisy = noisy[id]
		task.AlikeInstances = task.AlikeInstances || !h.Retry && !h.AcceptChange && study.Task(id).AlikeInstances
	}
	r.pendingAtFirst = r.runnable(study, h.Shard)
	for _, key := range r.pendingAtFirst {
		if task := r.tasks[key.Task]; task.Target == nil || noisy[key.Task] {
			task.checks.Expect(key.Number, task.Budget)
		} else {
			task.checks.Expect(key.Number, 0) // it may end at the target
		}
	}
	err := parallel.Do(ctx, h.Workers, len(r.Tasks), func(_ context.Context, i int) error {
		if err := r.tasks[r.Tasks[i].ID].checks.TakeFingerprint(); errors.As(err, new(usage.Error)) {
			return fmt.Errorf("task %s: %w", r.Tasks[i].Label, err)
		}
		return nil
	})
	r.readSources()
	return cmp.Or(context.Cause(ctx), err)
}

// readSources adds to the plan the files that its programs have used since they were resolved.
func (r *resolvedPlan) readSources() {
	for _, task := range r.tasks {
		task.Code = task.code()
	}
	for _, a := range r.algorithms {
		a.Code = a.code()
	}
}

// checkStoredRuns looks for the changes that neither sources nor fingerprints show.
func (h Harness) checkStoredRuns(ctx context.Context, r *resolvedPlan, study *record.Study, changes *changeList) error {
	for _, stored := range study.Tasks {
		task := r.tasks[stored.ID]
		if task != nil && !changes.has(record.TaskKind, task.ID) && !task.Fingerprint.Noisy {
			task.Fingerprint.Noisy = errors.Is(task.checks.CheckFingerprint(stored.Fingerprint), change.ErrNoisy)
		}
	}
	if _, err := changes.join(); err != nil {
		return err
	}
	var contests []*analysis.Contest
	order := map[record.Key]int{}
	for _, c := range analysis.New(study).Contests {
		if r.tasks[c.Task.ID] != nil && !changes.has(record.TaskKind, c.Task.ID) {
			contests = append(contests, c)
			for i, run := range runsToRescore(c) {
				order[run.Key] = i + 1
			}
		}
	}
	runs, err := store.ReadRuns(h.Dir, func(key record.Key) bool { return order[key] > 0 })
	if err != nil {
		return err
	}
	slices.SortFunc(runs, func(a, b record.Run) int { return order[a.Key] - order[b.Key] })
	ofTask := map[string][]record.Run{}
	for _, run := range runs {
		ofTask[run.Task] = append(ofTask[run.Task], run)
	}
	for _, c := range contests {
		task := r.tasks[c.Task.ID]
		err := task.checks.CheckStored(ofTask[task.ID])
		task.Fingerprint.Noisy = task.Fingerprint.Noisy || errors.Is(err, change.ErrNoisy)
		if err := changes.addFound(err); err != nil {
			return err
		}
	}
	for _, planned := range r.Algorithms {
		if err := changes.addFound(h.replayStoredRun(r, planned.ID, contests, changes)); err != nil {
			return err
		}
	}
	r.readSources()
	return context.Cause(ctx)
}

// currentRuns returns those that are whole, and were made after any change that has been accepted.
func currentRuns(c *analysis.Contest, e *analysis.Entry) []*record.Run {
	return slices.DeleteFunc(slices.Clone(e.Runs), func(run *record.Run) bool {
		return run.Crashed() || !run.HasValues() || run.Accepted != c.Task.Accepted+e.Algorithm.Accepted
	})
}

// runsToRescore returns runs that are evenly spread from a task's best to its worst.
func runsToRescore(c *analysis.Contest) (chosen []*record.Run) {
	var runs []*record.Run
	for _, e := range c.Entries {
		runs = append(runs, currentRuns(c, e)...)
	}
	slices.SortStableFunc(runs, func(a, b *record.Run) int { return c.Compare(b, a) })
	n := min(len(runs), change.MostStored)
	for i := range n {
		chosen = append(chosen, runs[i*len(runs)/n])
	}
	return chosen
}

// replayStoredRun checks a user's algorithm by its longest stored run, if possible on a built-in task.
// An algorithm that only stands by while others run is left alone.
func (h Harness) replayStoredRun(r *resolvedPlan, id string, contests []*analysis.Contest, changes *changeList) error {
	a := r.algorithms[id]
	willRun := slices.ContainsFunc(r.pendingAtFirst, func(key record.Key) bool { return key.Algorithm == id })
	if !a.Own || r.optimization != nil || changes.has(record.AlgorithmKind, id) ||
		!willRun && !h.Retry && len(r.pendingAtFirst) > 0 {
		return nil
	}
	var free, all []*record.Run // a replay is free on a built-in task
	for _, c := range contests {
		i := slices.IndexFunc(c.Entries, func(e *analysis.Entry) bool { return e.Algorithm.ID == id })
		if i < 0 || r.tasks[c.Task.ID].Fingerprint.Noisy || changes.has(record.TaskKind, c.Task.ID) {
			continue
		}
		if all = append(all, currentRuns(c, c.Entries[i])...); !c.Task.Own {
			free = append(free, currentRuns(c, c.Entries[i])...)
		}
	}
	if len(free) > 0 {
		all = free
	}
	if len(all) == 0 {
		return nil
	}
	run := slices.MaxFunc(all, func(a, b *record.Run) int { return a.Evaluations - b.Evaluations })
	return a.CheckStored(r.search(run.Key), run)
}
