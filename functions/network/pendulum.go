package network

import (
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

const (
	degree     = math.Pi / 180
	startX     = -0.5
	startAngle = 5 * degree
)

// Pendulum asks a network to balance a pole on a cart. Fitness is the time for
// which it does, discounted by tilt and drift, and all instances are the same.
type Pendulum struct {
	Network
	Seconds float64 `param:"seconds" in:"0.01..100000" help:"length of an episode"`
}

// NewPendulum returns the paper's task of 400 s for a CTRNN of fixed architecture.
func NewPendulum() Pendulum { return Pendulum{Network{"ctrnn", "fixed"}, 400} }

func (t Pendulum) steps() int { return int(math.Round(t.Seconds / kernel.TimeStep)) }

// Space implements functions.Task.
func (t Pendulum) Space() *functions.Space { return t.space(kernel.PendulumInputs) }

// Goal implements functions.Task.
func (t Pendulum) Goal() functions.Goal {
	twins, carts := kernel.Available()[0], kernel.New[kernel.Carts]()
	always := func(name string, left, right int) functions.Yardstick {
		carts.Start(0, startX, startAngle, t.steps())
		carts[0].Force[0] = kernel.Push(left, right)
		for ended := false; !ended; {
			ended = twins.Move(carts, 1) != 0
		}
		return functions.Yardstick{Name: name, Fitness: carts[0].Score[0]}
	}
	return functions.Goal{
		Target:         new(0.75 * t.Seconds),
		AlikeInstances: true,
		Yardsticks:     []functions.Yardstick{always("no force", 0, 0), always("always right", 0, 1), always("always left", 1, 0)},
	}
}

// Instance implements functions.Task.
func (t Pendulum) Instance(uint64) (functions.Instance, error) { return t.episodes() }

func (t Pendulum) episodes() (*episodes, error) {
	if err := param.Check(t); err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	e := &episodes{kernels: kernels, carts: kernel.New[kernel.Carts](), steps: t.steps()}
	if t.spiking() {
		e.drivers = newSpikingDrivers(kernels)
	} else {
		e.drivers = &ctrnnDrivers{kernels: kernels, Nets: kernel.New[kernel.Nets]()}
	}
	return e, nil
}

// drivers are the networks that push the carts, one in each lane.
type drivers interface {
	start(lane int, g functions.Genome)
	steer(carts *kernel.Carts, n int)
	Copy(to, from int)
}

// episodes runs genomes side by side. Most fall within a few steps and a few last
// for thousands, so a lane is refilled as soon as its episode ends.
type episodes struct {
	kernels *kernel.Set
	carts   *kernel.Carts
	drivers drivers
	steps   int
	genome  [kernel.Lanes]int // the index in the batch of each lane's genome
}

func (e *episodes) Evaluate(genomes functions.Batch, fitness []float64) error {
	live := min(kernel.Lanes, genomes.Len())
	for lane := range live {
		e.start(lane, genomes, lane)
	}
	for next := live; live > 0; {
		// From the top down, so that the last lane has not ended when it fills a gap.
		for ended := e.step(live); ended != 0; {
			lane := bits.Len64(ended) - 1
			ended ^= 1 << lane
			fitness[e.genome[lane]] = e.carts[lane/kernel.Width].Score[lane%kernel.Width]
			if next < genomes.Len() {
				e.start(lane, genomes, next)
				next++
			} else if live--; lane < live {
				e.carts.Copy(lane, live)
				e.drivers.Copy(lane, live)
				e.genome[lane] = e.genome[live]
			}
		}
	}
	return nil
}

func (e *episodes) start(lane int, genomes functions.Batch, i int) {
	e.carts.Start(lane, startX, startAngle, e.steps)
	e.drivers.start(lane, genomes.At(i))
	e.genome[lane] = i
}

func (e *episodes) step(live int) (ended uint64) {
	e.drivers.steer(e.carts, live)
	return e.kernels.Move(e.carts, live)
}
