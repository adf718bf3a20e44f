package bench

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

func bowl(x []float64) float64 { return x[0]*x[0] + x[1]*x[1] }

// flattened differs from bowl only where no random genome falls.
func flattened(x []float64) float64 { return max(bowl(x), 0.01) }

// alteredAt differs from bowl at one point, which no fingerprint meets.
func alteredAt(point []float64) func([]float64) float64 {
	return func(x []float64) float64 {
		if slices.Equal(x, point) {
			return bowl(x) + 1
		}
		return bowl(x)
	}
}

func firstAnswer(t *testing.T, dir string) []float64 {
	t.Helper()
	runs, err := store.ReadRuns(dir, func(record.Key) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	var genome struct{ Reals []float64 }
	if err := json.Unmarshal(runs[0].Genome, &genome); err != nil {
		t.Fatal(err)
	}
	return genome.Reals
}

// own returns a harness with a task "mine" and an algorithm "ours".
func own(dir string, f func([]float64) float64, algorithm algorithms.Algorithm) Harness {
	task := functions.FromFunc(f, functions.Box(2, -5, 5), functions.Goal{Direction: functions.Minimize})
	return Harness{
		Dir: dir, Resume: dir != "", Workers: 1,
		Tasks: map[string]functions.Task{"mine": task}, Algorithms: map[string]algorithms.Algorithm{"ours": algorithm},
	}
}

func ownPlan(runs int) Plan {
	return Plan{Tasks: []string{"mine"}, Algorithms: []string{"ours"}, Runs: runs, Budget: 400, Walks: new(0)}
}

// opaque hides an algorithm's parameters, as a change of its code would be hidden.
type opaque func() algorithms.Algorithm

func (o opaque) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	return o().Search(ctx, objective, rng)
}

func de(weight float64) opaque {
	return func() algorithms.Algorithm {
		de := algorithms.NewDE()
		de.Weight = weight
		return de
	}
}

func wantChange(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.As(err, new(store.Change)) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a change with %q", err, want)
	}
}

func TestResumingNoticesChangedGoCode(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, own(dir, bowl, de(0.5)), ownPlan(2))
	failsNearOptimum := func(x []float64) float64 { return bowl(x) + 0*math.Sqrt(bowl(x)-1) }
	for name, c := range map[string]struct {
		harness Harness
		want    string
	}{
		"an offset":     {own(dir, func(x []float64) float64 { return bowl(x) + 1e-6 }, de(0.5)), "another fitness"},
		"one answer":    {own(dir, alteredAt(firstAnswer(t, dir)), de(0.5)), "another fitness"},
		"new failures":  {own(dir, failsNearOptimum, de(0.5)), "another fitness"},
		"the algorithm": {own(dir, bowl, de(0.6)), "now goes another way"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := c.harness.Run(t.Context(), ownPlan(15))
			wantChange(t, err, c.want)
		})
	}
	if study := mustRun(t, own(dir, bowl, de(0.5)), ownPlan(3)); len(study.Runs) != 6 {
		t.Errorf("the unchanged study has %d runs", len(study.Runs))
	}
}

func TestAnAcceptedChangeKeepsAllRunsAndIsSaid(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, own(dir, bowl, de(0.5)), ownPlan(2))
	h := own(dir, flattened, de(0.6))
	h.AcceptChange = true
	mustRun(t, h, ownPlan(15))
	study := mustRun(t, own(dir, flattened, de(0.6)), ownPlan(16))
	caveats := study.Caveats()
	if len(study.Runs) != 32 || len(caveats) != 1 || !strings.Contains(caveats[0], "task mine") {
		t.Errorf("there are %d runs, and the caveats %q", len(study.Runs), caveats)
	}
	_, err := own(dir, bowl, de(0.6)).Run(t.Context(), ownPlan(17))
	wantChange(t, err, "task mine")
}

