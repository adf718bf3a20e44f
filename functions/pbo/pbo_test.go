package pbo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/instances"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
)

var _ functions.Suite = Task{}

func mustInstance(tb testing.TB, task Task, number int) functions.Normalizer {
	tb.Helper()
	instance, err := task.Instance(uint64(number))
	if err != nil {
		tb.Fatal(err)
	}
	return instance.(functions.Normalizer)
}

// unscaled returns the g of each genome, by way of its fitness.
func unscaled(t *testing.T, instance functions.Normalizer, genomes functions.Batch) []float64 {
	t.Helper()
	values := tasktest.Fitness(t, instance, genomes)
	for i, fitness := range values {
		values[i] = instance.Normalize(fitness)
	}
	return values
}

// allStrings returns the 2ⁿ strings, each at the index that its bits spell.
func allStrings(n int) functions.Batch {
	genomes := Task{N: n}.Space().NewBatch(1 << n)
	for i := range genomes.Len() {
		genomes.Words()[i] = uint64(i)
	}
	return genomes
}

// The vectors were computed by IOHexperimenter 0.3.23. Their optimum is its fitness
// at a truly optimal string.
func TestMatchesIOHexperimenter(t *testing.T) {
	text, err := os.ReadFile("testdata/pbo.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	lines := 0
	for line := range bytes.Lines(text) {
		lines++
		var want struct {
			F, N, Instance int
			Fitness        float64
			Optimum        *float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		task := Task{F: want.F, N: want.N, FixedInstance: want.Instance}
		genome, err := task.Space().Decode(line)
		if err != nil {
			t.Fatal(err)
		}
		instance := mustInstance(t, task, want.Instance)
		if got := tasktest.Fitness(t, instance, genome)[0]; got != want.Fitness {
			t.Errorf("line %d, %+v: fitness %v, want %v", lines, task, got, want.Fitness)
		}
		goal := task.Goal()
		if want.Optimum == nil {
			if goal.Optimum != nil || goal.Target != nil {
				t.Errorf("line %d, %+v: an unknown optimum is stated", lines, task)
			}
			continue
		}
		if optimum := instance.Normalize(*want.Optimum); optimum != *goal.Optimum {
			t.Errorf("line %d, %+v: optimum %v, want %v", lines, task, *goal.Optimum, optimum)
		}
		solved := instance.Normalize(want.Fitness) >= *goal.Target
		if solved != (want.Fitness >= *want.Optimum-1e-12) {
			t.Errorf("line %d, %+v: solved is %v", lines, task, solved)
		}
	}
	if lines != 1341 {
		t.Errorf("read %d lines, want 1341", lines)
	}
}

func TestOptimumByExhaustiveSearch(t *testing.T) {
	for _, n := range []int{4, 5, 6, 7, 8, 9, 10, 11, 12, 16} {
		genomes := allStrings(n)
		for f := 1; f <= 25; f++ {
			task := Task{F: f, N: n}
			if f == 18 || task.Validate() != nil || n == 16 && f < 20 {
				continue
			}
			for _, number := range []int{1, 2, 51} {
				best := slices.Max(unscaled(t, mustInstance(t, task, number), genomes))
				if want := *task.Goal().Optimum; best != want {
					t.Errorf("%+v, instance %d: the best string has %v, the optimum is %v", task, number, best, want)
				}
			}
		}
	}
	if best := slices.Max(unscaled(t, mustInstance(t, Task{F: 18, N: 16}, 2), allStrings(16))); best != 16.0/3 {
		t.Errorf("the best merit factor of 16 bits is %v, want 16/3", best)
	}
}

// Dynamic programming over the ones that the last trap counts reaches lengths that a search cannot.
func TestTrapOptimumAtEveryLength(t *testing.T) {
	for n := 4; n <= 200; n++ {
		m, e := n/5, n%5
		best := map[int]float64{0: 0} // by the ones from bit 4m on
		for block := range m {
			overlap := min(max(5*block+5-4*m, 0), 5)
			next := map[int]float64{}
			for before, sum := range best {
				for inside := range overlap + 1 {
					for outside := range 5 - overlap + 1 {
						next[before+inside] = max(next[before+inside], sum+trap(inside+outside, 5))
					}
				}
			}
			best = next
		}
		want := 0.0
		for before, sum := range best {
			if e == 0 {
				want = max(want, sum)
				continue
			}
			for last := range e + 1 {
				want = max(want, sum+trap(before+last, e))
			}
		}
		if got := *(Task{F: 24, N: n}).Goal().Optimum; math.Abs(got-want) > 1e-12 {
			t.Errorf("n = %d: the optimum is %v, want %v", n, got, want)
		}
	}
}

// All instances give one y the very same g, which is the formula's to its last few bits.
func TestNormalizeUndoesEveryInstance(t *testing.T) {
	var scalings []*instance
	for number := 2; number <= 101; number++ {
		scalings = append(scalings, newInstance(define(1), 4, number))
	}
	for f := 1; f <= 25; f++ {
		for _, n := range []int{49, 625} {
			first := newInstance(define(f), n, 1)
			exact := f < 24 // the others add fractions, which Normalize frees of their rounding errors
			for _, g := range tasktest.Fitness(t, first, tasktest.Random(Task{N: n}.Space(), 10, 1)) {
				for _, scaling := range scalings {
					scaled := *first
					scaled.a, scaled.b = scaling.a, scaling.b
					got := scaled.Normalize(float64(scaled.a*g) + scaled.b)
					if got != first.Normalize(g) || math.Abs(got-g) > 1e-12 || exact && got != g {
						t.Fatalf("f%d, n = %d, a = %v: %v became %v", f, n, scaled.a, g, got)
					}
				}
			}
		}
	}
}

func TestNormalizeNeverDecreases(t *testing.T) {
	fitness := []float64{math.Inf(-1), -1e300, -400, -315.5, -315.4, -315, -314, -300, 0, 1e3, 1e300, math.Inf(1)}
	for f := 1; f <= 25; f++ {
		instance := mustInstance(t, Task{F: f, N: 16}, 2)
		for i := range len(fitness) - 1 {
			if low, high := instance.Normalize(fitness[i]), instance.Normalize(fitness[i+1]); !(low <= high) {
				t.Errorf("f%d: %v gives %v, and %v gives %v", f, fitness[i], low, fitness[i+1], high)
			}
		}
	}
}

// properties finds the properties of a landscape from the values of all its strings.
func properties(g []float64, n int) map[string]bool {
	additive := true
	neutral := 0
	for x := range g {
		for i := range n {
			step := g[x|1<<i] - g[x&^(1<<i)]
			additive = additive && math.Abs(step-(g[1<<i]-g[0])) < 1e-9
			if step == 0 {
				neutral++
			}
		}
	}

	// Spread out from the optima, never uphill.
	optimum := slices.Max(g)
	reached := make([]bool, len(g))
	var queue []int
	for x := range g {
		if g[x] == optimum {
			reached[x] = true
			queue = append(queue, x)
		}
	}
	for next := 0; next < len(queue); next++ {
		for i := range n {
			if x := queue[next] ^ 1<<i; !reached[x] && g[x] <= g[queue[next]] {
				reached[x] = true
				queue = append(queue, x)
			}
		}
	}
	return map[string]bool{
		separable:  additive,
		plateaus:   3*neutral >= n*len(g),
		unimodal:   len(queue) == len(g),
		multimodal: len(queue) < len(g),
	}
}

func TestPropertiesAreTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every step from every string")
	}
	genomes := allStrings(16)
	for f := 1; f <= 25; f++ {
		task := Task{F: f, N: 16}
		for property, found := range properties(unscaled(t, mustInstance(t, task, 2), genomes), 16) {
			claimed := slices.Contains(task.Function().Properties, property)
			mayBeLeftOut := property == unimodal && (f == 16 || f == 17 || f == 19)
			if claimed != found && (claimed || !mayBeLeftOut) {
				t.Errorf("f%d: %s is claimed %v, found %v", f, property, claimed, found)
			}
		}
	}
}

