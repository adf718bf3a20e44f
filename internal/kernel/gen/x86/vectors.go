package x86

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// Modes of VROUNDPD and VRNDSCALEPD.
const (
	toNearestEven = 0x08
	downwards     = 0x09
)

func (e *extension) newVector() backend.Register {
	if e.avx512 {
		return backend.Register(e.number(e.avo.ZMM()))
	}
	return backend.Register(e.number(e.avo.YMM()))
}

func (e *extension) Constant(bits uint64) backend.Value {
	c := backend.Constant(bits)
	if !slices.Contains(e.constants, c) {
		e.constants = append(e.constants, c)
	}
	return c
}

// inRegister returns x as an operand that must be a register.
func (e *extension) inRegister(x backend.Value) operand.Op {
	r := backend.InRegister(e, x) // which may add to the registers
	return e.registers[r]
}

// source returns x as an instruction's second source, which may be a vector in memory.
func (e *extension) source(x backend.Value) operand.Op {
	if vector, ok := x.(backend.Vector); ok {
		return e.memory(backend.Address(vector))
	}
	return e.inRegister(x)
}

func (e *extension) Copy(x backend.Value) backend.Register {
	r := e.newVector()
	e.Assign(r, x)
	return r
}

func (e *extension) Assign(to backend.Register, x backend.Value) {
	switch x := x.(type) {
	case backend.Constant:
		pooled := operand.NewDataAddr(operand.NewStaticSymbol("constants"), 8*slices.Index(e.constants, x))
		e.avo.VBROADCASTSD(pooled, e.registers[to])
	case backend.Broadcast:
		e.avo.VBROADCASTSD(e.memory(backend.Address(x)), e.registers[to])
	default:
		e.avo.VMOVUPD(e.source(x), e.registers[to])
	}
}

func (e *extension) Store(to backend.Address, x backend.Value) {
	e.avo.VMOVUPD(e.inRegister(x), e.memory(to))
}

func (e *extension) StoreFirst(to backend.Address, x backend.Register) {
	e.avo.VMOVSD(e.registers[x].(reg.Vec).AsX(), e.memory(to))
}

func (e *extension) Fold(op backend.BinaryOp, x backend.Register) backend.Register {
	for half := e.Width() / 2; half > 0; half /= 2 {
		upper := e.newVector()
		from, to := e.registers[x], e.registers[upper]
		switch {
		case e.avx512:
			e.avo.VALIGNQ(operand.U8(half), from, from, to)
		case half == 2:
			e.avo.VPERM2F128(operand.U8(1), from, from, to)
		default:
			e.avo.VUNPCKHPD(from, from, to)
		}
		x = e.Binary(op, x, upper)
	}
	return x
}

func (e *extension) Unary(op backend.UnaryOp, a backend.Value) backend.Register {
	if op == backend.Abs {
		return e.Binary(backend.And, a, e.Constant(math.MaxInt64))
	}
	r := e.newVector()
	mode := operand.U8(toNearestEven)
	if op == backend.Floor {
		mode = downwards
	}
	switch {
	case op == backend.Sqrt:
		e.avo.VSQRTPD(e.source(a), e.registers[r])
	case e.avx512:
		e.avo.VRNDSCALEPD(mode, e.source(a), e.registers[r])
	default:
		e.avo.VROUNDPD(mode, e.source(a), e.registers[r])
	}
	return r
}

func (e *extension) Binary(op backend.BinaryOp, a, b backend.Value) backend.Register {
	instruction := map[backend.BinaryOp]func(...operand.Op){
		backend.Add:      e.avo.VADDPD,
		backend.Sub:      e.avo.VSUBPD,
		backend.Mul:      e.avo.VMULPD,
		backend.Div:      e.avo.VDIVPD,
		backend.Min:      e.avo.VMINPD,
		backend.Max:      e.avo.VMAXPD,
		backend.And:      e.avo.VANDPD,
		backend.Or:       e.avo.VORPD,
		backend.Xor:      e.avo.VXORPD,
		backend.AddWords: e.avo.VPADDQ,
	}[op]
	r := e.newVector()
	instruction(e.source(b), e.inRegister(a), e.registers[r])
	return r
}

func (e *extension) ShiftLeft(a backend.Value, n uint8) backend.Register {
	r := e.newVector()
	e.avo.VPSLLQ(operand.U8(n), e.inRegister(a), e.registers[r])
	return r
}

func (e *extension) ShiftRight(a backend.Value, n uint8) backend.Register {
	r := e.newVector()
	e.avo.VPSRLQ(operand.U8(n), e.inRegister(a), e.registers[r])
	return r
}

func (e *extension) AddProduct(sum backend.Register, a, b backend.Value) {
	e.avo.VFMADD231PD(e.source(b), e.inRegister(a), e.registers[sum])
}

func (e *extension) SubtractProduct(sum backend.Register, a, b backend.Value) {
	e.avo.VFNMADD231PD(e.source(b), e.inRegister(a), e.registers[sum])
}

func (e *extension) HornerStep(sum backend.Register, x, c backend.Value) {
	e.avo.VFMADD213PD(e.source(c), e.inRegister(x), e.registers[sum])
}
