package algorithms

import (
	"fmt"
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/landscapes"
)

// The thresholds of chooseOpener, which were chosen by trial on the tuning tasks.
const (
	ruggedLineMinima   = 4    // from so many optima on a line, restarts of a local search lose to a population
	mostlyNeutral      = 0.8  // the share of flips that change nothing
	denseEpistasis     = 0.25 // the share of pairs that interact; it changes only the reason
	strongInteractions = -0.2 // the logarithm of about two thirds of a flip's own effect
	// Budgets for each gene: what a sweep of coordinate descent needs, and what each multiple of
	// CMA-ES's usual population does.
	sweepBudget      = 50
	populationBudget = 250
	largestMultiple  = 4
)

// chooseOpener returns the algorithm that has the first turn after a probe. It is bolder than [Advise], since the
// portfolio soon mends a wrong guess.
func chooseOpener(probe *landscapes.Probe, space *functions.Space, hint functions.Hint, budget int) Advice {
	opener := openerOnBits(probe)
	if len(space.Bounds) > 0 {
		opener = openerOnReals(probe, space, budget)
	}
	return opener.orElse(gaAdvice, space, hint)
}

func openerOnReals(probe *landscapes.Probe, space *functions.Space, budget int) Advice {
	n := space.FreeGenes()
	coupled := probe.Measure(measures.Coupled) > 0
	fewMinima := probe.Measure(measures.LineMinima) < ruggedLineMinima
	switch {
	case probe.Has(measures.IsNoisy):
		return largeCMAES(n, budget, "noisy: a large population averages noise away")
	case probe.Has(measures.Plateaus):
		return largeCMAES(n, budget, "plateaus: there is no gradient to follow, but a wide sample has ranks")
	case probe.Has(measures.Kinks) && coupled && fewMinima:
		return cmaesAdvice("kinks: line searches stall at a sharp edge, but a search by ranks can follow it")
	case probe.Measure(measures.SignFlips) != 0:
		return openerOnAllGenes(probe, space, budget)
	}

	finding := "separable"
	if coupled {
		finding = "the genes interact, but which value of one is better never depended on the others"
	}
	if budget >= sweepBudget*n {
		return coordinateAdvice(finding)
	}
	advice := openerOnAllGenes(probe, space, budget)
	advice.Reason = finding + ", but the budget is too small to search one gene at a time; " + advice.Reason
	return advice
}

// openerOnAllGenes chooses between the searches that move all genes at once.
func openerOnAllGenes(probe *landscapes.Probe, space *functions.Space, budget int) Advice {
	n := space.FreeGenes()
	minima := probe.Measure(measures.LineMinima)
	switch {
	case hasDiscrete(space):
		return largeCMAES(n, budget, "integers and choices have no gradient, but a sample of them has ranks")
	case probe.Has(measures.IsRough):
		return largeCMAES(n, budget, "rough: a gradient would mislead, but a wide sample has ranks")
	case math.IsNaN(minima):
		return largeCMAES(n, budget, "too few genomes had values to judge by, and a search by ranks assumes the least")
	case minima >= ruggedLineMinima:
		return largeCMAES(n, budget, "multimodal: lines cross many optima, and a large population sees the trend beneath")
	}
	advice := bfgsAdvice("no second optimum was found, so following the gradient pays")
	if probe.Has(measures.Multimodal) {
		advice.Reason = "multimodal, but a line crosses few optima, so following the gradient from several starts pays"
	}
	if probe.Has(measures.Kinks) {
		advice.Reason += ", though it may stall at a kink"
	}
	return advice
}

// largeCMAES has up to four times the usual population, as far as the budget lets that converge.
func largeCMAES(n, budget int, reason string) Advice {
	advice := cmaesAdvice(reason)
	if multiple := populationMultiple(n, budget); multiple > 1 {
		c := NewCMAES()
		c.Population = multiple * c.population(n)
		advice.Name, advice.Algorithm = fmt.Sprintf("cmaes:population=%d", c.Population), c
	}
	return advice
}

// LargePopulation returns that of the CMA-ES which Auto runs under noise on n genes, given budget enough.
func LargePopulation(n int) int { return largestMultiple * NewCMAES().population(n) }

func populationMultiple(n, budget int) int {
	return min(max(budget/(populationBudget*max(n, 1)), 1), largestMultiple)
}

func openerOnBits(probe *landscapes.Probe) Advice {
	switch {
	case probe.Has(measures.IsNoisy):
		return noisyBitsAdvice()
	case probe.Measure(measures.Neutral) > mostlyNeutral:
		return heavyTailedEA("plateaus: most flips change nothing, so it pays to drift and to flip several bits at once")
	case probe.Measure(measures.Roughness) >= strongInteractions:
		return gaAdvice("bits interact so strongly that single flips mislead a climb")
	}
	advice := Advice{Name: "p3", Algorithm: P3{}}
	switch epistasis := probe.Measure(measures.Epistasis); {
	case math.IsNaN(epistasis):
		advice.Reason = "too few genomes had values to judge by, and p3 finds for itself which bits interact"
	case epistasis >= denseEpistasis:
		advice.Reason = "many pairs of bits interact, but weakly, so it pays to climb and to recombine the optima"
	case epistasis > 0 || probe.Measure(measures.Coupled) > 0:
		advice.Reason = "few pairs of bits interact, so their linkage can be learned"
	default:
		advice.Reason = "no bits were found to interact, so one climb should reach the optimum"
	}
	return advice
}
