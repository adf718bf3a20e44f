package bench

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/bbob"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/record"
)

// A numbered is a task whose every instance has one fitness, which tells it from the others.
type numbered struct{}

func (numbered) Space() *functions.Space { return &functions.Space{Bits: 1} }
func (numbered) Goal() functions.Goal    { return functions.Goal{} }

func (numbered) Instance(seed uint64) (functions.Instance, error) {
	return functions.Func(func(functions.Genome) float64 { return float64(seed >> 12) }), nil
}

func TestRunIOfEveryAlgorithmMeetsInstanceI(t *testing.T) {
	h := Harness{Tasks: map[string]functions.Task{"numbered": numbered{}}}
	plan := Plan{Tasks: []string{"numbered"}, Algorithms: []string{"climb"}, Runs: 5, Budget: 1, Walks: new(0)}
	var met [2][]float64
	for a, e := range mustRun(t, h, plan).Contests()[0].Entries {
		for i, run := range e.Runs {
			met[a] = append(met[a], run.Trace[0][1])
			if run.Instance != i+1 {
				t.Errorf("run %d names instance %d", i+1, run.Instance)
			}
		}
	}
	if !slices.Equal(met[0], met[1]) || len(slices.Compact(slices.Sorted(slices.Values(met[0])))) != 5 {
		t.Errorf("the runs met %v", met)
	}
}

func TestASuitesRunsMeetItsNumberedInstancesAndAreKeptInPrecision(t *testing.T) {
	plan := Plan{Tasks: []string{"bbob:f=1,n=2,instance=auto,7"}, Algorithms: []string{"random"}, Runs: 2, Budget: 9}
	plan.Walks = new(0)
	contests := mustRun(t, Harness{}, plan).Contests()
	task := bbob.Task{F: 1, N: 2}
	for i, want := range [][]int{{1, 2}, {7, 7}} {
		for k, run := range contests[i].Entries[0].Runs {
			instance, _ := task.Instance(uint64(want[k]))
			genome, _ := task.Space().Decode(run.Genome)
			precision := make([]float64, 1)
			err := instance.Evaluate(genome, precision)
			precision[0] = instance.(functions.Normalizer).Normalize(precision[0])
			if best, _ := run.Best(); err != nil || run.Instance != want[k] || best != precision[0] {
				t.Errorf("%+v does not have precision %v on instance %d", run, precision, want[k])
			}
		}
	}
}

// stuck evaluates one point again and again, and so gets the luckiest draws there.
type stuck struct{ at, answer float64 }

func (s stuck) Search(_ context.Context, objective algorithms.Objective, _ *rand.Rand) error {
	genomes := objective.Space().NewBatch(1)
	genomes.Reals()[0] = s.answer
	if err := algorithms.Recommend(objective, genomes.At(0)); err != nil {
		return err
	}
	genomes.Reals()[0] = s.at
	for {
		if _, err := objective.Evaluate(genomes, make([]float64, 1)); err != nil {
			return err
		}
	}
}

func TestOnANoisyTaskALuckyDrawIsNoSuccess(t *testing.T) {
	h := Harness{
		Tasks:      map[string]functions.Task{"slope": slope{noise: 0.2, target: new(0.7)}},
		Algorithms: map[string]algorithms.Algorithm{"lucky": stuck{0.5, 0.5}, "wise": stuck{0.5, 1}},
	}
	plan := Plan{Tasks: []string{"slope"}, Algorithms: []string{"lucky", "wise"}, Budget: 300, Walks: new(0)}
	c := mustRun(t, h, plan).Contests()[0]
	for i, want := range []struct {
		successes int
		test      float64
	}{{0, 0.5}, {15, 1}} {
		e := c.Entries[i]
		if e.Successes() != want.successes || math.Abs(c.TestMedian(e).Value-want.test) > 0.04 ||
			e.Runs[0].Evaluations != 300 {
			t.Errorf("%s has %d successes, and tests at %v", e.Algorithm.Label, e.Successes(), c.TestMedian(e))
		}
	}
}

// Only the optimum's neighbourhood is noisy, so neither the fingerprint nor the first runs see it.
func TestNoiseThatShowsLateMakesEarlierRunsAgain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	h := own(t.TempDir(), func(x []float64) float64 {
		if bowl(x) < 1e-3 {
			return bowl(x) + 1e-4*rng.Float64()
		}
		return bowl(x)
	}, algorithms.NewCMAES())
	plan := ownPlan(3)
	plan.Algorithms = []string{"walk", "ours"}
	returned := mustRun(t, h, plan)
	stored, err := results.Read(h.Dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, study := range []*results.Study{returned, stored} {
		untested := slices.ContainsFunc(study.Runs, func(r record.Run) bool { return !r.Noisy || r.Test == nil })
		if len(study.Runs) != 9 || untested {
			t.Errorf("got %d runs, of which some untested: %v", len(study.Runs), untested)
		}
	}
}

