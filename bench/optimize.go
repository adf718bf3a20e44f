package bench

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/record"
)

// An Optimization asks for one run, whose answer is what matters. What it leaves out is taken
// from the run that is being resumed, or else from the defaults.
type Optimization struct {
	// Task and Algorithm are names, as in a Plan. The task is always needed, and the default algorithm is auto.
	Task, Algorithm string
	// Budget or BudgetPerGene may be larger than that of the run that is being resumed.
	Budget, BudgetPerGene int
	Seed                  *uint64
	// Time, if not zero, ends the run when the evaluations that have begun by then have ended.
	Time time.Duration
	// Progress, if not nil, is told of the evaluations so far and their best feasible fitness, which
	// is NaN before there is one. It gets one call at a time.
	Progress func(evaluations, budget int, best float64)

	deadline time.Time
}

// Optimize makes one run, with no baseline and no walks, and returns it as a study. If the
// context ends or the task fails, the study has the best answer up to then.
//
// It uses one worker unless the harness has more, since a simulator may write to fixed file names.
func (h Harness) Optimize(ctx context.Context, o Optimization) (*results.Study, error) {
	h.Workers = cmp.Or(h.Workers, 1)
	h.Timeout = cmp.Or(h.Timeout, noTimeout)
	if o.Time > 0 {
		o.deadline = time.Now().Add(o.Time)
	}
	plan := Plan{
		Tasks: []string{o.Task}, Runs: 1, Budget: o.Budget, BudgetPerGene: o.BudgetPerGene, Seed: o.Seed, Walks: new(0),
		optimization: &o,
	}
	stored, err := h.storedManifest()
	if err != nil {
		return nil, err
	}
	if o.Algorithm != "" || len(stored.Algorithms) == 0 {
		plan.Algorithms = []string{cmp.Or(o.Algorithm, "auto")}
	}
	return h.Run(ctx, plan)
}

// reasonToStop returns why no more evaluations may begin, or nil.
func (o *Optimization) reasonToStop(ctx context.Context) error {
	if o.Time > 0 && time.Now().After(o.deadline) {
		return costly.ErrOutOfTime
	}
	return context.Cause(ctx)
}

// noTimeout suits an evaluation that may take hours. It is a year, so that sums of it do not overflow.
const noTimeout = 365 * 24 * time.Hour

// checkIsOneRun refuses a plan, or a stored study, that is more than the one run of an optimization.
func (r *resolvedPlan) checkIsOneRun() error {
	switch stored := r.stored; {
	case len(stored.Tasks) > 0 && len(stored.Keys()) != 1:
		return usage.Errorf(`%s holds a study of several runs; resume it with "peakbench run"`, r.dir)
	case len(r.Algorithms) == 0:
		return usage.Wrap(ErrProgramNotNamed)
	case len(r.Tasks) > 1 || len(r.Algorithms) > 1 || len(stored.Tasks) > 0 && r.addsToStored():
		return usage.Errorf("an optimization has one task and one algorithm, and keeps them when it is resumed")
	}
	if reason := r.Tasks[0].Unsuited[r.Algorithms[0].ID]; reason != "" {
		return usage.Errorf("%s is not applicable to %s: %s", r.Algorithms[0].Label, r.Tasks[0].Label, reason)
	}
	return nil
}

// addsToStored reports whether the task or algorithm is new to the stored study, and no other version of its own.
func (r *resolvedPlan) addsToStored() bool {
	return store.Find(r.stored.Tasks, r.Tasks[0].Identity) < 0 ||
		store.Find(r.stored.Algorithms, r.Algorithms[0].Identity) < 0
}

// raiseBudget gives a stored optimization the plan's budget, if that is larger.
func (r *resolvedPlan) raiseBudget() error {
	if r.optimization == nil || len(r.stored.Tasks) == 0 || r.Tasks[0].Budget <= r.stored.Tasks[0].Budget {
		return nil
	}
	return store.Amend(r.dir, func(m *record.Manifest) { m.Tasks[0].Budget, m.Size = r.Tasks[0].Budget, r.Size })
}

