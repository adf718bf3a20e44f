package functions

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/draw"
)

// A Region is the part of a space in which a task has values, where that part is small. It is no
// constraint: it says where to look first, and with steps of what size.
type Region struct {
	// Bounds lie within those of the space.
	Bounds []Range
	// Each bit of a genome in the region differs from that of Centre with the chance FlipChance.
	Centre     Bits
	FlipChance float64
}

// Focus returns the ranges in which a search should begin, and to which it should scale its steps:
// those of the Region, or else the Bounds.
func (s *Space) Focus() []Range {
	if s.Region != nil {
		return s.Region.Bounds
	}
	return s.Bounds
}

func (s *Space) randomizeInRegion(genomes Batch, rng *rand.Rand) {
	for i := range genomes.Len() {
		bits := genomes.At(i).Bits
		copy(bits, s.Region.Centre)
		for bit := range draw.Subset(rng, s.Bits, s.Region.FlipChance) {
			bits.Flip(bit)
		}
	}
	draw.Uniforms(rng, genomes.Reals(), s.Region.Bounds)
}

func (s *Space) validateRegion() error {
	if s.Region == nil {
		return nil
	}
	low, high := Genome{Bits: s.Region.Centre}, Genome{Bits: s.Region.Centre}
	for _, r := range s.Region.Bounds {
		if err := r.validate(); err != nil {
			return fmt.Errorf("its bounds %w", err)
		}
		low.Reals = append(low.Reals, r.Low)
		high.Reals = append(high.Reals, r.High)
	}
	if chance := s.Region.FlipChance; !(0 <= chance && chance <= 1) {
		return fmt.Errorf("its chance of a flip is %v", chance)
	}
	return cmp.Or(s.CheckGenome(low), s.CheckGenome(high))
}
