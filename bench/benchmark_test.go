package bench

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/record"
)

func TestScalesOfBenchmarks(t *testing.T) {
	cost := &record.Task{Minimize: true}
	for name, test := range map[string]struct {
		share scale
		want  map[float64]float64
	}{
		"precision": {precisionScale(&record.Task{Optimum: new(0.0)}), map[float64]float64{1000: 0, 1: 0.2, 1e-4: 0.6, 0: 1}},
		"precision to a target": {
			precisionScale(&record.Task{Optimum: new(5.0), Target: new(6.0)}), map[float64]float64{15: 0.5, 5.5: 1},
		},
		"precision to 100": {
			precisionScale(&record.Task{Optimum: new(0.0), Target: new(100.0)}), map[float64]float64{150: 0, 100: 1},
		},
		"two-sided": {twoSidedScale(&record.Task{}, []float64{1, 2, 5}), map[float64]float64{-2: 0.25, 2: 0.5, 6: 0.75}},
		"to a target": {
			linearScale(&record.Task{Optimum: new(100.0), Target: new(90.0)}, 50), map[float64]float64{40: 0, 60: 0.25, 95: 1},
		},
		"down to an optimum": {
			linearScale(&record.Task{Minimize: true, Optimum: new(2.0), Target: new(0.0)}, 10), map[float64]float64{4: 0.75},
		},
		"from past the target": {linearScale(&record.Task{Target: new(1.0)}, 3), map[float64]float64{0: 0, 2: 1}},
		"open":                 {openScale(&record.Task{}, []float64{1, 2, 5}), map[float64]float64{1: 0, 6: 0.5, 14: 0.75}},
		"open and flat":        {openScale(&record.Task{}, []float64{0, 0}), map[float64]float64{0: 0, 1: 0.5}},
		"open costs":           {openScale(cost, []float64{10, 100, 1000}), map[float64]float64{1: 0.5, 1e-4: 0.75, -1: 1}},
		"open signed costs":    {openScale(cost, []float64{-1, 0, 1}), map[float64]float64{1: 0, -2: 0.5}},
	} {
		for fitness, want := range test.want {
			if got := test.share(fitness); !(math.Abs(got-want) < 1e-12) {
				t.Errorf("%s: %v has the share %v, want %v", name, fitness, got, want)
			}
		}
	}
}

func TestMetricsOfBenchmarks(t *testing.T) {
	// The precisions are 1000, 1, 1e-4 and 1e-9 for 2, 3, 4 and 1 evaluations, with shares of 0, 0.2, 0.6 and 1.
	trace := []algorithms.Improvement{
		{Evaluation: 1, Fitness: 1000}, {Evaluation: 3, Fitness: 1}, {Evaluation: 6, Fitness: 1e-4},
		{Evaluation: 10, Fitness: 1e-9},
	}
	solved := algorithms.Outcome{Evaluations: 10, Solved: true, Trace: trace}
	failed := algorithms.Outcome{Evaluations: 10, Trace: trace[:2]}
	task := &record.Task{Minimize: true, Optimum: new(0.0), Target: new(1e-8), Budget: 10}
	for _, test := range []struct {
		runs []algorithms.Outcome
		want map[string]float64
	}{
		{[]algorithms.Outcome{solved}, map[string]float64{"fitness": -1e-8, "aocc": 0.4, "solved": 1, "evals/solve": 10}},
		{[]algorithms.Outcome{failed}, map[string]float64{"fitness": -1, "solved": 0, "evals/solve": math.Inf(1)}},
		{[]algorithms.Outcome{failed, solved, failed}, map[string]float64{"fitness": -1, "aocc": 0.24, "evals/solve": 30}},
	} {
		got := searchMetrics(task, precisionScale(task), test.runs)
		for unit, want := range test.want {
			if value, reported := got[unit]; !reported || value != want && !(math.Abs(value/want-1) < 1e-12) {
				t.Errorf("%d runs have %v %s, want %v", len(test.runs), value, unit, want)
			}
		}
	}
}

