package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
)

// A Verdict is what a test says of one algorithm against another.
type Verdict string

// The verdicts. Undecided does not mean equal.
const (
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Undecided Verdict = "undecided"
)

// verdictOf returns that on a side which is ahead or else behind, with a corrected p-value.
func verdictOf(ahead bool, p float64) Verdict {
	switch {
	case !(p <= stats.Alpha): // also NaN, where there was no test
		return Undecided
	case ahead:
		return Better
	}
	return Worse
}

// A Comparison is the test of entry A against entry B on one task: a permutation test of
// their ranks, with the instances as blocks.
//
// A crash says nothing about a search, but leaving crashed runs out would reward an algorithm
// for its failures. So a verdict must hold both with those runs ranked last, and without them.
type Comparison struct {
	A, B *Entry
	// Superiority is the value of A12: the chance that a run of A is better than one of B.
	Superiority float64
	// P has Holm's correction over all pairs on the task. It is NaN if they cannot be compared.
	P, UncorrectedP float64
	// Paired says that runs are compared instance by instance, and Budget within how many evaluations.
	Paired bool
	Budget int

	// lead is Superiority - ½, or as much of that as remains without the crashed runs.
	lead float64
	// agreed says that the ranks point the same way as the lead. They weigh the instances differently.
	agreed bool
}

// Verdict is about A.
func (c Comparison) Verdict() Verdict {
	if !c.agreed || c.lead == 0 {
		return Undecided
	}
	return verdictOf(c.lead > 0, c.P)
}

func (c Comparison) reversed() Comparison {
	c.A, c.B = c.B, c.A
	c.Superiority, c.lead = 1-c.Superiority, -c.lead
	return c
}

// A12 estimates the chance that a run of a is better than a run of b on the same instance.
func (c *Contest) A12(a, b *Entry) Estimate { return stats.A12(c.blocks(a, b)...) }

// Comparisons returns every pair of the entries that ran, in the order of the plan.
func (c *Contest) Comparisons() []Comparison {
	pairs := c.untestedComparisons()
	if c.tested {
		return pairs
	}
	uncorrected := make([]float64, len(pairs))
	for i := range pairs {
		c.testPair(&pairs[i])
		uncorrected[i] = pairs[i].UncorrectedP
	}
	for i, p := range stats.Holm(uncorrected) {
		pairs[i].P = p
	}
	c.tested = true
	return pairs
}

func (c *Contest) testPair(pair *Comparison) {
	p, above := c.test.P(c.blocks(pair.A, pair.B)...)
	pair.UncorrectedP, pair.agreed = p, above == (pair.lead > 0)
	if pair.A.Crashes+pair.B.Crashes > 0 {
		p, stillAbove := c.test.P(c.survivors().blocks(c.survivor(pair.A), c.survivor(pair.B))...)
		pair.UncorrectedP = max(pair.UncorrectedP, p)
		pair.agreed = pair.agreed && stillAbove == above
	}
}

// untestedComparisons returns the pairs with their Superiority, which is all that ranks need.
func (c *Contest) untestedComparisons() []Comparison {
	if c.comparisons != nil {
		return c.comparisons
	}
	entries := c.Ran()
	c.ran = len(entries)
	for i, a := range entries {
		a.place = i
		for _, b := range entries[i+1:] {
			pair := Comparison{A: a, B: b, Paired: c.paired(a, b), Budget: c.commonBudget(a, b)}
			pair.Superiority = stats.Superiority(c.blocks(a, b)...)
			pair.lead = advantage(pair.Superiority)
			if a.Crashes+b.Crashes > 0 {
				remaining := advantage(stats.Superiority(c.survivors().blocks(c.survivor(a), c.survivor(b))...))
				// What remains counts from 0 up to the whole lead, and never against it.
				pair.lead = min(max(remaining, min(pair.lead, 0)), max(pair.lead, 0))
			}
			c.comparisons = append(c.comparisons, pair)
		}
	}
	return c.comparisons
}

