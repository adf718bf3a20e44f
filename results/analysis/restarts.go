package analysis

import (
	"cmp"
	"math"
	"slices"
)

// A weighted is a number of evaluations, and the chance that its run is drawn.
type weighted struct{ evaluations, chance float64 }

// restarts works out COCO's simulated restarts without sampling. Runs are drawn with
// replacement until one is successful, and the runtime is that run's plus the lengths of
// the failures before it. So the chance of success within a budget b is
//
//	F(b) = Σ over the successes of chance × R(b - runtime),
//
// where the renewal function R(x) sums the chances of all series of failures, the empty one
// too, that take at most x evaluations. Neighbouring targets mostly have the same failures,
// so R is kept until they change.
type restarts struct {
	failures []weighted          // by length, each length once
	renewals map[float64]renewal // by the horizon up to which they hold
}

// A renewal is the function R.
type renewal func(evaluations float64) float64

// addChances adds F(b) for each of the rising budgets.
func (r *restarts) addChances(chances, budgets []float64, successes, failures []weighted) {
	if len(successes) == 0 {
		return
	}
	failures = merged(failures)
	if r.renewals == nil || !slices.Equal(failures, r.failures) {
		r.failures, r.renewals = failures, map[float64]renewal{}
	}
	successes = merged(successes)
	for i, budget := range budgets {
		renewal := r.renewalUpTo(budget)
		for _, success := range successes {
			if success.evaluations > budget {
				break
			}
			chances[i] += success.chance * renewal(budget-success.evaluations)
		}
	}
}

// merged sorts by evaluations, and joins what has the same.
func merged(all []weighted) []weighted {
	slices.SortStableFunc(all, func(a, b weighted) int { return cmp.Compare(a.evaluations, b.evaluations) })
	distinct := all[:0]
	for _, w := range all {
		if last := len(distinct) - 1; last >= 0 && distinct[last].evaluations == w.evaluations {
			distinct[last].chance += w.chance
		} else {
			distinct = append(distinct, w)
		}
	}
	return distinct
}

// latticePoints bounds the work for failures of unequal length.
const latticePoints = 4096

func (r *restarts) renewalUpTo(budget float64) renewal {
	switch {
	case len(r.failures) == 0 || budget < r.failures[0].evaluations:
		return func(float64) float64 { return 1 }
	case len(r.failures) == 1:
		return geometricRenewal(r.failures[0])
	}
	// Budgets share a lattice, whose horizon is less than four times each of them or has a step of 1.
	horizon := float64(latticePoints)
	for horizon < budget {
		horizon *= 4
	}
	if r.renewals[horizon] == nil {
		r.renewals[horizon] = latticeRenewal(r.failures, horizon/latticePoints)
	}
	return r.renewals[horizon]
}

// geometricRenewal is exact where all failures are equally long, as at a fixed budget.
func geometricRenewal(failure weighted) renewal {
	return func(evaluations float64) float64 {
		restarts := math.Floor(evaluations / failure.evaluations)
		return (1 - math.Pow(failure.chance, restarts+1)) / (1 - failure.chance)
	}
}

// latticeRenewal solves R(x) = 1 + Σ chance × R(x - length) at the multiples of a step. It is
// exact for a step of 1. For a longer one each length is shared between its two neighbours
// on the lattice, which keeps its mean and moves it by less than a thousandth of the budget.
func latticeRenewal(failures []weighted, step float64) renewal {
	chances := make([]float64, latticePoints+2)
	for _, failure := range failures {
		if below, beyond := math.Modf(failure.evaluations / step); below <= latticePoints {
			chances[int(below)] += failure.chance * (1 - beyond)
			chances[int(below)+1] += failure.chance * beyond
		}
	}
	var lengths []int
	for length, chance := range chances {
		if length > 0 && chance > 0 {
			lengths = append(lengths, length)
		}
	}
	values := make([]float64, latticePoints+1)
	for x := range values {
		sum := 1.0
		for _, length := range lengths {
			if length > x {
				break
			}
			sum += chances[length] * values[x-length]
		}
		values[x] = sum / (1 - chances[0])
	}
	return func(evaluations float64) float64 { return values[int(evaluations/step)] }
}
