package main

import "github.com/peakbench/peakbench/internal/kernel/gen/backend"

// A ctrnn emits network steps, with the logistic's constants at hand.
type ctrnn struct {
	*emitter
	inputs                                              int
	minusLog2E, rounder, even2, even0, odd5, odd3, odd1 value
}

func (e *emitter) ctrnn(inputs string) ctrnn {
	hold := func(name string) value { return e.hold(e.constant(name)) }
	return ctrnn{
		e, e.whole(inputs),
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
func (c ctrnn) activate(net variable, v func(i int) value) []value {
	activations := make([]value, c.whole("Neurons"))
	for i := range activations {
		activations[i] = c.logistic(v(i), net.at(i).field("Offset").get())
	}
	return activations
}

// update stores the new potentials in the group, and returns the two outputs.
func (c ctrnn) update(net, group variable, v func(i int) value, activations []value, input ...value) []value {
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

func (c ctrnn) step(net, group variable, input ...value) []value {
	v := potentialsOf(group)
	return c.update(net, group, v, c.activate(net, v), input...)
}

func potentialsOf(group variable) func(i int) value {
	return func(i int) value { return group.field("V").at(i).get() }
}

// rest gives the potentials of a network at rest.
func (c ctrnn) rest(int) value { return c.number(0) }

func (c ctrnn) eachBlock(blocks variable, body func(block variable)) {
	c.loop(immediate(c.whole("BlockCount")), c.width, func(lane integer) { body(c.group(blocks, lane)) })
}

func (c ctrnn) addError(group variable, sum value, outputs []value, next variable) {
	dx, dy := c.sub(outputs[0], next.at(0).get()), c.sub(outputs[1], next.at(1).get())
	c.store(group.field("Error"), c.fma(dy, dy, c.fma(dx, dx, sum)))
}

func (e *emitter) Extrapolate() {
	c := e.ctrnn("HenonInputs")
	net := e.pointee("net")
	blocks := e.pointee("blocks")

	// At rest all blocks have the same activations.
	activations := c.activate(net, c.rest)
	c.eachBlock(blocks, func(block variable) {
		first, next := block.field("Point").at(0), block.field("Point").at(1)
		outputs := c.update(net, block, c.rest, activations, e.load(first.at(0).get()), e.load(first.at(1).get()))
		c.addError(block, e.number(0), outputs, next)
	})

	// Blocks are the inner loop: they are independent, so their steps overlap.
	pointSize := blocks.at(0).field("Point").at(0).size()
	e.loop(immediate((e.whole("BlockSteps")-1)*pointSize), pointSize, func(offset integer) {
		c.eachBlock(blocks, func(block variable) {
			next := block.field("Point").at(2).shiftedBy(offset)
			c.addError(block, block.field("Error").get(), c.step(net, block), next)
		})
	})
}

// MapPoints has the blocks as its inner loop, like extrapolate.
func (e *emitter) MapPoints() {
	c := e.ctrnn("HenonInputs")
	net := e.pointee("net")
	blocks := e.pointee("blocks")
	c.eachBlock(blocks, func(block variable) { e.store(block.field("Error"), e.number(0)) })

	pointSize := blocks.at(0).field("Point").at(0).size()
	e.loop(immediate(e.whole("BlockSteps")*pointSize), pointSize, func(offset integer) {
		activations := c.activate(net, c.rest)
		c.eachBlock(blocks, func(block variable) {
			point := block.field("Point").at(0).shiftedBy(offset)
			x, y := e.load(point.at(0).get()), e.load(point.at(1).get())
			for i := range activations {
				weights := net.at(i).field("Weight")
				e.store(block.field("Drive").at(i), e.fma(y, weights.at(1).get(), e.mul(x, weights.at(0).get())))
			}
			c.updateHeld(net, block, c.rest, activations)
		})
		e.loop(immediate(e.whole("HeldSteps")-1), 1, func(integer) {
			c.eachBlock(blocks, func(block variable) {
				v := potentialsOf(block)
				c.updateHeld(net, block, v, c.activate(net, v))
			})
		})
		c.eachBlock(blocks, func(block variable) {
			v, first := potentialsOf(block), e.whole("FirstOutput")
			outputs := []value{v(first), v(first + 1)}
			next := block.field("Point").at(1).shiftedBy(offset)
			c.addError(block, block.field("Error").get(), outputs, next)
		})
	})
}

// updateHeld is update for an input whose share of each sum is in the block's Drive.
func (c ctrnn) updateHeld(net, block variable, v func(i int) value, activations []value) {
	for i := range activations {
		sum := c.fma(net.at(i).field("Keep").get(), v(i), block.field("Drive").at(i).get())
		for j, activation := range activations {
			c.accumulate(sum, activation, net.at(i).field("Weight").at(c.inputs+j).get())
		}
		c.store(block.field("V").at(i), sum)
	}
}

func (e *emitter) Follow() {
	c := e.ctrnn("HenonInputs")
	nets := e.pointee("nets")
	n := e.integer("n")
	orbit := e.pointee("orbit")
	steps := e.length("orbit")
	point, next := orbit.at(0), orbit.at(1)
	e.out.Update(backend.IntSub, steps, immediate(1))
	e.loop(steps, 1, func(integer) {
		e.loop(n, e.width, func(lane integer) {
			group := e.group(nets, lane)
			outputs := c.step(group.field("Neuron"), group, e.hold(point.at(0).get()), e.hold(point.at(1).get()))
			c.addError(group, group.field("Error").get(), outputs, next)
		})
		e.slide(orbit, immediate(point.size()))
	})
}

func (e *emitter) Steer() {
	c := e.ctrnn("PendulumInputs")
	nets := e.pointee("nets")
	carts := e.pointee("carts")
	e.loop(e.integer("n"), e.width, func(lane integer) {
		group, cart := e.group(nets, lane), e.group(carts, lane)
		var input []value
		for _, sensed := range []value{
			e.mul(e.constant("perMaxAngle"), cart.field("Angle").get()),
			e.mul(e.constant("perMaxX"), cart.field("X").get()),
		} {
			input = append(input, e.positive(e.sub(e.number(0), sensed)), e.positive(sensed))
		}
		outputs := c.step(group.field("Neuron"), group, input...)
		left := e.where(e.less(outputs[1], outputs[0]), e.constant("push"))
		right := e.where(e.less(outputs[0], outputs[1]), e.constant("push"))
		e.store(cart.field("Force"), e.sub(right, left))
	})
}
