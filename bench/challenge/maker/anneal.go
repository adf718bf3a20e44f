package main

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/portable"
)

// A cooling is a schedule of simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983). Its
// temperatures are in cells × queries for each point that moves.
type cooling struct {
	movesPerCoset int
	hot, cold     float64
}

// anneal lowers the total wait. It cools geometrically, and then quenches for a twentieth as long.
// A third of the moves relocate a coset, and the others swap two.
func (l *gridList) anneal(c cooling, rng *rand.Rand) {
	moves := c.movesPerCoset * len(l.cosets)
	temperature := c.hot * float64(len(l.members[0]))
	factor := portable.PowReal(c.cold/c.hot, 1/float64(moves))
	for move := range moves + moves/20 {
		temperature *= factor
		if move >= moves {
			temperature = 0
		}
		rank := rng.IntN(len(l.cosets))
		if move%3 == 0 {
			l.relocate(rank, temperature, rng)
		} else {
			l.trySwap(rank, temperature, rng)
		}
	}
}

// accept is the Metropolis rule. A rise of 20 temperatures has too little chance to be worth a draw.
func accept(rise int, temperature float64, rng *rand.Rand) bool {
	return rise <= 0 || float64(rise) < 20*temperature && rng.Float64() < portable.Exp(-float64(rise)/temperature)
}

// relocate takes a coset out, and puts it back at the end of a short Metropolis walk.
func (l *gridList) relocate(rank int, temperature float64, rng *rand.Rand) {
	const proposals = 40
	coset := l.cosets[rank]
	l.toggle(rank, coset)
	saving := l.saving(rank, coset)
	for range proposals {
		next := l.propose(rank, coset, rng)
		nextSaving := l.saving(rank, next)
		if accept(saving-nextSaving, temperature, rng) {
			coset, saving = next, nextSaving
		}
	}
	l.cosets[rank] = coset
	l.toggle(rank, coset)
}

// propose returns a neighbour of a coset, or else one that covers a cell that is now covered late.
func (l *gridList) propose(rank, coset int, rng *rand.Rand) int {
	if rng.IntN(2) == 0 {
		return l.neighbours[coset][rng.IntN(len(l.neighbours[coset]))]
	}
	late := rng.IntN(len(l.waits))
	for try := 0; try < 8 && l.waits[late] <= l.waitAt[rank]; try++ {
		late = rng.IntN(len(l.waits))
	}
	return l.coveredBy[late][rng.IntN(len(l.coveredBy[late]))]
}

// trySwap proposes to exchange a coset with one that is a little later.
func (l *gridList) trySwap(rank int, temperature float64, rng *rand.Rand) {
	other := rank + 1 + rng.IntN(len(l.cosets)/4)
	if other >= len(l.cosets) {
		return
	}
	before := l.totalWait
	l.swap(rank, other)
	if !accept(l.totalWait-before, temperature, rng) {
		l.swap(rank, other)
	}
}

func (l *gridList) swap(i, j int) {
	for _, rank := range []int{i, j} {
		l.toggle(rank, l.cosets[i])
		l.toggle(rank, l.cosets[j])
	}
	l.cosets[i], l.cosets[j] = l.cosets[j], l.cosets[i]
}
