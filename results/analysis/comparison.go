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

// A Comparison is the test of entry A against entry B on one task: a permutation test of
// their ranks, with the instances as blocks.
type Comparison struct {
	A, B *Entry
	// Superiority is the value of A12: the chance that a run of A is better than one of B.
	Superiority float64
	// P has Holm's correction over all pairs on the task.
	P, UncorrectedP float64

	ranksAbove bool
}

// Verdict is about A. Ranks and A12 weigh the instances differently, and must agree.
func (c Comparison) Verdict() Verdict {
	switch {
	case !(c.P <= stats.Alpha):
	case c.ranksAbove && c.Superiority > 0.5:
		return Better
	case !c.ranksAbove && c.Superiority < 0.5:
		return Worse
	}
	return Undecided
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
		pair := &pairs[i]
		pair.UncorrectedP, pair.ranksAbove = c.test.P(c.blocks(pair.A, pair.B)...)
		uncorrected[i] = pair.UncorrectedP
	}
	for i, p := range stats.Holm(uncorrected) {
		pairs[i].P = p
	}
	c.tested = true
	return pairs
}

// untestedComparisons returns the pairs with their Superiority, which is all that ranks need.
func (c *Contest) untestedComparisons() []Comparison {
	if c.comparisons != nil {
		return c.comparisons
	}
	entries := c.Ran()
	for i, a := range entries {
		for _, b := range entries[i+1:] {
			c.comparisons = append(c.comparisons, Comparison{A: a, B: b, Superiority: stats.Superiority(c.blocks(a, b)...)})
		}
	}
	return c.comparisons
}

// TooFewRuns reports whether no results at all could have given a verdict.
func (c *Contest) TooFewRuns() bool {
	pairs := c.untestedComparisons()
	for _, pair := range pairs {
		const rounding = 1e-12
		if stats.LeastP(c.blocks(pair.A, pair.B)...)*float64(len(pairs)) <= stats.Alpha+rounding {
			return false
		}
	}
	return len(pairs) > 0
}

// Strengths returns the mean A12 of each entry that ran against the others. Entries
// that met on no instance count as tied.
func (c *Contest) Strengths() map[*Entry]float64 {
	sums := map[*Entry]float64{}
	for _, pair := range c.untestedComparisons() {
		sums[pair.A] += 0.5 + pair.advantage()
		sums[pair.B] += 0.5 - pair.advantage()
	}
	for e, sum := range sums {
		sums[e] = withoutRounding(sum / float64(len(sums)-1))
	}
	return sums
}

func (c Comparison) advantage() float64 {
	if math.IsNaN(c.Superiority) {
		return 0
	}
	return c.Superiority - 0.5
}

// withoutRounding makes sums of shares that should be tied equal.
func withoutRounding(x float64) float64 { return math.Round(x*1e12) / 1e12 }

// An Outcome says who won a task, and how surely.
type Outcome struct {
	// Leader has the greatest strength. It has won if it left no rival Unbeaten.
	Leader   *Entry
	Unbeaten []Rival
	// P is the largest of the Leader's corrected p-values.
	P float64
	// AnyVerdict says that some two entries could be told apart.
	AnyVerdict bool
}

// A Rival is an entry and the corrected p-value of its comparison with the leader.
type Rival struct {
	*Entry
	P float64
}

// Outcome returns the task's, if two entries or more ran.
func (c *Contest) Outcome() (o Outcome, contested bool) {
	pairs := c.Comparisons()
	if len(pairs) == 0 {
		return o, false
	}
	strengths := c.Strengths()
	o.Leader = slices.MaxFunc(c.Ran(), func(a, b *Entry) int { return cmp.Compare(strengths[a], strengths[b]) })
	for _, pair := range pairs {
		o.AnyVerdict = o.AnyVerdict || pair.Verdict() != Undecided
		rival, win := pair.B, Better
		if pair.B == o.Leader {
			rival, win = pair.A, Worse
		} else if pair.A != o.Leader {
			continue
		}
		o.P = max(o.P, pair.P)
		if pair.Verdict() != win {
			o.Unbeaten = append(o.Unbeaten, Rival{rival, pair.P})
		}
	}
	return o, true
}
