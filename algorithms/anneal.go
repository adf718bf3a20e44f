package algorithms

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/portable"
)

// Anneal is simulated annealing on the task's mutation step.
//
// It needs no temperature in the task's units. It walks until it has met a few losses,
// starts at the temperature that accepts their mean with a given chance, and cools
// geometrically over the rest of the budget.
type Anneal struct {
	Acceptance float64 `param:"acceptance" in:"0.000001..0.999" help:"chance of accepting a typical loss at the start"`
	Cooling    float64 `param:"cooling" in:"1e-30..1" help:"the last temperature over the first"`
}

// NewAnneal returns the default Anneal.
func NewAnneal() Anneal { return Anneal{Acceptance: 0.8, Cooling: 1e-4} }

// Search implements Algorithm.
func (a Anneal) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return a.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (a Anneal) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return a.search(objective, rng, &start)
}

func (a Anneal) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := param.Check(a); err != nil {
		return err
	}
	const sample = 20
	c, err := newClimber(objective, rng, start)
	losses, mean := 0, 0.0
	for err == nil && losses < sample {
		err = c.step(func(loss float64) bool {
			if math.IsInf(loss, 1) {
				return false
			}
			losses, mean = losses+1, mean+loss/sample
			return true
		})
	}

	temperature := -mean / portable.Log(a.Acceptance)
	rate := portable.Exp(portable.Log(a.Cooling) / float64(max(objective.Remaining(), 1)))
	for ; err == nil; temperature *= rate {
		err = c.step(func(loss float64) bool { return rng.Float64() < portable.Exp(-loss/temperature) })
	}
	return err
}
