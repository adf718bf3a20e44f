package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (m *machine) copiesWindow() {
	net, copies := m.pointee("net"), m.pointee("copies")
	m.loop(m.integer(build.Param("n")), m.width, func(lane reg.Register) {
		m.window(net, m.group(copies, lane), m.whole("HenonInputs"), m.whole("HenonTicks"))
	})
}

func (m *machine) spikersWindow(inputs, ticks string) {
	nets := m.pointee("nets")
	m.loop(m.integer(build.Param("n")), m.width, func(lane reg.Register) {
		group := m.group(nets, lane)
		m.window(group.field("Neuron"), group.field("Activity"), m.whole(inputs), m.whole(ticks))
	})
}

func (m *machine) window(net, state place, inputs, ticks int) {
	neurons, now := m.whole("Neurons"), m.whole("NeuronNow")
	floor, threshold := m.load(m.constant("floor")), m.hold(m.constant("threshold"))
	resting := m.hold(m.word(^uint64(0) << (now - ticks/m.whole("restsPerWindow"))))
	decay := func(trace, factor place) value { return m.horner(m.load(factor.get()), trace.get(), floor) }

	m.loop(operand.I32(ticks), 1, func(reg.Register) {
		trains := make([]value, inputs+neurons)
		for j := range trains {
			trains[j] = m.load(state.field("Train").at(j).get())
		}
		for i := range neurons {
			slow := decay(state.field("Slow").at(i), net.at(i).field("Decay"))
			var fast value
			for j, train := range trains {
				link, stored := net.at(i).field("Link").at(j), state.field("Fast").at(i).at(j)
				arrived := m.has(train, link.field("Due").get())
				m.addWhere(arrived, slow, link.field("Lift").get())
				trace := decay(stored, link.field("Decay"))
				m.addWhere(arrived, trace, link.field("Gain").get())
				m.store(stored, trace)
				if j > 0 {
					trace = m.add(fast, trace)
				}
				fast = trace
			}
			own := trains[inputs+i]
			fires := m.both(m.compare(threshold, lessOrEqual, m.sub(slow, fast)), m.hasNone(own, resting))
			m.store(state.field("Slow").at(i), m.sub(slow, m.where(fires, threshold)))
			// No spike arrives within its own tick, so the others may go on reading the old train.
			m.store(state.field("Train").at(inputs+i), m.shiftRight(m.or(own, m.where(fires, m.word(1<<now))), 1))
		}
		for j := range inputs {
			m.store(state.field("Train").at(j), m.shiftRight(trains[j], 1))
		}
	})
}
