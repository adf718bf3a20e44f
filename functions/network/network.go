// Package network has the tasks of Ventresca and Ombuki (2006): a recurrent
// network of five neurons, continuous-time or spiking, that forecasts the Henon map
// or balances an inverted pendulum. docs/tasks.md has the equations, and separates
// what the paper says from what we chose.
package network

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
)

// Network is the part that the two tasks share.
type Network struct {
	Net  string `param:"net" in:"ctrnn|snn" help:"continuous-time or spiking neurons"`
	Arch string `param:"arch" in:"fixed|adaptive" help:"whether links can be removed"`
}

func (n Network) spiking() bool { return n.Net == "snn" }

// A geneGroup is a run of genes with one meaning and range.
type geneGroup struct {
	count     int
	low, high float64
}

// links returns the number of links: each neuron hears every input and every neuron.
func links(inputs int) int { return kernel.Neurons * (inputs + kernel.Neurons) }

func (n Network) space(inputs int) *functions.Space {
	weights := geneGroup{links(inputs), -5, 5}
	timeConstants := geneGroup{kernel.Neurons, 1, 50}
	biases := geneGroup{kernel.Neurons, -1, 1}
	groups := []geneGroup{weights, timeConstants, biases}
	if n.spiking() {
		delays := geneGroup{weights.count, 1, 5}
		synapses := geneGroup{weights.count, 1, 5}
		membranes := geneGroup{kernel.Neurons, 1, 5}
		groups = []geneGroup{weights, delays, synapses, membranes}
	}

	space := &functions.Space{Step: func(g functions.Genome, rng *rand.Rand) { mutate(g, groups, rng) }}
	for _, group := range groups {
		space.Bounds = append(space.Bounds, functions.Box(group.count, group.low, group.high)...)
	}
	if n.Arch == "adaptive" {
		space.Bits = weights.count // one for each link
	}
	return space
}

// mutate changes one gene of each group on average, and at least one in all.
func mutate(g functions.Genome, groups []geneGroup, rng *rand.Rand) {
	const (
		reach    = 0.5  // the most that a gene moves
		rewiring = 0.15 // the chance that a selected weight is removed or added instead
	)
	for changed := false; !changed; {
		genes := g.Reals
		for index, group := range groups {
			adaptiveWeights := index == 0 && len(g.Bits) > 0
			for i := range draw.Subset(rng, group.count, 1/float64(group.count)) {
				if adaptiveWeights && rng.Float64() < rewiring {
					g.Bits.Flip(i)
					changed = true
					continue
				}
				old := genes[i]
				genes[i] = min(max(old+draw.Uniform(rng, -reach, reach), group.low), group.high)
				changed = changed || genes[i] != old
			}
			genes = genes[group.count:]
		}
	}
}

// A batchScorer is a fitness function that runs up to some number of genomes side by side.
type batchScorer struct {
	most  int
	score func(genomes functions.Batch, fitness []float64)
}

func (s batchScorer) Evaluate(genomes functions.Batch, fitness []float64) error {
	for first := 0; first < genomes.Len(); first += s.most {
		end := min(first+s.most, genomes.Len())
		s.score(genomes.Slice(first, end), fitness[first:end])
	}
	return nil
}

// presence returns one bit for each link, set unless the link has been removed.
func presence(g functions.Genome) uint64 {
	if len(g.Bits) == 0 {
		return ^uint64(0)
	}
	return g.Bits[0]
}
