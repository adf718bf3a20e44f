package algorithms

import (
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// A stepper makes one iteration of a descent.
type stepper func() (ended bool, err error)

// converge takes a descent to its end.
func converge(step stepper) error {
	for {
		if ended, err := step(); ended || err != nil {
			return err
		}
	}
}

// restartDescents is the search of an algorithm that runs one descent after another: the first from start, and the
// others from uniform genomes. begin gets an evaluated candidate, which the descent may keep and change.
func restartDescents(
	algorithm Specialist, objective Objective, rng *rand.Rand, start functions.Genome,
	begin func(*descent.Problem, descent.Candidate) descent.Descent,
) error {
	if err := admit(algorithm, objective, &start); err != nil {
		return err
	}
	problem := descent.NewProblem(objective.Space(), objective)
	for ; ; start = problem.Space.Random(rng) {
		first, err := problem.Populate(1, start, rng)
		if err != nil {
			return err
		}
		if err := problem.Converge(begin(problem, first[0])); err != nil {
			return err
		}
	}
}

// holding returns an objective's space in which some variables are fixed at the values that a genome has.
func holding(objective Objective, held func(functions.Variable) bool, g functions.Genome) *functions.Space {
	space := objective.Space()
	for gene, v := range space.Variables {
		if held(v) {
			space.Bounds[gene] = functions.Range{Low: g.Reals[gene], High: g.Reals[gene]}
		}
	}
	return space
}
