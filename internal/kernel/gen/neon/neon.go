// Package neon is the back end for the Advanced SIMD instructions of arm64.
//
// A NEON register has only two lanes, so a kernel's register is a pair of them. That gives
// the processor two independent chains of work, lets one instruction load both, and leaves
// 16 registers of 4 lanes, as AVX2 has. A constant or a broadcast takes only one of the pair.
//
// The back end records a function's instructions on virtual registers, simplifies them,
// allocates the registers by linear scan, and prints them. Go's assembler lacks most of the vector
// arithmetic, so that is encoded here, and printed with its mnemonic in Arm's syntax.
package neon

import (
	"bytes"
	"errors"
	"fmt"
	"go/types"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// A file is both the assembly and its only back end.
type file struct {
	function // the one that is being written

	text bytes.Buffer
	pool []backend.Constant // each is stored twice over, so that a plain load fills a register
	err  error
}

// A function is a list of instructions on virtual registers.
type function struct {
	name      string
	arguments map[string]argument
	frameSize int64 // of the arguments and results

	code      []instruction
	classes   []class // of each virtual register
	pairs     []pair  // for each of the kernel's registers and masks
	constants map[virtual]backend.Constant
	poolBase  virtual
	block     int // counts the labels and branches so far
	labels    int
}

// An argument is a parameter or result on the stack.
type argument struct {
	offset  int64
	isSlice bool
}

// NewFile returns an empty file.
func NewFile(*types.Package) backend.File { return &file{} }

func (f *file) Backends() []backend.Backend { return []backend.Backend{f} }
func (f *file) Name() string                { return "NEON" }
func (f *file) Width() int                  { return 4 }
func (f *file) Registers() int              { return 16 }

func (f *file) Assembly() ([]byte, error) {
	text := fmt.Appendf(nil, "#include \"textflag.h\"\n%s", &f.text)
	if len(f.pool) == 0 {
		return text, f.err
	}
	text = append(text, '\n')
	for i := range 2 * len(f.pool) {
		text = fmt.Appendf(text, "DATA constants<>+%d(SB)/8, $0x%016x\n", 8*i, f.pool[i/2])
	}
	return fmt.Appendf(text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", vectorSize*len(f.pool)), f.err
}

func (f *file) Begin(name string, signature *types.Signature) {
	f.function = function{
		name:      name,
		arguments: map[string]argument{},
		classes:   []class{general}, // virtual register 0 means none
		constants: map[virtual]backend.Constant{},
	}
	f.poolBase = f.newVirtual(general)
	sizes := types.SizesFor("gc", "arm64")
	for _, list := range []*types.Tuple{signature.Params(), signature.Results()} {
		for v := range list.Variables() {
			if sizes.Sizeof(v.Type())%8 != 0 {
				f.fail(fmt.Errorf("the size of %s is no multiple of 8 bytes", v.Name()))
			}
			_, isSlice := v.Type().Underlying().(*types.Slice)
			f.arguments[v.Name()] = argument{f.frameSize, isSlice}
			f.frameSize += sizes.Sizeof(v.Type())
		}
	}
}

func (f *file) End() {
	f.propagateCopies()
	f.removeDeadCode()
	f.multiplyByElements()
	f.loadConstants()
	f.spillUntilFit()
	physical, err := f.allocate()
	if err != nil {
		f.fail(err)
		return
	}
	f.print(physical)
}

func (f *file) fail(err error) { f.err = errors.Join(f.err, fmt.Errorf("%s: %w", f.name, err)) }

// onStack returns an argument as an operand, or one word of it.
func (f *file) onStack(name, part string, offset int64) string {
	argument, ok := f.arguments[name]
	if !ok {
		f.fail(fmt.Errorf("there is no argument %s", name))
	}
	return fmt.Sprintf("%s%s+%d(FP)", name, part, argument.offset+offset)
}

func (f *file) IntParameter(name string) backend.IntRegister {
	if f.arguments[name].isSlice {
		return f.loadArgument(f.onStack(name, "_base", 0))
	}
	return f.loadArgument(f.onStack(name, "", 0))
}

func (f *file) Length(name string) backend.IntRegister {
	return f.loadArgument(f.onStack(name, "_len", 8))
}

func (f *file) loadArgument(operand string) backend.IntRegister {
	r := f.NewInt()
	f.emit(assembled("MOVD "+operand+", R{d}"), virtual(r))
	return r
}

func (f *file) FloatParameter(name string) backend.Register {
	scalar := f.result(assembled("FMOVD " + f.onStack(name, "", 0) + ", F{d}"))
	both := f.result(encoded(0x4e080400, "dup v{d}.2d, v{n}.d[0]"), scalar)
	return f.copyOf(halves{both, both})
}

func (f *file) SetResult(name string, x backend.IntRegister) {
	f.emit(assembled("MOVD R{n}, "+f.onStack(name, "", 0)), none, virtual(x))
}

func (f *file) newLabel(prefix string) string {
	f.labels++
	return fmt.Sprint(prefix, f.labels)
}

// control emits a label or a branch, which starts a new block.
func (f *file) control(kind kind, text string) {
	f.block++
	f.emit(opcode{kind: kind, text: text}, none)
}

func (f *file) Loop(i backend.IntRegister, step int, limit backend.Int, body func()) {
	label := f.newLabel("loop")
	f.control(loopStart, label)
	body()
	f.Update(backend.IntAdd, i, backend.Immediate(step))
	f.compareInts(i, limit)
	f.control(loopEnd, "BLT "+label)
}

func (f *file) IfLess(a backend.IntRegister, b backend.Int, body func()) {
	label := f.newLabel("skip")
	f.compareInts(a, b)
	f.control(branch, "BGE "+label)
	body()
	f.control(branchTarget, label)
}