func TestAHeldOutTestIsKeptBesideTheFitness(t *testing.T) {
	test := func(x []float64) float64 { return bowl(x) + 7 }
	task := functions.FromFuncWithTest(bowl, test, functions.Box(2, -5, 5), functions.Goal{Direction: functions.Minimize})
	plan := Plan{Tasks: []string{"mine"}, Algorithms: []string{"random"}, Runs: 1, Budget: 20, Walks: new(0)}
	run := mustRun(t, Harness{Tasks: map[string]functions.Task{"mine": task}}, plan).Runs[0]
	if best, _ := run.Best(); run.Test == nil || *run.Test != best+7 || run.Noisy || run.Evaluations != 20 {
		t.Errorf("got %+v", run)
	}
}

type idle struct{}

func (idle) Search(context.Context, algorithms.Objective, *rand.Rand) error { return nil }

func TestDoingNothingFailsAndFailedEvaluationsAreCounted(t *testing.T) {
	halfFails := func(x []float64) float64 { return math.Sqrt(x[0]) }
	study := mustRun(t, own("", halfFails, idle{}), ownPlan(5))
	entries := study.Contests()[0].Entries
	failed, known := entries[1].FailedEvaluations()
	if study.Failures() != 5 || entries[0].Runs[0].Error != store.NoEvaluations ||
		!known || failed < 900 || failed > 1100 {
		t.Errorf("%d failures, and %d of 2000 evaluations failed", study.Failures(), failed)
	}
}

// firstDraws notes the first draw of every search.
type firstDraws map[uint64]bool

func (d firstDraws) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	d[rng.Uint64()] = true
	return algorithms.Random{}.Search(ctx, objective, rng)
}

func TestEachCountOfABenchmarkHasNewSeeds(t *testing.T) {
	benchtime := flag.Lookup("test.benchtime").Value
	defer func(usual string) { _ = benchtime.Set(usual) }(benchtime.String()) // it was valid
	if err := benchtime.Set("3x"); err != nil {
		t.Fatal(err)
	}
	draws := firstDraws{}
	h := Harness{Algorithms: map[string]algorithms.Algorithm{"noting": draws}}
	for range 2 {
		testing.Benchmark(func(b *testing.B) { h.Benchmark(b, "onemax", "noting", 5) })
	}
	if len(draws) != 6 {
		t.Errorf("six runs had %d seeds", len(draws))
	}
}

func TestAHeldOutTestWithoutAScoreIsTheWorstButChangesNoRun(t *testing.T) {
	test := func([]float64) float64 { return math.NaN() }
	goal := functions.Goal{Direction: functions.Minimize, Target: new(50.0)}
	task := functions.FromFuncWithTest(bowl, test, functions.Box(2, -5, 5), goal)
	h := Harness{Tasks: map[string]functions.Task{"mine": task}}
	c := mustRun(t, h, Plan{Tasks: []string{"mine"}, Algorithms: []string{"random"}, Runs: 3, Walks: new(0)}).Contests()[0]
	if e := c.Entries[0]; e.Successes() != 3 || !math.IsInf(c.TestMedian(e).Value, 1) {
		t.Errorf("got %d successes, and the test %v", e.Successes(), c.TestMedian(e))
	}
}

// The mean of 30 values has a standard deviation of 0.18, and that of the 21 which would be
// left of 30 attempts one of 0.22.
func TestTheMeanOfANoisyAnswerHasThirtyValues(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	h := own("", func([]float64) float64 {
		if rng.Float64() < 0.3 {
			return math.NaN()
		}
		return 1 + rng.NormFloat64()
	}, algorithms.Random{})
	plan := ownPlan(400)
	plan.Budget = 40
	var tests []float64
	for _, run := range mustRun(t, h, plan).Runs {
		if !run.TestFailed {
			tests = append(tests, *run.Test)
		}
	}
	if deviation := stat.StdDev(tests, nil); len(tests) < 790 || math.Abs(deviation-1/math.Sqrt(30)) > 0.015 {
		t.Errorf("%d tests deviate by %v", len(tests), deviation)
	}
}

func TestANoisyAnswerThatMostlyFailsLosesToOneThatNeverDoes(t *testing.T) {
	for _, bad := range []float64{math.NaN(), 1e10} {
		rng := rand.New(rand.NewPCG(1, 2))
		risky := func(x []float64) float64 {
			if rng.Float64() < 0.9*x[0] {
				return bad
			}
			return 2 - x[0] + 0.01*rng.NormFloat64()
		}
		task := functions.FromFunc(risky, functions.Box(1, 0, 1), functions.Goal{Direction: functions.Minimize})
		h := Harness{
			Workers: 1, Tasks: map[string]functions.Task{"risky": task},
			Algorithms: map[string]algorithms.Algorithm{"safe": stuck{0, 0}, "bold": stuck{1, 1}},
		}
		plan := Plan{Tasks: []string{"risky"}, Algorithms: []string{"safe", "bold"}, Runs: 5, Budget: 100, Walks: new(0)}
		c := mustRun(t, h, plan).Contests()[0]
		if safe, bold := c.TestMedian(c.Entries[0]).Value, c.TestMedian(c.Entries[1]).Value; safe > 2.01 || bold < 5e9 {
			t.Errorf("with %v, the safe answer tests at %v and the bold one at %v", bad, safe, bold)
		}
	}
}
