// Package cec2006 has the first 13 constrained problems of Liang, Runarsson, Mezura-Montes, Clerc,
// Suganthan, Coello Coello and Deb, "Problem Definitions and Evaluation Criteria for the CEC 2006 Special
// Session on Constrained Real-Parameter Optimization" (2006), where they are g01 to g13.
package cec2006

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
)

// successGap is how far above the best known fitness a feasible genome solves a problem, as in the competition.
const successGap = 1e-4

// A Task is one problem of the suite, to be minimised. It is a functions.Suite with one instance,
// which is functions.Constrained and a functions.Normalizer.
type Task struct {
	F int `param:"f" in:"1..13" each:"1..13" help:"the problem's number"`
}

// New returns the first problem.
func New() Task { return Task{F: 1} }

// Space implements functions.Task.
func (t Task) Space() *functions.Space { return t.plain().Space() }

// Goal implements functions.Task.
func (t Task) Goal() functions.Goal {
	return functions.Goal{
		Direction:      functions.Minimize,
		Unit:           "fitness - best known",
		Target:         new(successGap),
		Optimum:        new(0.0),
		Budget:         1000 * len(define(t.F).bounds),
		AlikeInstances: true,
	}
}

// Function implements functions.Suite.
func (t Task) Function() functions.SuiteFunction {
	p := define(t.F)
	group := "inequalities"
	if p.equalities > 0 {
		group = "equalities"
	}
	return functions.SuiteFunction{Number: t.F, Name: fmt.Sprintf("g%02d", t.F), Group: group, Properties: p.properties}
}

// InstanceNumber implements functions.Suite.
func (Task) InstanceNumber(int) int { return 1 }

// Instance returns the only instance, whose number is 1.
func (t Task) Instance(number uint64) (functions.Instance, error) {
	if err := param.Check(t); err != nil {
		return nil, err
	}
	if number != 1 {
		return nil, fmt.Errorf("cec2006 has only instance 1, not %d", number)
	}
	plain, err := t.plain().Instance(number)
	if err != nil {
		return nil, err
	}
	return instance{plain.(functions.Constrained), define(t.F).bestKnown}, nil
}

// plain returns the task without its unit.
func (t Task) plain() functions.Task {
	p := define(t.F)
	constraints := functions.Constraints{Inequalities: p.inequalities, Equalities: p.equalities}
	return functions.FromConstrainedFunc(p.formula, p.bounds, constraints, functions.Goal{})
}

type instance struct {
	functions.Constrained
	bestKnown float64
}

// Normalize implements functions.Normalizer.
func (in instance) Normalize(fitness float64) float64 { return fitness - in.bestKnown }

// A problem is what the report says of one of its functions.
type problem struct {
	formula                  func(x, g, h []float64) float64
	bounds                   []functions.Range
	inequalities, equalities int
	// bestKnown allows the equalities their tolerance, so it may lie below the exact optimum.
	bestKnown float64
	// properties has the type of the cost.
	properties []string
}

// define returns problem f, or the zero problem if there is none.
func define(f int) problem {
	box, join := functions.Box, slices.Concat[[]functions.Range]
	linear, quadratic := []string{"linear"}, []string{"quadratic"}
	polynomial, nonlinear := []string{"polynomial"}, []string{"nonlinear"}
	return map[int]problem{
		1:  {g01, join(box(9, 0, 1), box(3, 0, 100), box(1, 0, 1)), 9, 0, -15, quadratic},
		2:  {g02, box(20, 0, 10), 2, 0, -0.8036191041255873, nonlinear},
		3:  {g03, box(10, 0, 1), 0, 1, -1.0005001000100013, polynomial},
		4:  {g04, join(box(1, 78, 102), box(1, 33, 45), box(3, 27, 45)), 6, 0, -30665.538671783317, quadratic},
		5:  {g05, join(box(2, 0, 1200), box(2, -0.55, 0.55)), 2, 3, 5126.4967140071, polynomial},
		6:  {g06, join(box(1, 13, 100), box(1, 0, 100)), 2, 0, -6961.813875580138, polynomial},
		7:  {g07, box(10, -10, 10), 8, 0, 24.30620906817991, quadratic},
		8:  {g08, box(2, 0, 10), 2, 0, -0.09582504141803586, nonlinear},
		9:  {g09, box(7, -10, 10), 4, 0, 680.630057374402, polynomial},
		10: {g10, join(box(1, 100, 10000), box(2, 1000, 10000), box(5, 10, 1000)), 6, 0, 7049.248020528668, linear},
		11: {g11, box(2, -1, 1), 0, 1, 0.7499, quadratic},
		12: {g12, box(3, 0, 10), 1, 0, -1, quadratic},
		13: {g13, join(box(2, -2.3, 2.3), box(3, -3.2, 3.2)), 0, 3, 0.05394151404189802, nonlinear},
	}[f]
}
