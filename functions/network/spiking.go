package network

import (
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/portable"
)

const windowMilliseconds = 10

// decodeSpiking rewrites a network of the spike response model (Gerstner and Kistler,
// 2002) as decaying traces.
//
// A spike that has been under way for u ms past its delay adds
// w·exp(-u/τm)·(1 - exp(-u/τs)) to the potential: the difference of a slow
// exponential, shared by the neuron's links, and a fast one of the link's own.
// Both start at the first tick after the delay, as far decayed as that tick is late.
func decodeSpiking(net *kernel.Spiker, g functions.Genome, inputs, ticks int) {
	tick := windowMilliseconds / float64(ticks)
	senders := inputs + kernel.Neurons
	count := links(inputs)
	present := presence(g)
	weights := g.Reals
	delays := g.Reals[count:]
	synapses := g.Reals[2*count:]
	membranes := g.Reals[3*count:]
	for i := range net {
		slow := 1 / membranes[i]
		net[i].Decay = portable.Exp(-tick * slow)
		for j := range senders {
			k := i*senders + j
			link := &net[i].Link[j]
			if present>>k&1 == 0 {
				*link = kernel.Link{Due: 1} // the kernels need exactly one bit there, and nothing comes of it
				continue
			}
			fast := slow + 1/min(synapses[k], membranes[i])
			lag := math.Ceil(delays[k] / tick)
			late := math.FMA(lag, tick, -delays[k])
			now := kernel.NeuronNow
			if j < inputs {
				now = kernel.InputNow
			}
			*link = kernel.Link{
				Lag:   int(lag),
				Due:   1 << uint(now-int(lag)),
				Lift:  weights[k] * portable.Exp(-late*slow),
				Gain:  weights[k] * portable.Exp(-late*fast),
				Decay: portable.Exp(-tick * fast),
			}
		}
	}
}

// spikeTrain returns an input's spikes, spread evenly over the coming window.
func spikeTrain(spikes, ticks int) uint64 {
	var bits uint64
	for k := range spikes {
		bits |= 1 << (kernel.InputNow + k*ticks/spikes)
	}
	return bits
}

// fired returns the spikes of a neuron's train in the last window, tick t at bit t.
func fired(train uint64, ticks int) uint64 { return train >> uint(kernel.NeuronNow-ticks) }
