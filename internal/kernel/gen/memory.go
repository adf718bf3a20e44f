package main

// Multiply has a form for each number of cues. It keeps as many vectors of every cue's sums in
// registers as there is room for, so that each weight is loaded once for all the cues.
func (e *emitter) Multiply() {
	const mostVectors, spare = 4, 4
	for cues := 1; cues <= e.whole("Cues"); cues++ {
		var widths []int
		for vectors := min(mostVectors, (e.out.Registers()-spare)/cues); vectors > 0; vectors-- {
			widths = append(widths, vectors*e.width)
		}
		e.ifEqual(e.integer("cues"), immediate(cues), func() {
			e.inTiles(e.integer("receivers"), widths, func(tile *emitter, first integer) {
				e.multiplyTile(cues, tile.width/e.width, first)
			})
		})
	}
}

// multiplyTile computes some vectors of each cue's sums, from a first receiver on.
func (e *emitter) multiplyTile(cues, vectors int, first integer) {
	rowSize := e.times(e.length("sums"), immediate(8/e.whole("Cues")))
	states := []variable{e.pointee("states")}
	for c := range cues - 1 {
		states = append(states, e.pointer(states[c].shiftedBy(rowSize)))
	}
	sums := make([][]value, cues)
	for c := range sums {
		for range vectors {
			sums[c] = append(sums[c], e.zero())
		}
	}

	weights := e.pointer(e.from(e.pointee("weights"), first))
	e.loop(e.integer("senders"), 1, func(j integer) {
		var column, row []value
		for _, state := range states {
			column = append(column, e.element(state, j).get())
		}
		for v := range vectors {
			row = append(row, weights.at(v*e.width).vector())
		}
		e.addOuterProduct(sums, column, row)
		e.slide(weights, rowSize)
	})

	out := e.pointer(e.from(e.pointee("sums"), first))
	for _, row := range sums {
		for v, sum := range row {
			e.store(out.at(v*e.width), sum)
		}
		e.slide(out, rowSize)
	}
}

// addOuterProduct adds column[c]·row[v] to each sums[c][v]. It loads each factor once, and
// holds only the shorter list in registers.
func (e *emitter) addOuterProduct(sums [][]value, column, row []value) {
	held, streamed := column, row
	sum := func(h, s int) value { return sums[h][s] }
	if len(row) < len(column) {
		held, streamed = row, column
		sum = func(h, s int) value { return sums[s][h] }
	}
	for h := range held {
		held[h] = e.load(held[h])
	}
	for s := range streamed {
		factor := e.load(streamed[s])
		for h := range held {
			e.accumulate(sum(h, s), held[h], factor)
		}
	}
}

func (e *emitter) TakeSigns() {
	e.sweep("states", 3, func(e *emitter, at func(string) variable) {
		state := e.or(e.and(e.word(1<<63), at("sums").vector()), e.number(1))
		e.store(at("states"), state)
		e.store(at("overlaps"), e.add(e.mul(state, at("wanted").vector()), at("overlaps").vector()))
	})
}
