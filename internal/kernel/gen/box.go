package main

import (
	"math"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

func (e *emitter) Outside() {
	x, low, high := e.pointee("x"), e.pointee("low"), e.pointee("high")
	inside := e.clone(e.number(1)) // 0 in a lane that has met a number outside
	e.loop(e.length("x"), e.whole("Width"), func(i integer) {
		for lane := 0; lane < e.whole("Width"); lane += e.width {
			at := func(slice variable) value { return e.from(slice, i).at(lane).vector() }
			v := e.load(at(x))
			e.assign(inside, e.where(e.both(e.lessOrEqual(at(low), v), e.lessOrEqual(v, at(high))), inside))
		}
	})
	// Rounding up turns any of the lanes' bits into 1.
	found := e.plus(e.laneBits(e.equal(inside, e.number(0))), e.allLanes())
	e.out.Update(backend.IntShiftRight, found, immediate(e.width))
	e.out.SetResult("found", found)
}

// share is draw.Share.
func (e *emitter) share(word value) value {
	// Bits that become the fraction of a power of two add to it exactly. The lower 32 of the 53
	// are worth 2**-53 each in 1/2, and the upper 21 are worth 2**-21 each in 2**31.
	word = e.load(word)
	lower := e.or(e.and(word, e.word(math.MaxUint32)), e.number(0.5))
	upper := e.or(e.and(e.shiftRight(word, 32), e.word(1<<21-1)), e.number(0x1p31))
	return e.add(e.sub(upper, e.number(0x1p31+0.5)), lower)
}

func (e *emitter) Uniform() {
	e.sweep("x", 3, func(e *emitter, at func(string) variable) {
		share := e.share(at("words").vector())
		low, high := at("low").vector(), at("high").vector()
		e.store(at("x"), e.min(e.fma(share, e.sub(high, low), low), high))
	})
}

func (e *emitter) AddOverlaps() {
	e = e.withLanes(e.whole("Width"))
	other, point, widths := e.pointee("others").at(0), e.pointee("point"), e.pointee("widths")
	axes, end := e.length("point"), e.length("others")
	side := e.scalar("side")
	partial := e.zero()
	done := e.copyInt(immediate(0))
	e.out.Loop(done, 0, end, func() {
		shared := e.clone(e.number(1))
		e.loop(axes, 1, func(axis integer) {
			apart := e.abs(e.sub(other.vector(), e.element(point, axis).get()))
			direct := e.positive(e.sub(side, apart))
			around := e.positive(e.add(e.sub(side, e.element(widths, axis).get()), apart))
			e.assign(shared, e.mul(shared, e.add(direct, around)))
			e.slide(other, immediate(other.size()))
		})
		e.assign(partial, e.add(partial, shared))
		e.increase(done, axes)
	})
	e.foldInto(e.pointee("sum"), backend.Add, partial)
}
