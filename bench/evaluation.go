package bench

import (
	"cmp"
	"os"

	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// journalBytes is the room in a study's folder for the evaluations of quick outside tasks. Those
// of slow ones are always kept.
const journalBytes = 8 << 20

// evaluator returns that of a run, with what earlier calls have stored of it.
func (r *resolvedPlan) evaluator(instance trial.Instance, a attempt) (*costly.Evaluator, error) {
	task := r.tasks[a.Task]
	e := costly.New(task.Task, a.Number, instance, a.noisy, &r.idle)
	e.Pace = cmp.Or(task.checks.Pace.Evaluation, e.Pace) // a fingerprint that crashed has measured none
	e.KeepAll = r.keepsAllEvaluations()
	e.EndsAtTarget = task.Target != nil && !a.noisy
	if r.dir == "" || task.Command == "" {
		return e, nil
	}
	// A run of a study must be one search, whole. To an optimization only the answer matters.
	whole := r.optimization == nil
	path := store.EvaluationsPath(a.Key, r.dir)
	if a.anew && whole {
		if err := costly.Remove(path); err != nil {
			return nil, err
		}
	}
	if err := e.OpenJournal(path); err != nil {
		return nil, err
	}
	switch {
	case task.Name == record.PythonName && a.noisy:
		return e, e.ResumeNoise(whole)
	case !a.noisy && !a.anew && !r.keepsOldValues():
		return e, e.CheckJournal()
	}
	return e, nil
}

// hasJournal reports whether evaluations of a run are stored.
func (r *resolvedPlan) hasJournal(key record.Key) bool {
	_, err := os.Stat(store.EvaluationsPath(key, r.dir))
	return r.dir != "" && err == nil
}

// keepsOldValues reports whether the plan is an optimization whose journal has been kept through a change of its task.
func (r *resolvedPlan) keepsOldValues() bool { return r.optimization != nil && r.Tasks[0].Accepted > 0 }

// keepsAllEvaluations reports whether the study is so small that those of a quick task fit too.
func (r *resolvedPlan) keepsAllEvaluations() bool {
	bytes := 0.0
	for _, task := range r.tasks {
		if task.Command != "" {
			bytes += float64(task.Runs*len(r.Algorithms)) * float64(task.Budget) * float64(costly.EntrySize(task.Space()))
		}
	}
	return bytes <= journalBytes
}