// advantage returns a superiority less ½. Entries that cannot be compared have none.
func advantage(superiority float64) float64 {
	if math.IsNaN(superiority) {
		return 0
	}
	return superiority - 0.5
}

// Against returns the comparison that has a as its A, and b as its B. Both must have run.
func (c *Contest) Against(a, b *Entry) Comparison {
	c.Comparisons()
	return c.pair(a, b)
}

// pair is Against without the tests.
func (c *Contest) pair(a, b *Entry) Comparison {
	pairs := c.untestedComparisons()
	pair := pairs[pairIndex(a.place, b.place, c.ran)]
	if pair.A != a {
		return pair.reversed()
	}
	return pair
}

// pairIndex returns the place of a pair of n items in the order (0, 1), (0, 2), ..., (1, 2), and so on.
func pairIndex(i, j, n int) int {
	i, j = min(i, j), max(i, j)
	return i*(2*n-i-1)/2 + j - i - 1
}

func (c *Contest) tooFewRuns() bool {
	pairs := c.untestedComparisons()
	tests := len(pairs) - len(c.incomparablePairs())
	return tests > 0 && !slices.ContainsFunc(pairs, func(pair Comparison) bool {
		return canBeSignificant(stats.LeastP(c.blocks(pair.A, pair.B)...), tests)
	})
}

// strength returns an entry's mean A12 against the others of a field, who have all run. It is NaN if
// there are others, but none that it can be compared with.
func (c *Contest) strength(e *Entry, field []*Entry) float64 {
	// The field is mostly all who ran, and every view of a sweep asks for that again.
	c.untestedComparisons()
	whole := len(field) == c.ran
	if whole && e.strength != nil {
		return *e.strength
	}
	if len(field) == 1 {
		return 0.5
	}
	sum, rivals := 0.0, 0
	for _, rival := range field {
		if rival != e && isDefined(c.pair(e, rival).Superiority) {
			sum += advantage(c.pair(e, rival).Superiority)
			rivals++
		}
	}
	strength := withoutRounding(0.5 + sum/float64(rivals))
	if whole {
		e.strength = &strength
	}
	return strength
}

// withoutRounding makes sums of shares that should be tied equal.
func withoutRounding(x float64) float64 { return math.Round(x*1e12) / 1e12 }

// An Outcome says who won a task, and how surely.
type Outcome struct {
	// Order has the entries that ran, by their mean A12 against the others. The first is the leader.
	Order []*Entry
	// Winner is the leader if that is better than every other entry and has a feasible run, and else nil.
	Winner *Entry
	// Unbeaten are the leader's comparisons with those that it is not better than.
	Unbeaten []Comparison
	// P is the largest of the leader's corrected p-values.
	P float64
	// AnyVerdict says that some two entries could be told apart, and TooFewRuns that no results at
	// all could have done that.
	AnyVerdict, TooFewRuns bool
}

// Outcome returns the task's. It has only its Order unless two entries or more ran.
func (c *Contest) Outcome() Outcome {
	if c.outcome != nil {
		return *c.outcome
	}
	field := c.Ran()
	o := Outcome{Order: c.Ran(), TooFewRuns: c.tooFewRuns()}
	strongerFirst := func(a, b *Entry) int { return cmp.Compare(c.strength(b, field), c.strength(a, field)) }
	slices.SortStableFunc(o.Order, strongerFirst)
	o.AnyVerdict = slices.ContainsFunc(c.Comparisons(), func(pair Comparison) bool { return pair.Verdict() != Undecided })
	for _, rival := range field {
		if rival == o.Order[0] {
			continue
		}
		pair := c.pair(o.Order[0], rival)
		o.P = max(o.P, pair.P)
		if pair.Verdict() != Better {
			o.Unbeaten = append(o.Unbeaten, pair)
		}
	}
	if len(field) > 1 && o.Unbeaten == nil && (o.Order[0].Feasible > 0 || !c.Task.Constrained()) {
		o.Winner = o.Order[0]
	}
	c.outcome = &o
	return o
}