// optimize makes or continues the one run, and keeps it however it ends.
func (r *runner) optimize(ctx context.Context) error {
	key, task := r.plan.Keys()[0], r.study.Tasks[0]
	if len(r.study.Runs) > 0 && r.plan.isComplete(&r.study.Runs[0]) {
		return nil
	}
	r.plan.idle.Count = parallel.Count(r.Workers) - 1
	run, err := r.plan.run(ctx, attempt{Key: key, noisy: task.Fingerprint.Noisy})
	if err != nil || run.Evaluations == 0 && !run.Crashed() {
		return cmp.Or(err, context.Cause(ctx))
	}
	// After an edit the journal stays, so that one which was harmless costs no evaluation.
	err = cmp.Or(r.checkSources(record.TaskKind, key.Task, r.plan.tasks[key.Task].origin),
		r.checkSources(record.AlgorithmKind, key.Algorithm, r.plan.algorithms[key.Algorithm].origin))
	if err != nil {
		return err
	}
	// The task's changes are not counted, since an answer that may be older than one is no witness.
	run.Accepted = r.plan.Algorithms[0].Accepted
	// A failure only interrupts a run that has an answer, or a closest genome.
	var failed error
	if run.Crashed() {
		failed = child.Failure{Cause: errors.New(run.Error), Stderr: run.Stderr}
	}
	if run.HasValues() {
		run.Failure = record.Failure{}
	}
	if len(r.study.Runs) == 0 || r.plan.isComplete(&run) || !fallsShortOf(&run, &r.study.Runs[0], task.Sign()) {
		r.study.Runs = nil
		err = r.keep(run)
	}
	return cmp.Or(err, failed, context.Cause(ctx))
}

// fallsShortOf reports whether a run has stopped short of an earlier record of itself, as one without a journal may.
func fallsShortOf(run, earlier *record.Run, sign float64) bool {
	if earlier.Crashed() || run.Noisy != earlier.Noisy {
		return false
	}
	best, _ := run.Best()
	before, _ := earlier.Best()
	end := math.Inf(1)
	order := cmp.Or(cmp.Compare(earlier.ViolationBy(end), run.ViolationBy(end)), cmp.Compare(sign*best, sign*before))
	return run.Evaluations < earlier.Evaluations || !run.Noisy && order < 0
}

// isComplete reports whether the search of an optimization has ended, and its answer has been judged.
func (r *resolvedPlan) isComplete(run *record.Run) bool {
	task := r.tasks[run.Task]
	ended := run.Solved && !run.Noisy || run.Evaluations == task.Budget
	lacksTest := task.checks.HasTest && run.Feasible() && run.Test == nil && !run.TestFailed
	return ended && !run.Crashed() && !run.Untested() && !lacksTest
}

// An incumbent follows the best of the evaluations that have ended, also in a batch that never does.
type incumbent struct {
	*Optimization
	task        *record.Task
	space       *functions.Space
	evaluations int
	genome      functions.Genome
	score       trial.Score
	// violation is +Inf before any evaluation has values, and fitness is NaN before one is feasible.
	violation, fitness float64
	// trace and approach are the improvements of those two, numbered in the order in which they ended.
	trace, approach []algorithms.Improvement
}

func (o *Optimization) newIncumbent(task *record.Task, space *functions.Space) *incumbent {
	return &incumbent{Optimization: o, task: task, space: space, violation: math.Inf(1), fitness: math.NaN()}
}

func (b *incumbent) observe(g functions.Genome, score trial.Score) {
	b.evaluations++
	violation, sign := b.space.Violation(score[1:]), b.task.Sign()
	improves := violation < b.violation || violation == 0 && sign*score[0] > sign*b.fitness
	if improves && !score.Failed() && b.evaluations <= b.task.Budget {
		b.genome, b.score, b.violation = g.Clone(), score, violation
		if violation == 0 {
			b.fitness = score[0]
			b.trace = append(b.trace, algorithms.Improvement{Evaluation: b.evaluations, Fitness: b.fitness})
		} else {
			b.approach = append(b.approach, algorithms.Improvement{Evaluation: b.evaluations, Fitness: violation})
		}
	}
	if b.Progress != nil {
		b.Progress(min(b.evaluations, b.task.Budget), b.task.Budget, b.fitness)
	}
}

// complete adds to the outcome of a run that was cut short what its last batch had found.
func (b *incumbent) complete(outcome *algorithms.Outcome) {
	inLastBatch := func(i algorithms.Improvement) bool { return i.Evaluation > outcome.Evaluations }
	if slices.ContainsFunc(slices.Concat(b.approach, b.trace), inLastBatch) {
		outcome.Trace, outcome.Approach = b.trace, b.approach
		outcome.Violation, outcome.Values = b.violation, b.score[1:]
		if b.violation == 0 {
			outcome.Best, outcome.Answer = b.genome, b.genome
		} else {
			outcome.Closest = b.genome
		}
	}
	outcome.Evaluations = max(outcome.Evaluations, min(b.evaluations, b.task.Budget))
}
