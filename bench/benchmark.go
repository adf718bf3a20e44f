package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/results/record"
)

// Benchmark times whole searches of an algorithm on a task, one run for each
// iteration. A budget of 0 means the task's default. Every call draws a new seed, so
// that benchstat sees in the counts of a benchmark how much searches vary.
//
// It reports the time of one evaluation (ns/eval) and, on a task with a target, the
// share of runs that reach it (solved) and, if any do, the evaluations spent for
// each that does (evals/solve).
func (h Harness) Benchmark(b *testing.B, task, algorithm string, budget int) {
	b.Helper()
	plan := Plan{Tasks: []string{task}, Algorithms: []string{algorithm}, Budget: budget, Seed: new(rand.Uint64() >> 1)}
	r, err := h.resolve(b.Context(), plan)
	if err != nil {
		b.Fatal(err)
	}
	if len(r.Tasks) > 1 || len(r.Algorithms) > 2 {
		b.Fatalf("a benchmark is of one task and one algorithm, but %s and %s stand for more", task, algorithm)
	}
	planned, code := &r.Tasks[0], r.tasks[r.Tasks[0].ID]
	key := record.Key{Task: planned.ID, Algorithm: r.Algorithms[0].ID}
	if reason := planned.Unsuited[key.Algorithm]; reason != "" {
		b.Skip(reason)
	}
	fingerprint, err := code.fingerprint(b.Context(), code.InstanceSeed(r.Seed, 1), code.fingerprintGenomes())
	if err != nil {
		b.Fatal(err)
	}

	var evaluations, solved float64
	b.ReportAllocs()
	for b.Loop() {
		key.Number++
		run := r.timedRun(b, key, fingerprint.Noisy)
		evaluations += float64(run.Evaluations)
		if run.Solved {
			solved++
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/evaluations, "ns/eval")
	if planned.Target != nil {
		b.ReportMetric(solved/float64(b.N), "solved")
	}
	if solved > 0 {
		b.ReportMetric(evaluations/solved, "evals/solve")
	}
}

// timedRun leaves out held-out tests, but not the fresh evaluations that decide a noisy run.
func (r *resolvedPlan) timedRun(b *testing.B, key record.Key, noisy bool) record.Run {
	if noisy {
		run := r.run(b.Context(), key, noisy)
		if run.Crashed() {
			b.Fatal(run.Error)
		}
		return run
	}
	outcome, err := algorithms.Run(b.Context(), r.algorithms[key.Algorithm].Source, r.tasks[key.Task], r.settings(key))
	if err != nil {
		b.Fatal(err)
	}
	if outcome.Evaluations == 0 {
		b.Fatal(record.NoEvaluations)
	}
	return record.Run{Evaluations: outcome.Evaluations, Solved: outcome.Solved}
}
