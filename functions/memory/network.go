package memory

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
)

// A network is an instance with its scratch space. Its matrices have rows of equal
// width: weights one for each sender, the others one for each cue being run.
type network struct {
	model    model
	kernels  *kernel.Set
	patterns Patterns

	cells, width          int
	weights, states, sums []float64
	stimulus, wanted      []float64
}

func newNetwork(m model, patterns Patterns) (*network, error) {
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	cells := patterns.cells()
	width := roundUp(cells+m.interneurons(), kernel.Tile)
	return &network{
		model: m, kernels: kernels, patterns: patterns, cells: cells, width: width,
		weights: kernel.Floats(cells * width), states: kernel.Floats(kernel.Cues * width),
		sums: kernel.Floats(kernel.Cues * width), stimulus: kernel.Floats(kernel.Cues * width),
		wanted: kernel.Floats(kernel.Cues * width),
	}, nil
}

func (net *network) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i := range genomes.Len() {
		fitness[i] = net.score(genomes.At(i))
	}
	return nil
}

func (net *network) score(g functions.Genome) float64 {
	net.model.load(net, g)
	stored, cues, sum := net.patterns.Stored, net.patterns.Cues, 0.0
	for first := 0; first < len(cues); first += kernel.Cues {
		end := min(first+kernel.Cues, len(cues))
		sum += net.model.settle(net, stored[first:end], cues[first:end])
	}
	return sum / float64(len(cues))
}

func (net *network) row(matrix []float64, i int) []float64 { return matrix[i*net.width:][:net.width] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
