package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// prepare takes the plan's fingerprints, and makes sure that a stored study can go on with it. It
// changes the folder only to retry, to accept a change, or to keep runs that noise has outdated.
func (h Harness) prepare(ctx context.Context, r *resolvedPlan) error {
	if h.Dir != "" && !h.Resume && h.Shard.Count == 0 {
		if _, err := store.ReadManifest(h.Dir); err == nil {
			return store.AlreadyThere(h.Dir) // now, since fingerprints of slow programs take time
		}
	}
	resumed := len(r.stored.Tasks) > 0
	if !resumed && !h.followsAnotherShard(r) {
		return h.takeFingerprints(ctx, r, &record.Study{Manifest: r.Manifest})
	}

	study, err := store.Read(h.Dir)
	if err != nil {
		return err
	}
	if r.optimization == nil && slices.ContainsFunc(study.Runs, func(run record.Run) bool { return run.Continues }) {
		return usage.Errorf(`%s holds an optimization, whose run may not be whole; resume it with "peakbench optimize", `+
			"or choose another folder", h.Dir)
	}
	if r.optimization != nil {
		// The folder gets a larger budget only once nothing has been refused.
		study.Tasks[0].Budget = max(study.Tasks[0].Budget, r.Tasks[0].Budget)
	}
	changes := &changeList{harness: h, plan: &r.Manifest, remaining: &study.Manifest}
	joined, err := changes.join()
	if err != nil {
		return err
	}
	staying := func(run record.Run) bool { return !changes.supersedes(run.Task) }
	known := &record.Study{Manifest: *joined, Runs: lists.Filter(study.Runs, staying)}
	if err := h.takeFingerprints(ctx, r, known); err != nil {
		return err
	}
	if err := h.checkStoredRuns(ctx, r, study, changes); err != nil {
		return err
	}
	if joined, err = changes.join(); err != nil {
		return err
	}
	for id := range known.NoisyTasks() {
		if changes.supersedes(id) { // which has shown only since its fingerprint took the noise for granted
			r.tasks[id].Fingerprint.Noisy = false
			_ = r.tasks[id].checks.TakeFingerprint() // a task that crashes says why in its runs
		}
	}
	if len(changes.all) > 0 {
		if err := h.dropUnfinished(r, study, changes); err != nil {
			return err
		}
		return changes.apply()
	}
	study.Manifest = *joined
	stored := slices.Clone(study.Runs)
	if err := h.checkSomethingCanRun(r, study); resumed && err != nil {
		return err
	}
	for _, task := range r.Tasks {
		if task.Fingerprint.Noisy {
			err = errors.Join(err, h.keepBlindRuns(r, stored, task.ID))
		}
	}
	return err
}

// dropUnfinished removes the journals of the runs that would go on with another version of their task.
// Only an optimization may mix two in one run.
func (h Harness) dropUnfinished(r *resolvedPlan, study *record.Study, changes *changeList) (err error) {
	if !h.AcceptChange || r.optimization != nil {
		return nil
	}
	study.Runs = slices.DeleteFunc(study.Runs, func(run record.Run) bool { return run.Crashed() })
	for _, key := range store.Pending(study, record.Shard{}) {
		if changes.has(record.TaskKind, key.Task) {
			err = errors.Join(err, costly.Remove(store.EvaluationsPath(key, h.Dir)))
		}
	}
	return err
}

// followsAnotherShard reports whether the folder may have runs of another version of a user's code.
func (h Harness) followsAnotherShard(r *resolvedPlan) bool {
	hasOwn := slices.ContainsFunc(r.Tasks, func(t record.Task) bool { return t.Own }) ||
		slices.ContainsFunc(r.Algorithms, func(a record.Algorithm) bool { return a.Own })
	if h.Shard.Count == 0 || !hasOwn {
		return false
	}
	_, err := store.ReadManifest(h.Dir)
	return err == nil
}

// keepBlindRuns copies the study before stored runs of a task that has turned out noisy are made again.
func (h Harness) keepBlindRuns(r *resolvedPlan, stored []record.Run, taskID string) error {
	isBlind := func(run record.Run) bool { return run.Task == taskID && !run.Noisy && !run.Crashed() }
	if !slices.ContainsFunc(stored, isBlind) {
		return nil
	}
	kept, err := store.KeepCopy(h.Dir)
	if err == nil {
		h.notify("task %s is noisy, and its stored runs trusted single values, so they are set aside and made again; "+
			"the study as it was is kept in %s", r.Task(taskID).Label, kept)
	}
	return err
}

