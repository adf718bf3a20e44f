// Package cover finds which points of a list lie in a box on the torus [-1,1)ⁿ.
//
// For each axis it keeps, as a bitset, the points below every coordinate. The points
// within an interval are then the difference of two sets, and those within a box the
// intersection over the axes: 64 points for a few instructions.
package cover

import (
	"math"
	"math/bits"
	"slices"
)

const (
	blockWords  = 4
	blockPoints = 64 * blockWords
)

// A block is the part of a bitset for blockPoints successive points.
type block [blockWords]uint64

func (b *block) add(point int) { b[point/64] |= 1 << (point % 64) }

// An Index holds the bitsets of a list. It serves any number of goroutines.
type Index struct {
	axes []axis
	// sets[b] has block b of every axis's sets. Most searches end in the first blocks, which thus stay in the cache.
	sets [][]block
	all  []block
}

type axis struct {
	values []float64 // the distinct coordinates in rising order, then +Inf
	// start has, for each of many equal slices of the axis, the values below that slice.
	start []int32
	first int // the index of the empty set; each later one adds a value's points
}

// A Span is the points within an interval on one axis.
type Span struct {
	low, high int
	flip      uint64 // all ones if the interval wraps
}

// New indexes points of n coordinates each, given one after another.
func New(points []float64, n int) *Index {
	count := len(points) / n
	blocks := max((count+blockPoints-1)/blockPoints, 1)
	x := &Index{sets: make([][]block, blocks), all: make([]block, blocks)}
	for i := range count {
		x.all[i/blockPoints].add(i % blockPoints)
	}
	coordinates := make([]float64, count)
	for k := range n {
		for i := range coordinates {
			coordinates[i] = points[i*n+k]
			if coordinates[i] == 1 { // on the torus
				coordinates[i] = -1
			}
		}
		x.addAxis(coordinates)
	}
	return x
}

func (x *Index) addAxis(coordinates []float64) {
	values := slices.Compact(slices.Sorted(slices.Values(coordinates)))
	// With eight slices or more for each value, below seldom has to step past one.
	a := axis{values: append(values, math.Inf(1)), start: make([]int32, 8*len(values)+66), first: len(x.sets[0])}
	for _, value := range values {
		a.start[a.slice(value)+1]++
	}
	for i := 1; i < len(a.start); i++ {
		a.start[i] += a.start[i-1]
	}

	for b := range x.sets {
		sets := make([]block, len(a.values))
		for i, value := range coordinates[b*blockPoints : min((b+1)*blockPoints, len(coordinates))] {
			sets[a.below(value)+1].add(i)
		}
		for i := 1; i < len(sets); i++ {
			for w := range blockWords {
				sets[i][w] |= sets[i-1][w]
			}
		}
		x.sets[b] = append(x.sets[b], sets...)
	}
	x.axes = append(x.axes, a)
}

func (a *axis) slice(value float64) int { return int((value + 1) / 2 * float64(len(a.start)-2)) }

// below returns the number of distinct coordinates below a value.
func (a *axis) below(value float64) int {
	i := int(a.start[a.slice(value)])
	for a.values[i] < value {
		i++
	}
	return i
}

// Spans sets, for each axis, the points within a side of at most 2 from the corner.
func (x *Index) Spans(spans []Span, corner []float64, side float64) {
	for k := range spans {
		a := &x.axes[k]
		end := corner[k] + side
		wraps := 0 // a number and not a branch, which would be hard to predict
		if end >= 1 {
			wraps = 1
		}
		spans[k] = Span{
			low:  a.first + a.below(corner[k]),
			high: a.first + a.below(end-float64(2*wraps)),
			flip: -uint64(wraps),
		}
	}
}

// First returns the number, from 1, of the first point that is in all the spans, or 0.
func (x *Index) First(spans []Span) int {
	for number, sets := range x.sets {
		all := &x.all[number]
		a, b, c, d := all[0], all[1], all[2], all[3]
		for _, s := range spans {
			low, high := &sets[s.low], &sets[s.high]
			a &= low[0] ^ high[0] ^ s.flip
			b &= low[1] ^ high[1] ^ s.flip
			c &= low[2] ^ high[2] ^ s.flip
			d &= low[3] ^ high[3] ^ s.flip
		}
		if a|b|c|d == 0 {
			continue
		}
		for i, inside := range (block{a, b, c, d}) {
			if inside != 0 {
				return number*blockPoints + 64*i + bits.TrailingZeros64(inside) + 1
			}
		}
	}
	return 0
}

// Ball returns every string of n bits with at most radius ones, in rising order.
func Ball(n, radius int) (ball []uint32) {
	for s := uint32(0); s < 1<<n; {
		if bits.OnesCount32(s) > radius {
			s += s & -s // the strings before this one only have more ones
			continue
		}
		ball = append(ball, s)
		s++
	}
	return ball
}
