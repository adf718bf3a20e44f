package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// multiply keeps two vectors of every cue's sums in registers, so that each weight
// is loaded once for all the cues.
func (m *machine) multiply() {
	cues, vectorSize := m.whole("Cues"), 8*m.width
	rowSize := m.integer(build.Param("sums").Len())
	build.IMUL3Q(operand.U32(8/cues), rowSize, rowSize)
	next := func(row reg.Register) reg.Register {
		address := build.GP64()
		build.LEAQ(operand.Mem{Base: row, Index: rowSize, Scale: 1}, address)
		return address
	}
	states := []reg.Register{m.integer(build.Param("states").Base())}
	for c := range cues - 1 {
		states = append(states, next(states[c]))
	}
	senders := m.integer(build.Param("senders"))

	m.loop(rowSize, 2*vectorSize, func(offset reg.Register) {
		sums := make([][2]value, cues)
		for c := range sums {
			sums[c] = [2]value{m.zero(), m.zero()}
		}
		weights := operand.Mem{Base: m.integer(build.Param("weights").Base())}
		build.ADDQ(offset, weights.Base)
		m.loop(senders, 1, func(j reg.Register) {
			low, high := m.load(weights), m.load(weights.Offset(vectorSize))
			for c, row := range states {
				state := m.load(broadcast{operand.Mem{Base: row, Index: j, Scale: 8}})
				m.accumulate(sums[c][0], state, low)
				m.accumulate(sums[c][1], state, high)
			}
			build.ADDQ(rowSize, weights.Base)
		})
		out := operand.Mem{Base: m.integer(build.Param("sums").Base()), Index: offset, Scale: 1}
		for _, sum := range sums {
			build.VMOVUPD(sum[0], out)
			build.VMOVUPD(sum[1], out.Offset(vectorSize))
			build.ADDQ(rowSize, out.Base)
		}
	})
}

func (m *machine) relax() {
	base := func(name string) operand.Mem { return operand.Mem{Base: m.integer(build.Param(name).Base())} }
	rates, sums, stimulus := base("rates"), base("sums"), base("stimulus")
	gain, inhibition := m.scalar("gain"), m.scalar("inhibition")
	m.loop(m.integer(build.Param("rates").Len()), m.width, func(i reg.Register) {
		rate := m.load(rates.Idx(i, 8))
		drive := m.positive(m.fma(gain, sums.Idx(i, 8), m.sub(stimulus.Idx(i, 8), inhibition)))
		squared := m.mul(drive, drive)
		steady := m.div(m.mul(m.constant("topRate"), squared), m.add(m.constant("halfDrive"), squared))
		build.VMOVUPD(m.fma(m.constant("Relaxation"), m.sub(steady, rate), rate), rates.Idx(i, 8))
	})
}
