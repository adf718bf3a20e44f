package functions

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/draw"
)

// Random returns a new genome, uniform over the space.
func (s *Space) Random(rng *rand.Rand) Genome {
	one := s.NewBatch(1)
	s.Randomize(one, rng)
	return one.At(0)
}

// Randomize makes every genome of a batch uniform over the space.
func (s *Space) Randomize(genomes Batch, rng *rand.Rand) {
	words, perWord, last := genomes.Words(), s.Words(), s.lastWord()
	for i := range words {
		words[i] = rng.Uint64()
	}
	for i := perWord - 1; uint(i) < uint(len(words)); i += perWord {
		words[i] &= last
	}
	for reals := genomes.Reals(); len(reals) > 0; reals = reals[len(s.Bounds):] {
		for i, r := range s.Bounds {
			reals[i] = draw.Uniform(rng, r.Low, r.High)
		}
	}
}

// Mutate moves every genome of a batch by one step, which always changes it.
//
// Unless the space has its own Step, a genome of bits alone has one bit flipped.
// Otherwise each of the n genes is selected with chance 1/n: a bit is flipped,
// and a real moves by up to 5% of its range, clamped or wrapped.
func (s *Space) Mutate(genomes Batch, rng *rand.Rand) {
	if !s.flipsOneBit() {
		for i := range genomes.Len() {
			s.step(genomes.At(i), rng)
		}
		return
	}
	var rolls [64]int
	for words, perWord := Bits(genomes.Words()), s.Words(); len(words) > 0; {
		flips := rolls[:min(len(rolls), len(words)/perWord)]
		draw.Rolls(rng, s.Bits, flips)
		for _, bit := range flips {
			words.Flip(bit)
			words = words[perWord:]
		}
	}
}

// Walk fills a path with the genomes that lie 0, 1, 2, … steps from here, and
// leaves here one step beyond its end.
func (s *Space) Walk(here Genome, path Batch, rng *rand.Rand) {
	if s.flipsOneBit() && s.Words() == 1 {
		// On the needle a step costs less than a call of copy, so draw all the flips at once.
		words := path.Words()
		clear(words)
		s.Mutate(path, rng)
		word := here.Bits[0]
		for i, flip := range words {
			words[i], word = word, word^flip
		}
		here.Bits[0] = word
		return
	}
	for i := range path.Len() {
		path.At(i).Set(here)
		s.step(here, rng)
	}
}

func (s *Space) flipsOneBit() bool { return s.Step == nil && len(s.Bounds) == 0 }

func (s *Space) step(g Genome, rng *rand.Rand) {
	switch {
	case s.Step != nil:
		s.Step(g, rng)
	case s.flipsOneBit():
		g.Bits.Flip(rng.IntN(s.Bits))
	default:
		s.nudge(g, rng)
	}
}

func (s *Space) nudge(g Genome, rng *rand.Rand) {
	for changed := false; !changed; {
		for i := range draw.Subset(rng, s.Genes(), 1/float64(s.Genes())) {
			if i >= len(s.Bounds) {
				g.Bits.Flip(i - len(s.Bounds))
				changed = true
				continue
			}
			r, old := s.Bounds[i], g.Reals[i]
			// A range only a few floats wide would otherwise never change.
			reach := max(0.05*(r.High-r.Low), 0x1p-52*max(math.Abs(old), 0x1p-1022))
			g.Reals[i] = s.Confine(i, old+draw.Uniform(rng, -reach, reach))
			changed = changed || g.Reals[i] != old
		}
	}
}
