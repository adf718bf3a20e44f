package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
)

// Negsel is an artificial immune system by negative selection (Forrest, Perelson,
// Allen and Cherukuri, 1994), with past misses as "self". Of a few random detectors it
// queries the one that is least likely to share a target with a miss.
type Negsel struct {
	Detectors int `param:"detectors" in:"1..10000" help:"most candidates drawn for one query"`
	Memory    int `param:"memory" in:"1..65536" help:"past misses that are remembered"`
}

// NewNegsel returns the default Negsel.
func NewNegsel() Negsel { return Negsel{Detectors: 16, Memory: 4096} }

// Suits implements Specialist.
func (n Negsel) Suits(space *functions.Space, hint functions.Hint) error {
	return cmp.Or(checkTargetSize(space, hint), fits(n.Memory, space))
}

// A selfSet holds the last misses, in a ring of slots.
type selfSet interface {
	// overlap sums, over the misses, a multiple of the chance that one target holds
	// both the miss and the detector. It may stop once the sum reaches enough.
	overlap(detector functions.Genome, enough float64) float64
	remember(slot int, miss functions.Genome)
}

// Search implements Algorithm.
func (n Negsel) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	if err := admit(n, objective, nil); err != nil {
		return err
	}
	space := objective.Space()
	misses := newSelfSet(space, objective.Hint(), n.Memory)
	detector := space.NewBatch(1)
	slot := 0
	// A hit ends the run, so every query can be taken for a miss before it is answered.
	return evaluateBatches(objective, func(queries functions.Batch) {
		for i := range queries.Len() {
			query := queries.At(i)
			least := math.Inf(1)
			for drawn := 0; drawn < n.Detectors && least > 0; drawn++ {
				space.Randomize(detector, rng)
				overlap := misses.overlap(detector.At(0), least)
				if drawn == 0 || overlap < least {
					least = overlap
					query.Set(detector.At(0))
				}
			}
			misses.remember(slot, query)
			slot = (slot + 1) % n.Memory
		}
	})
}
