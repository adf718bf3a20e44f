// Package backend defines what the kernels ask of an instruction set. Packages x86 and neon implement it.
//
// Registers are virtual: a kernel takes as many as it likes, and the back end allocates them.
// Every operation gives the same bits on every back end, apart from the sign and payload of a NaN
// that arithmetic returns.
package backend

import "go/types"

// A File is the assembly of one family of kernels for one architecture.
type File interface {
	// Backends returns a back end for each vector extension. They all write to the file.
	Backends() []Backend
	// Assembly returns the text of the file, without a header.
	Assembly() ([]byte, error)
}

// A Backend writes the instructions of one vector extension. A method that returns
// a register leaves its operands as they were.
type Backend interface {
	// Name is the suffix of the kernels' names.
	Name() string
	// Width is the number of lanes in a Register, which divides 8.
	Width() int
	// Registers is how many of them can be in use at once.
	Registers() int

	// Calls and control flow.

	// Begin starts a function, and End ends it.
	Begin(name string, signature *types.Signature)
	End()

	// IntParameter loads an integer, a pointer or the base of a slice.
	IntParameter(name string) IntRegister
	// Length loads the length of a slice.
	Length(name string) IntRegister
	// FloatParameter loads a float64 into every lane.
	FloatParameter(name string) Register
	// SetResult stores a named result of 64 bits.
	SetResult(name string, x IntRegister)

	// Loop runs the body, adds the step to i, and repeats while i < limit.
	Loop(i IntRegister, step int, limit Int, body func())
	// IfLess runs the body if a < b.
	IfLess(a IntRegister, b Int, body func())

	// Arithmetic in each lane.

	// Constant returns the same 64 bits in every lane.
	Constant(bits uint64) Value
	Copy(x Value) Register
	Assign(to Register, x Value)
	// Store writes Width numbers, at any multiple of 8 bytes.
	Store(to Address, x Value)
	// StoreFirst writes the first lane alone.
	StoreFirst(to Address, x Register)

	Unary(op UnaryOp, a Value) Register
	Binary(op BinaryOp, a, b Value) Register
	// ShiftLeft and ShiftRight shift in 1 to 63 zeros.
	ShiftLeft(a Value, n uint8) Register
	ShiftRight(a Value, n uint8) Register

	// Fold applies op to the lower and the upper half of the lanes until only the first is left.
	// The other lanes of the result mean nothing.
	Fold(op BinaryOp, x Register) Register

	// These three work in place, and round once.
	AddProduct(sum Register, a, b Value)      // sum += a·b
	SubtractProduct(sum Register, a, b Value) // sum -= a·b
	HornerStep(sum Register, x, c Value)      // sum = sum·x + c

	// A condition in each lane.

	Compare(op Comparison, a, b Value) Mask
	Both(a, b Mask) Mask
	// Select returns a in the lanes of the mask and b in the others.
	Select(k Mask, a, b Value) Register
	// Where is Select with 0 for b.
	Where(k Mask, a Value) Register
	// AddWhere adds x to sum in the lanes of the mask. It may add 0 in the others, so sum must not be -0.
	AddWhere(k Mask, sum Register, x Value)
	// LaneBits returns a mask as one bit for each lane.
	LaneBits(k Mask) IntRegister

	// Counts and addresses, in 64 bits.

	NewInt() IntRegister
	// Update sets r to r op x.
	Update(op IntOp, r IntRegister, x Int)
	LoadInt(to IntRegister, from Address)
	LoadAddress(to IntRegister, of Address)
}

// InRegister returns x if it is a register, and else a copy of it in one.
func InRegister(out Backend, x Value) Register {
	if r, ok := x.(Register); ok {
		return r
	}
	return out.Copy(x)
}

// A UnaryOp is an operation on one Value.
type UnaryOp int

// The unary operations are those of package math.
const (
	Abs UnaryOp = iota
	Sqrt
	Floor
	RoundToEven
)

// A BinaryOp is an operation on two Values, a and b.
type BinaryOp int

// The first six binary operations take lanes as float64, and the others as uint64.
const (
	Add BinaryOp = iota
	Sub
	Mul
	Div
	Min // a if a < b, else b
	Max // a if a > b, else b
	And
	Or
	Xor
	AddWords
)

// A Comparison is a condition on two Values, a and b.
type Comparison int

// The first three comparisons take lanes as float64, and are false for NaN.
const (
	Less Comparison = iota
	LessOrEqual
	Equal
	HasBit  // a&b != 0, where b has exactly one bit set
	HasNone // a&b == 0
)

// An IntOp is an operation on an IntRegister r and an Int x.
type IntOp int

// The last three integer operations take an x from 0 to 63.
const (
	IntSet IntOp = iota // x
	IntAdd
	IntSub
	IntMul // by an Immediate that is not negative
	IntAnd
	IntOr
	IntXor
	IntShiftLeft
	IntShiftRight // shifts in zeros, by an Immediate
	IntLowBits    // the lowest x bits of r, where x is a register
)
