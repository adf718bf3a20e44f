package network

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
)

// An extrapolator scores CTRNNs on blocks. Its lanes are the blocks, so one genome
// is as quick as a batch.
type extrapolator struct {
	kernels *kernel.Set
	blocks  *kernel.Blocks
	net     kernel.Net
}

func newExtrapolator(kernels *kernel.Set) *extrapolator {
	blocks, points := kernel.New[kernel.Blocks](), orbit()
	for b := range kernel.BlockCount {
		for step, p := range points[b*kernel.BlockSteps:][:kernel.BlockSteps+1] {
			stored := &blocks[b/kernel.Width].Point[step]
			stored[0][b%kernel.Width], stored[1][b%kernel.Width] = p[0], p[1]
		}
	}
	return &extrapolator{kernels: kernels, blocks: blocks}
}

func (e *extrapolator) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i := range genomes.Len() {
		decodeCTRNN(&e.net, genomes.At(i), kernel.HenonInputs)
		e.kernels.Extrapolate(&e.net, e.blocks)
		sum := 0.0
		for b := uint(0); b < kernel.BlockCount; b += 4 {
			four := e.blocks[b/kernel.Width].Error[b%kernel.Width:][:4]
			sum += (four[0] + four[1]) + (four[2] + four[3])
		}
		fitness[i] = sum
	}
	return nil
}

// A follower scores CTRNNs one step ahead. Its lanes are genomes.
type follower struct {
	kernels *kernel.Set
	nets    *kernel.Nets
	orbit   []point
	net     kernel.Net
}

func (f *follower) Evaluate(genomes functions.Batch, fitness []float64) error {
	for first := 0; first < genomes.Len(); first += kernel.Lanes {
		n := min(kernel.Lanes, genomes.Len()-first)
		for lane := range n {
			decodeCTRNN(&f.net, genomes.At(first+lane), kernel.HenonInputs)
			f.nets.Set(lane, &f.net)
		}
		f.kernels.Follow(f.nets, n, f.orbit)
		for lane := range n {
			fitness[first+lane] = f.nets[lane/kernel.Width].Error[lane%kernel.Width]
		}
	}
	return nil
}
