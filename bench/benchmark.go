package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/judge"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// declareUnits tells the readers of Go's benchmark format which way each unit is better. Only
// the first call prints, because later ones may come in the middle of a line of results.
var declareUnits = sync.OnceFunc(func() { //nolint:gochecknoglobals // a process has one standard output
	fmt.Print("Unit ns/eval better=lower\nUnit fitness better=higher\nUnit aocc better=higher\n" +
		"Unit solved better=higher\nUnit evals/solve better=lower\nUnit feasible better=higher\n")
})

// Benchmark times whole searches of an algorithm on a task, one run for each
// iteration. A budget of 0 means the task's default. Every call draws a new seed, so
// that benchstat sees in the counts of a benchmark how much searches vary. It reports:
//
//   - ns/eval, the time of one evaluation;
//   - fitness, the median of the runs' best, up to the target. A unit has one direction in all
//     benchmarks, so this is negated on a task that is minimised, and higher is better;
//   - aocc, the mean area over the convergence curve, from 0 to 1, on a scale that depends on
//     the task alone;
//   - on a task with a target, solved, the share of runs that reach it, and evals/solve, the
//     evaluations spent for each that does. That is +Inf if none does;
//   - on a task with constraints, feasible, the share of runs that find a feasible genome. The
//     others are infinitely bad in fitness.
func (h Harness) Benchmark(b *testing.B, task, algorithm string, budget int) {
	b.Helper()
	if b.Name() != "" { // testing.Benchmark gives no name, and prints no results
		declareUnits()
	}
	h.Dir, h.Resume = "", false // a benchmark stores nothing
	plan := Plan{Tasks: []string{task}, Algorithms: []string{algorithm}, Budget: budget, Seed: new(rand.Uint64() >> 1)}
	r, err := h.resolve(b.Context(), plan)
	if err != nil {
		b.Fatal(err)
	}
	if len(r.Tasks) > 1 || len(r.Algorithms) > 2 {
		b.Fatalf("a benchmark is of one task and one algorithm, but %s and %s stand for more", task, algorithm)
	}
	planned := &r.Tasks[0]
	key := record.Key{Task: planned.ID, Algorithm: r.Algorithms[0].ID}
	if reason := planned.Unsuited[key.Algorithm]; reason != "" {
		b.Skip(reason)
	}
	if err := r.tasks[planned.ID].checks.TakeFingerprint(); err != nil {
		b.Fatal(err)
	}

	share, err := r.progressScale(planned)
	if err != nil {
		b.Fatal(err)
	}

	var outcomes []algorithms.Outcome
	evaluations := 0
	b.ReportAllocs()
	for b.Loop() {
		key.Number++
		outcome, made := r.timedRun(b, key, planned.Fingerprint.Noisy)
		outcomes = append(outcomes, outcome)
		evaluations += made
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(evaluations), "ns/eval")

	// Noise may show only near the optimum. The runs then stopped at lucky draws, and are made again untimed.
	if planned.Own && !planned.Fingerprint.Noisy && r.tasks[key.Task].showsNoise(b, outcomes) {
		for i := range outcomes {
			key.Number = i + 1
			outcomes[i], _ = r.timedRun(b, key, true)
		}
	}
	for unit, value := range searchMetrics(planned, share, outcomes) {
		b.ReportMetric(value, unit)
	}
}

// checkedRuns is how many runs keep their best genomes for showsNoise. A benchmark may make a million.
const checkedRuns = 30

// timedRun leaves out held-out tests, but not the fresh evaluations that decide a noisy run, which it counts among
// those that it has made. Their mean is the whole of such a run's trace, since its own has only lucky draws.
func (r *resolvedPlan) timedRun(b *testing.B, key record.Key, noisy bool) (outcome algorithms.Outcome, made int) {
	if noisy {
		run, err := r.run(b.Context(), attempt{Key: key, noisy: true})
		if err != nil || run.Crashed() {
			b.Fatal(err, run.Error)
		}
		outcome = algorithms.Outcome{Evaluations: run.Evaluations, Solved: run.Solved}
		if run.Test != nil {
			outcome.Trace = []algorithms.Improvement{{Evaluation: 1, Fitness: *run.Test}}
		}
		if run.HasValues() {
			made = judge.FreshEvaluations
		}
		return outcome, made + run.Evaluations
	}
	task := r.tasks[key.Task].Searched
	outcome, err := algorithms.Run(b.Context(), r.algorithms[key.Algorithm].Source, task, r.settings(key))
	if err != nil {
		b.Fatal(err)
	}
	if outcome.Evaluations == 0 {
		b.Fatal(store.NoEvaluations)
	}
	if key.Number > checkedRuns {
		outcome = algorithms.Outcome{Evaluations: outcome.Evaluations, Solved: outcome.Solved, Trace: outcome.Trace}
	}
	return outcome, outcome.Evaluations
}

// showsNoise reports whether the best genome of one of the first runs gets other values than it had.
func (task *plannedTask) showsNoise(b *testing.B, outcomes []algorithms.Outcome) (noisy bool) {
	for i, outcome := range outcomes[:min(len(outcomes), checkedRuns)] {
		if len(outcome.Trace) == 0 {
			continue
		}
		had := append(trial.Score{outcome.Trace[len(outcome.Trace)-1].Fitness}, outcome.Values...)
		err := task.On(i+1, func(instance trial.Instance) error {
			has, err := instance.Score(outcome.Best)
			noisy = noisy || task.Fingerprint.InAnyColumn(fingerprint.Behaviour.ShowsNoise, had, has)
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	return noisy
}

// searchMetrics returns how well some runs searched, by unit.
func searchMetrics(task *record.Task, share scale, outcomes []algorithms.Outcome) map[string]float64 {
	var evaluations, solved, feasible, area float64
	var bests []float64
	for _, outcome := range outcomes {
		evaluations += float64(outcome.Evaluations)
		area += share.area(outcome.Trace, task.Budget)
		if outcome.Solved {
			solved++
		}
		best := math.Inf(-1)
		if last := len(outcome.Trace) - 1; last >= 0 {
			best = task.Sign() * outcome.Trace[last].Fitness
			feasible++
		}
		if task.Target != nil {
			best = min(best, task.Sign()**task.Target) // how far a run overshot means nothing
		}
		bests = append(bests, best)
	}
	runs := float64(len(outcomes))
	metrics := map[string]float64{"fitness": stats.Median(bests).Value, "aocc": area / runs}
	if task.Target != nil {
		metrics["solved"] = solved / runs
		metrics["evals/solve"] = evaluations / solved
	}
	if task.Constrained() {
		metrics["feasible"] = feasible / runs
	}
	return metrics
}
