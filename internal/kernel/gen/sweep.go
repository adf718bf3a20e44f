package main

import (
	"go/types"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// withLanes returns an emitter whose values have a number of lanes, which is a multiple of the width.
// Integers and variables pass between the two, but values do not.
func (e *emitter) withLanes(lanes int) *emitter {
	wide := *e
	wide.out = backend.Bundle(e.out, lanes/e.width)
	wide.width = lanes
	return &wide
}

// inTiles covers the numbers from 0 to a limit with tiles of falling widths, each for as long
// as it fits. The limit is in effect rounded up to a multiple of the last width.
func (e *emitter) inTiles(limit integer, widths []int, tile func(e *emitter, i integer)) {
	i := e.copyInt(immediate(0))
	for _, width := range widths {
		end := e.minus(limit, immediate(width-widths[len(widths)-1]))
		e.while(i, width, end, func() { tile(e.withLanes(width), i) })
	}
}

// sweep runs over a slice parameter, with up to four registers side by side. The body
// gets the vectors of any slice parameter at the present place, and has at most live values at once.
func (e *emitter) sweep(slice string, live int, body func(e *emitter, at func(slice string) variable)) {
	const spare = 3 // registers for constants
	count := min(4, (e.out.Registers()-spare)/live)
	slices := map[string]variable{}
	for parameter := range e.signature.Params().Variables() {
		if _, ok := parameter.Type().Underlying().(*types.Slice); ok {
			slices[parameter.Name()] = e.pointee(parameter.Name())
		}
	}
	e.inTiles(e.length(slice), []int{count * e.width, e.width}, func(e *emitter, i integer) {
		body(e, func(slice string) variable { return e.from(slices[slice], i) })
	})
}

// inPlace is sweep for a kernel that replaces each number of z by a function of it.
func (e *emitter) inPlace(live int, function func(e *emitter, v value, at func(string) variable) value) {
	e.sweep("z", live, func(e *emitter, at func(string) variable) {
		e.store(at("z"), function(e, at("z").vector(), at))
	})
}

// foldInto applies op to all lanes of x, and then to that and a number in memory, which it replaces.
func (e *emitter) foldInto(to variable, op backend.BinaryOp, x value) {
	folded := e.out.Fold(op, x.(backend.Register))
	e.out.StoreFirst(to.Address, e.out.Binary(op, folded, to.get()))
}
