package algorithms

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// A batchRecorder is an Objective that notes the sizes of its batches and its first genome.
type batchRecorder struct {
	Objective
	sizes []int
	first functions.Genome
}

func (b *batchRecorder) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	if b.sizes == nil {
		b.first = genomes.At(0).Clone()
	}
	b.sizes = append(b.sizes, genomes.Len())
	return b.Objective.Evaluate(genomes, fitness)
}

// withObjective calls a test with the objective of a run.
func withObjective(t *testing.T, task functions.Task, budget int, test func(Objective) error) {
	t.Helper()
	run(t, searchFunc(test), task, budget, 1)
}

func TestBaselinesBeginAtTheirStartAndSendBatches(t *testing.T) {
	flat := func(functions.Genome) float64 { return 0 }
	reals := watchedTask{functions.Space{Bounds: functions.Box(4, -5, 5)}, flat}
	bits := watchedTask{functions.Space{Bits: 70}, flat}
	for _, c := range []struct {
		algorithm Starter
		task      watchedTask
		batches   []int
	}{
		{EA{Offspring: 7, Mutation: "heavy", Copies: "redraw"}, bits, []int{1, 7, 7}},
		{NewUMDA(), bits, []int{1, 100, 100}},
		{P3{}, bits, []int{1, 1, 1}},
		{BFGS{}, reals, []int{1, 4, 4}},
		{NewNelderMead(), reals, []int{1, 4, 1}},
		{Coordinate{}, reals, []int{1, 18, 18}},
		{NewLSHADE(), reals, []int{30, 29, 28}},
		{NewPSO(), reals, []int{14, 14, 14}},
	} {
		start := c.task.space.Random(draw.New(5))
		want := start.Clone()
		recorder := new(batchRecorder)
		withObjective(t, c.task, 800, func(objective Objective) error {
			err := c.algorithm.SearchFrom(t.Context(), objective, draw.New(1), functions.Genome{})
			if err == nil || objective.Remaining() != 800 {
				t.Errorf("%T takes a start of another space", c.algorithm)
			}
			recorder.Objective = objective
			return c.algorithm.SearchFrom(t.Context(), recorder, draw.New(1), start)
		})
		if !cmp.Equal(recorder.first, want) || !cmp.Equal(start, want) {
			t.Errorf("%T, given %v, begins at %v and leaves %v", c.algorithm, want, recorder.first, start)
		}
		if !slices.Equal(recorder.sizes[:3], c.batches) {
			t.Errorf("%T sends batches of %v, want %v", c.algorithm, recorder.sizes[:3], c.batches)
		}
	}
}

func TestBaselinesRefuseWhatTheyCannotTake(t *testing.T) {
	mixed := functions.Space{Bits: 2, Bounds: functions.Box(2, 0, 1)}
	manyReals := functions.Space{Bounds: functions.Box(2049, 0, 1)}
	for _, c := range []struct {
		algorithms []Specialist
		space      functions.Space
		want       string
	}{
		{[]Specialist{NewEA(), NewUMDA(), P3{}}, mixed, "bit genes only"},
		{[]Specialist{BFGS{}, NewNelderMead(), Coordinate{}, NewLSHADE(), NewPSO()}, mixed, "real genes only"},
		{[]Specialist{P3{}}, functions.Space{Bits: 2049}, "limited to 2048 genes"},
		{[]Specialist{BFGS{}, NewNelderMead()}, manyReals, "limited to 2048 genes"},
		{[]Specialist{NewLSHADE(), PSO{Population: 100_000}}, manyReals, "limited to 256 MiB"},
	} {
		for _, algorithm := range c.algorithms {
			if err := algorithm.Suits(&c.space, functions.Hint{}); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%T: got %v, want %q", algorithm, err, c.want)
			}
		}
	}
}

func rosenbrockValley(x []float64) (sum float64) {
	for i := 1; i < len(x); i++ {
		across, along := x[i]-x[i-1]*x[i-1], 1-x[i-1]
		sum += 100*across*across + along*along
	}
	return sum
}

