package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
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

// Compare orders runs from worse to better: crashed ones, then unsolved ones by their
// best fitness, then solved ones by speed. How far a run overshot the target means
// nothing. On a noisy task the runs that did not crash go by their tests alone.
func (c *Contest) Compare(a, b *record.Run) int { return c.compareWithin(c.Task.Budget, a, b) }

func (c *Contest) compareWithin(budget int, a, b *record.Run) int {
	const crashed, unsolved, solved = 0, 1, 2
	standing := func(r *record.Run) (class int, merit float64) {
		switch {
		case r.Crashed():
			return crashed, 0
		case c.Noisy:
			return unsolved, testMerit(c.Task, r)
		case r.Solved && r.Evaluations <= budget:
			return solved, -float64(r.Evaluations)
		}
		return unsolved, meritBy(c.Task, r, float64(budget))
	}
	classA, meritA := standing(a)
	classB, meritB := standing(b)
	return cmp.Or(cmp.Compare(classA, classB), cmp.Compare(meritA, meritB))
}

// CommonBudget returns the evaluations within which two entries are compared.
func (c *Contest) CommonBudget(a, b *Entry) int { return min(c.Task.Budget, a.Budget, b.Budget) }

// Paired reports whether two entries are compared instance by instance. They are not if
// the instances are alike, nor if imported runs met other instances of the suite, whose
// results are on one scale.
func (c *Contest) Paired(a, b *Entry) bool {
	imported := a.Algorithm.Imported || b.Algorithm.Imported
	return !c.Task.AlikeInstances && (!imported || slices.Equal(a.instances, b.instances))
}

// blocks returns the ranks of two entries' runs, in a block for each instance that both
// met, or in one block if they are not paired.
func (c *Contest) blocks(a, b *Entry) (blocks []stats.Block) {
	ranksA, ranksB := c.ranks(a, b)
	if !c.Paired(a, b) {
		return []stats.Block{{A: ranksA, B: ranksB}}
	}
	for _, instance := range a.instances {
		if ofB := b.onInstance[instance]; ofB != nil {
			blocks = append(blocks, stats.Block{A: pick(ranksA, a.onInstance[instance]), B: pick(ranksB, ofB)})
		}
	}
	return blocks
}

func pick(values []float64, indices []int) []float64 {
	picked := make([]float64, len(indices))
	for k, i := range indices {
		picked[k] = values[i]
	}
	return picked
}

// ranks returns numbers that order two entries' runs within their common budget.
func (c *Contest) ranks(a, b *Entry) (ofA, ofB []float64) {
	if budget := c.CommonBudget(a, b); budget < c.Task.Budget {
		ranks := stats.Ranks(slices.Concat(a.Runs, b.Runs), func(x, y *record.Run) int {
			return c.compareWithin(budget, x, y)
		})
		return ranks[:len(a.Runs)], ranks[len(a.Runs):]
	}
	if a.ranks == nil {
		c.rankAllRuns()
	}
	return a.ranks, b.ranks
}

func (c *Contest) rankAllRuns() {
	var all []*record.Run
	for _, e := range c.Entries {
		all = append(all, e.Runs...)
	}
	ranks := stats.Ranks(all, c.Compare)
	for _, e := range c.Entries {
		e.ranks = ranks[:len(e.Runs)]
		ranks = ranks[len(e.Runs):]
	}
}

// BestMedian estimates the median of an entry's best fitness within the task's budget.
// A run that crashed or found no fitness counts as infinitely bad.
func (c *Contest) BestMedian(e *Entry) Estimate {
	best := make([]float64, len(e.Runs))
	for i, run := range e.Runs {
		best[i] = c.Task.Sign() * meritBy(c.Task, run, float64(c.Task.Budget))
	}
	return stats.Median(best)
}

// PassedOptimum reports whether a run did better than the task's optimum, by more than rounding.
func (c *Contest) PassedOptimum(e *Entry) bool {
	if c.Task.Optimum == nil || c.Noisy {
		return false
	}
	limit := c.Task.Sign()**c.Task.Optimum + 1e-9*max(math.Abs(*c.Task.Optimum), 1)
	return e.count(func(r *record.Run) bool { return meritBy(c.Task, r, math.Inf(1)) > limit }) > 0
}

// TestMedian estimates the median of an entry's tests. It is undefined unless the task
// is noisy or has a held-out test, and every run that has an answer was given that.
func (c *Contest) TestMedian(e *Entry) Estimate {
	wasTested := func(r *record.Run) bool { return r.Test != nil || r.TestFailed }
	tested := e.count(wasTested)
	untested := e.count(func(r *record.Run) bool { return !wasTested(r) && len(r.Trace) > 0 && !r.Crashed() })
	if !c.Noisy && (tested == 0 || untested > 0) {
		return stats.Point(math.NaN())
	}
	tests := make([]float64, len(e.Runs))
	for i, run := range e.Runs {
		tests[i] = c.Task.Sign() * testMerit(c.Task, run)
	}
	return stats.Median(tests)
}

// Result returns the median by which an entry is judged: that of its tests on a noisy
// task, and else that of its best fitness.
func (c *Contest) Result(e *Entry) Estimate {
	if c.Noisy {
		return c.TestMedian(e)
	}
	return c.BestMedian(e)
}
