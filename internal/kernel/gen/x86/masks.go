package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// newMask returns a mask register, or on AVX2 a vector whose lanes will be all ones or all zeros.
func (e *extension) newMask() backend.Mask {
	if e.avx512 {
		return backend.Mask(e.number(e.avo.K()))
	}
	return backend.Mask(e.newVector())
}

func (e *extension) Compare(op backend.Comparison, a, b backend.Value) backend.Mask {
	k := e.newMask()
	switch {
	case op == backend.HasBit && e.avx512:
		e.avo.VPTESTMQ(e.source(b), e.inRegister(a), e.registers[k])
	case op == backend.HasNone && e.avx512:
		e.avo.VPTESTNMQ(e.source(b), e.inRegister(a), e.registers[k])
	case op == backend.HasBit:
		bit := backend.InRegister(e, b)
		e.avo.VPCMPEQQ(e.source(bit), e.source(e.Binary(backend.And, bit, a)), e.registers[k])
	case op == backend.HasNone:
		e.avo.VPCMPEQQ(e.source(e.Constant(0)), e.source(e.Binary(backend.And, a, b)), e.registers[k])
	default:
		// These predicates are the ordered, quiet ones.
		predicate := map[backend.Comparison]operand.U8{backend.Equal: 0x00, backend.Less: 0x11, backend.LessOrEqual: 0x12}
		e.avo.VCMPPD(predicate[op], e.source(b), e.inRegister(a), e.registers[k])
	}
	return k
}

func (e *extension) Both(a, b backend.Mask) backend.Mask {
	if !e.avx512 {
		return backend.Mask(e.Binary(backend.And, backend.Register(a), backend.Register(b)))
	}
	k := e.newMask()
	e.avo.KANDB(e.registers[a], e.registers[b], e.registers[k])
	return k
}

func (e *extension) Select(k backend.Mask, a, b backend.Value) backend.Register {
	r := e.newVector()
	if e.avx512 {
		e.avo.VBLENDMPD(e.source(a), e.inRegister(b), e.registers[k], e.registers[r])
	} else {
		e.avo.VBLENDVPD(e.registers[k], e.source(a), e.inRegister(b), e.registers[r])
	}
	return r
}

func (e *extension) Where(k backend.Mask, a backend.Value) backend.Register {
	if !e.avx512 {
		return e.Binary(backend.And, backend.Register(k), a)
	}
	r := e.newVector()
	e.avo.VMOVUPD_Z(e.source(a), e.registers[k], e.registers[r])
	return r
}

func (e *extension) AddWhere(k backend.Mask, sum backend.Register, x backend.Value) {
	if e.avx512 {
		e.avo.VADDPD(e.source(x), e.registers[sum], e.registers[k], e.registers[sum])
	} else {
		e.avo.VADDPD(e.source(e.Where(k, x)), e.registers[sum], e.registers[sum])
	}
}

func (e *extension) LaneBits(k backend.Mask) backend.IntRegister {
	r := e.NewInt()
	if e.avx512 {
		e.avo.KMOVB(e.registers[k], e.low32(r))
	} else {
		e.avo.VMOVMSKPD(e.registers[k], e.low32(r))
	}
	return r
}
