package memory

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// A CA3 network takes ca3Steps Euler steps of 2 ms. In the first cuedSteps, a cue adds cueStrength
// to the drive of its cells.
const (
	ca3Steps    = 60
	cuedSteps   = 10
	cueStrength = 10
)

// A ca3Network runs the model ca3. Its lanes are cues.
type ca3Network struct {
	kernels *kernel.Set
	circuit *kernel.Circuit
	n       int
	cells   []kernel.Cell // the n cells, and idle ones that fill the last bank
	senders []kernel.Senders
	rates   []float64

	gain, feedback float64
}

func (ca3) newNetwork(kernels *kernel.Set, p Patterns) network {
	n := p.cells()
	banks := (n + kernel.Bank - 1) / kernel.Bank
	net := &ca3Network{
		kernels: kernels,
		circuit: kernel.New[kernel.Circuit](),
		n:       n,
		cells:   kernel.Make[kernel.Cell](banks * kernel.Bank),
		senders: make([]kernel.Senders, banks*n),
		rates:   make([]float64, n),
	}
	// Wilson's constants at 32 active cells, scaled so that a recalled cell has the same
	// rate at every size. A tenth of the interneuron's rate inhibits each cell.
	active := countOn(p.Stored[0])
	net.gain = 0.016 * 31 / float64(active-1)
	net.feedback = 0.1 * 0.076 * 32 / float64(active)
	return net
}

func (*ca3Network) cuesAtOnce() int { return kernel.Tile }

// load may take bits past the end of a cell's row, which link it to idle cells.
func (net *ca3Network) load(g functions.Genome) {
	for bank := range len(net.cells) / kernel.Bank {
		first := bank * kernel.Bank
		for i := range net.n {
			links := wordAt(g.Bits, i*net.n+first)
			if i >= first {
				links &^= 1 << (i - first) // no cell excites itself
			}
			net.senders[bank*net.n+i].Set(links)
		}
	}
}

// wordAt returns the 64 bits from bit k on, with zeros past the end.
func wordAt(bits []uint64, k int) uint64 {
	i, shift := uint(k)/64, uint(k)%64
	word := bits[i] >> shift
	if int(i)+1 < len(bits) {
		word |= bits[i+1] << (64 - shift)
	}
	return word
}

func (net *ca3Network) settle(_, cues [][]bool) {
	cells := net.cells[:net.n]
	clear(cells)
	clear(net.circuit.Inhibition[:])
	for c, cue := range cues {
		for i, on := range cue {
			if on {
				cells[i].Stimulus[c] = cueStrength
			}
		}
	}
	net.kernels.Recall(net.circuit, net.cells, net.senders, net.n, len(cues), cuedSteps, net.gain, net.feedback)
	for i := range cells {
		clear(cells[i].Stimulus[:])
	}
	net.kernels.Recall(net.circuit, net.cells, net.senders, net.n, len(cues), ca3Steps-cuedSteps, net.gain, net.feedback)
}

func (net *ca3Network) states(cue int) []float64 {
	for i := range net.rates {
		net.rates[i] = net.cells[i].Rate[cue]
	}
	return net.rates
}

func (net *ca3Network) recallScore(cue int, pattern []bool) float64 {
	return finalScore(pattern, func(i int) bool { return ca3{}.on(net.cells[i].Rate[cue]) })
}

// gradedScore counts a cell as on to the degree that it was during the run.
func (net *ca3Network) gradedScore(cue int, pattern []bool) float64 {
	return netShare(pattern, func(i int) float64 { return net.cells[i].Activity[cue] }) / (ca3Steps * kernel.OnRate)
}

// finalScore returns the share of a pattern's cells that are on, less the share of
// the other cells that are, and at least 0.
func finalScore(pattern []bool, on func(cell int) bool) float64 {
	var active, hits, falseAlarms int
	for i, wanted := range pattern {
		if wanted {
			active++
		}
		if on(i) && wanted {
			hits++
		} else if on(i) {
			falseAlarms++
		}
	}
	return max(0, float64(hits)/float64(active)-float64(falseAlarms)/float64(len(pattern)-active))
}

// netShare returns the activity inside a pattern less that outside it, over the pattern's size.
// A false alarm thus costs as much as a miss, and lighting all patterns does not pay.
func netShare(pattern []bool, activity func(cell int) float64) float64 {
	active, sum := 0, 0.0
	for i, wanted := range pattern {
		if wanted {
			active++
			sum += activity(i)
		} else {
			sum -= activity(i)
		}
	}
	return sum / float64(active)
}