func TestTheChecksStayWithinTheirAllowance(t *testing.T) {
	for _, size := range [][2]int{{1, 100}, {2, 100}, {3, 10}, {15, 20}, {50, 5}, {15, 400}} {
		var calls atomic.Int64
		counted := func(x []float64) float64 {
			calls.Add(1)
			return bowl(x)
		}
		h := own(t.TempDir(), counted, de(0.5))
		plan := ownPlan(0)
		plan.Budget = size[1]
		for range 2 { // a new study, and then as much again
			calls.Store(0)
			plan.Runs += size[0]
			mustRun(t, h, plan)
			searched := 2 * size[0] * size[1]
			if extra := int(calls.Load()) - searched; extra < 0 || extra > max(20, searched/20) {
				t.Errorf("up to run %d of %d evaluations, the checks made %d calls", plan.Runs, plan.Budget, extra)
			}
		}
	}
}

func TestATaskThatIgnoresItsSeedHasAlikeInstances(t *testing.T) {
	h := own("", bowl, de(0.5))
	h.Tasks["numbered"] = numbered{}
	h.Tasks["slope"] = slope{spread: 1}
	plan := ownPlan(2)
	plan.Tasks = []string{"mine", "numbered", "slope"}
	for _, task := range mustRun(t, h, plan).Tasks {
		if task.AlikeInstances != (task.Label == "mine") {
			t.Errorf("the instances of %s are alike: %v", task.Label, task.AlikeInstances)
		}
	}
}

func TestAChangeDuringTheStudyLeavesOnlyRunsOfTheFirstVersion(t *testing.T) {
	var edited atomic.Bool
	for want, h := range map[string]Harness{
		"task mine": own("", func(x []float64) float64 {
			if edited.Load() {
				return flattened(x)
			}
			return bowl(x)
		}, de(0.5)),
		"algorithm ours": own("", bowl, opaque(func() algorithms.Algorithm {
			if edited.Load() {
				return de(0.6)()
			}
			return de(0.5)()
		})),
	} {
		edited.Store(false)
		h.Dir = t.TempDir()
		h.Progress = func(_ string, done, _ int) { edited.Store(done >= 4) }
		study, err := h.Run(t.Context(), ownPlan(15))
		wantChange(t, err, want+" has changed while the study ran")
		stored, err := store.Read(h.Dir)
		if err != nil || len(stored.Runs) != len(study.Runs) {
			t.Fatalf("%s: the folder has %v, %v", want, stored, err)
		}
		// An algorithm's change shows only at its last run, so none of its runs can be trusted.
		for _, run := range stored.Runs {
			if run.Algorithm == "ours" && want == "algorithm ours" || run.Number > 2 && want == "task mine" {
				t.Errorf("%s: %v is kept", want, run.Key)
			}
		}
		if len(stored.Runs) < 4 {
			t.Errorf("%s: only %d runs are kept", want, len(stored.Runs))
		}
	}
}

// unseeded ignores its seed, so no two of its searches agree.
type unseeded struct{ calls *atomic.Uint64 }

func (u unseeded) Search(ctx context.Context, objective algorithms.Objective, _ *rand.Rand) error {
	return algorithms.Random{}.Search(ctx, objective, rand.New(rand.NewPCG(u.calls.Add(1), 0)))
}

func TestWhatMerelyVariesIsNoChange(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, f := range map[string]func([]float64) float64{
		"noise":    func(x []float64) float64 { return bowl(x) + rng.NormFloat64() },
		"rounding": func(x []float64) float64 { return bowl(x) * (1 + 1e-15*rng.Float64()) },
		"nine failures in ten": func(x []float64) float64 {
			if rng.IntN(10) > 0 {
				return math.NaN()
			}
			return bowl(x)
		},
		"failures by chance": func(x []float64) float64 {
			if rng.IntN(3) == 0 {
				return math.NaN()
			}
			return bowl(x)
		},
	} {
		h := own(t.TempDir(), f, unseeded{new(atomic.Uint64)})
		mustRun(t, h, ownPlan(30))
		study := mustRun(t, h, ownPlan(40))
		if noisy := study.Contests()[0].Noisy; len(study.Runs) != 80 || study.Failures() > 0 || noisy != (name == "noise") {
			t.Errorf("with %s there are %d runs, and noisy is %v", name, len(study.Runs), noisy)
		}
	}
}

