// Package pbo has the 25 pseudo-Boolean problems of IOHprofiler, with the numbered
// instances of IOHexperimenter 0.3.23. The first 23 are from Doerr, Ye, Horesh, Wang,
// Shir and Bäck, "Benchmarking discrete optimization heuristics with IOHprofiler"
// (Applied Soft Computing 88, 2020). Where the paper and that program differ it
// follows the program, but its optima are the true ones.
//
// A problem is a function g of a string y. An instance gives a string x the fitness
// a g(y) + b, where y is x with some bits flipped or moved.
package pbo

import (
	"cmp"
	"fmt"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/instances"
	"github.com/peakbench/peakbench/internal/param"
)

// maxBudget is the budget of the published experiments at n = 100.
const maxBudget = 1_000_000

// A Task is one problem of the suite at one length, to be maximised. It is a
// functions.Suite, and its instances are functions.Normalizers.
type Task struct {
	F int `param:"f" in:"1..25" each:"1..25" help:"the problem's number"`
	N int `param:"n" in:"4..20000" help:"bits; a square for f = 20, 21 and 23"`
	// FixedInstance is the instance of every run, or 0 for instance i in run i.
	FixedInstance int `param:"instance" in:"auto|1..100000" help:"IOHexperimenter's instance; with auto, run i meets instance i, up to 100"`
	// Instances, if not empty or "auto", is a range such as "101..115", which the runs meet in turn.
	Instances string `param:"instances" help:"a range such as 101..115, which the runs meet in turn"`
}

// New returns f1, OneMax, on 100 bits. That length suits all the problems.
func New() Task { return Task{F: 1, N: 100, Instances: instances.All} }

// Validate returns an error for the first parameter that is not valid.
func (t Task) Validate() error {
	if err := cmp.Or(param.Check(t), t.instances().Validate()); err != nil {
		return err
	}
	if l := side(t.N); define(t.F).onGrid && l*l != t.N {
		return fmt.Errorf("n must be a square with f=%d, such as %d or %d, not %d", t.F, l*l, (l+1)*(l+1), t.N)
	}
	return nil
}

// Space implements functions.Task.
func (t Task) Space() *functions.Space { return &functions.Space{Bits: t.N} }

// Goal implements functions.Task. Its unit is g, which is the same in all instances.
func (t Task) Goal() functions.Goal {
	goal := functions.Goal{Unit: "unscaled fitness", Budget: min(100*t.N*t.N, maxBudget)}
	if d := define(t.F); d.optimum != nil && t.N > 0 {
		optimum := d.optimum(t.N)
		goal.Optimum = new(optimum)
		goal.Target = new(optimum - d.tolerance)
	}
	return goal
}

// Function implements functions.Suite.
func (t Task) Function() functions.SuiteFunction {
	d := define(t.F)
	return functions.SuiteFunction{Number: t.F, Name: d.name, Group: group(t.F), Properties: d.properties}
}

// InstanceNumber implements functions.Suite. After instance 100 it starts again at 1,
// because the later ones neither flip nor move a bit.
func (t Task) InstanceNumber(run int) int { return t.instances().Of(run) }

func (t Task) instances() instances.Choice {
	return instances.Choice{Fixed: t.FixedInstance, Range: t.Instances, Usual: lastPermuted}
}

// Instance returns the instance to which IOHexperimenter gives this number.
func (t Task) Instance(number uint64) (functions.Instance, error) {
	if err := cmp.Or(t.Validate(), t.instances().Check("pbo", number)); err != nil {
		return nil, err
	}
	return newInstance(define(t.F), t.N, int(number)), nil
}
