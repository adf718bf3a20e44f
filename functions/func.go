package functions

import "slices"

// A Func is an Instance that scores one genome at a time.
type Func func(g Genome) float64

// Evaluate implements Instance.
func (f Func) Evaluate(genomes Batch, fitness []float64) error {
	for i := range genomes.Len() {
		fitness[i] = f(genomes.At(i))
	}
	return nil
}

// FromFunc makes a task of a plain function of bounded reals. Runs call f from
// several goroutines at once. It may change its argument, but must not keep it.
func FromFunc(f func(x []float64) float64, bounds []Range, goal Goal) Task {
	return funcTask{f, slices.Clone(bounds), goal}
}

type funcTask struct {
	f      func([]float64) float64
	bounds []Range
	goal   Goal
}

func (t funcTask) Space() *Space { return &Space{Bounds: slices.Clone(t.bounds)} }

func (t funcTask) Goal() Goal { return t.goal }

func (t funcTask) Instance(uint64) (Instance, error) {
	x := make([]float64, len(t.bounds))
	return Func(func(g Genome) float64 {
		copy(x, g.Reals)
		return t.f(x)
	}), nil
}
