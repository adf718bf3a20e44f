package memory

import (
	"fmt"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
)

// ca3 is the model of the hippocampus in Wilson's Spikes, Decisions, and Actions (1999):
// spike-rate cells that excite each other through binary weights, and one interneuron
// that inhibits them all.
type ca3 struct {
	size, active, patterns int
	inside, outside        int // a cue's cells in and out of its pattern
}

func (ca3) on(rate float64) bool { return rate >= kernel.OnRate }

// space has a step that flips one weight on average.
func (m ca3) space() *functions.Space {
	n := m.size * m.size
	return &functions.Space{Bits: n, Step: func(g functions.Genome, rng *rand.Rand) {
		for changed := false; !changed; {
			for i := range draw.Subset(rng, n, 1/float64(n)) {
				g.Bits.Flip(i)
				changed = true
			}
		}
	}}
}

func (ca3) check(p Patterns) error {
	active := countOn(p.Stored[0])
	if active < 2 || active == p.cells() {
		return fmt.Errorf("a ca3 pattern must have from 2 to %d ones, but pattern 1 has %d", p.cells()-1, active)
	}
	for i, pattern := range p.Stored {
		if countOn(pattern) != active {
			return fmt.Errorf("ca3 patterns must have equally many ones, but pattern 1 has %d and pattern %d has %d; "+
				"model=hopfield takes any", active, i+1, countOn(pattern))
		}
	}
	return nil
}

func (m ca3) draw(rng *rand.Rand) (p Patterns) {
	for range m.patterns {
		// Of some cells in a random order the pattern has the first, and the cue the last, with an overlap.
		pattern := make([]bool, m.size)
		cue := make([]bool, m.size)
		for rank, cell := range rng.Perm(m.size)[:m.active+m.outside] {
			pattern[cell] = rank < m.active
			cue[cell] = rank >= m.active-m.inside
		}
		p.Stored = append(p.Stored, pattern)
		p.Cues = append(p.Cues, cue)
	}
	return p
}

// noiseGroups keeps a cue's missing cells apart from its extra ones.
func (ca3) noiseGroups(pattern []bool) [][]int {
	var inside, outside []int
	for cell, on := range pattern {
		if on {
			inside = append(inside, cell)
		} else {
			outside = append(outside, cell)
		}
	}
	return [][]int{inside, outside}
}

func (ca3) hebbian(p Patterns, g functions.Genome) {
	clear(g.Bits)
	for _, pattern := range p.Stored {
		for i, receiver := range pattern {
			for j, sender := range pattern {
				if k := i*len(pattern) + j; receiver && sender && i != j && !g.Bits.Has(k) {
					g.Bits.Flip(k)
				}
			}
		}
	}
}

func (ca3) yardsticks(p Patterns) []functions.Yardstick {
	union := make([]bool, p.cells())
	echo := 0.0
	for c, pattern := range p.Stored {
		echo += finalScore(pattern, func(i int) bool { return p.Cues[c][i] })
		for i, on := range pattern {
			union[i] = union[i] || on
		}
	}
	// All patterns have equally many cells, so the union scores the same on each.
	lit := finalScore(p.Stored[0], func(i int) bool { return union[i] })
	return []functions.Yardstick{
		{Name: "lighting all patterns whatever the cue", Fitness: lit},
		{Name: "echoing the cue", Fitness: echo / float64(len(p.Cues))},
	}
}

// gradedYardsticks are the yardsticks of score=graded. An echo has its cue's cells on throughout.
func gradedYardsticks(p Patterns) []functions.Yardstick {
	echo := 0.0
	for c, pattern := range p.Stored {
		echo += netShare(pattern, func(i int) float64 {
			if p.Cues[c][i] {
				return 1
			}
			return 0
		})
	}
	m := ca3{size: p.cells()}
	weights := m.space().NewBatch(1).At(0)
	m.hebbian(p, weights)
	net := m.newNetwork(kernel.Default(), p).(*ca3Network)
	return []functions.Yardstick{
		{Name: "silence"},
		{Name: "echoing the cue", Fitness: echo / float64(len(p.Cues))},
		{Name: "Hebb's weights", Fitness: scorer(net, p, net.gradedScore)(weights), Reference: true},
	}
}

func countOn(cells []bool) (n int) {
	for _, on := range cells {
		if on {
			n++
		}
	}
	return n
}
