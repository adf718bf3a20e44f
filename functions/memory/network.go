package memory

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// A network is a model with the scratch space in which it runs.
type network interface {
	// load takes a genome's weights.
	load(g functions.Genome)
	// cuesAtOnce is the most cues that settle takes, a multiple of kernel.Cues.
	cuesAtOnce() int
	// settle runs the network from each of some cues. The methods below take the index of one of those.
	settle(stored, cues [][]bool)
	// recallScore is the model's own score.
	recallScore(cue int, pattern []bool) float64
	// states returns the final states of the cells, which hold until the next call.
	states(cue int) []float64
}

// scorer returns how well a genome's weights recall the patterns, as a mean over the cues. The score
// says how well the network, once it has settled, recalled a pattern from one of them.
func scorer(net network, p Patterns, score func(cue int, pattern []bool) float64) functions.Func {
	return func(g functions.Genome) (sum float64) {
		net.load(g)
		for first := 0; first < len(p.Cues); first += net.cuesAtOnce() {
			end := min(first+net.cuesAtOnce(), len(p.Cues))
			stored := p.Stored[first:end]
			net.settle(stored, p.Cues[first:end])
			// The scores are summed in small groups, whose size decides the last bit of the fitness.
			for group := 0; group < len(stored); group += kernel.Cues {
				subtotal := 0.0
				for c := group; c < min(group+kernel.Cues, len(stored)); c++ {
					subtotal += score(c, stored[c])
				}
				sum += subtotal
			}
		}
		return sum / float64(len(p.Cues))
	}
}
