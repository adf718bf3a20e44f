package network

import (
	"cmp"
	"errors"
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/heldout"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

const henonPoints = kernel.BlockCount * kernel.BlockSteps

// Henon asks a network to forecast 1000 points of the Henon map (Hénon, 1976).
// Fitness is the summed squared error, and all instances are the same.
//
// Its instances are Testers: the test is the error on the orbit's next 1000 points.
type Henon struct {
	Network
	Mode string `param:"mode" in:"blocks|onestep|map" help:"forecast ten points from one, each from the last, or each from the last after a reset"`
	// Code of "" stands for "paper".
	Code string `param:"code" in:"paper|timing" help:"spike rates in and first spikes out, or spike times in and potentials out"`
}

// NewHenon returns the paper's task for a CTRNN of fixed architecture.
func NewHenon() Henon {
	return Henon{Network: Network{Net: "ctrnn", Arch: "fixed"}, Mode: "blocks", Code: "paper"}
}

func (t Henon) oneStep() bool { return t.Mode == "onestep" }
func (t Henon) mapping() bool { return t.Mode == "map" }
func (t Henon) timing() bool  { return t.Code == "timing" }

// Validate returns an error for the first parameter that is not valid.
func (t Henon) Validate() error {
	t.Code = cmp.Or(t.Code, "paper")
	if err := param.Check(t); err != nil {
		return err
	}
	if t.timing() && (!t.spiking() || !t.mapping()) {
		return errors.New("code=timing needs net=snn and mode=map")
	}
	return nil
}

// Space implements functions.Task.
func (t Henon) Space() *functions.Space { return t.space(kernel.HenonInputs) }

// Goal implements functions.Task.
func (t Henon) Goal() functions.Goal {
	goal := functions.Goal{Direction: functions.Minimize, Budget: 10_000, AlikeInstances: true}
	training, test := trainingOrbit(), testOrbit()
	add := func(name string, f linearForecast) {
		goal.Yardsticks = append(goal.Yardsticks, functions.Yardstick{Name: name, Fitness: f.squaredErrors(training)})
		goal.TestYardsticks = append(goal.TestYardsticks, functions.Yardstick{Name: name, Fitness: f.squaredErrors(test)})
	}
	if t.mapping() {
		add("best linear forecast", fitLinear(training))
	}
	add("best constant", linearForecast{offset: mean(training[1:])})
	add("always zero", linearForecast{})
	if t.spiking() && !t.timing() {
		add("a silent network", linearForecast{offset: point{spikeValue(0), spikeValue(0)}})
	}
	return goal
}

// Instance implements functions.Task.
func (t Henon) Instance(uint64) (functions.Instance, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	newTest := func() functions.Instance { return t.scorer(kernels, testOrbit()) }
	return heldout.With(t.scorer(kernels, trainingOrbit()), t, newTest), nil
}

// scorer returns the fitness function of a forecast of an orbit's points after the first.
func (t Henon) scorer(kernels *kernel.Set, orbit []point) functions.Instance {
	switch {
	case t.spiking() && t.mapping():
		return spikingMapScorer(newResponder(kernels, t.timing()), orbit)
	case t.spiking() && t.oneStep():
		return spikingOneStepScorer(kernels, orbit)
	case t.spiking():
		return spikingBlockScorer(kernels, orbit)
	case t.oneStep():
		return ctrnnOneStepScorer(kernels, orbit)
	case t.mapping():
		return ctrnnBlockScorer(kernels.MapPoints, orbit)
	}
	return ctrnnBlockScorer(kernels.Extrapolate, orbit)
}

type point = [2]float64

func trainingOrbit() []point { return orbitFrom(point{}) }

func testOrbit() []point { return orbitFrom(trainingOrbit()[henonPoints]) }

// orbitFrom returns a point and the 1000 after it. The map is chaotic, so the order
// of its roundings is part of the task.
func orbitFrom(first point) []point {
	points := make([]point, henonPoints+1)
	points[0] = first
	for t := range henonPoints {
		x, y := points[t][0], points[t][1]
		points[t+1] = point{(1 + y) - float64(float64(1.4*x)*x), 0.3 * x}
	}
	return points
}

func squaredError(a, b point) float64 {
	dx, dy := a[0]-b[0], a[1]-b[1]
	return math.FMA(dx, dx, dy*dy)
}
