package bench

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// This file has the runner look for a change while a study runs. It looks before it keeps each
// record, so that a study that stops holds only the first version.

// rehearse lets each of the user's algorithms begin the last of its runs, if possible on a
// built-in task, where that costs no call of a user's function.
func (r *runner) rehearse(keys []record.Key) error {
	for id, a := range r.plan.algorithms {
		if !a.Own {
			continue
		}
		var last *record.Key
		for i, key := range keys {
			task := r.plan.Task(key.Task)
			if key.Algorithm != id || task.Fingerprint.Noisy {
				continue
			}
			if last == nil || !task.Own || r.plan.Task(last.Task).Own {
				last = &keys[i]
			}
		}
		if last == nil {
			continue
		}
		a.Rehearse(r.plan.search(*last))
		learn := func(m *record.Manifest) { m.Algorithm(id).Repeats = max(m.Algorithm(id).Repeats, a.Repeats) }
		if err := r.amend(learn); err != nil {
			return err
		}
	}
	return nil
}

// checkRun returns an error if a run must not be kept.
func (r *runner) checkRun(run *record.Run) error {
	a := r.plan.algorithms[run.Algorithm]
	if err := r.checkSources(record.AlgorithmKind, a.ID, a.origin); err != nil {
		return err
	}
	if err := r.checkTask(run.Task, func(t *change.Task) error { return t.AfterRun(run) }); err != nil || !a.Own {
		return err
	}
	// An algorithm's behaviour is compared only once, so any of its runs may have met a change.
	return r.handle(a.AfterRun(r.plan.search(run.Key), run), func(key record.Key) bool { return key.Algorithm == a.ID })
}

func (r *runner) checkTask(id string, behaviour func(*change.Task) error) error {
	task := r.plan.tasks[id]
	if err := r.checkSources(record.TaskKind, id, task.origin); err != nil {
		return err
	}
	err := behaviour(task.checks)
	if errors.Is(err, change.ErrNoisy) {
		return r.noteNoise(id)
	}
	unchecked := task.checks.Unchecked()
	return r.handle(err, func(key record.Key) bool { return slices.Contains(unchecked, key) })
}

// checkSources compares a program's files with those that the study knows, and stores any new ones.
func (r *runner) checkSources(kind, id string, o origin) error {
	if o.sources == nil {
		return nil
	}
	r.mu.Lock()
	stored := *r.study.Identity(kind, id)
	r.mu.Unlock()
	now := o.code()
	if change.Edit(stored.Code, now) != "" {
		// Another run may be saying just now that it writes the file.
		time.Sleep(100 * time.Millisecond)
		now = o.code()
	}
	if how := change.Edit(stored.Code, now); how != "" {
		none := func(record.Key) bool { return false }
		if err := r.handle(store.Change{Kind: kind, Stored: stored, How: how}, none); err != nil {
			return err
		}
		return r.amend(func(m *record.Manifest) { m.Identity(kind, id).Code = now })
	}
	if reflect.DeepEqual(stored.Code.Join(now), stored.Code.Join(stored.Code)) {
		return nil
	}
	return r.amend(func(m *record.Manifest) { m.Identity(kind, id).Code = m.Identity(kind, id).Code.Join(now) })
}

// handle returns the error that stops the study for what a check has found, unless changes are
// accepted. Runs of this call that are suspect are then withdrawn.
func (r *runner) handle(found error, suspect func(record.Key) bool) error {
	c, isChange := errors.AsType[store.Change](found)
	switch {
	case !isChange:
		return found
	case r.AcceptChange:
		// The runs of this call keep the earlier count, so no later call takes them for witnesses.
		return r.amend(func(m *record.Manifest) { m.Identity(c.Kind, c.Stored.ID).Accepted = c.Stored.Accepted + 1 })
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.suspects = append(r.suspects, suspect)
	c.How = " while the study ran" + c.How
	return c
}

// withdrawSuspects takes the runs that may have met a change out of the study.
func (r *runner) withdrawSuspects() error {
	keys := slices.DeleteFunc(r.made, func(key record.Key) bool {
		return !slices.ContainsFunc(r.suspects, func(suspect func(record.Key) bool) bool { return suspect(key) })
	})
	r.study.Runs = slices.DeleteFunc(r.study.Runs, func(run record.Run) bool { return slices.Contains(keys, run.Key) })
	if len(r.suspects) == 0 || r.writer == nil {
		return nil
	}
	// What has not been stored as a run has not been checked either.
	var err error
	for _, key := range r.pending() {
		err = errors.Join(err, costly.Remove(store.EvaluationsPath(key, r.Dir)))
	}
	if err != nil || len(keys) == 0 {
		return err
	}
	kept, err := r.writer.Withdraw(keys)
	if err == nil {
		r.notify("Set aside %d %s that may have met the change; the study as it was is kept in %s",
			len(keys), words.Plural(len(keys), "run"), kept)
	}
	return err
}

// noteNoise makes a task noisy from now on, so that its earlier runs are made again.
func (r *runner) noteNoise(taskID string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.study.Task(taskID).Fingerprint.Noisy {
		return nil
	}
	if err := r.keepBlindRuns(r.plan, r.stored, taskID); err != nil {
		return err
	}
	return r.amendLocked(func(m *record.Manifest) { m.Task(taskID).Fingerprint.Noisy = true })
}

// amend changes the study's plan, in memory and in its folder.
func (r *runner) amend(change func(*record.Manifest)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.amendLocked(change)
}

func (r *runner) amendLocked(change func(*record.Manifest)) error {
	change(&r.study.Manifest)
	if r.writer == nil {
		return nil
	}
	return store.Amend(r.Dir, change)
}