func TestABenchmarksScaleDependsOnTheTaskAlone(t *testing.T) {
	for name, fitness := range map[string]float64{"onemax": 80, "nk": 0.7} {
		var shares []float64
		for seed, algorithm := range []string{"ga", "walk"} {
			plan := Plan{Tasks: []string{name}, Algorithms: []string{algorithm}, Seed: new(uint64(seed))}
			r, err := Harness{}.resolve(t.Context(), plan)
			if err != nil {
				t.Fatal(err)
			}
			share, err := r.progressScale(&r.Tasks[0])
			if err != nil {
				t.Fatal(err)
			}
			shares = append(shares, share(fitness))
		}
		// A random guess has about half of the greatest fitness.
		if shares[0] != shares[1] || shares[0] < 0.4 || shares[0] > 0.7 {
			t.Errorf("%v on %s has the shares %v", fitness, name, shares)
		}
	}
}

// benchmarkOf returns the metrics of three runs on a task.
func benchmarkOf(t *testing.T, task functions.Task, algorithm string, budget int) map[string]float64 {
	benchtime := flag.Lookup("test.benchtime").Value
	usual := benchtime.String()
	if err := benchtime.Set("3x"); err != nil {
		t.Fatal(err)
	}
	defer benchtime.Set(usual) //nolint:errcheck // it had that value
	h := Harness{Tasks: map[string]functions.Task{"t": task}}
	return testing.Benchmark(func(b *testing.B) { h.Benchmark(b, "t", algorithm, budget) }).Extra
}

func TestABenchmarkIsNotFooledByNoiseNearTheOptimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2)) // one run is made at a time
	f := func(x []float64) float64 {
		if distance := floats.Norm(x, 2); distance > 1 {
			return 10 * distance
		}
		return 2 + rng.NormFloat64()
	}
	goal := functions.Goal{Direction: functions.Minimize, Target: new(0.5)}
	task := functions.FromFunc(f, functions.Box(3, -50, 50), goal)
	// The mean of 30 draws is within 1 of 2 at five standard errors.
	if got := benchmarkOf(t, task, "cmaes", 1000); got["solved"] != 0 || !(math.Abs(got["fitness"]+2) < 1) {
		t.Errorf("got %v", got)
	}
}

func TestNoStartPenaltyOrEqualityFlattensABenchmarksScale(t *testing.T) {
	bowl := func(x []float64) float64 { return -floats.Dot(x, x) }
	box := functions.Box(3, -5, 5)
	started := functions.FromVariables(func(v functions.Values) float64 { return bowl([]float64{v["x"].(float64)}) }, nil,
		[]functions.Variable{{Name: "x", Low: -5, High: 5, Start: 0.01}}, functions.Goal{})
	penalised := functions.FromFunc(func(x []float64) float64 {
		if x[0] > 2 {
			return -1e30
		}
		return bowl(x)
	}, box, functions.Goal{})
	onSphere := functions.FromConstrainedFunc(func(x, _, h []float64) float64 {
		h[0] = floats.Dot(x, x) - 60
		return floats.Dot(x, x)
	}, box, functions.Constraints{Equalities: 1, Tolerance: 1e-7}, functions.Goal{Direction: functions.Minimize})

	for name, c := range map[string]struct {
		task functions.Task
		best float64
	}{"a start": {started, 0}, "a penalty": {penalised, 0}, "an equality": {onSphere, 60}} {
		h := Harness{Tasks: map[string]functions.Task{"t": c.task}}
		r, err := h.resolve(t.Context(), Plan{Tasks: []string{"t"}, Algorithms: []string{"random"}})
		if err != nil {
			t.Fatal(err)
		}
		share, err := r.progressScale(&r.Tasks[0])
		if err != nil {
			t.Fatal(err)
		}
		worse := c.best - r.Tasks[0].Sign()
		if !(share(worse) > 0.01 && share(c.best) > share(worse)) {
			t.Errorf("with %s, the best has the share %v, and one that is 1 worse %v", name, share(c.best), share(worse))
		}
	}
}
