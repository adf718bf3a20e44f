package network

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// ctrnnBlockScorer scores CTRNNs that start each block, or each point, from rest. Its lanes
// are the blocks, so one genome is as quick as a batch.
func ctrnnBlockScorer(forecast func(*kernel.Net, *kernel.Blocks), orbit []point) functions.Func {
	blocks := kernel.New[kernel.Blocks]()
	for b := range kernel.BlockCount {
		for step, p := range orbit[b*kernel.BlockSteps:][:kernel.BlockSteps+1] {
			stored := &blocks[b/kernel.Width].Point[step]
			stored[0][b%kernel.Width] = p[0]
			stored[1][b%kernel.Width] = p[1]
		}
	}
	net := new(kernel.Net)
	return func(g functions.Genome) (sum float64) {
		decodeCTRNN(net, g, kernel.HenonInputs)
		forecast(net, blocks)
		// Four at a time need not wait for each other. The order decides the last bit of the fitness.
		for b := uint(0); b < kernel.BlockCount; b += 4 {
			four := blocks[b/kernel.Width].Error[b%kernel.Width:][:4]
			sum += (four[0] + four[1]) + (four[2] + four[3])
		}
		return sum
	}
}

// ctrnnOneStepScorer scores CTRNNs one step ahead. Its lanes are genomes.
func ctrnnOneStepScorer(kernels *kernel.Set, orbit []point) batchScorer {
	net, nets := new(kernel.Net), kernel.New[kernel.Nets]()
	return batchScorer{kernel.Lanes, func(genomes functions.Batch, fitness []float64) {
		for lane := range fitness {
			decodeCTRNN(net, genomes.At(lane), kernel.HenonInputs)
			nets.Set(lane, net)
		}
		kernels.Follow(nets, len(fitness), orbit)
		for lane := range fitness {
			fitness[lane] = nets[lane/kernel.Width].Error[lane%kernel.Width]
		}
	}}
}
