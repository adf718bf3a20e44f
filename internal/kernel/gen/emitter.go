package main

import (
	"go/types"
	"math"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// Short names for the operands, which package backend documents.
type (
	value     = backend.Value
	mask      = backend.Mask
	integer   = backend.IntRegister
	immediate = backend.Immediate
)

// An emitter is the notation in which kernels are written. Unless a method says that it works
// in place, it returns a new register and leaves the operands as they were.
type emitter struct {
	*source
	out       backend.Backend
	signature *types.Signature // of the kernel that is being written
	width     int              // lanes in a register
}

// roomy reports whether there are 32 vector registers, and not 16.
func (e *emitter) roomy() bool { return e.out.Registers() >= 32 }

// constant returns a constant of the kernel package in every lane.
func (e *emitter) constant(name string) value { return e.number(e.float(name)) }

func (e *emitter) number(x float64) value { return e.word(math.Float64bits(x)) }
func (e *emitter) word(bits uint64) value { return e.out.Constant(bits) }
func (e *emitter) zero() value            { return e.clone(e.number(0)) }

// clone returns x in a new register, which can then be changed in place.
func (e *emitter) clone(x value) value { return e.out.Copy(x) }

// load returns x in a register.
func (e *emitter) load(x value) value { return backend.InRegister(e.out, x) }

// hold keeps x in a register where there are enough of them.
func (e *emitter) hold(x value) value {
	if e.roomy() {
		return e.load(x)
	}
	return x
}

// assign sets a register in place, which carries x to the next pass of a loop.
func (e *emitter) assign(to, x value) { e.out.Assign(to.(backend.Register), x) }

// store writes all lanes of x, from the start of a variable on.
func (e *emitter) store(to variable, x value) { e.out.Store(to.Address, x) }

func (e *emitter) add(a, b value) value { return e.out.Binary(backend.Add, a, b) }
func (e *emitter) sub(a, b value) value { return e.out.Binary(backend.Sub, a, b) }
func (e *emitter) mul(a, b value) value { return e.out.Binary(backend.Mul, a, b) }
func (e *emitter) div(a, b value) value { return e.out.Binary(backend.Div, a, b) }

func (e *emitter) abs(a value) value         { return e.out.Unary(backend.Abs, a) }
func (e *emitter) sqrt(a value) value        { return e.out.Unary(backend.Sqrt, a) }
func (e *emitter) floor(a value) value       { return e.out.Unary(backend.Floor, a) }
func (e *emitter) roundToEven(a value) value { return e.out.Unary(backend.RoundToEven, a) }

// min returns a if a < b, and else b. That differs from Go's min for NaN and for zeros.
func (e *emitter) min(a, b value) value { return e.out.Binary(backend.Min, a, b) }

// max returns a if a > b, and else b.
func (e *emitter) max(a, b value) value { return e.out.Binary(backend.Max, a, b) }

// positive returns max(a, 0), and like Go's max it turns -0 into 0.
func (e *emitter) positive(a value) value { return e.max(a, e.number(0)) }

func (e *emitter) and(a, b value) value      { return e.out.Binary(backend.And, a, b) }
func (e *emitter) or(a, b value) value       { return e.out.Binary(backend.Or, a, b) }
func (e *emitter) xor(a, b value) value      { return e.out.Binary(backend.Xor, a, b) }
func (e *emitter) addWords(a, b value) value { return e.out.Binary(backend.AddWords, a, b) }

func (e *emitter) shiftLeft(a value, n uint8) value  { return e.out.ShiftLeft(a, n) }
func (e *emitter) shiftRight(a value, n uint8) value { return e.out.ShiftRight(a, n) }

// accumulate adds a·b to the register sum, in place.
func (e *emitter) accumulate(sum, a, b value) { e.out.AddProduct(sum.(backend.Register), a, b) }

// deduct subtracts a·b from the register sum, in place.
func (e *emitter) deduct(sum, a, b value) { e.out.SubtractProduct(sum.(backend.Register), a, b) }

// fma returns a·b + c.
func (e *emitter) fma(a, b, c value) value {
	sum := e.clone(c)
	e.accumulate(sum, a, b)
	return sum
}

// fnma returns -a·b + c.
func (e *emitter) fnma(a, b, c value) value {
	sum := e.clone(c)
	e.deduct(sum, a, b)
	return sum
}

// horner evaluates a polynomial given from its highest coefficient down.
func (e *emitter) horner(x value, coefficients ...value) value {
	x = e.load(x)
	sum := e.out.Copy(coefficients[0])
	for _, c := range coefficients[1:] {
		e.out.HornerStep(sum, x, c)
	}
	return sum
}

func (e *emitter) less(a, b value) mask        { return e.out.Compare(backend.Less, a, b) }
func (e *emitter) lessOrEqual(a, b value) mask { return e.out.Compare(backend.LessOrEqual, a, b) }
func (e *emitter) equal(a, b value) mask       { return e.out.Compare(backend.Equal, a, b) }

// has tests whether words have a bit, given as a word with only that bit set.
func (e *emitter) has(words, bit value) mask { return e.out.Compare(backend.HasBit, words, bit) }

// hasNone tests whether words have none of some bits.
func (e *emitter) hasNone(words, bits value) mask { return e.out.Compare(backend.HasNone, words, bits) }

func (e *emitter) both(a, b mask) mask { return e.out.Both(a, b) }

// choose returns a in the lanes of the mask and b in the others.
func (e *emitter) choose(k mask, a, b value) value { return e.out.Select(k, a, b) }

// where returns x in the lanes of the mask and 0 in the others.
func (e *emitter) where(k mask, x value) value { return e.out.Where(k, x) }

// addWhere adds x to the register sum, which is not -0, in place and in the lanes of the mask.
func (e *emitter) addWhere(k mask, sum, x value) { e.out.AddWhere(k, sum.(backend.Register), x) }

// laneBits returns a mask as one bit for each lane.
func (e *emitter) laneBits(k mask) integer { return e.out.LaneBits(k) }
