package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/param"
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

// admit refuses a search whose parameters are not valid, whose task does not suit it, or whose start, if it has one,
// is not in the space. A search cannot leave that to [Run], since another algorithm may call it.
func admit(algorithm Algorithm, objective Objective, start *functions.Genome) error {
	space := objective.Space()
	err := param.Check(algorithm)
	if checker, ok := algorithm.(interface{ Validate() error }); ok && err == nil {
		err = checker.Validate()
	}
	if specialist, ok := algorithm.(Specialist); ok && err == nil {
		err = specialist.Suits(space, objective.Hint())
	}
	if err != nil || start == nil {
		return err
	}
	if err := space.CheckGenome(*start); err != nil {
		return fmt.Errorf("the start is not in the space: %w", err)
	}
	return nil
}

// mostMatrixGenes is the most for which an algorithm keeps a matrix with an entry for each pair of them.
const mostMatrixGenes = 2048

// limitGenes refuses a task that has more genes than some part of an algorithm can take. The subject names that
// part, with its verb.
func limitGenes(subject string, most, genes int) error {
	if genes > most {
		return fmt.Errorf("%s limited to %d genes, and the task has %d", subject, most, genes)
	}
	return nil
}

// onlyBits and onlyReals refuse a task that has genes of the other kind.
func onlyBits(space *functions.Space) error {
	if len(space.Bounds) > 0 || !space.Numeric() {
		return errors.New("it works on bit genes only")
	}
	return nil
}

func onlyReals(space *functions.Space) error {
	if space.Bits > 0 || !space.Numeric() {
		return errors.New("it works on real genes only")
	}
	return nil
}

// onlyNumeric refuses a task on permutations or opaque values.
func onlyNumeric(space *functions.Space) error {
	if !space.Numeric() {
		return errors.New("it works on bit and real genes only")
	}
	return nil
}
