package main

import "github.com/peakbench/peakbench/internal/kernel/gen/backend"

// A responder writes respond and integrate. A row of Tile lanes takes several registers, its parts, which share
// each parameter that is loaded.
//
// It leaves out the work that changes nothing: a link has no arrivals unless its sender has lately
// fired in some lane, and no trace until it has ever fired. It finds out which have every minLag
// ticks, since no spike arrives sooner.
type responder struct {
	*emitter
	net, copies    variable
	inputs, firing int
	senders        int // the inputs, and the neurons that fire
	parts          int

	tick integer
	// These have a 0 for each sender of their kind. An active one has lately fired, and a fading one only earlier.
	active, fading integer
}

// responder returns one for copies that are at rest, with their input, and in which only some first neurons fire.
func (e *emitter) responder(firing string) responder {
	r := responder{
		emitter: e, net: e.pointee("net"), copies: e.pointee("copies"),
		inputs: e.whole("HenonInputs"), firing: e.whole(firing), parts: e.whole("Tile") / e.width,
		tick: e.copyInt(immediate(0)), active: e.copyInt(immediate(-1)), fading: e.copyInt(immediate(-1)),
	}
	r.senders = r.inputs + r.firing
	r.rest()
	return r
}

func (e *emitter) Respond() {
	r := e.responder("Neurons")
	output := e.pointer(r.copies.field("Output").at(0))
	e.loop(e.integer("windows"), 1, func(integer) {
		r.window(r.advance)
		for k := range 2 {
			r.copyRow(output.at(k), r.copies.field("Train").at(r.inputs+e.whole("FirstOutput")+k))
		}
		e.slide(output, immediate(output.size()))
	})
}

func (e *emitter) Integrate() {
	r := e.responder("FirstOutput")
	potentials := e.pointer(r.copies.field("Potential").at(0))
	r.window(func() {
		r.advance()
		for k := range 2 {
			i := r.firing + k
			stored := r.copies.field("Slow").at(i)
			slow, fast := r.integrateLinks(r.net.at(i), stored, r.copies.field("Fast").at(i))
			for p := range r.parts {
				e.store(r.part(stored, p), slow[p])
				e.store(r.part(potentials.at(k), p), e.sub(slow[p], fast[p]))
			}
		}
		e.slide(potentials, immediate(potentials.size()))
	})
}

// window runs a body at each tick of the next window.
func (r responder) window(body func()) {
	forTicks := func(ticks, step int, body func()) { r.out.Loop(r.tick, step, r.plus(r.tick, immediate(ticks)), body) }
	forTicks(r.whole("HenonTicks"), 0, func() {
		r.classifySenders()
		forTicks(r.whole("minLag"), 1, body)
	})
}

func (r responder) part(row variable, p int) variable { return row.at(p * r.width) }

func (r responder) copyRow(to, from variable) {
	for p := range r.parts {
		r.store(r.part(to, p), r.part(from, p).vector())
	}
}

// rest clears the scratch space, and presents the input.
func (r responder) rest() {
	zero := r.zero()
	for _, name := range []string{"Slow", "Fast", "Train", "History"} {
		array := r.copies.field(name)
		r.loop(immediate(array.size()), 8*r.whole("Tile"), func(offset integer) {
			for p := range r.parts {
				r.store(array.shiftedBy(offset).shifted(8*p*r.width), zero)
			}
		})
	}
	for j := range r.inputs {
		r.copyRow(r.copies.field("Train").at(j), r.copies.field("Input").at(j))
	}
}

func (r responder) classifySenders() {
	neverFired := r.calculate(backend.IntAnd, r.active, r.fading)
	r.out.Update(backend.IntSet, r.active, immediate(0))
	for j := range r.senders {
		lately := ^uint64(0) // an input's train holds maxLag ticks of its past, and its future
		if j >= r.inputs {
			lately <<= r.whole("NeuronNow") - r.whole("maxLag")
		}
		train := r.copies.field("Train").at(j)
		spikes := r.load(r.part(train, 0).vector())
		for p := 1; p < r.parts; p++ {
			spikes = r.or(spikes, r.part(train, p).vector())
		}
		// Adding 1 carries out of the lanes' bits only if all are silent.
		bit := r.laneBits(r.hasNone(spikes, r.word(lately)))
		r.increase(bit, immediate(1))
		r.out.Update(backend.IntShiftRight, bit, immediate(r.width))
		r.setBits(r.active, bit, immediate(j))
	}
	r.out.Update(backend.IntSet, r.fading, r.calculate(backend.IntXor, r.active, immediate(-1)))
	r.out.Update(backend.IntOr, r.fading, neverFired)
}

