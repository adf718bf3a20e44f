package algorithms

import (
	"fmt"
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/landscapes"
)

// Advice names the algorithm that suits a landscape, by a fixed rule over a probe's measures.
// Nothing is learned at run time. docs/advice.md has the rule, and how it has fared.
type Advice struct {
	// Name is the algorithm as a plan names it, such as "ea:mutation=heavy". It is empty, and
	// Algorithm is nil, where the rule has nothing to go on.
	Name      string
	Algorithm Algorithm
	Reason    string
	// Untried says how the task differs from those on which the rule was tried, if it does.
	Untried string
}

// specialistBudget is the least for each real gene at which a specialist is advised. With less, Auto's models
// gain more.
const specialistBudget = 200

// A trial is the range of tasks on which the rule was tried. Budgets within a factor of two count.
type trial struct {
	genes                       string
	fewest, most, budgetPerGene int
}

func trialFor(space *functions.Space) trial {
	if len(space.Bounds) == 0 {
		return trial{genes: "bits", fewest: 32, most: 120, budgetPerGene: 500}
	}
	return trial{genes: "reals", fewest: 5, most: 55, budgetPerGene: 1000}
}

// AdviceBudgets returns, in rising order, the budgets from which the advice for a space may change.
func AdviceBudgets(space *functions.Space) []int {
	n := max(space.FreeGenes(), 1)
	tried := trialFor(space).budgetPerGene * n
	return []int{1, specialistBudget * n, tried / 2, 2*tried + 1}
}

// Advise applies the rule to the probe of a space, for runs with some budget. It names a specialist only if the
// probe found what that one exploits and nothing that defeats it, and otherwise [Auto].
func Advise(probe *landscapes.Probe, space *functions.Space, hint functions.Hint, budget int) Advice {
	var advice Advice
	switch {
	case probe.Has(measures.IsFlat) || hint.HitOrMiss():
		return Advice{Reason: "nothing leads a search anywhere, so the most it can do is never to look twice in one place"}
	case space.Bits > 0 && len(space.Bounds) > 0:
		advice = autoAdvice(noForecastForMixed)
	case len(space.Bounds) == 0:
		advice = adviseOnBits(probe)
	default:
		advice = adviseOnReals(probe, space, budget)
	}
	if advice.Name != "auto" {
		advice = advice.orElse(autoAdvice, space, hint)
	}
	advice = advice.orElse(gaAdvice, space, hint)
	if advice.Name != "auto" {
		advice.Untried = untried(space, budget)
	}
	return advice
}

// orElse returns the advice if its algorithm suits a task, and otherwise a fallback with that as its reason.
func (a Advice) orElse(fallback func(reason string) Advice, space *functions.Space, hint functions.Hint) Advice {
	if err := a.Algorithm.(Specialist).Suits(space, hint); err != nil {
		return fallback(fmt.Sprintf("%s would suit, but %v", a.Name, err))
	}
	return a
}

const noForecastForMixed = "there is no forecast for a task with both bits and reals"

func untried(space *functions.Space, budget int) string {
	t, n := trialFor(space), space.FreeGenes()
	switch {
	case n < t.fewest || n > t.most:
		return fmt.Sprintf("the rule was tried on %d to %d %s, not on %d", t.fewest, t.most, t.genes, n)
	case 2*budget < t.budgetPerGene*n || budget > 2*t.budgetPerGene*n:
		return fmt.Sprintf("the rule was tried at %d evaluations for each gene, far from this budget", t.budgetPerGene)
	}
	return ""
}

func adviseOnReals(probe *landscapes.Probe, space *functions.Space, budget int) Advice {
	switch {
	case budget < specialistBudget*space.FreeGenes():
		return autoAdvice("the budget is too small for a specialist")
	case probe.Has(measures.IsNoisy):
		return autoAdvice("noisy: a gain may be luck, so values must be averaged")
	case hasDiscrete(space):
		return autoAdvice("integers and choices have no gradient")
	case probe.Has(measures.Plateaus):
		return autoAdvice("plateaus: there is no gradient to follow")
	case !probe.AllHadValues():
		return autoAdvice("some genomes failed or met a penalty, and line searches stall at such a wall")
	case probe.Has(measures.Kinks):
		return autoAdvice("kinks: line searches stall at a sharp edge")
	// A penalty can couple genes where no swap looked. So separability counts only where BFGS would not do.
	case probe.Measure(measures.Coupled) == 0 && probe.Has(measures.Multimodal):
		return coordinateAdvice("separable and multimodal")
	case probe.Has(measures.IsRough):
		return autoAdvice("rough: a gradient would mislead")
	case probe.Has(measures.Multimodal):
		return autoAdvice("multimodal: one descent may end at the wrong optimum")
	case math.IsNaN(probe.Measure(measures.Smoothness) + probe.Measure(measures.LineMinima)):
		return autoAdvice("nothing was found that a specialist exploits")
	}
	return bfgsAdvice("the best point is smooth and no second optimum was found, so following the gradient pays")
}

// adviseOnBits follows Auto's own choice, unless that is a guess.
func adviseOnBits(probe *landscapes.Probe) Advice {
	opener := openerOnBits(probe)
	switch opener.Algorithm.(type) {
	case GA:
		return autoAdvice(opener.Reason)
	case P3:
		if !(probe.Measure(measures.Epistasis) < denseEpistasis) {
			return autoAdvice("nothing was found that a specialist exploits")
		}
	}
	return opener
}

func autoAdvice(reason string) Advice { return Advice{Name: "auto", Algorithm: Auto{}, Reason: reason} }

func gaAdvice(reason string) Advice { return Advice{Name: "ga", Algorithm: NewGA(), Reason: reason} }

func bfgsAdvice(reason string) Advice { return Advice{Name: "bfgs", Algorithm: BFGS{}, Reason: reason} }

func cmaesAdvice(reason string) Advice {
	return Advice{Name: "cmaes", Algorithm: NewCMAES(), Reason: reason}
}

func coordinateAdvice(finding string) Advice {
	reason := finding + ", so it pays to search one gene at a time"
	return Advice{Name: "coordinate", Algorithm: Coordinate{}, Reason: reason}
}

func noisyBitsAdvice() Advice {
	return Advice{Name: "umda", Algorithm: NewUMDA(), Reason: "noisy: the frequencies of bits average noise away"}
}

func heavyTailedEA(reason string) Advice {
	ea := NewEA()
	ea.Mutation = "heavy"
	return Advice{Name: "ea:mutation=heavy", Algorithm: ea, Reason: reason}
}
