package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// copiesWindow is bound by its loads. Where the registers allow, each parameter that
// it loads serves two groups.
func (m *machine) copiesWindow() {
	net, copies, together := m.pointee("net"), m.pointee("copies"), 1
	if m.avx512() {
		together = 2
	}
	m.loop(m.integer(build.Param("n")), together*m.width, func(lane reg.Register) {
		first := m.group(copies, lane)
		states := []place{first, {first.Offset(first.size()), first.typ}}
		m.window(net, states[:together], m.whole("HenonInputs"), m.whole("HenonTicks"))
	})
}

func (m *machine) spikersWindow(inputs, ticks string) {
	nets := m.pointee("nets")
	m.loop(m.integer(build.Param("n")), m.width, func(lane reg.Register) {
		group := m.group(nets, lane)
		m.window(group.field("Neuron"), []place{group.field("Activity")}, m.whole(inputs), m.whole(ticks))
	})
}

// An activity is one group's state, with its trains and one neuron's traces in registers.
type activity struct {
	place
	trains     []value
	slow, fast value
}

func (m *machine) window(net place, states []place, inputs, ticks int) {
	neurons, now := m.whole("Neurons"), m.whole("NeuronNow")
	floor, threshold := m.load(m.constant("floor")), m.hold(m.constant("threshold"))
	resting := m.hold(m.word(^uint64(0) << (now - ticks/m.whole("restsPerWindow"))))

	m.loop(operand.I32(ticks), 1, func(reg.Register) {
		var groups []*activity
		for _, state := range states {
			group := &activity{place: state}
			for j := range inputs + neurons {
				group.trains = append(group.trains, m.load(state.field("Train").at(j).get()))
			}
			groups = append(groups, group)
		}
		for i := range neurons {
			m.listen(net.at(i), i, groups, floor)
			for _, g := range groups {
				own := g.trains[inputs+i]
				fires := m.both(m.compare(threshold, lessOrEqual, m.sub(g.slow, g.fast)), m.hasNone(own, resting))
				m.store(g.field("Slow").at(i), m.sub(g.slow, m.where(fires, threshold)))
				// No spike arrives within its own tick, so the others may go on reading the old train.
				m.store(g.field("Train").at(inputs+i), m.shiftRight(m.or(own, m.where(fires, m.word(1<<now))), 1))
			}
		}
		for _, g := range groups {
			for j := range inputs {
				m.store(g.field("Train").at(j), m.shiftRight(g.trains[j], 1))
			}
		}
	})
}

// listen decays the traces of neuron i and adds the spikes that arrive.
func (m *machine) listen(neuron place, i int, groups []*activity, floor value) {
	decay := m.load(neuron.field("Decay").get())
	for _, g := range groups {
		g.slow = m.horner(decay, g.field("Slow").at(i).get(), floor)
	}
	for j := range groups[0].trains {
		link := func(name string) value { return m.source2(neuron.field("Link").at(j).field(name).get()) }
		due, lift, gain, decay := link("Due"), link("Lift"), link("Gain"), m.load(link("Decay"))
		for _, g := range groups {
			stored := g.field("Fast").at(i).at(j)
			arrived, trace := m.has(g.trains[j], due), m.horner(decay, stored.get(), floor)
			m.addWhere(arrived, g.slow, lift)
			m.addWhere(arrived, trace, gain)
			m.store(stored, trace)
			if j > 0 {
				trace = m.add(g.fast, trace)
			}
			g.fast = trace
		}
	}
}
