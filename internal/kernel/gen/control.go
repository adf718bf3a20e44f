package main

import (
	"go/types"
	"log"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// integer loads an integer parameter into a new register.
func (e *emitter) integer(name string) integer { return e.out.IntParameter(name) }

// length loads the length of a slice parameter into a new register.
func (e *emitter) length(name string) integer { return e.out.Length(name) }

// scalar returns a float64 parameter in every lane.
func (e *emitter) scalar(name string) value { return e.out.FloatParameter(name) }

// pointee returns what a parameter points to: a pointer's target, or a slice's elements.
// Each call loads the address into a new register.
func (e *emitter) pointee(name string) variable {
	for parameter := range e.signature.Params().Variables() {
		if parameter.Name() != name {
			continue
		}
		address := backend.Address{Base: e.integer(name)}
		if slice, ok := parameter.Type().Underlying().(*types.Slice); ok {
			return variable{address, types.NewArray(slice.Elem(), -1)} // of unknown length
		}
		return variable{address, parameter.Type().Underlying().(*types.Pointer).Elem()}
	}
	log.Panicf("%s has no parameter %s", e.signature, name)
	return variable{}
}

// copyInt returns x in a new register.
func (e *emitter) copyInt(x backend.Int) integer {
	r := e.out.NewInt()
	e.out.Update(backend.IntSet, r, x)
	return r
}

// calculate returns a op b.
func (e *emitter) calculate(op backend.IntOp, a, b backend.Int) integer {
	r := e.copyInt(a)
	e.out.Update(op, r, b)
	return r
}

func (e *emitter) plus(a, b backend.Int) integer        { return e.calculate(backend.IntAdd, a, b) }
func (e *emitter) minus(a, b backend.Int) integer       { return e.calculate(backend.IntSub, a, b) }
func (e *emitter) times(a integer, b immediate) integer { return e.calculate(backend.IntMul, a, b) }

// increase adds x to r, in place.
func (e *emitter) increase(r integer, x backend.Int) { e.out.Update(backend.IntAdd, r, x) }

// loop counts from 0 in steps while below a limit. The body runs at least once.
func (e *emitter) loop(limit backend.Int, step int, body func(i integer)) {
	i := e.copyInt(immediate(0))
	e.out.Loop(i, step, limit, func() { body(i) })
}

// while runs the body and adds the step to i, for as long as i is below a limit. That may be never.
func (e *emitter) while(i integer, step int, limit backend.Int, body func()) {
	e.out.IfLess(i, limit, func() { e.out.Loop(i, step, limit, body) })
}

// ifEqual runs the body if a and b, which are not negative, are equal.
func (e *emitter) ifEqual(a integer, b immediate, body func()) {
	e.out.IfLess(e.calculate(backend.IntXor, a, b), immediate(1), body)
}

// ifClear runs the body if bit j of some bits is 0.
func (e *emitter) ifClear(bits integer, j int, body func()) {
	e.out.IfLess(e.calculate(backend.IntAnd, bits, immediate(1<<j)), immediate(1), body)
}

// setBits sets in r, from a position on, the bits that are set in another register, which it overwrites.
func (e *emitter) setBits(r, bits integer, position backend.Int) {
	e.out.Update(backend.IntShiftLeft, bits, position)
	e.out.Update(backend.IntOr, r, bits)
}

// allLanes returns the laneBits of a mask that holds in every lane.
func (e *emitter) allLanes() immediate { return immediate(1<<e.width - 1) }
