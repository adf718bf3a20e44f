package main

import "github.com/peakbench/peakbench/internal/kernel/gen/backend"

// A recaller writes recall for one tile of cues. Its variables start at the tile's first lane.
type recaller struct {
	*emitter
	single         *emitter // for one register of the tile at a time
	circuit, cells variable
}

// Recall takes all its steps on one tile of cues before it turns to the next.
func (e *emitter) Recall() {
	const mostVectors = 4
	widths := []int{min(mostVectors*e.width, e.whole("Tile")), e.width}
	e.inTiles(e.integer("cues"), widths, func(tile *emitter, lane integer) {
		r := recaller{
			emitter: tile, single: e,
			circuit: e.pointer(e.pointee("circuit").indexed(lane, 8)), cells: e.pointer(e.pointee("cells").indexed(lane, 8)),
		}
		e.loop(e.integer("steps"), 1, func(integer) { r.step() })
	})
}

func (r recaller) step() {
	inhibition := r.circuit.field("Inhibition")
	r.store(inhibition, r.mul(inhibition.vector(), r.constant("retention")))

	cell := r.cells.at(0)
	bank := r.pointer(r.cells)
	senders := r.pointee("senders").at(0)
	// The drive so far is at this offset in a cell: its stimulus at first, and then its Drive.
	sofar := r.copyInt(immediate(cell.field("Stimulus").Offset))
	r.tabulate(bank)
	bankSize := r.whole("Bank") * cell.size()
	lastBank := r.minus(r.element(r.cells, r.length("cells")).Base, immediate(bankSize))
	r.while(bank.Base, bankSize, lastBank, func() {
		r.excite(senders, sofar, func(cell variable, drive value) { r.store(cell.field("Drive"), drive) })
		r.out.Update(backend.IntSet, sofar, immediate(cell.field("Drive").Offset))
		r.tabulate(bank.shifted(bankSize))
	})

	hold := func(name string) value { return r.holdIfFew(r.constant(name)) }
	halfDrive, topRise, retention, onRate := hold("halfDrive"), hold("topRise"), hold("retention"), hold("OnRate")
	zero, inhibiting := r.holdIfFew(r.number(0)), r.holdIfFew(inhibition.vector())
	r.excite(senders, sofar, func(cell variable, drive value) {
		drive = r.max(r.sub(drive, inhibiting), zero)
		share := r.div(r.mul(drive, drive), r.fma(drive, drive, halfDrive))
		rate := r.mul(retention, cell.field("Rate").vector())
		r.accumulate(rate, share, topRise)
		r.store(cell.field("Rate"), rate)
		r.store(cell.field("Activity"), r.add(r.min(rate, onRate), cell.field("Activity").vector()))
	})
}

// holdIfFew keeps x in a register if the tile's values take few enough of them.
func (r recaller) holdIfFew(x value) value {
	if r.out.Registers() >= 16 {
		return r.load(x)
	}
	return x
}

// tabulate takes one register of the tile at a time, since a quad's sums need many.
func (r recaller) tabulate(bank variable) {
	e := r.single
	quadCells := e.whole("quadCells")
	for part := 0; part < 8*r.width; part += 8 * e.width {
		total := e.zero()
		for q := range e.whole("bankQuads") {
			table := r.circuit.field("Subsets").at(q).shifted(part)
			sums := []value{nil}
			for k := range quadCells {
				rate := e.load(bank.at(q*quadCells + k).field("Rate").shifted(part).vector())
				for subset := range 1 << k {
					sum := rate
					if subset > 0 {
						sum = e.add(sums[subset], rate)
					}
					e.store(table.at(len(sums)), sum)
					sums = append(sums, sum)
				}
			}
			total = e.add(total, sums[len(sums)-1])
		}
		inhibition := r.circuit.field("Inhibition").shifted(part)
		e.store(inhibition, e.fma(e.mul(e.constant("relaxation"), e.scalar("feedback")), total, inhibition.vector()))
	}
}

// excite passes each cell's drive, with the tabulated bank's share added, to a body. It moves the senders on
// to those of the next bank.
func (r recaller) excite(senders variable, sofar integer, body func(cell variable, drive value)) {
	gain := r.scalar("gain")
	cell := r.pointer(r.cells.at(0))
	end := r.element(r.cells, r.integer("n"))
	r.out.Loop(cell.Base, cell.size(), end.Base, func() {
		lookUp := func(q int) value {
			return r.circuit.field("Subsets").at(q).shiftedBy(r.loadInt(senders.at(q))).vector()
		}
		sum := r.load(lookUp(0))
		for q := 1; q < r.whole("bankQuads"); q++ {
			sum = r.add(sum, lookUp(q))
		}
		r.out.HornerStep(sum.(backend.Register), gain, cell.shiftedBy(sofar).vector())
		body(cell, sum)
		r.slide(senders, immediate(senders.size()))
	})
}
