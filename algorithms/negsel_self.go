package algorithms

import (
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/functions"
)

func newSelf(space *functions.Space, hint functions.Hint, memory int) self {
	switch {
	case space.Bits == 0:
		return newBoxes(space, math.Sqrt(hint.MinSide*max(hint.MinSide, hint.MaxSide)), memory)
	case hint.Radius == 0 && space.Words() == 1:
		return &needles{count: map[uint64]float64{}}
	}
	return &balls{misses: space.NewBatch(memory), shared: ballOverlaps(space.Bits, hint.Radius)}
}

// needles overlap only where they are equal.
type needles struct {
	ring  []uint64
	count map[uint64]float64
}

func (s *needles) overlap(detector functions.Genome, _ float64) float64 {
	return s.count[detector.Bits[0]]
}

func (s *needles) remember(slot int, miss functions.Genome) {
	if slot == len(s.ring) {
		s.ring = append(s.ring, 0)
	} else if s.count[s.ring[slot]]--; s.count[s.ring[slot]] == 0 {
		delete(s.count, s.ring[slot])
	}
	s.ring[slot] = miss.Bits[0]
	s.count[miss.Bits[0]]++
}

type balls struct {
	misses functions.Batch
	filled int
	shared []float64 // by the distance between two centres
}

// ballOverlaps counts the strings that are within a radius of both of two centres.
func ballOverlaps(n, radius int) []float64 {
	choose := func(n, k int) float64 {
		ways := 1.0
		for i := range k {
			ways = ways * float64(n-i) / float64(i+1)
		}
		return ways
	}
	shared := make([]float64, n+1)
	for distance := range min(2*radius, n) + 1 {
		// A string differs from the first centre in i of the bits where the centres
		// differ, and in j of the others.
		for i := range min(distance, radius) + 1 {
			for j := 0; max(i, distance-i)+j <= radius && j <= n-distance; j++ {
				shared[distance] += float64(choose(distance, i) * choose(n-distance, j))
			}
		}
	}
	return shared
}

func (s *balls) overlap(detector functions.Genome, enough float64) (sum float64) {
	n := len(detector.Bits)
	for words := s.misses.Slice(0, s.filled).Words(); len(words) > 0 && sum < enough; words = words[n:] {
		sum += s.shared[detector.Bits.Distance(words)]
	}
	return sum
}

func (s *balls) remember(slot int, miss functions.Genome) {
	s.misses.At(slot).Set(miss)
	s.filled = max(s.filled, slot+1)
}

// boxes cut each axis into cells, and keep for every cell the set of misses that are
// near enough to overlap. Only those that are near on all axes need a closer look.
type boxes struct {
	bounds []functions.Range
	side   float64
	misses functions.Batch
	near   [][cells]functions.Bits
	close  functions.Bits // scratch
}

const cells = 32

func newBoxes(space *functions.Space, side float64, memory int) *boxes {
	words := (memory + 63) / 64
	s := &boxes{space.Bounds, side, space.NewBatch(memory), make([][cells]functions.Bits, len(space.Bounds)), make(functions.Bits, words)}
	for axis := range s.near {
		for cell := range cells {
			s.near[axis][cell] = make(functions.Bits, words)
		}
	}
	return s
}

func (s *boxes) cell(axis int, x float64) int {
	r := s.bounds[axis]
	return min(int((x-r.Low)/(r.High-r.Low)*cells), cells-1)
}

func (s *boxes) remember(slot int, miss functions.Genome) {
	s.misses.At(slot).Set(miss)
	for axis, x := range miss.Reals {
		home, reach := s.cell(axis, x), int(s.side/(s.bounds[axis].High-s.bounds[axis].Low)*cells)+1
		for cell, near := range s.near[axis] {
			if apart := (cell - home + cells) % cells; near.Has(slot) != (min(apart, cells-apart) <= reach) {
				near.Flip(slot)
			}
		}
	}
}

func (s *boxes) overlap(detector functions.Genome, enough float64) (sum float64) {
	point, misses := detector.Reals, s.misses.Reals()
	copy(s.close, s.near[0][s.cell(0, point[0])])
	for axis := 1; axis < len(point); axis++ {
		near := s.near[axis][s.cell(axis, point[axis])][:len(s.close)]
		for i := range s.close {
			s.close[i] &= near[i]
		}
	}
	for i, word := range s.close {
		for ; word != 0 && sum < enough; word &= word - 1 {
			shared := 1.0
			for axis, x := range misses[(64*i+bits.TrailingZeros64(word))*len(point):][:len(point)] {
				width, apart := s.bounds[axis].High-s.bounds[axis].Low, math.Abs(x-point[axis])
				shared = float64(shared * (positive(s.side-apart) + positive(s.side-width+apart)))
			}
			sum += shared
		}
	}
	return sum
}

// positive is max(x, 0) without the cost of its care for NaN.
func positive(x float64) float64 { return float64((x + math.Abs(x)) / 2) }
