package main

import (
	"fmt"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A frame is the kernel that is being written.
type frame struct {
	signature *types.Signature
	labels    int
}

// kernel writes the vector form of a twin, with the twin's signature.
func (m *machine) kernel(twin string, body func()) {
	m.frame = frame{signature: m.lookup(twin).Type().(*types.Signature)}
	build.Implement(twin + m.suffix)
	build.Attributes(attr.NOSPLIT)
	body()
	build.VZEROUPPER()
	build.RET()
}

func (m *machine) integer(parameter gotypes.Component) reg.Register {
	return build.Load(parameter, build.GP64())
}

// pointee returns what a pointer parameter points to.
func (m *machine) pointee(name string) place {
	for parameter := range m.signature.Params().Variables() {
		if parameter.Name() == name {
			return place{operand.Mem{Base: m.integer(build.Param(name))}, parameter.Type().(*types.Pointer).Elem()}
		}
	}
	panic("no parameter " + name)
}

// scalar returns a float64 parameter in every lane.
func (m *machine) scalar(name string) value {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return m.load(broadcast{parameter.Addr})
}

// loop counts from 0 in steps while below a limit. The body runs at least once.
func (m *machine) loop(limit operand.Op, step int, body func(i reg.Register)) {
	m.labels++
	label, i := fmt.Sprint("loop", m.labels), build.GP64()
	build.XORL(i.As32(), i.As32())
	build.Label(label)
	body(i)
	build.ADDQ(operand.I32(step), i)
	build.CMPQ(i, limit)
	build.JLT(operand.LabelRef(label))
}

// group returns the element of an array of groups that holds a lane, shifted so
// that its vectors start at that lane.
func (m *machine) group(groups place, lane reg.Register) place {
	first, within, address := groups.at(0), build.GP64(), build.GP64()
	build.MOVQ(lane, address)
	build.SHRQ(operand.U8(3), address)
	build.IMUL3Q(operand.U32(first.size()), address, address)
	build.ADDQ(first.Base, address)
	if !m.avx512() {
		build.MOVQ(lane, within)
		build.ANDQ(operand.U8(7), within)
		build.LEAQ(operand.Mem{Base: address, Index: within, Scale: 8}, address)
	}
	return place{operand.Mem{Base: address, Disp: first.Disp}, first.typ}
}