// spikesAt returns the history of one tick. It overwrites the register that holds the tick.
func (r responder) spikesAt(tick integer) variable {
	first := r.copies.field("History").at(0)
	r.out.Update(backend.IntAnd, tick, immediate(r.whole("historyTicks")-1))
	r.out.Update(backend.IntMul, tick, immediate(first.size()))
	return first.shiftedBy(tick)
}

// advance takes one tick of the inputs and of the neurons that fire.
func (r responder) advance() {
	for j := range r.inputs {
		r.ifClear(r.active, j, func() {
			spikes := r.spikesAt(r.copyInt(r.tick))
			now, one := r.load(r.word(1<<r.whole("InputNow"))), r.load(r.number(1))
			for p := range r.parts {
				stored := r.part(r.copies.field("Train").at(j), p)
				train := r.load(stored.vector())
				r.store(r.part(spikes.at(j), p), r.where(r.has(train, now), one))
				r.store(stored, r.shiftRight(train, 1))
			}
		})
	}

	neuron := r.pointer(r.net.at(0))
	traces := r.pointer(r.copies.field("Fast").at(0))
	rowSize := 8 * r.whole("Tile")
	r.loop(immediate(r.firing*rowSize), rowSize, func(row integer) {
		stored := r.copies.field("Slow").at(0).shiftedBy(row)
		slow, fast := r.integrateLinks(neuron, stored, traces)
		spikes := r.pointer(r.spikesAt(r.copyInt(r.tick))).at(r.inputs).shiftedBy(row)
		r.fireParts(slow, fast, stored, r.copies.field("Train").at(r.inputs).shiftedBy(row), spikes)
		r.slide(neuron, immediate(neuron.size()))
		r.slide(traces, immediate(traces.size()))
	})
}

// integrateLinks decays the traces of a neuron and adds the spikes that arrive. It returns the parts of
// the slow trace, and of the sum of the fast ones.
func (r responder) integrateLinks(neuron, storedSlow, traces variable) (slow, fast []value) {
	decay := r.load(neuron.field("Decay").get())
	for p := range r.parts {
		slow = append(slow, r.mul(decay, r.part(storedSlow, p).vector()))
		fast = append(fast, r.zero())
	}
	for j := range r.senders {
		link := neuron.field("Link").at(j)
		update := func(arrive func(p int, trace value)) {
			decay := r.load(link.field("Decay").get())
			for p := range r.parts {
				stored := r.part(traces.at(j), p)
				trace := r.mul(decay, stored.vector())
				arrive(p, trace)
				r.store(stored, trace)
				r.assign(fast[p], r.add(fast[p], trace))
			}
		}
		r.ifClear(r.fading, j, func() { update(func(int, value) {}) })
		r.ifClear(r.active, j, func() {
			arrivals := r.spikesAt(r.minus(r.tick, r.loadInt(link.field("Lag")))).at(j)
			lift, gain := r.load(link.field("Lift").get()), r.load(link.field("Gain").get())
			update(func(p int, trace value) {
				arrived := r.load(r.part(arrivals, p).vector())
				r.accumulate(slow[p], arrived, lift)
				r.accumulate(trace, arrived, gain)
			})
		})
	}
	return slow, fast
}

// fireParts ends a neuron's tick.
func (r responder) fireParts(slow, fast []value, storedSlow, train, spikes variable) {
	now := r.whole("NeuronNow")
	threshold := r.load(r.constant("threshold"))
	resting := r.resting(r.whole("HenonTicks"))
	one, nowBit := r.load(r.number(1)), r.load(r.word(1<<now))
	for p := range r.parts {
		above := r.lessOrEqual(threshold, r.sub(slow[p], fast[p]))
		own := r.load(r.part(train, p).vector())
		fires := r.both(above, r.hasNone(own, resting))
		spike := r.where(fires, one)
		r.store(r.part(spikes, p), spike)
		r.deduct(slow[p], spike, threshold)
		r.store(r.part(storedSlow, p), slow[p])
		r.store(r.part(train, p), r.shiftRight(r.or(own, r.where(fires, nowBit)), 1))
	}
}
