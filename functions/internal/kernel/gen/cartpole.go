package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (m *machine) accelerate(force, angle, spin value) (pole, cart value) {
	k := m.constant
	angle = m.load(angle)
	z := m.mul(angle, angle)
	sin := m.fma(m.horner(z, k("sin11"), k("sin9"), k("sin7"), k("sin5"), k("sin3")), m.mul(angle, z), angle)
	cos := m.horner(z, k("cos10"), k("cos8"), k("cos6"), k("cos4"), k("cos2"), m.number(1))

	q := m.fma(m.mul(m.mul(k("moment"), spin), spin), sin, force)
	lever := m.mul(k("moment"), cos)
	pole = m.div(m.fnma(q, cos, m.mul(k("weight"), sin)), m.fnma(lever, cos, k("inertia")))
	return pole, m.fnma(lever, pole, q)
}

// advance stores the new position and speed, and returns the position.
func (m *machine) advance(position, speed place, first, middle, last, sixth value) value {
	early := m.add(first, middle)
	moved := m.fma(m.constant("TimeStep"), m.fma(sixth, early, speed.get()), position.get())
	m.store(position, moved)
	m.store(speed, m.fma(sixth, m.add(m.add(early, middle), last), speed.get()))
	return moved
}

func (m *machine) move() {
	carts, n, going := m.pointee("carts"), m.integer(build.Param("n")), build.GP64()
	h, half := m.constant("TimeStep"), m.number(m.float("TimeStep")/2)
	build.XORL(going.As32(), going.As32())
	m.loop(n, m.width, func(lane reg.Register) {
		cart := m.group(carts, lane)
		force, angle, spin := cart.field("Force").get(), cart.field("Angle").get(), cart.field("Spin").get()

		p1, c1 := m.accelerate(force, angle, spin)
		spin2 := m.fma(half, p1, spin)
		p2, c2 := m.accelerate(force, m.fma(half, spin, angle), spin2)
		spin3 := m.fma(half, p2, spin)
		p3, c3 := m.accelerate(force, m.fma(half, spin2, angle), spin3)
		pMiddle, cMiddle := m.add(p2, p3), m.add(c2, c3)
		p4, c4 := m.accelerate(force, m.fma(h, spin3, angle), m.fma(h, p3, spin))

		tilt := m.abs(m.advance(cart.field("Angle"), cart.field("Spin"), p1, pMiddle, p4, m.constant("sixthStep")))
		drift := m.abs(m.advance(cart.field("X"), cart.field("Speed"), c1, cMiddle, c4, m.constant("sixthStepPerMass")))
		left := m.sub(cart.field("StepsLeft").get(), m.number(1))
		m.store(cart.field("StepsLeft"), left)

		upright := m.both(m.compare(tilt, lessOrEqual, m.constant("MaxAngle")), m.compare(drift, lessOrEqual, m.constant("MaxX")))
		reward := m.fnma(m.constant("tiltCost"), tilt, h)
		reward = m.fnma(m.constant("driftCost"), drift, reward)
		m.store(cart.field("Score"), m.add(m.where(upright, reward), cart.field("Score").get()))

		bits := m.laneBits(m.both(upright, m.compare(m.number(1), lessOrEqual, left)))
		build.SHLXQ(lane, bits, bits)
		build.ORQ(bits, going)
	})
	build.XORQ(operand.I32(-1), going)
	build.BZHIQ(n, going, going)
	build.Store(going, build.Return("ended"))
}
