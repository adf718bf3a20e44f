package landscapes

import (
	"math"

	"github.com/peakbench/peakbench/functions"
)

// The design of the quick probe on bits.
const (
	probeSquares   = 80
	repeatedBits   = 8
	quickBitsCost  = 4*probeSquares + repeatedBits
	leastOfSquares = 10 // with values, from which epistasis is judged
)

// quickBits samples squares: a uniform genome, with two random bits flipped alone and together.
func (p *Probe) quickBits() {
	corners := p.sampleUniform(repeatedBits)
	p.repeat(corners)
	if p.Noisy() {
		return
	}
	corners = append(corners, p.sampleUniform(probeSquares-repeatedBits)...)
	n := p.space.Bits
	var squares [][4]float64 // each in the order of a walk around it
	for _, corner := range corners {
		i := p.rng.IntN(n)
		j := (i + 1 + p.rng.IntN(max(n-1, 1))) % n
		others := p.sample("square", flipped(corner.Genome, i), flipped(corner.Genome, i, j), flipped(corner.Genome, j))
		squares = append(squares, [4]float64{corner.Fitness, others[0].Fitness, others[1].Fitness, others[2].Fitness})
	}

	p.screenValues()
	var neutral, epistatic tally
	for _, square := range squares {
		for k, f := range square {
			if next := square[(k+1)%4]; p.haveValues(f, next) {
				neutral.add(p.same(f, next))
			}
		}
		if p.haveValues(square[:]...) {
			epistatic.add(n > 1 && !p.same(square[1]-square[0], square[2]-square[3]))
		}
	}
	p.setShare(Neutral, neutral, 1)
	p.setShare(Epistasis, epistatic, leastOfSquares)
}

func (p *Probe) same(a, b float64) bool { return math.Abs(a-b) <= p.tolerance() }

// flipped returns a copy of a genome with some bits flipped.
func flipped(g functions.Genome, bits ...int) functions.Genome {
	g = g.Clone()
	for _, bit := range bits {
		g.Bits.Flip(bit)
	}
	return g
}
