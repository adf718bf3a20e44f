package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A ctrnn emits network steps, with the logistic's constants at hand.
type ctrnn struct {
	*machine
	inputs                                              int
	minusLog2E, rounder, even2, even0, odd5, odd3, odd1 value
}

func (m *machine) ctrnn(inputs string) ctrnn {
	hold := func(name string) value { return m.hold(m.constant(name)) }
	return ctrnn{
		m, m.whole(inputs),
		hold("minusLog2E"), hold("rounder"), hold("even2"), hold("even0"), hold("odd5"), hold("odd3"), hold("odd1"),
	}
}

func (c ctrnn) logistic(v, offset value) value {
	x := c.fma(c.minusLog2E, v, offset)
	shifted := c.add(x, c.rounder)
	r := c.sub(x, c.sub(shifted, c.rounder))
	power := c.shiftLeft(shifted, 52)

	z := c.mul(r, r)
	even := c.fma(c.add(z, c.even2), z, c.even0)
	odd := c.horner(z, c.odd5, c.odd3, c.odd1)
	above, below := c.fma(r, odd, even), c.fnma(r, odd, even)
	return c.div(below, c.fma(above, power, below))
}

// activate returns the activations of a network whose potentials are v(i).
func (c ctrnn) activate(net place, v func(i int) value) []value {
	activations := make([]value, c.whole("Neurons"))
	for i := range activations {
		activations[i] = c.logistic(v(i), net.at(i).field("Offset").get())
	}
	return activations
}

// update stores the new potentials in the group, and returns the two outputs.
func (c ctrnn) update(net, group place, v func(i int) value, activations []value, input ...value) []value {
	var potentials []value
	for i := range activations {
		weights := net.at(i).field("Weight")
		sum := c.mul(net.at(i).field("Keep").get(), v(i))
		for j, u := range input {
			c.accumulate(sum, u, weights.at(j).get())
		}
		for j, activation := range activations {
			c.accumulate(sum, activation, weights.at(c.inputs+j).get())
		}
		c.store(group.field("V").at(i), sum)
		potentials = append(potentials, sum)
	}
	return potentials[c.whole("FirstOutput"):]
}

func (c ctrnn) step(net, group place, input ...value) []value {
	v := func(i int) value { return group.field("V").at(i).get() }
	return c.update(net, group, v, c.activate(net, v), input...)
}

func (c ctrnn) addError(group place, sum value, outputs []value, x, y value) {
	dx, dy := c.sub(outputs[0], x), c.sub(outputs[1], y)
	c.store(group.field("Error"), c.fma(dy, dy, c.fma(dx, dx, sum)))
}

func (m *machine) extrapolate() {
	c, net, blocks := m.ctrnn("HenonInputs"), m.pointee("net"), m.pointee("blocks")
	count := operand.I32(m.whole("BlockCount"))

	// At rest all blocks have the same activations.
	rest := func(int) value { return m.number(0) }
	activations := c.activate(net, rest)
	m.loop(count, m.width, func(lane reg.Register) {
		block := m.group(blocks, lane)
		first, next := block.field("Point").at(0), block.field("Point").at(1)
		outputs := c.update(net, block, rest, activations, m.load(first.at(0).get()), m.load(first.at(1).get()))
		c.addError(block, m.number(0), outputs, next.at(0).get(), next.at(1).get())
	})

	// Blocks are the inner loop: they are independent, so their steps overlap.
	pointSize := blocks.at(0).field("Point").at(0).size()
	m.loop(operand.I32((m.whole("BlockSteps")-1)*pointSize), pointSize, func(offset reg.Register) {
		m.loop(count, m.width, func(lane reg.Register) {
			block := m.group(blocks, lane)
			next := block.field("Point").at(2)
			next.Mem = next.Idx(offset, 1)
			c.addError(block, block.field("Error").get(), c.step(net, block), next.at(0).get(), next.at(1).get())
		})
	})
}

func (m *machine) follow() {
	c, nets, n := m.ctrnn("HenonInputs"), m.pointee("nets"), m.integer(build.Param("n"))
	orbit, steps := m.integer(build.Param("orbit").Base()), m.integer(build.Param("orbit").Len())
	coordinate := func(i int) value { return broadcast{operand.Mem{Base: orbit, Disp: 8 * i}} }
	build.DECQ(steps)
	m.loop(steps, 1, func(reg.Register) {
		m.loop(n, m.width, func(lane reg.Register) {
			group := m.group(nets, lane)
			outputs := c.step(group.field("Neuron"), group, m.hold(coordinate(0)), m.hold(coordinate(1)))
			c.addError(group, group.field("Error").get(), outputs, coordinate(2), coordinate(3))
		})
		build.ADDQ(operand.U8(16), orbit)
	})
}

func (m *machine) steer() {
	c, nets, carts := m.ctrnn("PendulumInputs"), m.pointee("nets"), m.pointee("carts")
	m.loop(m.integer(build.Param("n")), m.width, func(lane reg.Register) {
		group, cart := m.group(nets, lane), m.group(carts, lane)
		var input []value
		for _, sensed := range []value{
			m.mul(m.constant("perMaxAngle"), cart.field("Angle").get()),
			m.mul(m.constant("perMaxX"), cart.field("X").get()),
		} {
			input = append(input, m.positive(m.sub(m.number(0), sensed)), m.positive(sensed))
		}
		outputs := c.step(group.field("Neuron"), group, input...)
		left := m.where(m.compare(outputs[1], lessThan, outputs[0]), m.constant("push"))
		right := m.where(m.compare(outputs[0], lessThan, outputs[1]), m.constant("push"))
		m.store(cart.field("Force"), m.sub(right, left))
	})
}
