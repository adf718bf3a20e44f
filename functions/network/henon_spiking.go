package network

import (
	"math"
	"math/bits"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// A spikeCode is the spike trains that present a point.
type spikeCode = [kernel.HenonInputs]uint64

// encode is a rate code: a coordinate z sends 5(z+2) spikes, rounded.
func encode(p point) (c spikeCode) {
	for i, z := range p {
		c[i] = spikeTrain(int(math.Floor(float64(5*(z+2))+0.5)), kernel.HenonTicks)
	}
	return c
}

// spikeValue reads an output from its first spike in the last window, and takes
// silence for a spike at the start.
func spikeValue(train uint64) float64 {
	return float64(bits.TrailingZeros64(fired(train, kernel.HenonTicks))%64)/10 - 2
}

// present gives the inputs in lane l of a group the spikes of the coming window.
func present(trains *[kernel.MaxSenders]kernel.Words, l int, c spikeCode) {
	trains[0][l] |= c[0]
	trains[1][l] |= c[1]
}

// answer reads the point that the outputs in lane l of a group gave in the last window.
func answer(trains *[kernel.MaxSenders]kernel.Words, l int) point {
	const output = kernel.HenonInputs + kernel.FirstOutput
	return point{spikeValue(trains[output][l]), spikeValue(trains[output+1][l])}
}

// distinct returns each of the codes once. The kernels skip a neuron that is silent in all its
// lanes, so like codes go together.
func distinct(codes []spikeCode) []spikeCode {
	sorted := slices.SortedFunc(slices.Values(codes), func(a, b spikeCode) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(sorted)
}

// A responder runs one spiking network from rest on up to kernel.Tile codes at once, one in each lane.
type responder struct {
	kernels *kernel.Set
	copies  *kernel.Copies
	timing  bool // the task's code
	net     kernel.Spiker
}

func newResponder(kernels *kernel.Set, timing bool) *responder {
	return &responder{kernels: kernels, copies: kernel.New[kernel.Copies](), timing: timing}
}

func (r *responder) load(g functions.Genome) {
	decodeSpiking(&r.net, g, kernel.HenonInputs, kernel.HenonTicks)
}

// run presents the codes in the first of some windows. The timing code has only one.
func (r *responder) run(codes []spikeCode, windows int) {
	clear(r.copies.Input[:])
	for lane, c := range codes {
		r.copies.Input[0][lane] = c[0]
		r.copies.Input[1][lane] = c[1]
	}
	if r.timing {
		r.kernels.Integrate(&r.net, r.copies)
	} else {
		r.kernels.Respond(&r.net, r.copies, windows)
	}
}

// firstSpikes reads the point that the outputs in a lane gave in a window.
func (r *responder) firstSpikes(window, lane int) point {
	trains := &r.copies.Output[window]
	return point{spikeValue(trains[0][lane]), spikeValue(trains[1][lane])}
}

// spikingBlockScorer scores spiking networks on blocks. Blocks that start with
// the same code get the same answers, so its lanes are the distinct codes.
func spikingBlockScorer(kernels *kernel.Set, orbit []point) functions.Func {
	var starts []spikeCode
	for b := range kernel.BlockCount {
		starts = append(starts, encode(orbit[b*kernel.BlockSteps]))
	}
	codes := distinct(starts)
	var codeOf [kernel.BlockCount]int
	for b, start := range starts {
		codeOf[b] = slices.Index(codes, start)
	}

	r := newResponder(kernels, false)
	answers := make([][kernel.BlockSteps]point, len(codes))
	return func(g functions.Genome) (sum float64) {
		r.load(g)
		for first := 0; first < len(codes); first += kernel.Tile {
			tile := codes[first:min(first+kernel.Tile, len(codes))]
			r.run(tile, kernel.BlockSteps)
			for step := range kernel.BlockSteps {
				for lane := range tile {
					answers[first+lane][step] = r.firstSpikes(step, lane)
				}
			}
		}
		for step := range kernel.BlockSteps {
			for b, code := range &codeOf {
				sum += squaredError(answers[code][step], orbit[b*kernel.BlockSteps+step+1])
			}
		}
		return sum
	}
}

// spikingOneStepScorer scores spiking networks one step ahead. Its lanes are genomes.
func spikingOneStepScorer(kernels *kernel.Set, orbit []point) batchScorer {
	var codes []spikeCode
	for _, p := range orbit[:henonPoints] {
		codes = append(codes, encode(p))
	}
	net, nets := new(kernel.Spiker), kernel.New[kernel.Spikers]()
	return batchScorer{kernel.Lanes, func(genomes functions.Batch, sums []float64) {
		clear(sums)
		for lane := range sums {
			decodeSpiking(net, genomes.At(lane), kernel.HenonInputs, kernel.HenonTicks)
			nets.Set(lane, net)
		}
		for t, c := range codes {
			for lane := range sums {
				present(&nets[lane/kernel.Width].Train, lane%kernel.Width, c)
			}
			kernels.HenonWindow(nets, len(sums))
			for lane := range sums {
				sums[lane] += squaredError(answer(&nets[lane/kernel.Width].Train, lane%kernel.Width), orbit[t+1])
			}
		}
	}}
}