func TestNames(t *testing.T) {
	want := []string{"OneMax", "LeadingOnes", "Linear"}
	for _, base := range []string{"OneMax", "LeadingOnes"} {
		for layer := range strings.FieldsSeq("Dummy1 Dummy2 Neutrality Epistasis Ruggedness1 Ruggedness2 Ruggedness3") {
			want = append(want, base+layer)
		}
	}
	want = append(want, "LABS", "IsingRing", "IsingTorus", "IsingTriangular")
	want = append(want, "MIS", "NQueens", "ConcatenatedTrap", "NKLandscapes")
	for i, name := range want {
		if got := (Task{F: i + 1}).Function(); got.Name != name || got.Number != i+1 {
			t.Errorf("f%d is %+v, want %s", i+1, got, name)
		}
	}
}

func TestGoal(t *testing.T) {
	for _, c := range []struct {
		task   Task
		target float64
		budget int
	}{
		{Task{F: 1, N: 16}, 16, 25_600},
		{Task{F: 21, N: 100}, 300, 1_000_000},
		{Task{F: 24, N: 625}, 125 - 1e-9, 1_000_000},
	} {
		goal := c.task.Goal()
		if goal.Direction != functions.Maximize || *goal.Target != c.target || goal.Budget != c.budget {
			t.Errorf("%+v: target %v and budget %d, want %v and %d", c.task, *goal.Target, goal.Budget, c.target, c.budget)
		}
	}
}

