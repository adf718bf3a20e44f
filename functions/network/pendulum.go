package network

import (
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/heldout"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

const degree = math.Pi / 180

// Shares of an episode's length. The cap lies below the target, so that a controller
// that drops the pole never solves the task.
const (
	targetShare = 0.75
	fallenCap   = 0.7
)

// Pendulum asks a network to balance a pole on a cart. Fitness is the time for which
// it does, discounted by tilt and drift (equation 19 of the paper), as a mean over
// the starts. With one start all instances are the same; further starts are drawn
// for each instance. Begin with NewPendulum, which has the paper's start.
//
// Its instances are Testers: the test is the mean fitness from 16 fixed starts.
type Pendulum struct {
	Network
	Seconds float64 `param:"seconds" in:"0.01..100000" help:"length of an episode"`
	X       float64 `param:"x" in:"-2.4..2.4" help:"the cart's position at the first start, in metres"`
	Angle   float64 `param:"angle" in:"-12..12" help:"the pole's angle at the first start, in degrees"`
	Starts  int     `param:"starts" in:"1..256" help:"episodes in an evaluation; all but the first start at random"`
}

// NewPendulum returns the paper's task of 400 s for a CTRNN of fixed architecture.
func NewPendulum() Pendulum {
	return Pendulum{Network: Network{Net: "ctrnn", Arch: "fixed"}, Seconds: 400, X: -0.5, Angle: 5, Starts: 1}
}

// Space implements functions.Task.
func (t Pendulum) Space() *functions.Space { return t.space(kernel.PendulumInputs) }

// Goal implements functions.Task.
func (t Pendulum) Goal() functions.Goal {
	goal := functions.Goal{Target: new(targetShare * t.Seconds), AlikeInstances: t.Starts == 1}
	if param.Check(t) != nil {
		return goal
	}
	// Where the starts are drawn, a yardstick is a mean over enough instances to draw 256.
	instances := 1
	if t.Starts > 1 {
		instances = 256 / (t.Starts - 1)
	}
	reference := kernel.Available()[0]
	unused := t.Space().NewBatch(1) // a constant force reads no genome
	for _, trivial := range []struct {
		name  string
		force float64
	}{
		{"no force", 0},
		{"always right", kernel.Push(0, 1)},
		{"always left", kernel.Push(1, 0)},
	} {
		sim := t.newSimulator(reference, constantForce(trivial.force))
		sum := 0.0
		for seed := range uint64(instances) {
			sum += sim.fitness(sim.run(unused, t.trainingStarts(seed)))
		}
		test := meanScore(sim.run(unused, testStarts()))
		goal.Yardsticks = append(goal.Yardsticks, functions.Yardstick{Name: trivial.name, Fitness: sum / float64(instances)})
		goal.TestYardsticks = append(goal.TestYardsticks, functions.Yardstick{Name: trivial.name, Fitness: test})
	}
	return goal
}

// Instance implements functions.Task.
func (t Pendulum) Instance(seed uint64) (functions.Instance, error) {
	sim, err := t.networkSimulator()
	if err != nil {
		return nil, err
	}
	newTest := func() functions.Instance { return sim.scorer(testStarts(), meanScore) }
	return heldout.With(sim.scorer(t.trainingStarts(seed), sim.fitness), t, newTest), nil
}

// A start is the state of the cart and pole at rest, in metres and radians.
type start struct{ x, angle float64 }

func (t Pendulum) firstStart() start { return start{t.X, t.Angle * degree} }

// trainingStarts returns the given start, and then others uniform in ±1 m and ±5°.
func (t Pendulum) trainingStarts(seed uint64) []start {
	starts := []start{t.firstStart()}
	rng := draw.New(seed)
	for len(starts) < t.Starts {
		x := draw.Uniform(rng, -1, 1)
		angle := draw.Uniform(rng, -5, 5)
		starts = append(starts, start{x, angle * degree})
	}
	return starts
}

func testStarts() []start {
	var starts []start
	for _, x := range []float64{-1, -0.25, 0.25, 1} {
		for _, angle := range []float64{-5, -2, 2, 5} {
			starts = append(starts, start{x, angle * degree})
		}
	}
	return starts
}