// A changeList gathers the tasks and algorithms of a stored study that are no longer
// what they were.
type changeList struct {
	harness Harness
	plan    *record.Manifest
	// remaining is the stored manifest, with what has changed as the plan has it.
	remaining *record.Manifest
	all       []store.Change
}

// add returns the error that ends the call, unless the change is retried or accepted.
func (c *changeList) add(found store.Change) error {
	h, obstacle := c.harness, change.Obstacle(found, c.remaining, c.plan)
	switch {
	case c.has(found.Kind, found.Stored.ID):
		return store.CannotResume(h.Dir, found)
	case h.Retry && !h.AcceptChange:
		c.remaining = store.Superseded(c.remaining, found, c.plan)
	case obstacle != "":
		return usage.Errorf("cannot resume %s: %w; its runs cannot be kept, since %s; "+
			"undo that, or use --retry to set them aside and make them all again", h.Dir, found, obstacle)
	case h.AcceptChange:
		c.remaining = store.Accepting(c.remaining, found, c.plan)
	default:
		return store.CannotResume(h.Dir, found)
	}
	c.all = append(c.all, found)
	return nil
}

// addFound is add for what a check returns, which may be no change.
func (c *changeList) addFound(found error) error {
	change, isChange := errors.AsType[store.Change](found)
	if !isChange {
		return nil
	}
	change.Stored = *c.remaining.Identity(change.Kind, change.Stored.ID)
	return c.add(change)
}

func (c *changeList) has(kind, id string) bool {
	return slices.ContainsFunc(c.all, func(change store.Change) bool {
		return change.Kind == kind && change.Stored.ID == id
	})
}

// supersedes reports whether all that is stored of a task will be set aside.
func (c *changeList) supersedes(taskID string) bool {
	return !c.harness.AcceptChange && c.has(record.TaskKind, taskID)
}

// join adds the changes that the manifests show, and returns them joined.
// Each change that is retried or accepted may hide another, so it joins them again after each.
func (c *changeList) join() (*record.Manifest, error) {
	for {
		joined, err := store.Join(c.remaining, c.plan)
		if err == nil {
			err = cmp.Or(c.changedLibrary(), store.Validate(joined))
		}
		if err == nil {
			return joined, nil
		}
		change, isChange := errors.AsType[store.Change](err)
		if !isChange {
			return nil, store.CannotResume(c.harness.Dir, err)
		}
		if err := c.add(change); err != nil {
			return nil, err
		}
	}
}

// changedLibrary returns the Change, if any, that a join of folders would only note.
func (c *changeList) changedLibrary() error {
	for kind, now := range c.plan.Identities() {
		if stored := c.remaining.Identity(kind, now.ID); stored != nil {
			if how := change.Edit(stored.Code, now.Code); how != "" {
				return store.Change{Kind: kind, Stored: *stored, How: how}
			}
		}
	}
	return nil
}

// apply lets the study in the folder go on with what has changed.
func (c *changeList) apply() error {
	h := c.harness
	if h.AcceptChange {
		for _, change := range c.all {
			h.notify("%v; its stored runs are kept", change)
			c.plan.Identity(change.Kind, change.Stored.ID).Accepted = change.Stored.Accepted + 1
		}
		return store.Amend(h.Dir, func(m *record.Manifest) {
			for _, change := range c.all {
				*m = *store.Accepting(m, change, c.plan)
			}
		})
	}
	for _, change := range c.all {
		if id := c.plan.Identity(change.Kind, change.Stored.ID); id != nil {
			id.Accepted = 0
		}
	}
	kept, err := store.Supersede(h.Dir, c.all, c.plan)
	if err != nil {
		return err
	}
	for _, change := range c.all {
		h.notify("%v, so all its runs are made again", change)
	}
	h.notify("the study as it was is kept in %s", kept)
	return nil
}

// ErrProgramNotNamed is the error for work that needs a program which only the stored study names.
var ErrProgramNotNamed = errors.New(
	"runs are missing that need an external program, and a stored study may not start one; name it with -t or -a")

// checkSomethingCanRun refuses a call that would only add missing runs to a study.
func (h Harness) checkSomethingCanRun(r *resolvedPlan, study *record.Study) error {
	if h.Retry {
		forgetCrashes(study, func(record.Key) bool { return true }, func(string) bool { return true })
	}
	store.DropRunsBlindToNoise(study)
	pending := store.Pending(study, h.Shard)
	if len(pending) == 0 || slices.ContainsFunc(pending, r.canRun) || len(h.unmeasured(r, study)) > 0 {
		return nil
	}
	return usage.Wrap(ErrProgramNotNamed)
}
