// Package bbob has the 24 noiseless functions of Hansen, Finck, Ros and Auger,
// "Real-Parameter Black-Box Optimization Benchmarking 2009: Noiseless Functions
// Definitions" (INRIA RR-6829), with the numbered instances of COCO 2.8.2. Where
// the report and that program differ it follows the program, which is what
// published results come from.
//
// Most functions are a list of steps: a few transformations of the point, from transform.go,
// and then sums over its coordinates, from terms.go. Each step runs a vector kernel over a
// block of points. A point has the same fitness, to the last bit, alone and in any batch.
package bbob

import (
	"cmp"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/instances"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

const (
	// bound is the half-width of the box in which the optimum lies.
	bound = 5
	// finalPrecision is the last of COCO's targets, which ends a run.
	finalPrecision = 1e-8
)

// A Task is one function of the suite in one dimension, to be minimised over
// [-5,5]ⁿ. It is a functions.Suite, and its instances are functions.Normalizers.
type Task struct {
	F int `param:"f" in:"1..24" each:"1..24" help:"the function's number"`
	N int `param:"n" in:"2..640" help:"dimensions"`
	// FixedInstance is the instance of every run, or 0 for instance i in run i.
	FixedInstance int `param:"instance" in:"auto|1..100000" help:"COCO's instance; with auto, run i meets instance i"`
	// Instances, if not empty or "auto", is a range such as "101..115", which the runs meet in turn.
	Instances string `param:"instances" help:"a range such as 101..115, which the runs meet in turn"`
}

// New returns f1, the sphere, in ten dimensions.
func New() Task { return Task{F: 1, N: 10, Instances: instances.All} }

// Validate returns an error for the first parameter that is not valid.
func (t Task) Validate() error { return cmp.Or(param.Check(t), t.instances().Validate()) }

// Space implements functions.Task.
func (t Task) Space() *functions.Space {
	return &functions.Space{Bounds: functions.Box(t.N, -bound, bound)}
}

// Goal implements functions.Task. Its unit is the precision, fitness - f_opt.
func (t Task) Goal() functions.Goal {
	return functions.Goal{
		Direction: functions.Minimize,
		Unit:      "precision",
		Target:    new(finalPrecision),
		Optimum:   new(0.0),
		Budget:    1000 * t.N,
	}
}

// Function implements functions.Suite.
func (t Task) Function() functions.SuiteFunction {
	d := define(t.F)
	return functions.SuiteFunction{Number: t.F, Name: d.name, Group: group(t.F), Properties: d.properties}
}

// InstanceNumber implements functions.Suite. After the last instance it starts again at 1.
func (t Task) InstanceNumber(run int) int { return t.instances().Of(run) }

func (t Task) instances() instances.Choice {
	return instances.Choice{Fixed: t.FixedInstance, Range: t.Instances, Usual: instances.Last}
}

// Instance returns the instance to which COCO gives this number. Like COCO's, it
// is defined outside the box too.
func (t Task) Instance(number uint64) (functions.Instance, error) {
	if err := cmp.Or(t.Validate(), t.instances().Check("bbob", number)); err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	p := newProblem(t.F, t.N, int(number))
	return define(t.F).build(p).instance(t.N, optimalValue(p.fOpt()), kernels), nil
}