func TestDescentsFindAnOptimumAgainstAWall(t *testing.T) {
	for _, bad := range []float64{math.NaN(), 1e20} {
		task := minimising(3, 0.25+1e-6, func(x []float64) float64 {
			if x[0] > 0.5 {
				return bad
			}
			return sphereAround(1)(x)
		})
		for _, algorithm := range []Algorithm{BFGS{}, NewNelderMead(), Coordinate{}} {
			costs(t, algorithm, task, 5, 3000)
		}
	}
}

func TestSuccessHistoryTakesWeightedLehmerMeans(t *testing.T) {
	low, high := deSetting{0.2, 0.1}, deSetting{0.8, 0.5}
	for gain, importance := range map[float64]float64{3: 3, 1e20: 100, math.Inf(1): 100} {
		history := newSuccessHistory(2)
		history.learn([]shadeSuccess{{high, gain}, {low, 1}})
		lehmer := func(a, b float64) float64 { return (a*a + importance*b*b) / (a + importance*b) }
		got := []float64{history.means[0].weight, history.means[0].crossover, history.means[1].weight}
		if want := []float64{lehmer(0.2, 0.8), lehmer(0.1, 0.5), 0.5}; !cmp.Equal(got, want, cmpopts.EquateApprox(1e-12, 0)) {
			t.Errorf("after a gain of %v the means are %v, want %v", gain, got, want)
		}
	}
}

func TestLSHADEShrinksToFourAtItsBudget(t *testing.T) {
	recorder := new(batchRecorder)
	withObjective(t, endless{minimising(10, 0, rosenbrockValley)}, 3000, func(objective Objective) error {
		recorder.Objective = objective
		return NewLSHADE().Search(t.Context(), recorder, draw.New(1))
	})
	spent := 0
	for _, size := range recorder.sizes {
		if want := 60 - 56*float64(spent)/3000; math.Abs(float64(size)-want) > 0.5 {
			t.Fatalf("after %d evaluations it has %d members, want %.1f", spent, size, want)
		}
		spent += size
	}
}

// News spreads slowly round a ring, so on a bowl it is slower than a swarm that shares one best.
func TestPSOTopologies(t *testing.T) {
	global := NewPSO()
	global.Topology = "global"
	task := minimising(10, 1e-8, sphereAround(1))
	onRing, shared := costs(t, NewPSO(), task, 5, 20_000), costs(t, global, task, 5, 20_000)
	if shared[4] >= onRing[0] {
		t.Errorf("a ring takes %v, and one shared best %v", onRing, shared)
	}
}

// Run asks Suits only of the outermost algorithm.
func TestASearchCalledByAnotherRefusesATaskThatDoesNotSuitIt(t *testing.T) {
	task := functions.FromOrder(func([]int) float64 { return 0 }, 5, functions.Goal{Direction: functions.Minimize})
	for _, algorithm := range []Specialist{NewBaldwin(), Halton{}, Kronecker{}, Grid{}, NewDE(), P3{}, Bayes{}} {
		inner := searchFunc(func(o Objective) error { return algorithm.Search(t.Context(), o, draw.New(1)) })
		_, err := Run(t.Context(), inner, task, Settings{Budget: 500})
		if want := algorithm.Suits(task.Space(), functions.Hint{}); err == nil || err.Error() != want.Error() {
			t.Errorf("%T: got %v, want %v", algorithm, err, want)
		}
	}
}

func TestAChoiceInAnotherLetterCaseRunsNoOtherVariant(t *testing.T) {
	for _, algorithm := range []Algorithm{
		PSO{Topology: "Ring", Inertia: 0.7298, Acceleration: 1.49618}, NelderMead{Side: 0.25, Coefficients: "Adaptive"},
	} {
		_, err := Run(t.Context(), algorithm, minimising(5, 0, sphereAround(1)), Settings{Budget: 10})
		if err == nil || !strings.Contains(err.Error(), "must be written") {
			t.Errorf("%+v gives %v", algorithm, err)
		}
	}
}
