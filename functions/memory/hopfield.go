package memory

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// hopfield is Hopfield's network of signs (1982), but updated together, and with weights
// that need not be symmetric.
type hopfield struct{ size, patterns, flipped int }

func (hopfield) check(Patterns) error  { return nil }
func (hopfield) on(state float64) bool { return state > 0 }

// space has a step that draws one weight anew on average.
func (m hopfield) space() *functions.Space {
	n := m.size * m.size
	return &functions.Space{Bounds: functions.Box(n, -1, 1), Step: func(g functions.Genome, rng *rand.Rand) {
		for changed := false; !changed; {
			for i := range draw.Subset(rng, n, 1/float64(n)) {
				old := g.Reals[i]
				g.Reals[i] = draw.Uniform(rng, -1, 1)
				changed = changed || g.Reals[i] != old
			}
		}
	}}
}

func (m hopfield) draw(rng *rand.Rand) (p Patterns) {
	for range m.patterns {
		pattern := make([]bool, m.size)
		for i := range pattern {
			pattern[i] = rng.IntN(2) == 1
		}
		cue := slices.Clone(pattern)
		for _, i := range rng.Perm(m.size)[:m.flipped] {
			cue[i] = !cue[i]
		}
		p.Stored = append(p.Stored, pattern)
		p.Cues = append(p.Cues, cue)
	}
	return p
}

func (hopfield) noiseGroups(pattern []bool) [][]int {
	all := make([]int, len(pattern))
	for cell := range all {
		all[cell] = cell
	}
	return [][]int{all}
}

func (hopfield) yardsticks(p Patterns) []functions.Yardstick {
	overlap := 0.0
	for c, pattern := range p.Stored {
		for i, on := range pattern {
			overlap += sign(p.Cues[c][i] == on)
		}
	}
	return []functions.Yardstick{{Name: "echoing the cue", Fitness: overlap / float64(len(p.Cues)*p.cells())}}
}

// hebbian divides by a power of two, so that sums which cancel do so exactly.
func (hopfield) hebbian(p Patterns, g functions.Genome) {
	share := math.Ldexp(1, -bits.Len(uint(len(p.Stored)-1)))
	clear(g.Reals)
	for _, pattern := range p.Stored {
		for i, receiver := range pattern {
			for j, sender := range pattern {
				if i != j {
					g.Reals[i*len(pattern)+j] += math.Copysign(share, sign(receiver == sender))
				}
			}
		}
	}
}

func sign(positive bool) float64 {
	if positive {
		return 1
	}
	return -1
}
