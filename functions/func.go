package functions

import "slices"

// A Func is an Instance that scores one genome at a time.
type Func func(g Genome) float64

// Evaluate implements Instance.
func (f Func) Evaluate(genomes Batch, fitness []float64) error {
	// A function may take only a few nanoseconds, beside which At is slow. Most genomes have one part.
	switch k := genomes.block; {
	case genomes.Len() == 0:
	case k.perReal == 0 && k.perWord > 0:
		words, n := genomes.Words(), k.perWord
		for i := range genomes.Len() {
			fitness[i] = f(Genome{Bits: words[i*n : i*n+n : i*n+n]})
		}
	case k.perWord == 0 && k.perReal > 0:
		reals, n := genomes.Reals(), k.perReal
		for i := range genomes.Len() {
			fitness[i] = f(Genome{Reals: reals[i*n : i*n+n : i*n+n]})
		}
	default:
		for i := range genomes.Len() {
			fitness[i] = f(genomes.At(i))
		}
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
	task := funcTask{space: &Space{Bounds: slices.Clone(bounds)}, goal: goal}
	task.newInstance = func() Instance {
		x := make([]float64, len(bounds))
		return Func(func(g Genome) float64 {
			copy(x, g.Reals)
			return f(x)
		})
	}
	if test != nil {
		task.test = func(g Genome) float64 { return test(slices.Clone(g.Reals)) }
	}
	return task
}

// FromVariables makes a task of a plain function of named variables. Runs call f from
// several goroutines at once. The held-out test may be nil: see FromFuncWithTest.
func FromVariables(f, test func(Values) float64, variables []Variable, goal Goal) Task {
	space := NewSpace(variables...)
	newInstance := func() Instance { return space.ofValues(f) }
	return funcTask{space, goal, newInstance, heldOut(space.ofValues(test))}
}

// ofValues returns a function of the variables as one of genomes, and nil for nil.
func (s *Space) ofValues(f func(Values) float64) Func {
	if f == nil {
		return nil
	}
	return func(g Genome) float64 { return f(s.Values(g)) }
}

// A funcTask is a task whose instances are all the same plain function. Each has its own scratch space.
type funcTask struct {
	space       *Space
	goal        Goal
	newInstance func() Instance
	test        heldOut // may be nil
}

func (t funcTask) Space() *Space { return t.space.Clone() }

func (t funcTask) Goal() Goal { return t.goal }

func (t funcTask) Instance(uint64) (Instance, error) {
	if err := t.space.validateConstraints(); err != nil {
		return nil, err
	}
	instance := t.newInstance()
	if t.test == nil {
		return instance, nil
	}
	if constrained, ok := instance.(Constrained); ok {
		return constrainedTester{constrained, t.test}, nil
	}
	return funcTester{instance, t.test}, nil
}

// A heldOut makes a Tester of an instance beside which it is embedded.
type heldOut func(g Genome) float64

func (test heldOut) Test(g Genome) (float64, error) { return test(g), nil }

type funcTester struct {
	Instance
	heldOut
}

type constrainedTester struct {
	Constrained
	heldOut
}
