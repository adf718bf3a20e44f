package memory

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions/internal/tasktest"
	"github.com/peakbench/peakbench/internal/draw"
)

func variants() []Memory {
	return []Memory{
		{Model: "ca3", Size: "small"}, {Model: "ca3", Size: "full"},
		{Model: "hopfield", Size: "small"}, {Model: "hopfield", Size: "full"},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestVectors(t *testing.T) {
	for _, task := range variants() {
		name := "memory-" + task.Model + "-" + task.Size
		t.Run(name, func(t *testing.T) {
			if err := task.Patterns.Set("testdata/" + name + ".patterns.json"); err != nil {
				t.Fatal(err)
			}
			genomes, want := tasktest.Vectors(t, task.Space(), "testdata/"+name+".jsonl")
			instances := tasktest.Instances(t, task)
			tasktest.Close(t, tasktest.SameBits(t, instances, genomes), want)
			tasktest.Close(t, tasktest.Fitness(t, plain(task, task.Patterns), genomes), want)
			for _, instance := range instances {
				tasktest.NoAllocation(t, instance, genomes.Slice(0, 1))
			}
		})
	}
}

func TestAwkwardSizesAgreeOnAllKernelsAndWithThePlainEquations(t *testing.T) {
	rng := draw.New(1)
	for _, cells := range []int{7, 15, 16, 17, 24, 25, 33, 49} {
		for _, count := range []int{1, 4, 5, 9, 13, 17} {
			for _, task := range []Memory{
				{Model: "ca3", Size: "small", Patterns: ca3{cells, 3, count, 2, 1}.draw(rng)},
				{Model: "ca3", Size: "small", Score: "graded", Patterns: ca3{cells, 3, count, 2, 1}.draw(rng)},
				{Model: "hopfield", Size: "small", Patterns: hopfield{cells, count, 1}.draw(rng)},
			} {
				genomes := tasktest.Extreme(task.Space(), 4, rng.Uint64())
				genomes.At(0).Set(must(task.Hebbian(0)).At(0))
				got := tasktest.SameBits(t, tasktest.Instances(t, task), genomes)
				for i, want := range tasktest.Fitness(t, plain(task, task.Patterns), genomes) {
					if math.Abs(got[i]-want) > 1e-10 {
						t.Errorf("%s with %d cells, %d patterns: got %v, want %v", task.Model, cells, count, got[i], want)
					}
				}
			}
		}
	}
}

func TestHebbianWeightsRecallEveryDrawnInstance(t *testing.T) {
	for _, task := range variants() {
		for seed := range uint64(3) {
			weights := must(task.Hebbian(seed))
			if got := tasktest.Fitness(t, must(task.Instance(seed)), weights)[0]; got != 1 {
				t.Errorf("%s %s scores %v", task.Model, task.Size, got)
			}
			patterns := must(task.drawPatterns(seed))
			if !slices.EqualFunc(recall(task.model(), patterns, weights.At(0)), patterns.Stored, slices.Equal) {
				t.Errorf("%s %s does not recall its patterns", task.Model, task.Size)
			}
		}
	}
}

func TestCA3ScoresNothingForSilenceAllOnOrChance(t *testing.T) {
	task := Memory{Model: "ca3", Size: "full"}
	genomes := tasktest.Random(task.Space(), 12, 1)
	for i := range genomes.At(0).Bits {
		genomes.At(0).Bits[i] = 0
		genomes.At(1).Bits[i] = math.MaxUint64
	}
	if got := tasktest.Fitness(t, must(task.Instance(1)), genomes); slices.Max(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestCA3Rates(t *testing.T) {
	for _, model := range []ca3{{24, 4, 1, 4, 0}, {256, 32, 1, 32, 0}} {
		task := Memory{Model: "ca3", Size: "small", Patterns: model.draw(draw.New(1))}
		topRate := must(task.InstanceWith(0, func(_ []bool, rates []float64) float64 { return slices.Max(rates) }))
		// Sixty steps come within a thousandth of the steady rate.
		if got := tasktest.Fitness(t, topRate, must(task.Hebbian(0)))[0]; math.Abs(got-80.581804) > 0.08 {
			t.Errorf("%d cells settle at %v", model.size, got)
		}
	}
}

func TestGradedVectors(t *testing.T) {
	task := Memory{Model: "ca3", Size: "small", Score: "graded"}
	if err := task.Patterns.Set("testdata/memory-ca3-small.patterns.json"); err != nil {
		t.Fatal(err)
	}
	genomes, want := tasktest.Vectors(t, task.Space(), "testdata/memory-ca3-graded.jsonl")
	instances := tasktest.Instances(t, task)
	tasktest.Close(t, tasktest.SameBits(t, instances, genomes), want)
	tasktest.Close(t, tasktest.Fitness(t, plain(task, task.Patterns), genomes), want)
	for _, instance := range instances {
		tasktest.NoAllocation(t, instance, genomes.Slice(0, 1))
	}
}

func TestGradedGoal(t *testing.T) {
	for size, echo := range map[string]float64{"small": (3 - 1) / 4.0, "full": (11 - 20) / 32.0} {
		final := Memory{Model: "ca3", Size: size, Cues: 3}
		final.Patterns = must(final.drawPatterns(0))
		task := final
		task.Score = "graded"
		goal := task.Goal()
		if goal.Target != nil || goal.Optimum != nil || !slices.Equal(goal.TestYardsticks, final.Goal().TestYardsticks) {
			t.Errorf("%s: the goal is %+v", size, goal)
		}
		var got []float64
		for _, y := range goal.Yardsticks {
			got = append(got, y.Fitness)
		}
		hebb := plain(task, trainingCues(task.model(), task.Patterns, 3, 0))(must(task.Hebbian(0)).At(0))
		tasktest.Close(t, got, []float64{0, echo, hebb})
		if goal.Yardsticks[1].Reference || !goal.Yardsticks[2].Reference {
			t.Errorf("%s: only Hebb's weights are no trivial answer, but the yardsticks are %v", size, goal.Yardsticks)
		}
	}
	if err := (Memory{Model: "hopfield", Size: "small", Score: "graded"}).Validate(); err == nil {
		t.Error("a Hopfield network takes score=graded")
	}
}

func TestHopfieldOneStepError(t *testing.T) {
	const trials, want = 3000, 0.00233278
	model := hopfield{size: 49, patterns: 7}
	rng := draw.New(1)
	weights := model.space().NewBatch(1).At(0)
	wrong := 0.0
	for range trials {
		p := model.draw(rng)
		model.hebbian(p, weights)
		for _, pattern := range p.Stored {
			for i := range pattern {
				sum := 0.0
				for j, on := range pattern {
					sum += weights.Reals[49*i+j] * sign(on)
				}
				if (sum >= 0) != pattern[i] {
					wrong++
				}
			}
		}
	}
	if got := wrong / (trials * 7 * 49); math.Abs(got-want) > 0.1*want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnionYardstick(t *testing.T) {
	if got := New().Goal().Yardsticks[0].Fitness; math.Abs(got-0.665) > 0.015 {
		t.Errorf("got %v, want about 0.665", got)
	}
}

func TestPatternFiles(t *testing.T) {
	const clean = `{"patterns":["1100","0011"],"cues":["1000","0010"]}`
	read := func(text string) (Patterns, error) {
		task := New()
		path := filepath.Join(t.TempDir(), "p.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := task.Patterns.Set(path); err != nil {
			return Patterns{}, err
		}
		return task.Patterns, task.Validate()
	}
	saved := "\ufeff" + strings.ReplaceAll(strings.ToUpper(clean), ",", ",\r\n")
	if got, want := must(read(saved)).String(), must(read(clean)).String(); got != want {
		t.Errorf("as Windows saves it the file is %s, but clean %s", got, want)
	}
	for text, want := range map[string]string{
		"{\n\n,}":                               "line 3",
		`{"patterns":[[1,0]]}`:                  "lists of strings",
		`{"pattern":["10"]}`:                    "from 1 to 1024 patterns",
		`{"patterns":["110"]}`:                  "one cue for each",
		`{"patterns":["1x0"],"cues":["100"]}`:   "only 0 and 1",
		`{"patterns":["110"],"cues":["1000"]}`:  "its cue 4",
		`{"patterns":["100"],"cues":["100"]}`:   "from 2 to 2 ones",
		strings.Replace(clean, "001", "011", 1): "equally many",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func BenchmarkMemory(b *testing.B) {
	for _, task := range append(variants(),
		Memory{Model: "ca3", Size: "small", Score: "graded", Cues: 5},
		Memory{Model: "ca3", Size: "full", Score: "graded"},
		Memory{Model: "hopfield", Size: "small", Cues: 20},
	) {
		name := fmt.Sprintf("model=%s/size=%s", task.Model, task.Size)
		if task.graded() {
			name += ",score=graded"
		}
		if task.Cues > 1 {
			name += fmt.Sprint(",cues=", task.Cues)
		}
		b.Run(name, func(b *testing.B) {
			reference := plain(task, trainingCues(task.model(), must(task.drawPatterns(0)), task.Cues, 0))
			tasktest.Benchmark(b, task, reference, tasktest.Random(task.Space(), 16, 1))
		})
	}
}
