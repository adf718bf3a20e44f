package network

import (
	"math"
	"math/bits"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/kernel"
)

// A code is the spike trains that present a point.
type code = [kernel.HenonInputs]uint64

func encode(p point) (c code) {
	for i, z := range p {
		c[i] = train(int(math.Floor(float64(5*(z+2))+0.5)), kernel.HenonTicks)
	}
	return c
}

// spikeValue reads an output from its first spike in the last window, and takes
// silence for a spike at the start.
func spikeValue(train uint64) float64 {
	return float64(bits.TrailingZeros64(fired(train, kernel.HenonTicks))%64)/10 - 2
}

func present(trains *[kernel.MaxSenders]kernel.Words, l int, c code) {
	trains[0][l] |= c[0]
	trains[1][l] |= c[1]
}

func answer(trains *[kernel.MaxSenders]kernel.Words, l int) point {
	const output = kernel.HenonInputs + kernel.FirstOutput
	return point{spikeValue(trains[output][l]), spikeValue(trains[output+1][l])}
}

// A spikingExtrapolator scores spiking networks on blocks. Blocks that start with
// the same code get the same answers, so its lanes are the 30 distinct codes.
type spikingExtrapolator struct {
	kernels *kernel.Set
	copies  *kernel.Copies
	orbit   []point
	codes   []code
	lane    [kernel.BlockCount]int
	net     kernel.Spiker
}

func newSpikingExtrapolator(kernels *kernel.Set) *spikingExtrapolator {
	e := &spikingExtrapolator{kernels: kernels, copies: kernel.New[kernel.Copies](), orbit: orbit()}
	for b := range e.lane {
		c := encode(e.orbit[b*kernel.BlockSteps])
		if !slices.Contains(e.codes, c) {
			e.codes = append(e.codes, c)
		}
		e.lane[b] = slices.Index(e.codes, c)
	}
	return e
}

func (e *spikingExtrapolator) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i := range genomes.Len() {
		decodeSpiking(&e.net, genomes.At(i), kernel.HenonInputs, kernel.HenonTicks)
		fitness[i] = e.score()
	}
	return nil
}

func (e *spikingExtrapolator) score() (sum float64) {
	*e.copies = kernel.Copies{}
	for lane, c := range e.codes {
		present(&e.copies[lane/kernel.Width].Train, lane%kernel.Width, c)
	}
	var answers [kernel.Lanes]point
	for step := 1; step <= kernel.BlockSteps; step++ {
		e.kernels.CopiesWindow(&e.net, e.copies, len(e.codes))
		for lane := range e.codes {
			answers[lane] = answer(&e.copies[lane/kernel.Width].Train, lane%kernel.Width)
		}
		for b, lane := range e.lane {
			sum += squaredError(answers[lane], e.orbit[b*kernel.BlockSteps+step])
		}
	}
	return sum
}

// A spikingFollower scores spiking networks one step ahead. Its lanes are genomes.
type spikingFollower struct {
	kernels *kernel.Set
	nets    *kernel.Spikers
	orbit   []point
	codes   []code
	net     kernel.Spiker
}

func newSpikingFollower(kernels *kernel.Set) *spikingFollower {
	f := &spikingFollower{kernels: kernels, nets: kernel.New[kernel.Spikers](), orbit: orbit()}
	for _, p := range f.orbit[:henonPoints] {
		f.codes = append(f.codes, encode(p))
	}
	return f
}

func (f *spikingFollower) Evaluate(genomes functions.Batch, fitness []float64) error {
	for first := 0; first < genomes.Len(); first += kernel.Lanes {
		sums := fitness[first:min(first+kernel.Lanes, genomes.Len())]
		for lane := range sums {
			decodeSpiking(&f.net, genomes.At(first+lane), kernel.HenonInputs, kernel.HenonTicks)
			f.nets.Set(lane, &f.net)
			sums[lane] = 0
		}
		for t, c := range f.codes {
			for lane := range sums {
				present(&f.nets[lane/kernel.Width].Train, lane%kernel.Width, c)
			}
			f.kernels.HenonWindow(f.nets, len(sums))
			for lane := range sums {
				sums[lane] += squaredError(answer(&f.nets[lane/kernel.Width].Train, lane%kernel.Width), f.orbit[t+1])
			}
		}
	}
	return nil
}
