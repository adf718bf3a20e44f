package neon

import (
	"fmt"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// Halves are the NEON registers that hold lanes 0 and 1, and lanes 2 and 3. They may be the same one.
type halves [2]virtual

// A pair is one of the kernel's registers.
type pair struct {
	halves
	block int // in which it was made
}

func threeSame(bits uint32, mnemonic, lanes string) opcode {
	return encoded(bits, fmt.Sprintf("%s v{d}.%[2]s, v{n}.%[2]s, v{m}.%[2]s", mnemonic, lanes))
}

func product(bits, byElement uint32, mnemonic string) opcode {
	op := threeSame(bits, mnemonic, "2d")
	op.kind = multiply
	op.byElement = byElement
	return op
}

func inPlace(op opcode) opcode {
	op.inPlace = true
	return op
}

func mov() opcode {
	// This is an alias of orr, whose m the printer sets to n.
	return opcode{kind: move, bits: 0x4ea01c00, text: "mov v{d}.16b, v{n}.16b"}
}

func fmla() opcode { return inPlace(product(0x4e60cc00, 0x4fc01000, "fmla")) }
func fmls() opcode { return inPlace(product(0x4ee0cc00, 0x4fc05000, "fmls")) }

func binaryOpcode(op backend.BinaryOp) opcode {
	return map[backend.BinaryOp]opcode{
		backend.Add:      threeSame(0x4e60d400, "fadd", "2d"),
		backend.Sub:      threeSame(0x4ee0d400, "fsub", "2d"),
		backend.Mul:      product(0x6e60dc00, 0x4fc09000, "fmul"),
		backend.Div:      threeSame(0x6e60fc00, "fdiv", "2d"),
		backend.And:      threeSame(0x4e201c00, "and", "16b"),
		backend.Or:       threeSame(0x4ea01c00, "orr", "16b"),
		backend.Xor:      threeSame(0x6e201c00, "eor", "16b"),
		backend.AddWords: threeSame(0x4ee08400, "add", "2d"),
	}[op]
}

func (f *file) Constant(bits uint64) backend.Value { return backend.Constant(bits) }

// constantRegister returns the register that stands for a constant throughout the function.
func (f *file) constantRegister(c backend.Constant) virtual {
	for v, known := range f.constants {
		if known == c {
			return v
		}
	}
	v := f.newVirtual(vector)
	f.constants[v] = c
	return v
}

// halvesOf returns x in registers, which must not be written.
func (f *file) halvesOf(x backend.Value) halves {
	switch x := x.(type) {
	case backend.Constant:
		both := f.constantRegister(x)
		return halves{both, both}
	case backend.Broadcast:
		both := f.newVirtual(vector)
		f.access(loadBroadcast, both, none, backend.Address(x))
		return halves{both, both}
	case backend.Vector:
		return f.halvesOf(f.Copy(x))
	}
	return f.pairs[x.(backend.Register)].halves
}

func (f *file) newPair() backend.Register {
	f.pairs = append(f.pairs, pair{halves{f.newVirtual(vector), f.newVirtual(vector)}, f.block})
	return backend.Register(len(f.pairs) - 1)
}

// emitBoth emits an instruction for each half.
func (f *file) emitBoth(op opcode, d backend.Register, sources ...halves) {
	sources = append(sources, halves{}, halves{})
	for half, v := range f.pairs[d].halves {
		f.emit(op, v, sources[0][half], sources[1][half])
	}
}

// apply returns the result of an instruction on some values.
func (f *file) apply(op opcode, operands ...backend.Value) backend.Register {
	var sources []halves
	for _, x := range operands {
		sources = append(sources, f.halvesOf(x))
	}
	r := f.newPair()
	f.emitBoth(op, r, sources...)
	return r
}

func (f *file) copyOf(source halves) backend.Register {
	r := f.newPair()
	f.emitBoth(mov(), r, source)
	return r
}

func (f *file) Copy(x backend.Value) backend.Register {
	r := f.newPair()
	f.Assign(r, x)
	return r
}

func (f *file) Assign(to backend.Register, x backend.Value) {
	from, inMemory := x.(backend.Vector)
	if !inMemory {
		f.emitBoth(mov(), to, f.halvesOf(x))
		return
	}
	for _, v := range f.pairs[to].halves {
		f.access(loadVector, v, none, backend.Address(from))
		from.Offset += vectorSize
	}
}

func (f *file) Store(to backend.Address, x backend.Value) {
	for _, v := range f.halvesOf(x) {
		f.access(storeVector, none, v, to)
		to.Offset += vectorSize
	}
}

func (f *file) StoreFirst(to backend.Address, x backend.Register) {
	f.access(storeScalar, none, f.pairs[x].halves[0], to)
}

// Fold works on whole pairs. What it computes for their upper halves is never read, and is removed later.
func (f *file) Fold(op backend.BinaryOp, x backend.Register) backend.Register {
	upper := f.pairs[x].halves[1]
	x = f.Binary(op, x, f.copyOf(halves{upper, upper}))
	return f.Binary(op, x, f.apply(encoded(0x4e180400, "dup v{d}.2d, v{n}.d[1]"), x))
}

func (f *file) Unary(op backend.UnaryOp, a backend.Value) backend.Register {
	return f.apply(map[backend.UnaryOp]opcode{
		backend.Abs:         encoded(0x4ee0f800, "fabs v{d}.2d, v{n}.2d"),
		backend.Sqrt:        encoded(0x6ee1f800, "fsqrt v{d}.2d, v{n}.2d"),
		backend.Floor:       encoded(0x4e619800, "frintm v{d}.2d, v{n}.2d"),
		backend.RoundToEven: encoded(0x4e618800, "frintn v{d}.2d, v{n}.2d"),
	}[op], a)
}

func (f *file) Binary(op backend.BinaryOp, a, b backend.Value) backend.Register {
	if op != backend.Min && op != backend.Max {
		return f.apply(binaryOpcode(op), a, b)
	}
	// NEON's fmin and fmax treat NaN and zeros otherwise.
	a = backend.InRegister(f, a)
	b = backend.InRegister(f, b)
	if op == backend.Min {
		return f.Select(f.Compare(backend.Less, a, b), a, b)
	}
	return f.Select(f.Compare(backend.Less, b, a), a, b)
}

func (f *file) ShiftLeft(a backend.Value, n uint8) backend.Register {
	return f.apply(encoded(0x4f005400|(64+uint32(n))<<16, fmt.Sprint("shl v{d}.2d, v{n}.2d, #", n)), a)
}

func (f *file) ShiftRight(a backend.Value, n uint8) backend.Register {
	return f.apply(encoded(0x6f000400|(128-uint32(n))<<16, fmt.Sprint("ushr v{d}.2d, v{n}.2d, #", n)), a)
}

func (f *file) AddProduct(sum backend.Register, a, b backend.Value) {
	f.emitBoth(fmla(), sum, f.halvesOf(a), f.halvesOf(b))
}

func (f *file) SubtractProduct(sum backend.Register, a, b backend.Value) {
	f.emitBoth(fmls(), sum, f.halvesOf(a), f.halvesOf(b))
}

// HornerStep has its result in the addend's register, as fmla demands. Within the block that made
// the sum, that register can simply take its place.
func (f *file) HornerStep(sum backend.Register, x, c backend.Value) {
	next := f.Copy(c)
	f.AddProduct(next, sum, x)
	if f.pairs[sum].block == f.block {
		f.pairs[sum] = f.pairs[next]
	} else {
		f.Assign(sum, next)
	}
}
