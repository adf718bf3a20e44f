package algorithms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
)

// An Algorithm searches. Runs call it from several goroutines at once, so it keeps
// the state of a search in Search, not in itself.
type Algorithm interface {
	// Search queries the objective, drawing all its randomness from rng. It
	// returns the first error of Evaluate, or nil if it gives up before that.
	Search(ctx context.Context, objective Objective, rng *rand.Rand) error
}

// A Specialist is an Algorithm that does not work on every task.
type Specialist interface {
	Algorithm
	// Suits returns the reason why the algorithm cannot work on a task, or nil.
	Suits(space *functions.Space, hint functions.Hint) error
}

// An Objective is all that an algorithm sees of a task.
type Objective interface {
	Space() *functions.Space
	Hint() functions.Hint
	// Remaining returns the evaluations that are left: 0 once the run has ended.
	Remaining() int
	// Evaluate scores the first n genomes, each at the cost of one evaluation.
	// Higher is better on every task, and a NaN or infinite fitness becomes -Inf.
	// When the run ends, at its budget or its target, the error is ErrDone and n
	// may be less than the batch. A genome outside the space fails the run.
	Evaluate(genomes functions.Batch, fitness []float64) (n int, err error)
}

// ErrDone is the error with which an Objective ends a run in the normal way.
var ErrDone = errors.New("the run has reached its budget or its target")

// fits refuses a population that would exhaust the memory.
func fits(population int, space *functions.Space) error {
	const limit = 256 << 20
	if most := limit / space.Bytes(); population > most {
		return fmt.Errorf("a population is limited to %d MiB: at most %d genomes of this task, not %d", limit>>20, most, population)
	}
	return nil
}

// rank fills order with the indices of the fitness values from the worst up, ties by index.
func rank(order []int, fitness []float64) {
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(fitness[i], fitness[j]) })
}
