package landscapes

import (
	"errors"
	"reflect"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
)

func TestWorkersChangeNothing(t *testing.T) {
	walks := func(workers int) Walks {
		return sample(t, calibration.NewSphere(), Sampler{Walks: 20, Steps: 300, Workers: workers})
	}
	if !reflect.DeepEqual(walks(1), walks(3)) {
		t.Error("the walks differ")
	}
}

var errSpent = errors.New("the budget is spent")

// A budgeted evaluator stops as a search's objective does.
type budgeted struct {
	instance functions.Instance
	left     int
}

func (b *budgeted) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	n := min(genomes.Len(), b.left)
	b.left -= n
	err := b.instance.Evaluate(genomes.Slice(0, n), fitness)
	if b.left == 0 {
		return n, errSpent
	}
	return n, err
}

func TestWalksCanBePaidForFromABudget(t *testing.T) {
	task := calibration.NewSphere()
	sampler := Sampler{Walks: 4, Steps: 300, Seed: 7}
	instance, err := task.Instance(0)
	if err != nil {
		t.Fatal(err)
	}
	all := sample(t, task, sampler)
	for budget, want := range map[int]Walks{2000: all, 570: {all[0], all[1][:270]}, 302: all[:1]} {
		got, err := sampler.SampleWith(t.Context(), task.Space(), &budgeted{instance, budget})
		if errors.Is(err, errSpent) != (budget < 1200) || !reflect.DeepEqual(got, want) {
			t.Errorf("a budget of %d gives %d walks and %v", budget, len(got), err)
		}
	}
}

// An offsetTask is its own instance: a constant of 103 whose optimum is 100.
type offsetTask struct {
	calibration.OneMax
	closeError error
}

func (t offsetTask) Instance(uint64) (functions.Instance, error) { return t, nil }
func (t offsetTask) Normalize(fitness float64) float64           { return fitness - 100 }
func (t offsetTask) Close() error                                { return t.closeError }

func (t offsetTask) Evaluate(genomes functions.Batch, fitness []float64) error {
	return functions.Func(func(functions.Genome) float64 { return 103 }).Evaluate(genomes, fitness)
}

func TestWalksAreNormalised(t *testing.T) {
	got := sample(t, offsetTask{OneMax: calibration.NewOneMax()}, Sampler{Walks: 1, Steps: 3})
	if !reflect.DeepEqual(got, Walks{{3, 3, 3}}) {
		t.Errorf("got %v", got)
	}
}

func TestAnErrorOnClosingFailsTheSample(t *testing.T) {
	task := offsetTask{calibration.NewOneMax(), errors.New("a surplus line")}
	walks, err := Sampler{Walks: 5, Steps: 3}.Sample(t.Context(), task)
	if walks != nil || !errors.Is(err, task.closeError) {
		t.Errorf("got %v and %v", walks, err)
	}
}

func TestWalksOnFixedGenesAreFlat(t *testing.T) {
	task := functions.FromFunc(func(x []float64) float64 { return x[0] }, functions.Box(2, 7, 7), functions.Goal{})
	if got := measure(t, sample(t, task, Sampler{Walks: 2, Steps: 5}), 0); got.Class() != Flat || got[Mean].Value != 7 {
		t.Errorf("got %v", got)
	}
}
