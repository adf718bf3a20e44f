package main

import (
	"math/bits"
	"math/rand/v2"
)

// A sampleSet is a set of the samples in a box. It is a struct because Go would not keep an array in registers.
type sampleSet struct{ a, b, c, d uint64 }

const samples = 256

func allSamples() sampleSet { return sampleSet{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1} }

func (s sampleSet) and(t sampleSet) sampleSet {
	return sampleSet{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d}
}
func (s sampleSet) xor(t sampleSet) sampleSet {
	return sampleSet{s.a ^ t.a, s.b ^ t.b, s.c ^ t.c, s.d ^ t.d}
}

func (s sampleSet) empty() bool { return s.a|s.b|s.c|s.d == 0 }

func (s sampleSet) count() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// Offsets between boxes are rounded to one of 2⁹ values, to look up the samples that they share.
const (
	offsetBits = 9
	offsets    = 1 << offsetBits
)

func roundOffset(offset uint32) uint32 { return (offset + 1<<(31-offsetBits)) >> (32 - offsetBits) }

// A sampler has samples of a box, which are a randomly shifted lattice (Cranley and Patterson, 1976).
// For each axis and offset, it has the samples that another box at that offset spans.
type sampler [maxAxes][offsets]sampleSet

// draw draws new samples, for a box of n axes.
func (s *sampler) draw(n int, side uint32, rng *rand.Rand) {
	generator := [maxAxes]uint32{1, 75, 95, 41, 49, 59, 71, 121, 127, 91} // chosen component by component
	width := roundOffset(side)
	for axis := range n {
		// As the offset rises, each sample leaves the other box, and enters it again from the far side.
		var changes [offsets][4]uint64
		shift := rng.Uint32()
		for i := range uint32(samples) {
			place, _ := bits.Mul32(i*generator[axis]*(1<<32/samples)+shift, width)
			changes[place][i/64] ^= 1 << (i % 64)
			changes[place+offsets-width][i/64] ^= 1 << (i % 64)
		}
		spanned := allSamples()
		for offset := range changes {
			s[axis][offset] = spanned
			change := &changes[offset]
			spanned = spanned.xor(sampleSet{change[0], change[1], change[2], change[3]})
		}
	}
}

// spanned returns the samples of a box that another box spans on one axis.
func (s *sampler) spanned(axis int, box, other *point) sampleSet {
	return s[axis][roundOffset(other[axis]-box[axis])]
}
