// Package network has the tasks of Ventresca and Ombuki (2006): a recurrent
// network of five neurons, continuous-time or spiking, that forecasts the Henon map
// or balances an inverted pendulum. docs/tasks.md has the equations, and separates
// what the paper says from what we chose.
package network

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
	"github.com/peakbench/peakbench/internal/draw"
)

// Network is the part that the two tasks share.
type Network struct {
	Net  string `param:"net" in:"ctrnn|snn" help:"continuous-time or spiking neurons"`
	Arch string `param:"arch" in:"fixed|adaptive" help:"whether links can be removed"`
}

func (n Network) spiking() bool { return n.Net == "snn" }

// A kind is a run of genes with one meaning and range.
type kind struct {
	count     int
	low, high float64
}

func links(inputs int) int { return kernel.Neurons * (inputs + kernel.Neurons) }

func (n Network) space(inputs int) *functions.Space {
	weights := kind{links(inputs), -5, 5}
	timeConstants, biases := kind{kernel.Neurons, 1, 50}, kind{kernel.Neurons, -1, 1}
	kinds := []kind{weights, timeConstants, biases}
	if n.spiking() {
		delays, synapses, membranes := kind{weights.count, 1, 5}, kind{weights.count, 1, 5}, kind{kernel.Neurons, 1, 5}
		kinds = []kind{weights, delays, synapses, membranes}
	}

	space := &functions.Space{Step: func(g functions.Genome, rng *rand.Rand) { mutate(g, kinds, rng) }}
	for _, k := range kinds {
		space.Bounds = append(space.Bounds, functions.Box(k.count, k.low, k.high)...)
	}
	if n.Arch == "adaptive" {
		space.Bits = weights.count
	}
	return space
}

// mutate changes one gene of each kind on average, and at least one in all.
func mutate(g functions.Genome, kinds []kind, rng *rand.Rand) {
	const reach, rewiring = 0.5, 0.15
	for changed := false; !changed; {
		genes := g.Reals
		for index, k := range kinds {
			adaptiveWeights := index == 0 && len(g.Bits) > 0
			for i := range draw.Subset(rng, k.count, 1/float64(k.count)) {
				if adaptiveWeights && rng.Float64() < rewiring {
					g.Bits.Flip(i)
					changed = true
					continue
				}
				old := genes[i]
				genes[i] = min(max(old+draw.Uniform(rng, -reach, reach), k.low), k.high)
				changed = changed || genes[i] != old
			}
			genes = genes[k.count:]
		}
	}
}

// presence returns one bit for each link, set unless the link has been removed.
func presence(g functions.Genome) uint64 {
	if len(g.Bits) == 0 {
		return ^uint64(0)
	}
	return g.Bits[0]
}
