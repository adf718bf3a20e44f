package network

import (
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
)

// decodeCTRNN rewrites v += (Σ w·a - v)/τ in the form that the kernels take.
func decodeCTRNN(net *kernel.Net, g functions.Genome, inputs int) {
	senders, present := inputs+kernel.Neurons, presence(g)
	timeConstants := g.Reals[links(inputs):]
	biases := timeConstants[kernel.Neurons:]
	for i := range net {
		neuron, rate := &net[i], 1/timeConstants[i]
		neuron.Keep, neuron.Offset = 1-rate, -math.Log2E*biases[i]
		weights := neuron.Weight[:senders]
		for j, w := range g.Reals[i*senders:][:senders] {
			weights[j] = math.Float64frombits(math.Float64bits(w*rate) & -(present & 1))
			present >>= 1
		}
	}
}
