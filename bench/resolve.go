package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// A resolvedPlan is a manifest and the code that it stands for, by ID.
type resolvedPlan struct {
	record.Manifest
	tasks      map[string]*plannedTask
	algorithms map[string]*plannedAlgorithm
	// stored is the study that is being resumed. Without one it has only the defaults.
	stored *record.Manifest

	// dir is the study's folder, or empty.
	dir string
	// optimization is set if the plan is that of one.
	optimization *Optimization

	idle costly.Idle
	// pendingAtFirst are the runs that the study lacked before it was checked.
	pendingAtFirst []record.Key
}

// A plannedTask points to its part in the plan's manifest, and has its code and its checks for a change.
type plannedTask struct {
	trial.Task
	origin
	checks *change.Task
}

// A plannedAlgorithm is the same of an algorithm. Only the user's are checked.
type plannedAlgorithm struct {
	change.Algorithm
	origin
}

// Resolve checks a plan, and returns it with every default filled in.
func (h Harness) Resolve(ctx context.Context, plan Plan) (*record.Manifest, error) {
	ctx, endPrograms := context.WithCancel(ctx)
	defer endPrograms()
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	return &r.Manifest, nil
}

func (h Harness) resolve(ctx context.Context, plan Plan) (*resolvedPlan, error) {
	if err := h.check(); err != nil {
		return nil, usage.Wrap(err)
	}
	stored, err := h.storedManifest()
	if err != nil {
		return nil, err
	}
	original, err := plan.original()
	if err != nil {
		return nil, err
	}
	h.repeats = plan.repeats
	r := &resolvedPlan{tasks: map[string]*plannedTask{}, algorithms: map[string]*plannedAlgorithm{}, stored: stored}
	r.dir, r.optimization = h.Dir, plan.optimization
	if r.Manifest, err = plan.settings(stored); err != nil {
		return nil, usage.Wrap(err)
	}

	algorithms, err := h.resolveAlgorithms(ctx, plan, stored)
	if err != nil {
		return nil, err
	}
	tasks, err := h.resolveTasks(ctx, plan.Tasks, stored)
	if err != nil {
		return nil, err
	}
	for _, task := range tasks {
		takeSeeds(&task.Identity, record.TaskKind, original, stored)
	}
	if r.Tasks, err = r.sizeTasks(tasks, plan, original); err != nil {
		return nil, usage.Wrap(err)
	}
	r.Algorithms = make([]record.Algorithm, len(algorithms))
	for i, a := range algorithms {
		takeSeeds(&a.Identity, record.AlgorithmKind, original, stored)
		r.Algorithms[i] = a.describe()
		r.algorithms[a.ID] = &plannedAlgorithm{change.Algorithm{Algorithm: &r.Algorithms[i], Source: a.Source}, a.origin}
	}
	for i, task := range tasks {
		r.Tasks[i].Unsuited = unsuited(algorithms, task)
		planned := task.inStudy(&r.Tasks[i], r.Seed)
		r.tasks[task.ID] = &plannedTask{planned, task.origin, change.NewTask(ctx, planned)}
	}
	return r, usage.Wrap(store.Validate(&r.Manifest))
}

func defaultManifest() *record.Manifest {
	return &record.Manifest{Seed: DefaultSeed, Sampling: record.Sampling{Walks: DefaultWalks, Steps: defaultSteps}}
}

func (h Harness) storedManifest() (*record.Manifest, error) {
	if h.Resume {
		if stored, err := store.ReadManifest(h.Dir); !errors.Is(err, store.ErrNoStudy) {
			return stored, err
		}
	}
	return defaultManifest(), nil
}

// sizeKeys returns those under which a plan may give the task a size, the nearest first.
func (t *ResolvedTask) sizeKeys() []string {
	keys := []string{t.Label, t.name.text, t.name.from}
	if t.Typed != "" {
		label, _, _ := strings.Cut(t.name.from, "=")
		keys = append(keys, strings.TrimSpace(label))
	}
	return keys
}

// sizeTasks gives each task the first size that it finds: the plan's for that task, the plan's for all,
// the stored study's for that task, the default study's, and the stored study's for all.
func (r *resolvedPlan) sizeTasks(
	tasks []*ResolvedTask, plan Plan, original *record.Manifest,
) (all []record.Task, err error) {
	unused, known := maps.Clone(plan.Task), slices.Concat(r.stored.Tasks, original.Tasks)
	labels := lists.Map(tasks, func(task *ResolvedTask) string { return task.Label })
	for _, task := range tasks {
		var size Size
		for _, key := range task.sizeKeys() {
			if key == task.Label || !slices.Contains(labels, key) { // one task's label may be another's name
				size = size.Or(plan.Task[key])
			}
			delete(unused, key)
		}
		size = size.Or(plan.Size())
		if i := store.Find(r.stored.Tasks, task.Identity); i >= 0 {
			size = size.Or(Size{Runs: r.stored.Tasks[i].Runs, Budget: r.stored.Tasks[i].Budget})
		}
		if len(plan.Tasks)+len(r.stored.Tasks) == 0 && !task.goal.Hint.HitOrMiss() {
			size = size.Or(defaultStudySize(task.Label))
		}
		planned := task.Describe()
		if planned.Runs, planned.Budget, err = sizeFor(task, size.Or(r.stored.Size)); err != nil {
			return nil, err
		}
		planned.Sampling = plan.samplingFor(task, planned.Budget, r.Sampling, known)
		all = append(all, planned)
	}
	if keys := slices.Sorted(maps.Keys(unused)); len(keys) > 0 && !plan.tasksReplaced {
		return nil, fmt.Errorf("the plan gives a size to %q, which is not one of its tasks: %s", keys[0], words.Or(labels))
	}
	return all, nil
}

// unsuited returns the reason of each algorithm, by ID, that cannot work on a task.
func unsuited(algorithms []*ResolvedAlgorithm, task *ResolvedTask) map[string]string {
	reasons := map[string]string{}
	for _, a := range algorithms {
		if err := a.suits(task); err != nil {
			reasons[a.ID] = err.Error()
		}
	}
	return reasons
}

// canRun is false for a program that only the stored study names.
func (r *resolvedPlan) canRun(key record.Key) bool {
	return r.tasks[key.Task] != nil && r.algorithms[key.Algorithm] != nil
}

// runnable returns the runs that a shard of a study lacks, and that the plan can make.
func (r *resolvedPlan) runnable(study *record.Study, shard record.Shard) []record.Key {
	return slices.DeleteFunc(store.Pending(study, shard), func(key record.Key) bool { return !r.canRun(key) })
}
