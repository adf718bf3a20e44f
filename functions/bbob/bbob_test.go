package bbob

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash"
	"hash/fnv"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/instances"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
	"github.com/peakbench/peakbench/internal/kernel"
)

var _ functions.Suite = Task{}

func newInstance(tb testing.TB, task Task, number int) functions.Normalizer {
	tb.Helper()
	instance, err := task.Instance(uint64(number))
	if err != nil {
		tb.Fatal(err)
	}
	return instance.(functions.Normalizer)
}

func fitnessAt(t *testing.T, instance functions.Instance, x []float64) float64 {
	t.Helper()
	genomes := Task{N: len(x)}.Space().NewBatch(1)
	copy(genomes.Reals(), x)
	return tasktest.Fitness(t, instance, genomes)[0]
}

// tolerance allows for how much function f magnifies the last bits of sin, exp and log.
func tolerance(f int) float64 {
	switch f {
	case 1, 2, 3, 4, 5, 8, 20, 21, 22:
		return 1e-12
	case 16, 19, 23:
		return 1e-9
	default:
		return 1e-10
	}
}

// The vectors were computed by COCO 2.8.2, and for n = 80 by IOHexperimenter 0.3.23.
func TestMatchesCOCO(t *testing.T) {
	text, err := os.ReadFile("testdata/bbob.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	instances := map[Task]functions.Normalizer{}
	lines := 0
	for line := range bytes.Lines(text) {
		lines++
		var want struct {
			F, N, Instance   int
			Reals            []float64
			Fitness, Optimum float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		task := Task{F: want.F, N: want.N, FixedInstance: want.Instance}
		if instances[task] == nil {
			instances[task] = newInstance(t, task, want.Instance)
		}
		precision := want.Fitness - want.Optimum
		allowed := tolerance(want.F) * max(1, math.Abs(want.Fitness), precision)
		if precision < 1e-4 {
			allowed = 5e-13 // the last targets need every digit
		}
		got := fitnessAt(t, instances[task], want.Reals)
		if !(math.Abs(got-want.Fitness) <= allowed) {
			t.Errorf("line %d, %+v: fitness %v, want %v", lines, task, got, want.Fitness)
		}
		if got := instances[task].Normalize(want.Fitness); got != max(0, precision) {
			t.Errorf("line %d, %+v: precision %v, want %v", lines, task, got, precision)
		}
	}
	if lines != 1412 {
		t.Errorf("read %d lines, want 1412", lines)
	}
}

// optimalPoint returns x_opt, also for the functions that are not placed by it.
func optimalPoint(p problem) []float64 {
	switch p.f {
	case 9, 19:
		x := p.vector()
		p.rotationB().transposed().apply(x, slices.Repeat([]float64{0.5 / rosenbrockScale(p.n)}, p.n))
		return x
	case 21:
		return peakCentres(p, 101, 5)[0]
	case 22:
		return peakCentres(p, 21, 4.9)[0]
	default:
		return p.xOpt()
	}
}

func TestOptimumIsInTheBoxAndBeatsItsNeighbours(t *testing.T) {
	for f := 1; f <= 24; f++ {
		for _, c := range []struct{ n, number int }{{2, 1}, {2, 7}, {3, 110}, {7, 2}, {20, instances.Last}, {70, 15}} {
			task := Task{F: f, N: c.n}
			instance := newInstance(t, task, c.number)
			x := optimalPoint(newProblem(f, c.n, c.number))
			if err := task.Space().CheckGenome(functions.Genome{Reals: x}); err != nil {
				t.Errorf("f%d %+v: %v", f, c, err)
			}
			best := fitnessAt(t, instance, x)
			if precision := instance.Normalize(best); !(0 <= precision && precision <= 2e-13) {
				t.Errorf("f%d %+v: the optimum has precision %v", f, c, precision)
			}
			for i := range x {
				neighbour := slices.Clone(x)
				neighbour[i] -= math.Copysign(0.05, x[i])
				if got := fitnessAt(t, instance, neighbour); !(got > best) {
					t.Errorf("f%d %+v: a step along axis %d leads from %v to %v", f, c, i, best, got)
				}
			}
		}
	}
}

func TestPrecisionIsNeverNegative(t *testing.T) {
	instance := newInstance(t, Task{F: 1, N: 2}, 1) // f_opt is 79.48
	if got := instance.Normalize(math.Nextafter(79.48, 0)); got != 0 {
		t.Errorf("a last bit below f_opt has precision %v, want 0", got)
	}
	if got := instance.Normalize(math.NaN()); !math.IsNaN(got) {
		t.Errorf("a failed evaluation has precision %v, want NaN", got)
	}
}

func TestFiniteInTheCornersOfTheLargestBox(t *testing.T) {
	if testing.Short() {
		t.Skip("draws large rotations")
	}
	for _, f := range []int{3, 19, 23} { // those with the largest intermediate values
		task := Task{F: f, N: 640}
		instance := newInstance(t, task, 1)
		for _, fitness := range tasktest.Fitness(t, instance, tasktest.Extreme(task.Space(), 8, 1)) {
			if precision := instance.Normalize(fitness); !(precision > 0) || math.IsInf(precision, 0) {
				t.Errorf("f%d has precision %v", f, precision)
			}
		}
	}
}

// A function is a sum over its coordinates if and only if exchanging a coordinate
// between two points never changes the sum of their values.
func TestSeparableIsTrue(t *testing.T) {
	for f := 1; f <= 24; f++ {
		task := Task{F: f, N: 5}
		instance := newInstance(t, task, 3)
		pair := tasktest.Random(task.Space(), 2, 1)
		x, y := pair.At(0).Reals, pair.At(1).Reals
		before := fitnessAt(t, instance, x) + fitnessAt(t, instance, y)
		additive := true
		for i := range x {
			x[i], y[i] = y[i], x[i]
			after := fitnessAt(t, instance, x) + fitnessAt(t, instance, y)
			additive = additive && math.Abs(after-before) <= 1e-12*math.Abs(before)
		}
		if claimed := slices.Contains(task.Function().Properties, separable); claimed != additive {
			t.Errorf("f%d: separable is claimed %v, found %v", f, claimed, additive)
		}
	}
}

func TestNamesAndGroups(t *testing.T) {
	want := []string{
		"Sphere Ellipsoid Rastrigin BuecheRastrigin LinearSlope",
		"AttractiveSector StepEllipsoid Rosenbrock RosenbrockRotated",
		"EllipsoidRotated Discus BentCigar SharpRidge DifferentPowers",
		"RastriginRotated Weierstrass Schaffers10 Schaffers1000 GriewankRosenbrock",
		"Schwefel Gallagher101 Gallagher21 Katsuura LunacekBiRastrigin",
	}
	var groups []string
	names := map[string][]string{}
	for f := 1; f <= 24; f++ {
		function := Task{F: f}.Function()
		groups = append(groups, function.Group)
		names[function.Group] = append(names[function.Group], function.Name)
	}
	var got []string
	for _, group := range slices.Compact(groups) {
		got = append(got, strings.Join(names[group], " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGoal(t *testing.T) {
	goal := Task{F: 8, N: 20}.Goal()
	if goal.Direction != functions.Minimize || *goal.Target != 1e-8 || *goal.Optimum != 0 || goal.Budget != 20_000 {
		t.Errorf("got %+v", goal)
	}
}

func TestInstanceNumber(t *testing.T) {
	for run, want := range map[int]int{1: 1, 15: 15, 100_000: 100_000, 100_001: 1} {
		if got := New().InstanceNumber(run); got != want {
			t.Errorf("run %d meets instance %d, want %d", run, got, want)
		}
		if got := (Task{FixedInstance: 7}).InstanceNumber(run); got != 7 {
			t.Errorf("with instance=7, run %d meets instance %d", run, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		task   Task
		number uint64
		want   string
	}{
		{Task{F: 0, N: 2}, 1, "f must be"},
		{Task{F: 25, N: 2}, 1, "f must be"},
		{Task{F: 1, N: 1}, 1, "n must be"},
		{Task{F: 1, N: 641}, 1, "n must be"},
		{Task{F: 1, N: 2, FixedInstance: instances.Last + 1}, 1, "instance must be"},
		{Task{F: 1, N: 2, FixedInstance: 3}, 1, "fixed to instance 3"},
		{New(), 0, "instances 1 to 100000"},
		{New(), 1<<63 + 1, "instances 1 to 100000"},
	} {
		if _, err := c.task.Instance(c.number); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v, instance %d: got %v, want %q", c.task, c.number, err, c.want)
		}
	}
}

func TestBatchesAreIndependentPointsAndAllocateNothing(t *testing.T) {
	for f := 1; f <= 24; f++ {
		task := Task{F: f, N: 6}
		instance := newInstance(t, task, 2)
		genomes := tasktest.Random(task.Space(), 41, 1).Slice(2, 41)
		before := slices.Clone(genomes.Reals())
		for i, got := range tasktest.Fitness(t, instance, genomes) {
			if want := fitnessAt(t, instance, genomes.At(i).Reals); got != want {
				t.Errorf("f%d: point %d has %v in a batch and %v alone", f, i, got, want)
			}
		}
		if !slices.Equal(genomes.Reals(), before) {
			t.Errorf("f%d changed the points", f)
		}
		tasktest.NoAllocation(t, instance, genomes)
	}
}

// approaching returns points that lie ever nearer to the optimum, from outside the box on.
func approaching(p problem) functions.Batch {
	xOpt := optimalPoint(p)
	points := tasktest.Random(Task{N: p.n}.Space(), 35, 1)
	for k := range points.Len() {
		x := points.At(k).Reals
		for i := range x {
			x[i] = xOpt[i] + math.Ldexp(x[i], -k*k/40)
		}
	}
	return points
}

func TestAgreesWithThePlainFormulas(t *testing.T) {
	for f := 1; f <= 24; f++ {
		for _, n := range []int{2, 3, 8, 17, 33} {
			task := Task{F: f, N: n}
			instance, reference := newInstance(t, task, n), newPlain(f, n, n)
			for _, points := range []functions.Batch{approaching(newProblem(f, n, n)), tasktest.Extreme(task.Space(), 8, 1)} {
				want := tasktest.Fitness(t, reference, points)
				for k, got := range tasktest.Fitness(t, instance, points) {
					allowed := tolerance(f) * max(1, math.Abs(want[k]), instance.Normalize(want[k]))
					if !(math.Abs(got-want[k]) <= allowed) {
						t.Errorf("%+v, point %d: got %v, want %v", task, k, got, want[k])
					}
				}
			}
		}
	}
}

// The formulas are summed without f_opt, which would round their last bits away.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	checksums := map[string]hash.Hash64{}
	for f := 1; f <= 24; f++ {
		for _, n := range []int{2, 5, 11, 66} {
			p := newProblem(f, n, n)
			formula, points := define(f).build(p), approaching(p)
			for _, set := range kernel.Available() {
				if checksums[set.Name] == nil {
					checksums[set.Name] = fnv.New64a()
				}
				fmt.Fprintf(checksums[set.Name], "%x %x", p.fOpt(), tasktest.Fitness(t, formula.instance(n, 0, set), points))
			}
		}
	}
	for name, checksum := range checksums {
		if got, want := checksum.Sum64(), uint64(0x4ab505377e3e3ed7); got != want {
			t.Errorf("%s: the checksum is %#x, want %#x", name, got, want)
		}
	}
}
