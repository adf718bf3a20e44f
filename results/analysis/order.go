package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// In this package a merit is fitness times the task's sign, so that higher is better.

// meritBy returns a run's best merit within some evaluations. It is -Inf if the run had
// found none by then, or crashed.
func meritBy(task *record.Task, r *record.Run, evaluations float64) float64 {
	fitness, found := r.BestBy(evaluations)
	if !found || r.Crashed() {
		return math.Inf(-1)
	}
	return task.Sign() * fitness
}

// testMerit is -Inf for a run that crashed or has no test.
func testMerit(task *record.Task, r *record.Run) float64 {
	if r.Test == nil || r.Crashed() {
		return math.Inf(-1)
	}
	return task.Sign() * *r.Test
}

// Compare orders runs from worse to better: crashed ones, those with no finite evaluation, those that
// were never feasible by their violation, then unsolved ones by their best fitness, then solved ones by speed.
// How far a run overshot the target means nothing. On a noisy task, runs go by their tests alone.
func (c *Contest) Compare(a, b *record.Run) int {
	return c.score(a, c.Task.Budget).compare(c.score(b, c.Task.Budget))
}

// A score is a run's place in that order.
type score struct {
	class int
	merit float64
}

// The classes of scores, from the worst.
const (
	crashed    = iota
	infeasible // with the merit -Inf if no evaluation was finite
	unsolved
	solved
)

func (s score) compare(other score) int {
	return cmp.Or(cmp.Compare(s.class, other.class), cmp.Compare(s.merit, other.merit))
}

func (c *Contest) score(r *record.Run, budget int) score {
	switch {
	case r.Crashed():
		return score{crashed, 0}
	case c.Noisy && r.Test != nil:
		return score{unsolved, testMerit(c.Task, r)}
	case c.Noisy:
		return score{infeasible, -cmp.Or(r.Violation, math.Inf(1))}
	case r.Solved && r.Evaluations <= budget:
		return score{solved, -float64(r.Evaluations)}
	}
	if violation := r.ViolationBy(float64(budget)); violation > 0 {
		return score{infeasible, -violation}
	}
	return score{unsolved, meritBy(c.Task, r, float64(budget))}
}

// commonBudget returns the evaluations within which two entries are compared: the most that
// both had, and at which any thinned logs know the best fitness.
func (c *Contest) commonBudget(a, b *Entry) int {
	return lastKnown(min(c.Task.Budget, a.Budget, b.Budget), a, b)
}

// lastKnown returns the most evaluations, up to a limit, after which every run's best is exact.
func lastKnown(limit int, entries ...*Entry) int {
	for {
		known := limit
		for _, e := range entries {
			for _, run := range e.thinned {
				known = trace.LastKnown(run, known)
			}
		}
		if known == limit {
			return limit
		}
		limit = known
	}
}

// knowsRuntimes reports whether it is exact when each of an entry's runs reached the target.
func (c *Contest) knowsRuntimes(e *Entry) bool {
	return !slices.ContainsFunc(e.thinned, func(r *record.Run) bool { return !trace.KnowsRuntime(r, c.Task) })
}

// ranks returns numbers that order two entries' runs within a budget.
func (c *Contest) ranks(a, b *Entry, budget int) (ofA, ofB []float64) {
	exact := c.knowsRuntimes(a) && c.knowsRuntimes(b)
	if budget == c.Task.Budget && exact {
		if a.ranks == nil {
			c.rankAllRuns()
		}
		return a.ranks, b.ranks
	}
	var scores []score
	for _, run := range slices.Concat(a.sample, b.sample) {
		s := c.score(run, budget)
		if s.class == solved && !exact {
			// A log shows such a success late. Both sides go by when they were last seen without one.
			s.merit = -float64(lastKnown(run.Evaluations-1, a, b))
		}
		scores = append(scores, s)
	}
	ranks := stats.Ranks(scores, score.compare)
	return ranks[:len(a.sample)], ranks[len(a.sample):]
}

// rankAllRuns sorts once for all pairs of entries, which may be half a million.
func (c *Contest) rankAllRuns() {
	var all []*record.Run
	for _, e := range c.Entries {
		all = append(all, e.sample...)
	}
	ranks := stats.Ranks(all, c.Compare)
	for _, e := range c.Entries {
		e.ranks = ranks[:len(e.sample)]
		ranks = ranks[len(e.sample):]
	}
}

// paired reports whether two entries are compared instance by instance. They are not if
// the instances are alike, nor if imported runs met other instances of the suite, whose
// results are on one scale.
func (c *Contest) paired(a, b *Entry) bool {
	imported := a.Algorithm.Imported || b.Algorithm.Imported
	return !c.alike && (!imported || slices.Equal(a.instances, b.instances))
}

// canCompare reports whether two entries have runs to set against each other. The start of a run that was
// planned for the task's budget says nothing of a smaller one, and paired runs need an instance in common.
func (c *Contest) canCompare(a, b *Entry) bool {
	if len(a.sample) == 0 || len(b.sample) == 0 || (a.Planned || b.Planned) && c.commonBudget(a, b) < c.Task.Budget {
		return false
	}
	metByB := func(instance int) bool { return b.onInstance[instance] != nil }
	return !c.paired(a, b) || slices.ContainsFunc(a.instances, metByB)
}

// incomparablePairs returns the pairs of entries that ran but cannot be compared, by their places in the plan.
func (c *Contest) incomparablePairs() [][2]int {
	if c.incomparable == nil {
		c.incomparable = [][2]int{}
		ran := c.Ran()
		for i, a := range ran {
			for _, b := range ran[i+1:] {
				if !c.canCompare(a, b) {
					c.incomparable = append(c.incomparable, [2]int{a.index, b.index})
				}
			}
		}
	}
	return c.incomparable
}

// blocks returns the ranks of two entries' runs, in a block for each instance that both
// met, or in one block if they are not paired. There are none if they cannot be compared.
func (c *Contest) blocks(a, b *Entry) (blocks []stats.Block) {
	if !c.canCompare(a, b) {
		return nil
	}
	ranksA, ranksB := c.ranks(a, b, c.commonBudget(a, b))
	if !c.paired(a, b) {
		whole := stats.Block{A: ranksA, B: ranksB}
		if isFixedMark(a, b, whole) || isFixedMark(b, a, whole) {
			return whole.Signs()
		}
		return []stats.Block{whole}
	}
	for _, instance := range a.instances {
		if ofB := b.onInstance[instance]; ofB != nil {
			blocks = append(blocks, stats.Block{A: pick(ranksA, a.onInstance[instance]), B: pick(ranksB, ofB)})
		}
	}
	return blocks
}

// isFixedMark reports whether an entry's one result is a fixed mark, so that all the doubt lies in the
// rival's runs, and a sign test applies. That is so for a deterministic algorithm. But an outside program
// may be a random one that ignores its seed, and its result one draw. It counts as such, unless it
// lies beyond every run of the rival.
func isFixedMark(e, rival *Entry, ranks stats.Block) bool {
	if !e.isFixed() || rival.isFixed() {
		return false
	}
	superiority := stats.Superiority(ranks)
	return e.Algorithm.Command == "" || superiority == 0 || superiority == 1
}

func pick[T any](items []T, indices []int) []T {
	return lists.Map(indices, func(i int) T { return items[i] })
}
