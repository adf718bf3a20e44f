package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is a vector register, a vector in memory or a broadcast.
type value = operand.Op

// A broadcast is one number in memory that stands for all lanes.
type broadcast struct{ operand.Mem }

// A mask is a condition in each lane: a mask register, or on AVX2 all ones or all zeros.
type mask struct{ operand.Op }

// A machine emits the instructions of one vector extension. Its arithmetic returns
// a new register and leaves the operands as they were.
type machine struct {
	*source
	frame
	suffix string
	width  int // lanes in a register
}

func (m *machine) avx512() bool { return m.width == 8 }

func (m *machine) fresh() value {
	if m.avx512() {
		return build.ZMM()
	}
	return build.YMM()
}

func (m *machine) zero() value { return m.load(m.number(0)) }

func (m *machine) clone(x value) value {
	r := m.fresh()
	if b, ok := x.(broadcast); ok {
		build.VBROADCASTSD(b.Mem, r)
	} else {
		build.VMOVUPD(x, r)
	}
	return r
}

// load returns x in a register.
func (m *machine) load(x value) value {
	if _, ok := x.(reg.Register); ok {
		return x
	}
	return m.clone(x)
}

// hold keeps x in a register where there are enough of them.
func (m *machine) hold(x value) value {
	if m.avx512() {
		return m.load(x)
	}
	return x
}

// source2 returns x as an instruction's second source, which may be a vector in memory.
func (m *machine) source2(x value) value {
	if _, ok := x.(broadcast); ok {
		return m.load(x)
	}
	return x
}

func (m *machine) store(to place, x value) { build.VMOVUPD(m.load(x), to.Mem) }

func (m *machine) binary(emit func(...operand.Op), a, b value) value {
	r := m.fresh()
	emit(m.source2(b), m.load(a), r)
	return r
}

func (m *machine) add(a, b value) value { return m.binary(build.VADDPD, a, b) }
func (m *machine) sub(a, b value) value { return m.binary(build.VSUBPD, a, b) }
func (m *machine) mul(a, b value) value { return m.binary(build.VMULPD, a, b) }
func (m *machine) div(a, b value) value { return m.binary(build.VDIVPD, a, b) }
func (m *machine) and(a, b value) value { return m.binary(build.VANDPD, a, b) }
func (m *machine) or(a, b value) value  { return m.binary(build.VORPD, a, b) }
func (m *machine) abs(a value) value    { return m.and(a, m.word(math.MaxInt64)) }

// positive returns max(a, 0), and like Go's max it turns -0 into 0.
func (m *machine) positive(a value) value { return m.binary(build.VMAXPD, a, m.number(0)) }

func (m *machine) shiftLeft(a value, n uint8) value  { return m.shift(build.VPSLLQ, a, n) }
func (m *machine) shiftRight(a value, n uint8) value { return m.shift(build.VPSRLQ, a, n) }

func (m *machine) shift(emit func(...operand.Op), a value, n uint8) value {
	r := m.fresh()
	emit(operand.U8(n), m.load(a), r)
	return r
}

// accumulate adds a·b to the register sum, in place.
func (m *machine) accumulate(sum, a, b value) { build.VFMADD231PD(m.source2(b), m.load(a), sum) }

// fma returns a·b + c.
func (m *machine) fma(a, b, c value) value {
	sum := m.clone(c)
	m.accumulate(sum, a, b)
	return sum
}

// fnma returns -a·b + c.
func (m *machine) fnma(a, b, c value) value {
	sum := m.clone(c)
	build.VFNMADD231PD(m.source2(b), m.load(a), sum)
	return sum
}

// horner evaluates a polynomial given from its highest coefficient down.
func (m *machine) horner(x value, coefficients ...value) value {
	sum := m.clone(coefficients[0])
	for _, c := range coefficients[1:] {
		build.VFMADD213PD(m.source2(c), x, sum)
	}
	return sum
}
