package main

import (
	"math/bits"
	"slices"
)

// On misfit the side is 2/5 of the torus. The score is piecewise linear, with kinks where two
// coordinates differ by 0 or by the side, so a best list lies on the grid Z₅⁶. There each point
// covers a block of 2⁶ cells, and the score can be counted instead of sampled.
const (
	gridBase  = 5
	gridAxes  = 6
	gridCells = 15625
)

// A cell is an element of Z₅⁶.
type cell [gridAxes]int

func (c cell) plus(d cell) cell {
	for axis := range c {
		c[axis] = (c[axis] + d[axis]) % gridBase
	}
	return c
}

// span returns the sums of some cells or points, each taken from 0 to times-1 times, in the order of counting.
func span[T interface{ plus(T) T }](times int, generators ...T) []T {
	sums := make([]T, 1)
	for _, generator := range generators {
		for i := range (times - 1) * len(sums) {
			sums = append(sums, sums[i].plus(generator))
		}
	}
	return sums
}

// A quotient is the grid modulo a subgroup. A list of whole cosets treats the cells of a coset
// alike, so cosets, by number, stand both for its points and for the cells that they cover.
type quotient struct {
	cosetOf                       map[cell]int
	members                       [][]cell
	covers, coveredBy, neighbours [][]int
}

func newQuotient(generators ...cell) *quotient {
	var units []cell
	for axis := range gridAxes {
		var unit cell
		unit[axis] = 1
		units = append(units, unit)
	}
	q := &quotient{cosetOf: map[cell]int{}}
	for _, c := range span(gridBase, units...) {
		if _, seen := q.cosetOf[c]; seen {
			continue
		}
		members := span(gridBase, generators...)
		for i := range members {
			members[i] = members[i].plus(c)
			q.cosetOf[members[i]] = len(q.members)
		}
		q.members = append(q.members, members)
	}
	q.covers, q.coveredBy = q.relate(span(2, units...))
	up, down := q.relate(units)
	for coset := range q.members {
		q.neighbours = append(q.neighbours, slices.Concat(up[coset], down[coset]))
	}
	return q
}

// relate returns, for each coset, those that some offsets lead to, and those that they lead from.
func (q *quotient) relate(offsets []cell) (to, from [][]int) {
	to = make([][]int, len(q.members))
	from = make([][]int, len(q.members))
	for coset, members := range q.members {
		for _, offset := range offsets {
			other := q.cosetOf[members[0].plus(offset)]
			if !slices.Contains(to[coset], other) {
				to[coset] = append(to[coset], other)
				from[other] = append(from[other], coset)
			}
		}
	}
	return to, from
}

// A gridList is a list of up to 128 cosets, with the wait of every cell: the queries before
// the first that covers it. The score falls in proportion as the total wait rises. The total is
// exact unless two points of one coset overlap.
type gridList struct {
	*quotient
	cosets    []int       // by rank
	waitAt    [129]int    // by rank: the summed waits of a coset of cells that is first covered there
	ranks     [][2]uint64 // by coset of cells: the set of ranks that cover it
	waits     []int       // by coset of cells
	totalWait int
}

// newGridList takes a list that is in whole cosets, and at least as long as the budget of queries.
func newGridList(q *quotient, cells []cell, budget int) *gridList {
	l := &gridList{quotient: q, ranks: make([][2]uint64, len(q.members)), totalWait: gridCells * budget}
	size := len(q.members[0])
	for query := range size * len(l.waitAt) {
		l.waitAt[query/size] += min(query, budget)
	}
	l.waits = slices.Repeat([]int{size * budget}, len(q.members))
	for rank := 0; rank*size < budget; rank++ {
		l.cosets = append(l.cosets, q.cosetOf[cells[rank*size]])
		l.toggle(rank, l.cosets[rank])
	}
	return l
}

// toggle adds what a coset covers at a rank, or takes it away if it is there.
func (l *gridList) toggle(rank, coset int) {
	word, bit := rank/64, uint64(1)<<(rank%64)
	rise := 0
	for _, covered := range l.covers[coset] {
		ranks := &l.ranks[covered]
		ranks[word] ^= bit
		first := bits.TrailingZeros64(ranks[0])
		first += first / 64 * bits.TrailingZeros64(ranks[1]) // without a branch, which would be hard to predict
		rise += l.waitAt[first] - l.waits[covered]
		l.waits[covered] = l.waitAt[first]
	}
	l.totalWait += rise
}

// saving returns the wait that a coset would save at a vacant rank.
func (l *gridList) saving(rank, coset int) (sum int) {
	wait := l.waitAt[rank]
	for _, covered := range l.covers[coset] {
		sum += max(l.waits[covered]-wait, 0)
	}
	return sum
}

func (l *gridList) cells() (cells []cell) {
	for _, coset := range l.cosets {
		cells = append(cells, l.members[coset]...)
	}
	return cells
}

func (l *gridList) points() (points []point) {
	for _, c := range l.cells() {
		var p point
		for axis, digit := range c {
			p[axis] = uint32(digit) * (turn / gridBase)
		}
		points = append(points, p)
	}
	return points
}