func TestInstanceNumber(t *testing.T) {
	for run, want := range map[int]int{1: 1, 51: 51, 100: 100, 101: 1, 250: 50} {
		if got := New().InstanceNumber(run); got != want {
			t.Errorf("run %d meets instance %d, want %d", run, got, want)
		}
		if got := (Task{FixedInstance: 107}).InstanceNumber(run); got != 107 {
			t.Errorf("with instance=107, run %d meets instance %d", run, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		task   Task
		number uint64
		want   string
	}{
		{Task{F: 0, N: 16}, 1, "f must be"},
		{Task{F: 26, N: 16}, 1, "f must be"},
		{Task{F: 1, N: 3}, 1, "n must be"},
		{Task{F: 1, N: 20_001}, 1, "n must be"},
		{Task{F: 20, N: 50}, 1, "such as 49 or 64"},
		{Task{F: 21, N: 15}, 1, "must be a square"},
		{Task{F: 23, N: 101}, 1, "must be a square"},
		{Task{F: 1, N: 16, FixedInstance: instances.Last + 1}, 1, "instance must be"},
		{Task{F: 1, N: 16, FixedInstance: 3}, 1, "fixed to instance 3"},
		{New(), 0, "instances 1 to 100000"},
		{New(), 1<<63 + 1, "instances 1 to 100000"},
	} {
		if _, err := c.task.Instance(c.number); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v, instance %d: got %v, want %q", c.task, c.number, err, c.want)
		}
	}
}

func TestBatchesAreIndependentStringsAndAllocateNothing(t *testing.T) {
	for f := 1; f <= 25; f++ {
		for _, number := range []int{2, 51} {
			task := Task{F: f, N: 100}
			instance := mustInstance(t, task, number)
			genomes := tasktest.Random(task.Space(), 9, 1).Slice(2, 9)
			before := slices.Clone(genomes.Words())
			for i, got := range tasktest.Fitness(t, instance, genomes) {
				if want := tasktest.Fitness(t, mustInstance(t, task, number), genomes.Slice(i, i+1))[0]; got != want {
					t.Errorf("f%d: string %d has %v in a batch and %v alone", f, i, got, want)
				}
			}
			if !slices.Equal(genomes.Words(), before) {
				t.Errorf("f%d changed the strings", f)
			}
			tasktest.NoAllocation(t, instance, genomes)
		}
	}
}

func TestSameBitsOnEveryProcessor(t *testing.T) {
	checksum := fnv.New64a()
	for f := 1; f <= 25; f++ {
		for _, c := range []struct{ n, number int }{{16, 1}, {64, 7}, {121, 60}, {256, 101}} {
			task := Task{F: f, N: c.n}
			instance := mustInstance(t, task, c.number)
			for _, fitness := range tasktest.Fitness(t, instance, tasktest.Random(task.Space(), 20, 1)) {
				fmt.Fprintf(checksum, "%x %x", fitness, instance.Normalize(fitness))
			}
		}
	}
	if got, want := checksum.Sum64(), uint64(0xdaef7ee860026eee); got != want {
		t.Errorf("the checksum is %#x, want %#x", got, want)
	}
}
