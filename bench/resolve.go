package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
)

// A resolved plan is a manifest and the code that it stands for, by ID.
type resolved struct {
	results.Manifest
	tasks      map[string]*Task
	algorithms map[string]*Algorithm
}

// Resolve checks a plan, and returns it with every default filled in.
func (h Harness) Resolve(ctx context.Context, plan Plan) (*results.Manifest, error) {
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	return &r.Manifest, nil
}

func (h Harness) resolve(ctx context.Context, plan Plan) (r *resolved, err error) {
	defer refuse(&err)
	if err := h.check(); err != nil {
		return nil, err
	}
	stored, err := h.stored()
	if err != nil {
		return nil, err
	}
	r = &resolved{tasks: map[string]*Task{}, algorithms: map[string]*Algorithm{}}
	if r.Manifest, err = plan.settings(stored); err != nil {
		return nil, err
	}
	if err := h.resolveAlgorithms(r, plan, stored); err != nil {
		return nil, err
	}
	if err := h.resolveTasks(ctx, r, plan, stored); err != nil {
		return nil, err
	}
	return r, r.Validate()
}

// stored returns the plan that is being resumed, or else one with the defaults.
func (h Harness) stored() (*results.Manifest, error) {
	if h.Resume {
		if stored, err := results.ReadManifest(h.Dir); !errors.Is(err, results.ErrNoStudy) {
			return stored, err
		}
	}
	return &results.Manifest{Seed: DefaultSeed, Walks: DefaultWalks, Steps: DefaultSteps}, nil
}

// labels returns what a plan asks for, then what else the stored study has. A folder
// may come from anyone, so a program that only the folder names is never run.
func labels(asked, stored, defaults []string) []string {
	if len(asked)+len(stored) == 0 {
		return defaults
	}
	return slices.Concat(asked, slices.DeleteFunc(stored, func(label string) bool { return slices.Contains(asked, label) || isProgram(label) }))
}

func (h Harness) resolveAlgorithms(r *resolved, plan Plan, stored *results.Manifest) error {
	var known []string
	for _, a := range stored.Algorithms {
		known = append(known, a.Label)
	}
	for i, label := range append(labels(plan.Algorithms, known, defaultAlgorithms()), baseline) {
		a, err := h.Algorithm(label)
		if err != nil {
			return err
		}
		if twin := r.algorithms[a.ID]; twin == nil {
			r.algorithms[a.ID], r.Algorithms = a, append(r.Algorithms, a.describe())
		} else if i < len(plan.Algorithms) {
			return fmt.Errorf("algorithms %s and %s are the same; remove one", twin.Label, label)
		}
	}
	return nil
}

func (h Harness) resolveTasks(ctx context.Context, r *resolved, plan Plan, stored *results.Manifest) error {
	var known []string
	sizes := map[string]Size{}
	for _, t := range stored.Tasks {
		known, sizes[t.ID] = append(known, t.Label), Size{t.Runs, t.Budget}
	}
	all := labels(plan.Tasks, known, defaultTasks())
	for _, label := range slices.Sorted(maps.Keys(plan.Task)) {
		if !slices.Contains(all, label) {
			return fmt.Errorf("the plan gives a size to %q, which is not one of its tasks: %s", label, words.Or(all))
		}
	}

	for i, label := range all {
		task, err := h.Task(ctx, label)
		if err != nil {
			return err
		}
		if twin := r.tasks[task.ID]; twin != nil && i < len(plan.Tasks) {
			return fmt.Errorf("tasks %s and %s are the same; remove one", twin.Label, label)
		} else if twin != nil {
			continue
		}
		size, err := plan.Task[label].or(Size{plan.Runs, plan.Budget}).or(sizes[task.ID]).complete(task)
		if err != nil {
			return err
		}
		r.tasks[task.ID], r.Tasks = task, append(r.Tasks, task.describe(size, r.algorithms))
	}
	return nil
}

func (t *Task) describe(size Size, algorithms map[string]*Algorithm) results.Task {
	described := results.Task{
		Identity: t.Identity, Bits: t.space.Bits, Reals: len(t.space.Bounds),
		Minimize: t.goal.Direction.Sign() < 0, Target: t.goal.Target, Chance: t.goal.Hint.Chance,
		Budget: size.Budget, Runs: size.Runs, Unsuited: map[string]string{},
	}
	for _, y := range t.goal.Yardsticks {
		described.Yardsticks = append(described.Yardsticks, results.Yardstick(y))
	}
	for id, a := range algorithms {
		if err := a.Suits(t); err != nil {
			described.Unsuited[id] = err.Error()
		}
	}
	return described
}
