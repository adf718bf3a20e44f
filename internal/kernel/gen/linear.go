package main

import (
	"slices"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// columnTiles returns the widths in which one row of sums is kept in registers.
func (e *emitter) columnTiles() []int {
	vec := e.whole("Width")
	return []int{4 * vec, 2 * vec, vec}
}

// Combine goes through the columns in tiles, so that a tile of the rows stays in the cache for all the sums.
// Those take it four at a time, which share each load, and then the rest.
func (e *emitter) Combine() {
	widths := e.columnTiles()
	if !e.roomy() || e.width < e.whole("Width") {
		widths = widths[1:]
	}
	e.inTiles(e.shape("Width"), widths, func(wide *emitter, column integer) {
		most := min(4, (e.out.Registers()-2)*e.width/wide.width-1) // beside the tile of a row, and a weight
		sums, weights := e.pointer(e.from(e.pointee("sums"), column)), e.pointee("weights")
		first := e.copyInt(immediate(0))
		for _, height := range slices.Compact([]int{most, min(most, 2), 1}) {
			end := e.minus(e.shape("Height"), immediate(height-1))
			e.while(first, height, end, func() { wide.combineTile(sums, weights, column, height) })
		}
	})
}

func (e *emitter) shape(field string) integer { return e.loadInt(e.pointee("shape").field(field)) }

// combineTile does some columns of some sums, and slides the sums and their weights on to the next.
func (e *emitter) combineTile(sums, weights variable, column integer, height int) {
	stride := e.shape("Stride")
	tiles := make([]value, height)
	keep, sum := e.scalar("keep"), e.pointer(sums)
	for i := range tiles {
		tiles[i] = e.mul(keep, sum.vector())
		e.skip(sum, stride)
	}

	// One pointer serves two sums, since integer registers are few.
	perSum, perTerm := e.shape("PerSum"), e.shape("PerTerm")
	var pairs []variable
	for i := range height {
		if i%2 == 0 {
			pairs = append(pairs, e.pointer(weights))
		}
		e.skip(weights, perSum)
	}
	row := e.pointer(e.from(e.pointee("rows"), column))
	k := e.minus(immediate(0), e.shape("Terms"))
	e.while(k, 1, immediate(0), func() {
		entries := e.load(row.vector())
		for i, tile := range tiles {
			weight := pairs[i/2].at(0)
			if i%2 == 1 {
				weight = e.element(pairs[i/2], perSum)
			}
			e.accumulate(tile, weight.get(), entries)
		}
		e.skip(row, stride)
		for _, pair := range pairs {
			e.skip(pair, perTerm)
		}
	})

	for _, tile := range tiles {
		e.store(sums, tile)
		e.skip(sums, stride)
	}
}

func (e *emitter) negative(x value) value { return e.xor(x, e.word(1<<63)) }

func (e *emitter) Rescale() {
	e = e.withLanes(e.whole("Width"))
	upper, negated, factors := e.pointee("upper"), e.pointee("negated"), e.pointee("factors")
	n, rowSize := e.length("factors"), e.times(e.integer("stride"), immediate(8))
	e.loop(n, 1, func(i integer) {
		own := e.load(e.element(factors, i).get())
		j := e.calculate(backend.IntAnd, i, immediate(-e.width))
		e.out.Loop(j, e.width, n, func() {
			entry := e.mul(e.mul(own, e.from(factors, j).vector()), e.from(upper, j).vector())
			e.store(e.from(upper, j), entry)
			e.store(e.from(negated, j), e.negative(entry))
		})
		e.slide(upper, rowSize)
		e.slide(negated, rowSize)
	})
}

func (e *emitter) Eliminate() {
	vec := e.whole("Width")
	rowSize := e.times(e.integer("stride"), immediate(8))
	row := e.pointee("band")
	e.loop(e.length("pivots"), 1, func(i integer) {
		addRows := func(e *emitter, column integer) value {
			sum := e.clone(e.from(row, column).vector())
			e.out.IfLess(e.copyInt(immediate(0)), i, func() {
				above := e.pointee("band")
				e.loop(i, 1, func(integer) {
					e.accumulate(sum, e.element(above, i).get(), e.from(above, column).vector())
					e.slide(above, rowSize)
				})
			})
			return sum
		}
		// The first vector goes alone, since the next row waits only for that.
		wide := e.withLanes(vec)
		wide.store(row, addRows(wide, e.copyInt(immediate(0))))
		pivot := e.negative(e.element(row, i).get())
		e.out.StoreFirst(e.element(e.pointee("pivots"), i).Address, pivot.(backend.Register))
		factor := e.div(e.number(-1), e.sqrt(pivot))
		for lane := 0; lane < vec; lane += e.width {
			e.store(row.at(lane), e.mul(factor, row.at(lane).vector()))
		}
		column := e.copyInt(immediate(vec))
		width := e.integer("width")
		e.while(column, e.width, width, func() { e.store(e.from(row, column), e.mul(addRows(e, column), factor)) })
		e.slide(row, rowSize)
	})

	// What lies left of the diagonal becomes 0.
	row = e.pointee("band")
	zero := e.zero().(backend.Register)
	e.loop(e.length("pivots"), 1, func(i integer) {
		e.out.IfLess(e.copyInt(immediate(0)), i, func() {
			e.loop(i, 1, func(j integer) { e.out.StoreFirst(e.element(row, j).Address, zero) })
		})
		e.slide(row, rowSize)
	})
}

func (e *emitter) Place() {
	x, centre, scales := e.pointee("x"), e.pointee("centre"), e.pointee("scales")
	y, low, high := e.pointee("y"), e.pointee("low"), e.pointee("high")
	beyond := e.copyInt(immediate(0))
	e.loop(e.length("x"), e.width, func(i integer) {
		at := func(slice variable) value { return e.from(slice, i).vector() }
		v := e.add(e.mul(at(scales), at(y)), at(centre))
		e.store(e.from(x, i), v)
		bits := e.calculate(backend.IntOr, e.laneBits(e.less(v, at(low))), e.laneBits(e.less(at(high), v)))
		e.setBits(beyond, bits, i)
	})
	e.out.SetResult("beyond", beyond)
}

// Transform takes four rows at a time, which share each load of the matrix, and then the rest singly.
func (e *emitter) Transform() {
	n := e.integer("n")
	first := e.copyInt(immediate(0))
	inGroups := func(rows int, widths []int) {
		end := e.minus(e.length("z"), e.times(n, immediate(rows-1)))
		e.while(first, 0, end, func() {
			e.transformRows(first, n, rows, widths)
			e.increase(first, e.times(n, immediate(rows)))
		})
	}
	widths := e.columnTiles()
	if e.width == e.whole("Width") {
		inGroups(4, widths[1:])
	} else {
		inGroups(4, widths[2:])
	}
	inGroups(1, widths)
}

// transformRows goes from the last columns to the first. So what a row's last vector
// spills into the next row is overwritten afterwards.
func (e *emitter) transformRows(first, n integer, rows int, widths []int) {
	vec := e.whole("Width")
	stride := e.calculate(backend.IntAnd, e.plus(n, immediate(vec-1)), immediate(-vec))
	e.inTiles(stride, widths, func(e *emitter, done integer) {
		column := func() integer { return e.minus(e.minus(stride, done), immediate(e.width)) }
		sums := make([]value, rows)
		inputs := make([]variable, rows)
		input := e.from(e.pointee("x"), first)
		for r := range rows {
			sums[r] = e.zero()
			inputs[r] = e.pointer(input)
			input = e.from(inputs[r], n)
		}
		entries := e.pointer(e.from(e.pointee("columns"), column()))
		e.loop(n, 1, func(j integer) {
			weights := entries.vector()
			if rows > 1 {
				weights = e.load(weights)
			}
			for r, sum := range sums {
				e.accumulate(sum, e.element(inputs[r], j).get(), weights)
			}
			e.skip(entries, stride)
		})
		output := e.pointer(e.from(e.pointee("z"), e.plus(first, column())))
		for _, sum := range sums {
			e.store(output, sum)
			output = e.pointer(e.from(output, n))
		}
	})
}

// addRowSums adds the weighted terms of each row to its sum.
func (e *emitter) addRowSums(term func(e *emitter, v value) value) {
	e = e.withLanes(e.whole("Width"))
	sums, row, weights := e.pointee("sums"), e.pointee("z"), e.pointee("weights")
	n := e.integer("n")
	e.loop(e.length("sums"), 1, func(p integer) {
		partial := e.zero()
		e.loop(n, e.width, func(i integer) {
			weight := e.load(e.from(weights, i).vector())
			counts := e.nonZero(weight)
			e.accumulate(partial, weight, e.where(counts, term(e, e.from(row, i).vector())))
		})
		e.foldInto(e.element(sums, p), backend.Add, partial)
		e.skip(row, n)
	})
}

func (e *emitter) AddSums() {
	e.addRowSums(func(_ *emitter, v value) value { return v })
}

func (e *emitter) AddSquares() {
	e.addRowSums(func(e *emitter, v value) value {
		v = e.load(v)
		return e.mul(v, v)
	})
}

func (e *emitter) AddExcesses() {
	e.addRowSums(func(e *emitter, v value) value {
		excess := e.positive(e.sub(e.abs(v), e.scalar("limit")))
		return e.mul(excess, excess)
	})
}

func (e *emitter) LowestWell() {
	e = e.withLanes(e.whole("WellsAtOnce"))
	lowest, coordinate := e.pointee("lowest"), e.pointee("z").at(0)
	n := e.length("axes")
	e.loop(e.length("lowest"), 1, func(p integer) {
		values := e.clone(e.pointee("floors").vector())
		axis := e.pointee("axes").at(0)
		e.loop(n, 1, func(integer) {
			distance := e.fma(coordinate.get(), axis.field("Scale").vector(), axis.field("Offset").vector())
			e.accumulate(values, distance, distance)
			e.slide(axis, immediate(axis.size()))
			e.slide(coordinate, immediate(8))
		})
		e.foldInto(e.element(lowest, p), backend.Min, values)
	})
}
