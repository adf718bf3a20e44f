package algorithms

import (
	"errors"
	"fmt"
	"math"

	"github.com/peakbench/peakbench/functions"
)

// sqpOpening is the evaluations for each gene that sqp has to itself. It solves most smooth problems in fewer.
const sqpOpening = 100

// searchConstrained is the run of Auto on a task with constraints. It makes no probe, which would describe a
// fitness whose optimum may be forbidden.
func (s *autoSearch) searchConstrained() error {
	if s.space.Bits > 0 {
		const reason = "constraints on bits: feasible genomes come first, and the others by their violation"
		return s.follow(gaAdvice(reason), s.best)
	}
	n := s.space.FreeGenes()
	switch noisy, err := readingsAreNoisy(s.best, s.best.genome, s.rng); {
	case errors.Is(err, ErrNoValues):
		return s.follow(cmaesAdvice("constraints, whose values a wrapper hides"), s.best)
	case err != nil:
		return err
	case noisy:
		return s.follow(largeCMAES(n, s.budget, "constraints and noise: a population averages noise away"), s.best)
	case n == 0 || SQP{}.Suits(s.space, s.best.Hint()) != nil:
		return s.follow(cmaesAdvice("constraints, on a number of genes that does not suit sqp"), s.best)
	}
	return s.alternate(s.best.genome.Clone())
}

// alternate opens with descents of sqp. After that, the method that has spent less makes a descent of sqp or a
// generation of cmaes. A whole descent of cmaes can take most of a budget of 1000 n, so it runs without a pause
// only once it has found the best genome.
func (s *autoSearch) alternate(start functions.Genome) (err error) {
	s.decide("sqp", "constraints: it follows their gradients, and later takes turns with cmaes")
	sqp := newSQPSeries(s.best)
	cmaes := &cmaesSeries{autoSearch: s, finisher: sqp}
	var bySQP, byCMAES int
	for leader := "sqp"; ; {
		began, before := s.best.evaluations, s.best.fitness
		name, spent := "sqp", &bySQP
		cmaesGoesOn := leader == "cmaes" && cmaes.descent != nil
		if !cmaesGoesOn && (bySQP < sqpOpening*s.space.FreeGenes() || bySQP <= byCMAES) {
			err = sqp.restart(start)
			start = s.space.Random(s.rng)
		} else {
			name, spent = "cmaes", &byCMAES
			err = cmaes.step()
		}
		*spent += s.best.evaluations - began
		if name != leader && s.best.fitness-before > trifle*math.Abs(s.best.fitness) {
			s.decide(name, "it improved on the best so far, and takes the lead from "+leader)
			leader = name
		}
		if err != nil {
			s.best.decide(leader, fmt.Sprintf("it led at the end; evaluations: sqp %d, cmaes %d", bySQP, byCMAES))
			return err
		}
	}
}

// A cmaesSeries is descents of CMA-ES that can be paused, each of which sqp finishes. The first begins at the
// incumbent, and each later one at a uniform genome with twice the population.
type cmaesSeries struct {
	*autoSearch
	finisher *sqpSeries
	descents int
	descent  *cmaDescent // nil between descents
	ownBest  *incumbent  // of the descent
}

// step makes one generation.
func (c *cmaesSeries) step() error {
	if c.descent == nil {
		c.begin()
	}
	if converged, err := c.descent.Step(); !converged || err != nil {
		return err
	}
	c.descent = nil
	return c.finisher.descend(c.ownBest.genome, shortDifference)
}

func (c *cmaesSeries) begin() {
	start := c.best.genome
	if c.descents > 0 {
		start = c.space.Random(c.rng)
	}
	cmaes := NewCMAES()
	lambda := cmaes.restartPopulation(c.space, c.descents)
	c.ownBest = newIncumbent(c.best, start)
	c.descent = cmaes.newDescent(c.ownBest, start, lambda, c.rng)
	// If nothing is feasible, the closest genome is the result. Only Deb's order seeks the least sum of violations.
	if c.best.fitness >= worstFeasible || c.descents%2 == 0 {
		c.descent.penalty = newAdaptivePenalty(c.ownBest, lambda, nil)
	}
	c.descents++
}
