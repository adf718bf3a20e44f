// Package tasktest has what the tests and benchmarks of the simulators share.
package tasktest

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/benchtest"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
)

// Vectors reads a file of genomes, each with its fitness.
func Vectors(tb testing.TB, space *functions.Space, path string) (functions.Batch, []float64) {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	lines := slices.Collect(bytes.Lines(text))
	genomes := space.NewBatch(len(lines))
	fitness := make([]float64, len(lines))
	for i, line := range lines {
		genome, err := space.Decode(line)
		if err != nil {
			tb.Fatal(err)
		}
		genomes.At(i).Set(genome.At(0))
		var vector struct{ Fitness float64 }
		if err := json.Unmarshal(line, &vector); err != nil {
			tb.Fatal(err)
		}
		fitness[i] = vector.Fitness
	}
	return genomes, fitness
}

// Random returns n random genomes.
func Random(space *functions.Space, n int, seed uint64) functions.Batch {
	genomes := space.NewBatch(n)
	space.Randomize(genomes, draw.New(seed))
	return genomes
}

// Instances returns a task's instance 0 on each available set of kernels, by name.
func Instances(tb testing.TB, task functions.Task) map[string]functions.Instance {
	tb.Helper()
	instances := map[string]functions.Instance{}
	for _, set := range kernel.Available() {
		tb.Setenv(kernel.Variable, set.Name)
		instance, err := task.Instance(0)
		if err != nil {
			tb.Fatal(err)
		}
		instances[set.Name] = instance
	}
	return instances
}

// Fitness evaluates a batch.
func Fitness(tb testing.TB, instance functions.Instance, genomes functions.Batch) []float64 {
	tb.Helper()
	fitness := make([]float64, genomes.Len())
	if err := instance.Evaluate(genomes, fitness); err != nil {
		tb.Fatal(err)
	}
	return fitness
}

// HeldOut returns the held-out scores of a batch, and fails if testing changes its fitness.
func HeldOut(tb testing.TB, instance functions.Instance, genomes functions.Batch) []float64 {
	tb.Helper()
	tester, ok := instance.(functions.Tester)
	if !ok {
		tb.Fatalf("a %T has no test", instance)
	}
	before := Fitness(tb, instance, genomes)
	scores := make([]float64, genomes.Len())
	for i := range scores {
		score, err := tester.Test(genomes.At(i))
		if err != nil {
			tb.Fatal(err)
		}
		scores[i] = score
	}
	if _, err := tester.Test(functions.Genome{}); err == nil {
		tb.Fatalf("the test takes a genome of another space")
	}
	if after := Fitness(tb, instance, genomes); !slices.Equal(after, before) {
		tb.Fatalf("the test changes fitness from %v to %v", before, after)
	}
	return scores
}

// SameBits evaluates a batch on every set of kernels, and fails unless all agree exactly.
func SameBits(tb testing.TB, instances map[string]functions.Instance, genomes functions.Batch) []float64 {
	tb.Helper()
	want := Fitness(tb, instances["go"], genomes)
	for name, instance := range instances {
		if name == "go" {
			continue
		}
		for i, got := range Fitness(tb, instance, genomes) {
			if math.Float64bits(got) != math.Float64bits(want[i]) {
				tb.Fatalf("genome %d of %d: %s gives %v, the Go reference %v", i, genomes.Len(), name, got, want[i])
			}
		}
	}
	return want
}

// Close fails unless the values agree to a relative 1e-8.
func Close(tb testing.TB, got, want []float64) {
	tb.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-8*math.Abs(want[i])) {
			tb.Fatalf("genome %d: got %v, want %v", i, got[i], want[i])
		}
	}
}

// NoAllocation fails if evaluating the batch allocates.
func NoAllocation(t *testing.T, instance functions.Instance, genomes functions.Batch) {
	t.Helper()
	fitness := make([]float64, genomes.Len())
	if n := testing.AllocsPerRun(1, func() { _ = instance.Evaluate(genomes, fitness) }); n > 0 {
		t.Errorf("a batch makes %v allocations", n)
	}
}

// Benchmark times a batch on the kernels in use. In the full matrix it does so on a plain
// reference and on each set of kernels.
func Benchmark(b *testing.B, task functions.Task, plain functions.Instance, genomes functions.Batch) {
	b.Helper()
	inUse, err := kernel.Select()
	if err != nil {
		b.Fatal(err)
	}
	instances := Instances(b, task)
	instances["plain"] = plain
	for _, name := range []string{"plain", "go", "avx2", "avx512", "neon"} {
		if instance := instances[name]; instance != nil && (name == inUse.Name || benchtest.Full()) {
			b.Run("kernel="+name, func(b *testing.B) { Time(b, instance, genomes) })
		}
	}
}

// Time reports the time that an instance takes for each genome of a batch.
func Time(b *testing.B, instance functions.Instance, genomes functions.Batch) {
	b.Helper()
	TimeAll(b, []functions.Instance{instance}, genomes)
}

// TimeAll reports the mean time that several instances take for each genome of a batch.
func TimeAll(b *testing.B, instances []functions.Instance, genomes functions.Batch) {
	b.Helper()
	b.ReportAllocs()
	fitness := make([]float64, genomes.Len())
	for b.Loop() {
		for _, instance := range instances {
			if err := instance.Evaluate(genomes, fitness); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(instances)*genomes.Len()), "ns/eval")
}

// Extreme returns n random genomes in which none, some or all of the reals lie at
// a bound or are as near to zero as they can be.
func Extreme(space *functions.Space, n int, seed uint64) functions.Batch {
	genomes := Random(space, n, seed)
	rng := draw.New(^seed)
	for i := range n {
		reals := genomes.At(i).Reals
		for j := range draw.Subset(rng, len(reals), float64(i%4)/3) {
			r := space.Bounds[j]
			reals[j] = [...]float64{r.Low, r.High, r.High, r.Clamp(0), r.Clamp(5e-324)}[rng.IntN(5)]
		}
	}
	return genomes
}

// TimeEach times tasks that have no kernels, by name.
func TimeEach(b *testing.B, tasks map[string]functions.Task) {
	b.Helper()
	for _, name := range slices.Sorted(maps.Keys(tasks)) {
		b.Run("task="+name, func(b *testing.B) {
			instance, err := tasks[name].Instance(0)
			if err != nil {
				b.Fatal(err)
			}
			Time(b, instance, Random(tasks[name].Space(), 256, 1))
		})
	}
}
