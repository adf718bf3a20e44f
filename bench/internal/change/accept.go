package change

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// Obstacle returns why the records of a stored study would be misread if it accepted a change that a
// plan brings, or "" if they would not.
func Obstacle(c store.Change, stored, plan *record.Manifest) string {
	switch now := plan.Identity(c.Kind, c.Stored.ID); {
	case now == nil || !now.Same(c.Stored):
		return "its name or its parameters differ"
	case now.Own != c.Stored.Own:
		return "the two share only their name"
	case c.Kind == record.AlgorithmKind:
		return ""
	}
	old, task := stored.Task(c.Stored.ID), plan.Task(c.Stored.ID)
	switch {
	case old.Bits != task.Bits || old.Reals != task.Reals || old.Permutation != task.Permutation ||
		!slices.Equal(old.Variables, task.Variables):
		return "it has other genes"
	case old.Constraints != task.Constraints || old.Equalities != task.Equalities || old.Tolerance != task.Tolerance:
		return "it has other constraints"
	case old.Minimize != task.Minimize:
		return "its direction is reversed"
	case old.Budget != task.Budget:
		return "it has another budget"
	}
	return misreadGene(old, task)
}

// misreadGene is Obstacle for the evaluations of an outside task, which are stored as genes. Only a continuous
// range may grow: the top gene of an integer or a choice would round to the next value.
func misreadGene(old, task *record.Task) string {
	before, errBefore := program.ParseSpace(old.Space)
	now, errNow := program.ParseSpace(task.Space)
	if errBefore != nil || errNow != nil {
		return "" // only a task that has stored its space has stored evaluations
	}
	for i, was := range before.Bounds {
		v, w, is := before.Variable(i), now.Variable(i), now.Bounds[i]
		name := cmp.Or(v.Name, fmt.Sprintf("reals[%d]", i))
		switch {
		case v.Log != w.Log || v.Integer != w.Integer || !reflect.DeepEqual(v.Choices, w.Choices), v.Discrete() && is != was:
			return fmt.Sprintf("the stored genes of %s would stand for other values", name)
		case is.Low > was.Low || is.High < was.High:
			return fmt.Sprintf("the stored genes of %s may lie outside its bounds", name)
		}
	}
	return ""
}
