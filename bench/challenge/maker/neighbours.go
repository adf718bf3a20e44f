package main

import "math/bits"

// A neighbourFinder finds the points whose boxes may overlap a leader's. It cuts each axis into
// slabs, and keeps as a bitset the points below each cut. Unlike a cover.Index it needs no sorting,
// so it can be made anew at every step.
type neighbourFinder struct {
	n, cosetSize int
	points       []point
	below        [maxAxes][slabs + 1][]uint64
	near         []uint64
	found        []neighbour
}

const (
	slabs     = 64
	slabWidth = turn / slabs
)

// A neighbour is a point, with the rank of its coset.
type neighbour struct {
	*point
	rank int
}

// index must be called whenever the list has changed.
func (f *neighbourFinder) index(l *cosetList) {
	f.n = l.N
	f.cosetSize = len(l.group)
	f.points = l.points()
	f.near = make([]uint64, (len(f.points)+63)/64)
	for axis := range f.n {
		below := &f.below[axis]
		for cut := range below {
			below[cut] = append(below[cut][:0], make([]uint64, len(f.near))...)
		}
		for i := range f.points {
			below[f.points[i][axis]/slabWidth+1][i/64] |= 1 << (i % 64)
		}
		for cut := range slabs {
			for word, set := range below[cut] {
				below[cut+1][word] |= set
			}
		}
	}
}

// find returns the neighbours of a leader in other cosets within the budget, in the order of the list.
// They are valid until the next call.
func (f *neighbourFinder) find(rank int, size islandSize) []neighbour {
	leader := &f.points[rank*f.cosetSize]
	count := size.budget * f.cosetSize
	near := f.near[:(count+63)/64]
	for word := range near {
		near[word] = 1<<min(count-64*word, 64) - 1
	}
	for axis := 0; axis < f.n && size.side < half-slabWidth; axis++ { // a wider box is near all others
		low := (leader[axis] - size.side) / slabWidth
		high := (leader[axis] + size.side) / slabWidth
		var wraps uint64
		if low > high {
			wraps = 1<<64 - 1
		}
		lows, highs := f.below[axis][low], f.below[axis][high+1]
		for word := range near {
			near[word] &= lows[word] ^ highs[word] ^ wraps
		}
	}
	f.found = f.found[:0]
	for word, set := range near {
		for ; set != 0; set &= set - 1 {
			i := 64*word + bits.TrailingZeros64(set)
			other := i / f.cosetSize
			if other != rank {
				f.found = append(f.found, neighbour{&f.points[i], other})
			}
		}
	}
	return f.found
}
