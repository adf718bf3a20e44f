package main

import (
	"slices"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

func (e *emitter) accelerate(force, angle, spin value) (pole, cart value) {
	k := e.constant
	angle = e.load(angle)
	z := e.mul(angle, angle)
	sin := e.fma(e.horner(z, k("sin11"), k("sin9"), k("sin7"), k("sin5"), k("sin3")), e.mul(angle, z), angle)
	cos := e.horner(z, k("cos10"), k("cos8"), k("cos6"), k("cos4"), k("cos2"), e.number(1))

	q := e.fma(e.mul(e.mul(k("moment"), spin), spin), sin, force)
	lever := e.mul(k("moment"), cos)
	pole = e.div(e.fnma(q, cos, e.mul(k("weight"), sin)), e.fnma(lever, cos, k("inertia")))
	return pole, e.fnma(lever, pole, q)
}

// advance stores the new position and speed, and returns the position.
func (e *emitter) advance(position, speed variable, first, middle, last, sixth value) value {
	early := e.add(first, middle)
	moved := e.fma(e.constant("TimeStep"), e.fma(sixth, early, speed.get()), position.get())
	e.store(position, moved)
	e.store(speed, e.fma(sixth, e.add(e.add(early, middle), last), speed.get()))
	return moved
}

// accelerations stores those at the four stages of an RK4 step.
func (e *emitter) accelerations(cart variable) {
	force, angle, spin := cart.field("Force").get(), cart.field("Angle").get(), cart.field("Spin").get()
	stageAngle, stageSpin := angle, spin
	for stage, next := range []float64{0.5, 0.5, 1, 0} {
		p, c := e.accelerate(force, stageAngle, stageSpin)
		e.store(cart.field("Scratch").at(stage).field("Pole"), p)
		e.store(cart.field("Scratch").at(stage).field("Cart"), c)
		if next > 0 {
			step := e.number(next * e.float("TimeStep"))
			stageAngle, stageSpin = e.fma(step, stageSpin, angle), e.fma(step, p, spin)
		}
	}
}

func (e *emitter) Move() {
	carts := e.pointee("carts")
	n := e.integer("n")
	going := e.copyInt(immediate(0))
	h := e.constant("TimeStep")
	// The stages are one long chain of operations, so the registers of a full group go side by side.
	widths := slices.Compact([]int{e.whole("Width"), e.width})
	e.inTiles(n, widths, func(e *emitter, lane integer) { e.accelerations(e.group(carts, lane)) })
	e.loop(n, e.width, func(lane integer) {
		cart := e.group(carts, lane)
		stages := func(name string) (first, middle, last value) {
			stage := func(i int) value { return cart.field("Scratch").at(i).field(name).get() }
			return stage(0), e.add(stage(1), stage(2)), stage(3)
		}
		p1, pMiddle, p4 := stages("Pole")
		c1, cMiddle, c4 := stages("Cart")

		tilt := e.abs(e.advance(cart.field("Angle"), cart.field("Spin"), p1, pMiddle, p4, e.constant("sixthStep")))
		drift := e.abs(e.advance(cart.field("X"), cart.field("Speed"), c1, cMiddle, c4, e.constant("sixthStepPerMass")))
		left := e.sub(cart.field("StepsLeft").get(), e.number(1))
		e.store(cart.field("StepsLeft"), left)

		standing := e.lessOrEqual(tilt, e.constant("MaxAngle"))
		onTrack := e.lessOrEqual(drift, e.constant("MaxX"))
		upright := e.both(standing, onTrack)
		reward := e.fnma(e.constant("tiltCost"), tilt, h)
		reward = e.fnma(e.constant("driftCost"), drift, reward)
		e.store(cart.field("Score"), e.add(e.where(upright, reward), cart.field("Score").get()))

		bits := e.laneBits(e.both(upright, e.lessOrEqual(e.number(1), left)))
		e.setBits(going, bits, lane)
	})
	e.out.Update(backend.IntXor, going, immediate(-1))
	e.out.Update(backend.IntLowBits, going, n)
	e.out.SetResult("ended", going)
}
