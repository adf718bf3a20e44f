package bench

import (
	"cmp"
	"context"
	"errors"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// PlanTasks returns a plan's tasks, and a manifest that has them in the same order, so that their
// landscapes can be measured without any search.
func (h Harness) PlanTasks(ctx context.Context, plan Plan) ([]*ResolvedTask, *record.Manifest, error) {
	study, err := plan.settings(defaultManifest())
	if err := errors.Join(err, h.check()); err != nil {
		return nil, nil, usage.Wrap(err)
	}
	tasks, err := h.resolveTasks(ctx, plan.Tasks, defaultManifest())
	if err != nil {
		return nil, nil, err
	}
	for _, task := range tasks {
		planned := task.Describe()
		if task.Command != "" {
			// Only noise matters here, and a single run spares the comparison of instances.
			// A task that crashes here will crash in its walks too, and say why.
			planned.Runs = 1
			_ = change.NewTask(ctx, task.inStudy(&planned, study.Seed)).TakeFingerprint()
		}
		// No run is made, so a default budget that a study would refuse as too long does no harm.
		runs, budget, _ := sizeFor(task, plan.Size())
		planned.Runs, planned.Budget = runs, cmp.Or(budget, maxDefaultBudget)
		planned.Sampling = plan.samplingFor(task, budget, study.Sampling, nil)
		study.Tasks = append(study.Tasks, planned)
	}
	return tasks, &study, nil
}

// Probe probes the instance that a run, from 1, meets in a study. It runs the quick probe alone unless
// full is set.
func (t *ResolvedTask) Probe(ctx context.Context, studySeed uint64, run int, full bool) (*record.Probe, error) {
	return survey.Probe(ctx, t.inStudy(new(t.Describe()), studySeed), run, full)
}

// An outside task may be slow, and how slow must decide nothing, or results would depend on
// timing. So unless a plan gives the number of walks, they are sized by the task's budget alone.
const (
	// runsForWalks is how many runs' evaluations the walks may take.
	runsForWalks = 2
	// mostOutsideWalks is enough to class a landscape, however large the budget.
	mostOutsideWalks = 100
	// Walks get shorter before they get fewer than this, since they are the observations of
	// every interval.
	wantedWalks = 10
	// shortestWalk still has some steps for each measure.
	shortestWalk = 5
)

// samplingFor returns a task's own sampling in a study with the given one, or nil if it has none.
// A task that is known from a stored study keeps what it had there.
func (p Plan) samplingFor(task *ResolvedTask, budget int, usual record.Sampling, known []record.Task) *record.Sampling {
	if task.Command == "" || p.Walks != nil || usual.Walks != DefaultWalks {
		return nil
	}
	if i := store.Find(known, task.Identity); i >= 0 {
		return known[i].Sampling
	}
	own := usual
	evaluations := runsForWalks * budget
	if own.Steps == defaultSteps {
		own.Steps = min(max(evaluations/wantedWalks, shortestWalk), defaultSteps)
	}
	own.Walks = min(max(evaluations/own.Steps, 1), mostOutsideWalks)
	return &own
}
