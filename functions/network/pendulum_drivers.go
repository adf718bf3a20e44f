package network

import (
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
)

type ctrnnDrivers struct {
	*kernel.Nets
	kernels *kernel.Set
	net     kernel.Net
}

func (d *ctrnnDrivers) start(lane int, g functions.Genome) {
	decodeCTRNN(&d.net, g, kernel.PendulumInputs)
	d.Set(lane, &d.net)
}

func (d *ctrnnDrivers) steer(carts *kernel.Carts, n int) { d.kernels.Steer(d.Nets, carts, n) }

// A spiking network senses one spike for each whole unit of tilt or drift.
const (
	tiltPerSpike  = 4 * degree
	driftPerSpike = 0.5
)

type spikingDrivers struct {
	*kernel.Spikers
	kernels *kernel.Set
	trains  [kernel.PendulumTicks]uint64 // by their number of spikes
	net     kernel.Spiker
}

func newSpikingDrivers(kernels *kernel.Set) *spikingDrivers {
	d := &spikingDrivers{Spikers: kernel.New[kernel.Spikers](), kernels: kernels}
	for spikes := range d.trains {
		d.trains[spikes] = train(spikes, kernel.PendulumTicks)
	}
	return d
}

func (d *spikingDrivers) start(lane int, g functions.Genome) {
	decodeSpiking(&d.net, g, kernel.PendulumInputs, kernel.PendulumTicks)
	d.Set(lane, &d.net)
}

func (d *spikingDrivers) steer(carts *kernel.Carts, n int) {
	for lane := range uint(n) {
		cart, trains, l := &carts[lane/kernel.Width], &d.Spikers[lane/kernel.Width].Train, lane%kernel.Width
		d.sense(trains[0:2], l, cart.Angle[l]/tiltPerSpike)
		d.sense(trains[2:4], l, cart.X[l]/driftPerSpike)
	}
	d.kernels.PendulumWindow(d.Spikers, n)
	for lane := range uint(n) {
		outputs, l := d.Spikers[lane/kernel.Width].Train[kernel.PendulumInputs+kernel.FirstOutput:], lane%kernel.Width
		left := bits.OnesCount64(fired(outputs[0][l], kernel.PendulumTicks))
		right := bits.OnesCount64(fired(outputs[1][l], kernel.PendulumTicks))
		carts[lane/kernel.Width].Force[l] = kernel.Push(left, right)
	}
}

// sense sends a quantity to the first of two inputs if it is negative, else to the second.
func (d *spikingDrivers) sense(inputs []kernel.Words, l uint, units float64) {
	inputs[1-math.Float64bits(units)>>63][l] |= d.trains[int(math.Abs(units))]
}
