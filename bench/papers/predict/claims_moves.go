package predict

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/results/analysis"
)

// This file tests the hope of Ventresca and Ombuki (2006) that a landscape's measures can choose an operator.

// movePredicts tests, for some algorithms, that the move with the highest autocorrelation beats both others.
// The rule was found on tsp and qap, so only the other four families put it at risk.
func movePredicts(algorithms ...string) func(*studies) ([]evidence, error) {
	return func(s *studies) (cases []evidence, err error) {
		withFamilies := *s
		withFamilies.Harness.Tasks = map[string]functions.Task{
			"flowshop": orderFamily(flowShop), "tardiness": orderFamily(tardiness),
			"ordering": orderFamily(linearOrdering), "arrangement": orderFamily(linearArrangement),
		}
		plan := bench.Plan{Algorithms: []string{"climb", "anneal", "ga"}, Runs: 30, Budget: panelBudget}
		for _, name := range []string{"tsp", "qap", "flowshop", "tardiness", "ordering", "arrangement"} {
			plan.Tasks = append(plan.Tasks, name+":move=swap,insert,reverse")
		}
		contests, err := withFamilies.contests("moves", plan)
		if err != nil {
			return nil, err
		}
		for _, test := range analysis.MoveTests(contests) {
			if slices.Contains(algorithms, test.Algorithm.Label) {
				cases = append(cases, smoothestWins(test))
			}
		}
		return cases, nil
	}
}

// smoothestWins sets the move with the highest autocorrelation against its closest rival. To win it must
// beat each, so the largest p-value then counts.
func smoothestWins(test analysis.MoveTest) evidence {
	c := test.Contest
	var pairs []analysis.Comparison
	for _, rival := range c.Entries[1:] {
		pairs = append(pairs, c.Against(c.Entries[0], rival))
	}
	closest := slices.MinFunc(pairs, func(a, b analysis.Comparison) int {
		return cmp.Compare(a.Superiority, b.Superiority)
	})
	p := closest.P
	if closest.Superiority > 0.5 {
		p = slices.MaxFunc(pairs, func(a, b analysis.Comparison) int { return cmp.Compare(a.P, b.P) }).P
	}
	name := fmt.Sprintf("%s, %s: %s over %s",
		c.Task.Name, test.Algorithm.Label, closest.A.Algorithm.Label, closest.B.Algorithm.Label)
	return evidence{name, c.A12(closest.A, closest.B), above, 0.5, p}
}

// items is the size of every orderFamily.
const items = 30

// An orderFamily draws the cost function of an instance.
type orderFamily func(*rand.Rand) func(functions.Order) int

func (orderFamily) Space() *functions.Space { return &functions.Space{Permutation: items} }

func (orderFamily) Goal() functions.Goal { return functions.Goal{Direction: functions.Minimize} }

func (f orderFamily) Instance(seed uint64) (functions.Instance, error) {
	cost := f(draw.New(seed))
	return functions.Func(func(g functions.Genome) float64 { return float64(cost(g.Order())) }), nil
}

// rolls returns n whole numbers from 0 to sides-1.
func rolls(rng *rand.Rand, n, sides int) []int {
	numbers := make([]int, n)
	draw.Rolls(rng, sides, numbers)
	return numbers
}

// flowShop is the time until all jobs have passed ten machines in one order, each taking from 1 to 99.
func flowShop(rng *rand.Rand) func(functions.Order) int {
	const machines = 10
	times := rolls(rng, items*machines, 99)
	return func(order functions.Order) int {
		var free [machines]int
		for _, job := range order {
			done := 0
			for m, time := range times[job*machines:][:machines] {
				done = max(done, free[m]) + 1 + time
				free[m] = done
			}
		}
		return free[machines-1]
	}
}

// tardiness is the weighted sum of the delays of jobs on one machine. They are due within the first 70% of
// the time that they are expected to take.
func tardiness(rng *rand.Rand) func(functions.Order) int {
	times, weights, due := rolls(rng, items, 99), rolls(rng, items, 10), rolls(rng, items, 35*items)
	return func(order functions.Order) (cost int) {
		now := 0
		for _, job := range order {
			now += 1 + times[job]
			cost += (1 + weights[job]) * max(now-due[job], 0)
		}
		return cost
	}
}

// linearOrdering is the sum below the diagonal of a random matrix, whose rows and columns take the order.
func linearOrdering(rng *rand.Rand) func(functions.Order) int {
	matrix := rolls(rng, items*items, 100)
	return func(order functions.Order) (cost int) {
		for i, later := range order {
			for _, earlier := range order[:i] {
				cost += matrix[later*items+earlier]
			}
		}
		return cost
	}
}

// linearArrangement is the length of all edges of a random graph, whose vertices stand in a row in the order.
func linearArrangement(rng *rand.Rand) func(functions.Order) int {
	const edges = 3 * items
	from, to := rolls(rng, edges, items), rolls(rng, edges, items)
	return func(order functions.Order) (cost int) {
		var place [items]int
		for i, vertex := range order {
			place[vertex] = i
		}
		for e := range edges {
			cost += max(place[from[e]]-place[to[e]], place[to[e]]-place[from[e]])
		}
		return cost
	}
}
