package functions

import "testing"

func TestOnlyAFuncWithATestIsATester(t *testing.T) {
	fitness := func(x []float64) float64 { return x[0] }
	test := func(x []float64) float64 {
		x[0] *= 10
		return x[0]
	}
	plain, err := FromFunc(fitness, Box(1, 0, 5), Goal{}).Instance(0)
	if _, ok := plain.(Tester); ok || err != nil {
		t.Errorf("a plain function is a Tester, or fails with %v", err)
	}

	instance, err := FromFuncWithTest(fitness, test, Box(1, 0, 5), Goal{}).Instance(0)
	tester, ok := instance.(Tester)
	if !ok || err != nil {
		t.Fatalf("got %T and %v, want a Tester", instance, err)
	}
	answer := Genome{Reals: []float64{3}}
	if got, err := tester.Test(answer); got != 30 || err != nil || answer.Reals[0] != 3 {
		t.Errorf("the test gives %v and %v, and leaves the answer at %v", got, err, answer.Reals)
	}
}
