package main

import (
	"go/types"
	"log"

	"github.com/peakbench/peakbench/internal/kernel/gen/backend"
)

// A variable is a place in memory, with its Go type.
type variable struct {
	backend.Address
	typ types.Type
}

// sizes lays out types, alike on amd64 and arm64.
func sizes() types.Sizes { return types.SizesFor("gc", "amd64") }

func (v variable) size() int { return int(sizes().Sizeof(v.typ)) }

// shifted returns the variable that lies some bytes further on.
func (v variable) shifted(bytes int) variable {
	v.Offset += bytes
	return v
}

// shiftedBy is shifted for a number of bytes that is known at run time.
func (v variable) shiftedBy(bytes integer) variable { return v.indexed(bytes, 1) }

func (v variable) indexed(i integer, scale int) variable {
	if v.Index != 0 {
		log.Panicf("a %s has a run-time index already; take a pointer to it first", v.typ)
	}
	v.Index = i
	v.Scale = scale
	return v
}

func (v variable) field(name string) variable {
	var fields []*types.Var
	for field := range v.typ.Underlying().(*types.Struct).Fields() {
		fields = append(fields, field)
		if field.Name() == name {
			return variable{v.Address, field.Type()}.shifted(int(sizes().Offsetsof(fields)[len(fields)-1]))
		}
	}
	log.Panicf("%s has no field %s", v.typ, name)
	return variable{}
}

// at returns an element of an array or slice.
func (v variable) at(i int) variable {
	first := variable{v.Address, v.typ.Underlying().(*types.Array).Elem()}
	return first.shifted(i * first.size())
}

// get returns the variable as an operand. A single number serves every lane.
func (v variable) get() value {
	if v.size() == 8 {
		return backend.Broadcast(v.Address)
	}
	return v.vector()
}

// vector returns the numbers from the start of the variable on, one for each lane.
func (v variable) vector() value { return backend.Vector(v.Address) }

// from returns v[i:], for an array or slice and an index that is known at run time.
// For elements of 8 bytes it costs no instruction, and follows later changes of i.
func (e *emitter) from(v variable, i integer) variable {
	size := v.at(0).size()
	if size == 8 {
		return v.indexed(i, size)
	}
	address := e.times(i, immediate(size))
	e.increase(address, v.Base)
	v.Base = address
	return v
}

// element returns v[i], as from does.
func (e *emitter) element(v variable, i integer) variable { return e.from(v, i).at(0) }

// pointer returns the same variable with its address in a new register.
func (e *emitter) pointer(v variable) variable {
	address := e.out.NewInt()
	e.out.LoadAddress(address, v.Address)
	return variable{backend.Address{Base: address}, v.typ}
}

// slide moves a variable on by some bytes, in place, and with it all that share its register.
func (e *emitter) slide(v variable, bytes backend.Int) { e.increase(v.Base, bytes) }

// skip slides an array or slice on by n elements.
func (e *emitter) skip(v variable, n integer) { e.out.LoadAddress(v.Base, e.from(v, n).Address) }

// loadInt returns an integer of 64 bits from memory.
func (e *emitter) loadInt(v variable) integer {
	r := e.out.NewInt()
	e.out.LoadInt(r, v.Address)
	return r
}

// group returns the element of an array of groups that holds a lane, shifted so
// that its vectors start at that lane.
func (e *emitter) group(groups variable, lane integer) variable {
	first := groups.at(0)
	within := e.out.NewInt()
	address := e.calculate(backend.IntShiftRight, lane, immediate(3)) // a group has 2³ lanes
	e.out.Update(backend.IntMul, address, immediate(first.size()))
	e.increase(address, first.Base)
	if e.width < e.whole("Width") {
		e.out.Update(backend.IntSet, within, lane)
		e.out.Update(backend.IntAnd, within, immediate(7))
		e.out.LoadAddress(address, backend.Address{Base: address, Index: within, Scale: 8})
	}
	first.Base = address
	return first
}
