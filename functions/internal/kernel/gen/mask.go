package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPD, all false for NaN.
const (
	lessThan    = 0x11
	lessOrEqual = 0x12
)

func (m *machine) freshMask() mask {
	if m.avx512() {
		return mask{build.K()}
	}
	return mask{m.fresh()}
}

func (m *machine) compare(a value, predicate uint8, b value) mask {
	k := m.freshMask()
	build.VCMPPD(operand.U8(predicate), m.source2(b), m.load(a), k.Op)
	return k
}

// has tests whether words have a bit, given as a word with only that bit set.
func (m *machine) has(words, bit value) mask {
	k := m.freshMask()
	if m.avx512() {
		build.VPTESTMQ(m.source2(bit), m.load(words), k.Op)
	} else {
		bit = m.load(bit)
		build.VPCMPEQQ(bit, m.and(bit, words), k.Op)
	}
	return k
}

// hasNone tests whether words have none of some bits.
func (m *machine) hasNone(words, bits value) mask {
	k := m.freshMask()
	if m.avx512() {
		build.VPTESTNMQ(m.source2(bits), m.load(words), k.Op)
	} else {
		build.VPCMPEQQ(m.zero(), m.and(words, bits), k.Op)
	}
	return k
}

func (m *machine) both(a, b mask) mask {
	if !m.avx512() {
		return mask{m.and(a.Op, b.Op)}
	}
	k := m.freshMask()
	build.KANDB(a.Op, b.Op, k.Op)
	return k
}

// where returns x in the lanes of the mask and 0 in the others.
func (m *machine) where(k mask, x value) value {
	if !m.avx512() {
		return m.and(k.Op, x)
	}
	r := m.fresh()
	build.VMOVUPD_Z(m.source2(x), k.Op, r)
	return r
}

// addWhere adds x to the register sum, in place, in the lanes of the mask.
func (m *machine) addWhere(k mask, sum, x value) {
	if m.avx512() {
		build.VADDPD(m.source2(x), sum, k.Op, sum)
	} else {
		build.VADDPD(m.where(k, x), sum, sum)
	}
}

// laneBits returns a mask as one bit for each lane.
func (m *machine) laneBits(k mask) reg.GPVirtual {
	r := build.GP64()
	if m.avx512() {
		build.KMOVB(k.Op, r.As32())
	} else {
		build.VMOVMSKPD(k.Op, r.As32())
	}
	return r
}
