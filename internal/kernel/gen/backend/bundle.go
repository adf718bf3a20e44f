package backend

import "slices"

// A bundle is a back end whose registers are several of another's side by side. Each operation is
// written once for each part, so the parts' instructions alternate. That keeps a processor busy
// where one part alone would wait for its last result.
type bundle struct {
	Backend
	count int
	parts [][]Register // of each register and mask
}

// Bundle returns a back end with count times the lanes of another, in the function that that one has
// begun. The two share their integer registers, but not their vector registers. It has no LaneBits.
func Bundle(single Backend, count int) Backend { return &bundle{Backend: single, count: count} }

func (b *bundle) Width() int     { return b.count * b.Backend.Width() }
func (b *bundle) Registers() int { return b.Backend.Registers() / b.count }

// collect returns a new register made of the parts that a function returns.
func (b *bundle) collect(part func(i int) Register) Register {
	parts := make([]Register, b.count)
	for i := range parts {
		parts[i] = part(i)
	}
	b.parts = append(b.parts, parts)
	return Register(len(b.parts) - 1)
}

// shared returns a new register whose parts are all the same one. It must not be changed in place.
func (b *bundle) shared(part Register) Register { return b.collect(func(int) Register { return part }) }

func (b *bundle) address(of Address, part int) Address {
	of.Offset += 8 * part * b.Backend.Width()
	return of
}

// part returns one part of a value, and leaves a broadcast or a constant as it is.
func (b *bundle) part(x Value, i int) Value {
	switch x := x.(type) {
	case Register:
		return b.parts[x][i]
	case Vector:
		return Vector(b.address(Address(x), i))
	}
	return x
}

// split returns all parts of an operand. They share one register for a broadcast or a constant.
func (b *bundle) split(x Value) []Value {
	switch x.(type) {
	case Broadcast, Constant:
		x = b.shared(b.Backend.Copy(x))
	}
	parts := make([]Value, b.count)
	for i := range parts {
		parts[i] = b.part(x, i)
	}
	return parts
}

func (b *bundle) mask(k Mask, part int) Mask { return Mask(b.parts[k][part]) }

func (b *bundle) FloatParameter(name string) Register {
	return b.shared(b.Backend.FloatParameter(name))
}

func (b *bundle) Copy(x Value) Register {
	return b.collect(func(i int) Register { return b.Backend.Copy(b.part(x, i)) })
}

func (b *bundle) Assign(to Register, x Value) {
	for i, part := range b.parts[to] {
		b.Backend.Assign(part, b.part(x, i))
	}
}

func (b *bundle) Store(to Address, x Value) {
	for i, part := range b.split(x) {
		b.Backend.Store(b.address(to, i), part)
	}
}

func (b *bundle) StoreFirst(to Address, x Register) { b.Backend.StoreFirst(to, b.parts[x][0]) }

func (b *bundle) Unary(op UnaryOp, a Value) Register {
	as := b.split(a)
	return b.collect(func(i int) Register { return b.Backend.Unary(op, as[i]) })
}

func (b *bundle) Binary(op BinaryOp, x, y Value) Register {
	xs, ys := b.split(x), b.split(y)
	return b.collect(func(i int) Register { return b.Backend.Binary(op, xs[i], ys[i]) })
}

func (b *bundle) ShiftLeft(a Value, n uint8) Register {
	as := b.split(a)
	return b.collect(func(i int) Register { return b.Backend.ShiftLeft(as[i], n) })
}

func (b *bundle) ShiftRight(a Value, n uint8) Register {
	as := b.split(a)
	return b.collect(func(i int) Register { return b.Backend.ShiftRight(as[i], n) })
}

// Fold keeps the order of a single register if the count is a power of 2.
func (b *bundle) Fold(op BinaryOp, x Register) Register {
	parts := slices.Clone(b.parts[x])
	for len(parts) > 1 {
		half := (len(parts) + 1) / 2
		for i, upper := range parts[half:] {
			parts[i] = b.Backend.Binary(op, parts[i], upper)
		}
		parts = parts[:half]
	}
	return b.shared(b.Backend.Fold(op, parts[0]))
}

func (b *bundle) inPlace(step func(Register, Value, Value), sum Register, x, y Value) {
	xs, ys := b.split(x), b.split(y)
	for i, part := range b.parts[sum] {
		step(part, xs[i], ys[i])
	}
}

func (b *bundle) AddProduct(sum Register, x, y Value) { b.inPlace(b.Backend.AddProduct, sum, x, y) }
func (b *bundle) HornerStep(sum Register, x, c Value) { b.inPlace(b.Backend.HornerStep, sum, x, c) }

func (b *bundle) SubtractProduct(sum Register, x, y Value) {
	b.inPlace(b.Backend.SubtractProduct, sum, x, y)
}

func (b *bundle) Compare(op Comparison, x, y Value) Mask {
	xs, ys := b.split(x), b.split(y)
	return Mask(b.collect(func(i int) Register { return Register(b.Backend.Compare(op, xs[i], ys[i])) }))
}

func (b *bundle) Both(x, y Mask) Mask {
	return Mask(b.collect(func(i int) Register { return Register(b.Backend.Both(b.mask(x, i), b.mask(y, i))) }))
}

func (b *bundle) Select(k Mask, x, y Value) Register {
	xs, ys := b.split(x), b.split(y)
	return b.collect(func(i int) Register { return b.Backend.Select(b.mask(k, i), xs[i], ys[i]) })
}

func (b *bundle) Where(k Mask, x Value) Register {
	xs := b.split(x)
	return b.collect(func(i int) Register { return b.Backend.Where(b.mask(k, i), xs[i]) })
}

func (b *bundle) AddWhere(k Mask, sum Register, x Value) {
	for i, part := range b.split(x) {
		b.Backend.AddWhere(b.mask(k, i), b.parts[sum][i], part)
	}
}

func (b *bundle) LaneBits(Mask) IntRegister { panic("a bundle has no LaneBits") }
