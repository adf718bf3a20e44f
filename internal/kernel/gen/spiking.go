package main

import "github.com/peakbench/peakbench/internal/kernel/gen/backend"

func (e *emitter) HenonWindow()    { e.spikersWindow("HenonInputs", "HenonTicks") }
func (e *emitter) PendulumWindow() { e.spikersWindow("PendulumInputs", "PendulumTicks") }

func (e *emitter) spikersWindow(inputs, ticks string) {
	nets := e.pointee("nets")
	e.loop(e.integer("n"), e.width, func(lane integer) {
		group := e.group(nets, lane)
		e.window(group.field("Neuron"), group.field("Activity"), e.whole(inputs), e.whole(ticks))
	})
}

// window takes the senders in turn, with the sums of all neurons in registers. So one test spares
// the arrivals of a sender that has not lately fired in any lane, and another its traces if all are 0.
func (e *emitter) window(net, state variable, inputs, ticks int) {
	neurons := e.whole("Neurons")
	dormant := e.flushTraces(state, inputs+neurons)
	e.loop(immediate(ticks), 1, func(integer) {
		var slow, fast []value
		for i := range neurons {
			slow = append(slow, e.mul(net.at(i).field("Decay").get(), state.field("Slow").at(i).get()))
			fast = append(fast, e.zero())
		}
		for j := range inputs + neurons {
			update := func(arrive func(link variable, slow, trace value)) {
				for i := range neurons {
					link := net.at(i).field("Link").at(j)
					stored := state.field("Fast").at(i).at(j)
					trace := e.mul(link.field("Decay").get(), stored.get())
					arrive(link, slow[i], trace)
					e.store(stored, trace)
					e.assign(fast[i], e.add(fast[i], trace))
				}
			}
			now := e.whole("NeuronNow")
			if j < inputs {
				now = e.whole("InputNow")
			}
			train := e.load(state.field("Train").at(j).get())
			lately := e.word(^uint64(0) << (now - ticks/e.whole("lagsPerWindow")))
			silent := e.laneBits(e.hasNone(train, lately))
			e.out.IfLess(silent, e.allLanes(), func() {
				e.out.Update(backend.IntAnd, dormant, immediate(^(1 << j)))
				update(func(link variable, slow, trace value) {
					arrived := e.has(train, link.field("Due").get())
					e.addWhere(arrived, slow, link.field("Lift").get())
					e.addWhere(arrived, trace, link.field("Gain").get())
				})
			})
			e.ifClear(dormant, j, func() {
				e.ifEqual(silent, e.allLanes(), func() {
					update(func(variable, value, value) {})
				})
			})
			if j < inputs {
				e.store(state.field("Train").at(j), e.shiftRight(train, 1))
			}
		}
		e.fire(state, slow, fast, inputs, ticks)
	})
}

// flushTraces sets the negligible traces to 0. It returns a bit for each sender whose traces were all 0 already.
func (e *emitter) flushTraces(state variable, senders int) integer {
	neurons := e.whole("Neurons")
	negligible := e.load(e.constant("negligible"))
	flush := func(stored variable) {
		trace := e.load(stored.get())
		e.store(stored, e.where(e.lessOrEqual(negligible, e.abs(trace)), trace))
	}
	for i := range neurons {
		flush(state.field("Slow").at(i))
	}
	dormant := e.copyInt(immediate(-1))
	for j := range senders {
		trace := func(i int) variable { return state.field("Fast").at(i).at(j) }
		bits := trace(0).get()
		for i := 1; i < neurons; i++ {
			bits = e.or(bits, trace(i).get())
		}
		e.out.IfLess(e.laneBits(e.equal(bits, e.number(0))), e.allLanes(), func() {
			e.out.Update(backend.IntAnd, dormant, immediate(^(1 << j)))
			for i := range neurons {
				flush(trace(i))
			}
		})
	}
	return dormant
}

// fire ends a tick, given each neuron's slow trace and the sum of its fast ones.
func (e *emitter) fire(state variable, slow, fast []value, inputs, ticks int) {
	now := e.whole("NeuronNow")
	threshold := e.load(e.constant("threshold"))
	resting := e.resting(ticks)
	for i := range slow {
		above := e.lessOrEqual(threshold, e.sub(slow[i], fast[i]))
		train := state.field("Train").at(inputs + i)
		own := e.load(train.get())
		fires := e.both(above, e.hasNone(own, resting))
		e.store(state.field("Slow").at(i), e.sub(slow[i], e.where(fires, threshold)))
		e.store(train, e.shiftRight(e.or(own, e.where(fires, e.word(1<<now))), 1))
	}
}

// resting loads the bits of a neuron's train in which a spike keeps it from firing.
func (e *emitter) resting(ticks int) value {
	return e.load(e.word(^uint64(0) << (e.whole("NeuronNow") - ticks/e.whole("restsPerWindow"))))
}