func TestAChangeShowsThroughNoise(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	noisy := func(offset float64) Harness {
		return own(dir, func(x []float64) float64 { return bowl(x) + offset + rng.NormFloat64() }, de(0.5))
	}
	mustRun(t, noisy(0), ownPlan(1))
	_, err := noisy(10).Run(t.Context(), ownPlan(2))
	wantChange(t, err, "another fitness")
}

func TestANoisyTaskThatChangesNearItsOptimumIsNotResumed(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	noisy := func(floor float64) Harness {
		f := func(x []float64) float64 { return max(bowl(x), floor) + 1e-3*rng.NormFloat64() }
		return own(dir, f, algorithms.NewCMAES())
	}
	mustRun(t, noisy(0.1), ownPlan(4))
	mustRun(t, noisy(0.1), ownPlan(5))
	_, err := noisy(0).Run(t.Context(), ownPlan(6))
	wantChange(t, err, "another fitness")
}

func TestAPenaltyOnEveryFixedGenomeHidesNeitherNoiseNorChange(t *testing.T) {
	penalised := func(inside func() float64) func([]float64) float64 {
		return func(x []float64) float64 {
			if distance := bowl([]float64{x[0] + 0.5, x[1] + 2.5}); distance < 1.5 {
				return distance + inside()
			}
			return 1e20
		}
	}
	dir := t.TempDir()
	study := mustRun(t, own(dir, penalised(func() float64 { return 1000 }), de(0.5)), ownPlan(2))
	if values := slices.Concat(study.Tasks[0].Fingerprint.Values...); slices.Min(values) != 1e20 {
		t.Fatalf("the fixed genomes have %v, want only penalties", values)
	}
	_, err := own(dir, penalised(func() float64 { return 0 }), de(0.5)).Run(t.Context(), ownPlan(3))
	wantChange(t, err, "another fitness")

	study = mustRun(t, own("", penalised(rand.New(rand.NewPCG(1, 2)).NormFloat64), de(0.5)), ownPlan(2))
	if !study.Contests()[0].Noisy {
		t.Error("the noise was not found")
	}
}

func TestFoldersOfTwoVersionsDoNotJoin(t *testing.T) {
	stored := func(f func([]float64) float64, weight float64, tasks ...string) string {
		plan := ownPlan(2)
		plan.Tasks, plan.Algorithms = tasks, []string{"ours", "cmaes"}
		h := own(t.TempDir(), f, de(weight))
		mustRun(t, h, plan)
		return h.Dir
	}
	first := stored(bowl, 0.5, "sphere:n=2", "mine")
	if _, err := store.Read(first, stored(bowl, 0.5, "sphere:n=3", "mine")); err != nil {
		t.Errorf("one version does not join itself: %v", err)
	}
	_, err := store.Read(first, stored(flattened, 0.5, "mine"))
	wantChange(t, err, "task mine has changed")
	_, err = store.Read(first, stored(bowl, 0.9, "sphere:n=2"))
	wantChange(t, err, "algorithm ours has changed")
}

func TestAShardScoresTheAnswersOfEarlierShardsAgain(t *testing.T) {
	dir := t.TempDir()
	shard := func(index int, f func([]float64) float64) error {
		h := own(dir, f, de(0.5))
		h.Resume, h.Shard = false, record.Shard{Index: index, Count: 3}
		_, err := h.Run(t.Context(), ownPlan(3))
		return err
	}
	if err := errors.Join(shard(0, bowl), shard(1, bowl)); err != nil {
		t.Fatal(err)
	}
	wantChange(t, shard(2, alteredAt(firstAnswer(t, dir))), "another fitness")
}

