package algorithms

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
)

// A tabuSearch is Glover's (1989) tabu search on bits. Each move makes the best flip, even if that is a loss, and
// forbids its reversal for a few moves. To try every flip would cost n evaluations a move, so it tries only those
// that a flipModel cannot rule out.
type tabuSearch struct {
	*localSearch
	model *flipModel
	// unit is a typical change of fitness by one flip. It is 0 until a flip has changed anything.
	unit float64

	best  float64 // the fitness of the best genome of this descent
	moves int
	// For each bit: the move up to which it is tabu, and the fitness with it flipped, if that is known.
	tabuUntil  []int
	neighbours []float64
	known      []bool
}

func newTabuSearch(objective Objective, rng *rand.Rand) *tabuSearch {
	n := objective.Space().Bits
	return &tabuSearch{
		localSearch: newLocalSearch(objective, rng), model: newFlipModel(n),
		tabuUntil: make([]int, n), neighbours: make([]float64, n), known: make([]bool, n),
	}
}

// descend searches from a genome until n moves have gained nothing, and returns the best that it met.
func (t *tabuSearch) descend(start functions.Genome) (best functions.Genome, fitness float64, err error) {
	best = start.Clone()
	if err := t.begin(start); err != nil {
		return best, t.best, err
	}
	for idle := 0; t.unit > 0 && idle < len(t.known); idle++ {
		bit, err := t.bestFlip()
		if bit < 0 || err != nil {
			return best, t.best, err
		}
		t.step(bit)
		if t.fitness > t.best {
			t.best = t.fitness
			best.Set(t.current.At(0))
			idle = 0
		}
	}
	return best, t.best, nil
}

// begin goes to a genome, and tries every flip there.
func (t *tabuSearch) begin(start functions.Genome) error {
	for bit := range t.known {
		if start.Bits.Has(bit) != t.current.At(0).Bits.Has(bit) {
			t.model.flip(bit)
		}
	}
	clear(t.tabuUntil)
	clear(t.known)
	if err := t.jump(start); err != nil {
		return err
	}
	t.best = t.fitness

	for bit := range t.known {
		if err := t.try(bit); err != nil {
			return err
		}
	}
	takeIn := t.model.learn
	if t.unit == 0 {
		t.unit = t.medianChange()
		takeIn = t.model.set
	}
	for bit, f := range t.neighbours {
		takeIn(bit, t.gain(f))
	}
	return nil
}

// medianChange returns that of the flips which change the fitness and do not fail, or 0 if there is none.
func (t *tabuSearch) medianChange() float64 {
	var changes []float64
	for _, f := range t.neighbours {
		if change := math.Abs(f - t.fitness); change > 0 && stats.IsFinite(change) {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return 0
	}
	slices.Sort(changes)
	return changes[(len(changes)-1)/2]
}

// gain returns how much better than the present one a fitness is, in units. It is bounded, so that a failure
// or a penalty counts only as a large loss.
func (t *tabuSearch) gain(fitness float64) float64 {
	const largest = 100
	if fitness == t.fitness {
		return 0
	}
	return min(max((fitness-t.fitness)/t.unit, -largest), largest)
}

// try evaluates the neighbour that differs in one bit.
func (t *tabuSearch) try(bit int) (err error) {
	t.flip(bit)
	t.neighbours[bit], err = t.evaluate()
	t.known[bit] = true
	return err
}

// bestFlip tries the most promising flip until that is one which it has tried. It returns -1 if all are tabu.
func (t *tabuSearch) bestFlip() (int, error) {
	first := t.rng.IntN(len(t.known))
	for {
		bit := t.mostPromising(first)
		if bit < 0 || t.known[bit] {
			return bit, nil
		}
		if err := t.try(bit); err != nil {
			return bit, err
		}
		t.model.learn(bit, t.gain(t.neighbours[bit]))
	}
}

// mostPromising allows a tabu flip only if that seems to beat the best. Ties go to the next bit from first on.
func (t *tabuSearch) mostPromising(first int) int {
	aspiration := t.gain(t.best) + exactError
	chosen, highest := -1, math.Inf(-1)
	for k := range t.known {
		bit := first + k
		if bit >= len(t.known) {
			bit -= len(t.known)
		}
		if t.tabuUntil[bit] > t.moves && t.model.gains[bit] <= aspiration {
			continue
		}
		if hope := t.model.upperBound(bit); hope > highest {
			chosen, highest = bit, hope
		}
	}
	return chosen
}

// step makes a flip that has been tried.
func (t *tabuSearch) step(bit int) {
	t.current.At(0).Bits.Flip(bit)
	t.model.flip(bit)
	t.fitness = t.neighbours[bit]
	clear(t.known)
	t.moves++
	// A random tenure, which grows with the length of the string, keeps the search from cycling (Taillard 1991).
	const leastTenure, bitsPerMove = 2, 7
	t.tabuUntil[bit] = t.moves + leastTenure + t.rng.IntN(1+len(t.known)/bitsPerMove)
}
