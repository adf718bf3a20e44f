package algorithms

import (
	"context"
	"math/rand/v2"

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

// A Starter is an Algorithm that can begin from a given genome. With [Limit], it
// lets one algorithm hand part of its budget and its best point to another.
type Starter interface {
	Algorithm
	// SearchFrom is Search with start as the first genome that it evaluates. It
	// does not change start, and returns an error if that is not in the space.
	SearchFrom(ctx context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error
}
