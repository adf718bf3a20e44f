package network

import (
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

const henonPoints = kernel.BlockCount * kernel.BlockSteps

// Henon asks a network to forecast 1000 points of the Henon map. Fitness is the
// summed squared error, and all instances are the same.
type Henon struct {
	Network
	Mode string `param:"mode" in:"blocks|onestep" help:"foresee ten points from one, or each from the last"`
}

// NewHenon returns the paper's task for a CTRNN of fixed architecture.
func NewHenon() Henon { return Henon{Network{"ctrnn", "fixed"}, "blocks"} }

// Space implements functions.Task.
func (t Henon) Space() *functions.Space { return t.space(kernel.HenonInputs) }

// Goal implements functions.Task.
func (t Henon) Goal() functions.Goal {
	points := orbit()[1:]
	var mean point
	for _, p := range points {
		mean = point{mean[0] + p[0]/henonPoints, mean[1] + p[1]/henonPoints}
	}
	always := func(name string, answer point) functions.Yardstick {
		sum := 0.0
		for _, p := range points {
			sum += squaredError(answer, p)
		}
		return functions.Yardstick{Name: name, Fitness: sum}
	}
	yardsticks := []functions.Yardstick{always("best constant", mean), always("always zero", point{})}
	if t.spiking() {
		yardsticks = append(yardsticks, always("a silent network", point{spikeValue(0), spikeValue(0)}))
	}
	return functions.Goal{Direction: functions.Minimize, Yardsticks: yardsticks, Budget: 10_000, AlikeInstances: true}
}

// Instance implements functions.Task.
func (t Henon) Instance(uint64) (functions.Instance, error) {
	if err := param.Check(t); err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	switch {
	case err != nil:
		return nil, err
	case t.spiking() && t.Mode == "onestep":
		return newSpikingFollower(kernels), nil
	case t.spiking():
		return newSpikingExtrapolator(kernels), nil
	case t.Mode == "onestep":
		return &follower{kernels: kernels, nets: kernel.New[kernel.Nets](), orbit: orbit()}, nil
	}
	return newExtrapolator(kernels), nil
}

type point = [2]float64

// orbit returns the origin and the points after it. The map is chaotic, so the
// order of its roundings is part of the task.
func orbit() []point {
	points := make([]point, henonPoints+1)
	for t, p := range points[:henonPoints] {
		x, y := p[0], p[1]
		points[t+1] = point{(1 + y) - float64(float64(1.4*x)*x), 0.3 * x}
	}
	return points
}

func squaredError(a, b point) float64 {
	dx, dy := a[0]-b[0], a[1]-b[1]
	return math.FMA(dx, dx, dy*dy)
}
