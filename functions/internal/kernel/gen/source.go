package main

import (
	"go/constant"
	"go/types"
	"log"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
)

// A source gives the constants of the twins' package, and pools them for the kernels.
type source struct {
	scope  *types.Scope
	pool   map[uint64]broadcast
	pooled []uint64
}

func (s *source) lookup(name string) types.Object {
	object := s.scope.Lookup(name)
	if object == nil {
		log.Fatalf("the kernel package does not declare %s", name)
	}
	return object
}

func (s *source) float(name string) float64 {
	x, _ := constant.Float64Val(constant.ToFloat(s.lookup(name).(*types.Const).Val()))
	return x
}

func (s *source) whole(name string) int { return int(s.float(name)) }

func (s *source) constant(name string) value { return s.number(s.float(name)) }

func (s *source) number(x float64) value { return s.word(math.Float64bits(x)) }

func (s *source) word(bits uint64) value {
	if _, ok := s.pool[bits]; !ok {
		s.pool[bits] = broadcast{operand.NewDataAddr(operand.NewStaticSymbol("constants"), 8*len(s.pooled))}
		s.pooled = append(s.pooled, bits)
	}
	return s.pool[bits]
}

func (s *source) emitPool() {
	build.GLOBL("constants", attr.RODATA|attr.NOPTR)
	for i, bits := range s.pooled {
		build.DATA(8*i, operand.U64(bits))
	}
}

// A place is a variable in memory, with its Go type.
type place struct {
	operand.Mem
	typ types.Type
}

func (p place) field(name string) place {
	structure := p.typ.Underlying().(*types.Struct)
	var fields []*types.Var
	for field := range structure.Fields() {
		if fields = append(fields, field); field.Name() == name {
			return place{p.Offset(int(gotypes.Sizes.Offsetsof(fields)[len(fields)-1])), field.Type()}
		}
	}
	log.Fatalf("%s has no field %s", p.typ, name)
	return place{}
}

func (p place) at(i int) place {
	element := p.typ.Underlying().(*types.Array).Elem()
	return place{p.Offset(i * int(gotypes.Sizes.Sizeof(element))), element}
}

func (p place) size() int { return int(gotypes.Sizes.Sizeof(p.typ)) }

// get returns the variable as an operand. A single number serves every lane.
func (p place) get() value {
	if p.size() == 8 {
		return broadcast{p.Mem}
	}
	return p.Mem
}