// stepping is a task with a step of its own.
type stepping struct {
	functions.Task
	step func(functions.Genome, *rand.Rand)
}

func (s stepping) Space() *functions.Space {
	return &functions.Space{Bounds: s.Task.Space().Bounds, Step: s.step}
}

func TestResumingNoticesAnEditedStep(t *testing.T) {
	dir := t.TempDir()
	resume := func(step func(functions.Genome, *rand.Rand)) error {
		h := own(dir, bowl, de(0.5))
		h.Tasks["mine"] = stepping{h.Tasks["mine"], step}
		_, err := h.Run(t.Context(), ownPlan(1))
		return err
	}
	shrink := func(by float64) func(functions.Genome, *rand.Rand) {
		return func(g functions.Genome, rng *rand.Rand) { g.Reals[rng.IntN(2)] *= by }
	}
	other := rand.New(rand.NewPCG(1, 2))
	unseeded := func(g functions.Genome, _ *rand.Rand) { g.Reals[0] = other.Float64() }
	panics := func(functions.Genome, *rand.Rand) { panic("unused") }
	// The first stores no checksum, as earlier releases did not.
	err := errors.Join(resume(unseeded), resume(unseeded), resume(shrink(0.9)), resume(shrink(0.9+1e-15)), resume(panics))
	if err != nil {
		t.Fatal(err)
	}
	wantChange(t, resume(shrink(0.8)), "Space.Step was edited")
	wantChange(t, resume(nil), "Space.Step was edited")
}

func TestResumingTakesACorrectedGoal(t *testing.T) {
	h := own(t.TempDir(), bowl, de(0.5))
	for _, x := range []float64{-1, 0} {
		yardsticks := []functions.Yardstick{{Name: "a guess", Fitness: x}}
		goal := functions.Goal{Direction: functions.Minimize, Optimum: &x, Yardsticks: yardsticks}
		h.Tasks["mine"] = functions.FromFunc(bowl, functions.Box(2, -5, 5), goal)
		returned := mustRun(t, h, ownPlan(1))
		stored, err := store.ReadManifest(h.Dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, task := range slices.Concat(returned.Tasks, stored.Tasks) {
			if *task.Optimum != x || task.Yardsticks[0].Fitness != x {
				t.Errorf("got the optimum %v and %v, want %v", *task.Optimum, task.Yardsticks, x)
			}
		}
	}
}

func TestAUsersNameTakesThePlaceOfABuiltInOne(t *testing.T) {
	mine := own("", bowl, de(0.5))
	plan := Plan{Tasks: []string{"tsp"}, Algorithms: []string{"walk"}, Runs: 1, Budget: 10, Walks: new(0)}
	for _, h := range []Harness{
		{Tasks: map[string]functions.Task{"tsp": mine.Tasks["mine"]}},
		{Algorithms: map[string]algorithms.Algorithm{"walk": algorithms.Walk{}}},
	} {
		h.Dir = t.TempDir()
		study := mustRun(t, h, plan)
		Summarize(&study.Manifest)
		task := study.Tasks[0]
		if task.Own != (h.Tasks != nil) || study.Algorithms[0].Own == task.Own || task.Own != (task.Summary == "") {
			t.Errorf("got %+v and %+v", task, study.Algorithms[0])
		}
		_, err := Harness{Dir: h.Dir, Resume: true, AcceptChange: true}.Run(t.Context(), plan)
		wantChange(t, err, "has changed from")

		h.Dir, h.Resume, h.AcceptChange = t.TempDir(), true, true
		mustRun(t, Harness{Dir: h.Dir}, plan)
		_, err = h.Run(t.Context(), plan)
		wantChange(t, err, "has changed from")
	}
	mine.Algorithms["Random"] = de(0.5)
	if _, err := mine.Run(t.Context(), plan); !errors.As(err, new(UsageError)) {
		t.Errorf("in place of the baseline: %v", err)
	}
}
