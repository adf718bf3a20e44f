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
	return FromFuncWithTest(f, nil, bounds, goal)
}

// FromFuncWithTest is FromFunc with a held-out test: a second function, which scores
// an answer on cases that f does not use. No search calls it. See Tester.
func FromFuncWithTest(f, test func(x []float64) float64, bounds []Range, goal Goal) Task {
	return funcTask{fitness: f, test: test, bounds: slices.Clone(bounds), goal: goal}
}

// A funcTask is a task whose instances are all the same plain function.
type funcTask struct {
	fitness func([]float64) float64
	test    func([]float64) float64 // may be nil
	bounds  []Range
	goal    Goal
}

func (t funcTask) Space() *Space { return &Space{Bounds: slices.Clone(t.bounds)} }

func (t funcTask) Goal() Goal { return t.goal }

func (t funcTask) Instance(uint64) (Instance, error) {
	x := make([]float64, len(t.bounds))
	instance := Func(func(g Genome) float64 {
		copy(x, g.Reals)
		return t.fitness(x)
	})
	if t.test == nil {
		return instance, nil
	}
	return funcTester{instance, t.test}, nil
}

// A funcTester is the instance of a funcTask that has a test.
type funcTester struct {
	Func
	test func([]float64) float64
}

func (t funcTester) Test(g Genome) (float64, error) { return t.test(slices.Clone(g.Reals)), nil }
