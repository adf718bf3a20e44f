// Package gonumopt runs the methods of gonum.org/v1/gonum/optimize as algorithms.
package gonumopt

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/optimize"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
)

// New makes an algorithm on real genes of a method. A method keeps the state of its search
// and runs are concurrent, so newMethod must return a new value at every call. A method
// that needs randomness must take it from rng; a CmaEsChol without a Src is given it.
//
// The method minimises, in the task's units, and sees a failed evaluation as +Inf. Its points
// are brought into the bounds by the smooth transformation that [algorithms.CMAES] uses.
// Gradients are forward differences, whose evaluations count. A method that needs
// Hessians is refused.
//
// When the method ends, fails or converges by the default rule of [optimize.Minimize], the
// search restarts from a random point. Gonum's arithmetic is not the same on every
// processor, so the last bits of a run may differ between them.
func New(newMethod func(rng *rand.Rand) optimize.Method) algorithms.Starter {
	return algorithm{newMethod}
}

type algorithm struct {
	newMethod func(rng *rand.Rand) optimize.Method
}

// Continuous implements algorithms.Continuous.
func (algorithm) Continuous() {}

// Suits implements algorithms.Specialist.
func (algorithm) Suits(space *functions.Space, _ functions.Hint) error {
	// Most methods keep a matrix or a simplex, whose size is the square of this.
	const maxGenes = 4096
	switch {
	case space.Bits > 0 || !space.Numeric():
		return errors.New("it works on real genes only")
	case space.FreeGenes() > maxGenes:
		return fmt.Errorf("it is limited to %d genes, and the task has %d", maxGenes, space.FreeGenes())
	}
	return nil
}

func (a algorithm) Search(ctx context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	return a.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

func (a algorithm) SearchFrom(
	ctx context.Context, objective algorithms.Objective, rng *rand.Rand, start functions.Genome,
) error {
	space := objective.Space()
	if err := a.Suits(space, objective.Hint()); err != nil {
		return err
	}
	if err := space.CheckGenome(start); err != nil {
		return fmt.Errorf("the start is not in the space: %w", err)
	}
	if space.FreeGenes() == 0 {
		return algorithms.Random{}.Search(ctx, objective, rng) // there is only one genome
	}
	problem := newProblem(objective)
	for ; ; start = space.Random(rng) {
		method := a.newMethod(rng)
		if method == nil {
			return errors.New("the function given to gonumopt.New returned no method")
		}
		if cmaes, ok := method.(*optimize.CmaEsChol); ok && cmaes.Src == nil {
			cmaes.Src = rng
		}
		if err := minimize(ctx, method, problem, start); err != nil {
			return err
		}
	}
}
