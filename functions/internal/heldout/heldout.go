// Package heldout joins a simulator's fitness and its held-out test in one instance.
package heldout

import "github.com/peakbench/peakbench/functions"

// With returns an instance of a task whose test is a second fitness function. That is made
// only for a call of Test, since most instances get none.
func With(training functions.Instance, task functions.Task, newTest func() functions.Instance) functions.Tester {
	return tester{training, task, newTest}
}

type tester struct {
	functions.Instance
	task    functions.Task
	newTest func() functions.Instance
}

func (t tester) Test(g functions.Genome) (float64, error) {
	space := t.task.Space()
	if err := space.CheckGenome(g); err != nil {
		return 0, err
	}
	answer := space.NewBatch(1)
	answer.At(0).Set(g)
	var score [1]float64
	err := t.newTest().Evaluate(answer, score[:])
	return score[0], err
}
