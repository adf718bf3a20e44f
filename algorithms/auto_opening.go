package algorithms

import (
	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// Auto opens with a model on up to mostModelledGenes, with a budget of up to mostModelledBudget for each. A longer
// run gains nothing by it, and on a cheap task would spend most of its time on the model.
const mostModelledGenes, mostModelledBudget = 64, 500

// These are in evaluations for each gene.
const (
	// A turn of the Gaussian process, the most that BFGS may take to polish what that found, and where they end.
	bayesTurn, polishTurn, openingEnd = 15, 40, 50
	// Under noise, CMA-ES overtakes the Gaussian process at about noisyBudget, but needs most of that to do so.
	// With less the process has the whole run, and with more only up to noisyEnd.
	noisyBudget, noisyEnd = 100, 20
)

// opensWithModel reports whether a run that is too short for a probe begins with a Gaussian process.
func (s *autoSearch) opensWithModel() bool {
	n := s.space.FreeGenes()
	return len(s.space.Bounds) > 0 && n <= mostModelledGenes && s.budget <= mostModelledBudget*n
}

// searchModelled opens with the Gaussian process, which gains most from few evaluations. It finds good integers,
// choices and basins, but is slow to reach the bottom of one, so BFGS follows each turn that gains. Quicker
// searches then take over.
func (s *autoSearch) searchModelled() error {
	s.decide("bayes", "the budget is small, so a model chooses each point, and bfgs polishes what it finds")
	n, m := s.space.FreeGenes(), s.newModelled()
	for s.best.evaluations < s.endOfOpening() {
		before := s.best.fitness
		err := m.searchUntil(min(s.best.evaluations+bayesTurn*n, s.endOfOpening()))
		if err == nil && s.best.fitness > before && !s.ledger.noisy {
			err = m.polish(s.best.evaluations + polishTurn*n)
		}
		if err != nil {
			return err
		}
	}
	if answer, ok := m.model.NoisyAnswer(); ok {
		s.best.genome = answer
	}

	const why = "the model has had its share of the budget"
	switch {
	case s.space.Bits > 0:
		return s.searchBitsAndReals()
	case s.ledger.noisy:
		return s.searchNoisy(largeCMAES(n, s.budget, why+", and a population averages noise away"))
	}
	return s.searchReals(bfgsAdvice(why), nil)
}

// endOfOpening changes when noise is found. It leaves at least one turn after the known genomes.
func (s *autoSearch) endOfOpening() int {
	n := s.space.FreeGenes()
	end := openingEnd * n
	if s.ledger.noisy {
		end = noisyEnd * n
		// On bits a GA would follow, which names no answer, so its work would not count.
		if s.budget-s.known.Len() <= noisyBudget*n || s.space.Bits > 0 {
			end = s.budget
		}
	}
	return max(end, s.known.Len()+bayesTurn*n)
}

// polish lets BFGS move the incumbent's reals until the run has made some evaluations, unless its first step gains
// nothing. The model is told only of the end, since the points of a gradient would crowd out the others.
func (m modelled) polish(until int) (err error) {
	held := holding(m.ledger, functions.Variable.Discrete, m.best.genome)
	if held.Bits > 0 || held.FreeGenes() == 0 {
		return nil
	}
	start := m.best.fitness
	d := descent.NewWatched(descent.NewProblem(held, m.ledger), m.best.genome, start, descent.Goldstein{})
	for settled := false; !settled && m.best.evaluations < until; {
		if settled, err = d.Step(); err != nil || m.best.fitness == start {
			return err
		}
	}
	m.model.Add(batchOfOne(held, m.best.genome), []float64{m.best.fitness})
	return nil
}
