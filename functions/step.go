package functions

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/draw"
)

// stepShare is the most of its range by which the usual step moves a real gene.
const stepShare = 0.05

// Random returns a new genome, uniform over the space, or over its Region.
func (s *Space) Random(rng *rand.Rand) Genome {
	one := s.NewBatch(1)
	s.Randomize(one, rng)
	return one.At(0)
}

// Randomize makes every genome of a batch uniform over the space, or over its Region.
func (s *Space) Randomize(genomes Batch, rng *rand.Rand) {
	switch {
	case s.Permutation > 0:
		for i := range genomes.Len() {
			genomes.At(i).Order().randomize(rng)
		}
	case s.Operators != nil:
		for i := range genomes.Len() {
			genomes.At(i).SetOpaque(s.Operators.Random(rng))
		}
	case s.Region != nil:
		s.randomizeInRegion(genomes, rng)
	default:
		s.randomizeGenes(genomes, rng)
	}
}

func (s *Space) randomizeGenes(genomes Batch, rng *rand.Rand) {
	words := genomes.Words()
	draw.Words(rng, words)
	perWord := s.Words()
	last := s.lastWord()
	for i := perWord - 1; uint(i) < uint(len(words)); i += perWord {
		words[i] &= last
	}
	draw.Uniforms(rng, genomes.Reals(), s.Bounds)
}

// Mutate moves every genome of a batch by one step, which changes it unless every
// gene is fixed.
//
// Unless the space has its own Step or Operators, an order takes the Move, and a genome
// of bits alone has one bit flipped.
// Otherwise each of the n free genes is selected with chance 1/n: a bit is flipped,
// and a real moves by up to 5% of its range in the Focus, clamped or wrapped. An
// integer variable moves likewise but by at least 1, and a choice becomes any other.
func (s *Space) Mutate(genomes Batch, rng *rand.Rand) {
	if s.flipsOneBit() {
		s.flipOneBitEach(genomes.Words(), rng)
		return
	}
	free := s.usualStepGenes()
	for i := range genomes.Len() {
		s.step(genomes.At(i), free, rng)
	}
}

// Walk fills a path with the genomes that lie 0, 1, 2, … steps from here, and
// leaves here one step beyond its end.
func (s *Space) Walk(here Genome, path Batch, rng *rand.Rand) {
	if s.flipsOneBit() && s.Words() == 1 {
		// On the needle a step costs less than a call of copy, so draw all the flips at once.
		words := path.Words()
		clear(words)
		s.flipOneBitEach(words, rng)
		word := here.Bits[0]
		for i, flip := range words {
			words[i] = word
			word ^= flip
		}
		here.Bits[0] = word
		return
	}
	if s.flipsOneBit() {
		for words := path.Words(); len(words) > 0; words = words[len(here.Bits):] {
			copy(words, here.Bits)
			here.Bits.Flip(rng.IntN(s.Bits))
		}
		return
	}
	free := s.usualStepGenes()
	for i := range path.Len() {
		path.At(i).Set(here)
		s.step(here, free, rng)
	}
}

func (s *Space) flipsOneBit() bool { return s.Step == nil && len(s.Bounds) == 0 && s.Bits > 0 }

// flipOneBitEach flips a random bit in each of the genomes whose words are given.
func (s *Space) flipOneBitEach(words Bits, rng *rand.Rand) {
	var rolls [64]int
	perWord := s.Words()
	for len(words) > 0 {
		flips := rolls[:min(len(rolls), len(words)/perWord)]
		draw.Rolls(rng, s.Bits, flips)
		for _, bit := range flips {
			words.Flip(bit)
			words = words[perWord:]
		}
	}
}

// usualStepGenes returns the number of genes among which the usual step chooses. It
// spares a space with its own Step the count.
func (s *Space) usualStepGenes() int {
	if s.Step != nil {
		return 0
	}
	return s.FreeGenes()
}

func (s *Space) step(g Genome, free int, rng *rand.Rand) {
	switch {
	case s.Step != nil:
		s.Step(g, rng)
	case s.Permutation > 0:
		s.Move.step(g.Order(), rng)
	case s.Operators != nil:
		g.SetOpaque(s.Operators.Step(g.Opaque(), rng))
	case free > 0:
		s.mutateGenes(g, 1/float64(free), rng)
	}
}

// mutateGenes mutates each free gene with the given chance, again and again until
// the genome has changed.
func (s *Space) mutateGenes(g Genome, chance float64, rng *rand.Rand) {
	for changed := false; !changed; {
		for i := range draw.Subset(rng, s.Genes(), chance) {
			if i >= len(s.Bounds) {
				g.Bits.Flip(i - len(s.Bounds))
				changed = true
				continue
			}
			r := s.Focus()[i]
			if s.Bounds[i].Fixed() {
				continue
			}
			old := g.Reals[i]
			if s.Variables != nil && s.Variables[i].Discrete() {
				g.Reals[i] = s.Variables[i].step(old, r, rng)
				changed = true
				continue
			}
			// A range only a few floats wide would otherwise never change.
			reach := max(stepShare*(r.High-r.Low), 0x1p-52*max(math.Abs(old), 0x1p-1022))
			g.Reals[i] = s.Confine(i, old+draw.Uniform(rng, -reach, reach))
			changed = changed || g.Reals[i] != old
		}
	}
}

// step returns the gene of another value of a discrete variable, scaled to the range r.
func (v Variable) step(gene float64, r Range, rng *rand.Rand) float64 {
	if v.Choices != nil {
		return v.Shift(gene, 1+rng.IntN(len(v.Choices)-1))
	}
	here := v.Number(gene)
	reach := stepShare * (r.High - r.Low)
	move := draw.Uniform(rng, -reach, reach)
	steps := int(v.Number(v.scaled(here)+move) - here)
	// A move too short to reach another number becomes one step its way, or inwards from a bound.
	switch {
	case steps != 0:
	case here == v.High || here != v.Low && move < 0:
		steps = -1
	default:
		steps = 1
	}
	return v.Shift(gene, steps)
}
