package bench

import (
	"testing"

	"github.com/peakbench/peakbench/results"
)

// Benchmark times whole searches of an algorithm on a task, one run for each
// iteration. A budget of 0 means the task's default.
//
// It reports the time of one evaluation (ns/eval) and, on a task with a target, the
// share of runs that reach it (solved) and, if any do, the evaluations spent for
// each that does (evals/solve).
func (h Harness) Benchmark(b *testing.B, task, algorithm string, budget int) {
	b.Helper()
	r, err := h.resolve(b.Context(), Plan{Tasks: []string{task}, Algorithms: []string{algorithm}, Budget: budget})
	if err != nil {
		b.Fatal(err)
	}
	planned, key := r.Tasks[0], results.Key{Task: r.Tasks[0].ID, Algorithm: r.Algorithms[0].ID}
	if reason := planned.Unsuited[key.Algorithm]; reason != "" {
		b.Skip(reason)
	}

	var evaluations, solved float64
	b.ReportAllocs()
	for b.Loop() {
		key.Number++
		run := r.run(b.Context(), key, planned.Budget)
		if run.Error != "" {
			b.Fatal(run.Error)
		}
		if evaluations += float64(run.Evaluations); run.Solved {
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
