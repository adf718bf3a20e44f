package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// BestMedian estimates the median of an entry's best fitness within the task's budget.
// A run that crashed or found no feasible genome counts as infinitely bad.
func (c *Contest) BestMedian(e *Entry) Estimate {
	return stats.Median(lists.Map(e.sample, func(r *record.Run) float64 {
		return c.Task.Sign() * meritBy(c.Task, r, float64(c.Task.Budget))
	}))
}

// Violation returns the median of the least violations of an entry's runs, in which a feasible one has 0.
// A run that crashed or had no finite evaluation counts as infinitely bad.
func (c *Contest) Violation(e *Entry) float64 {
	return stats.Median(lists.Map(e.sample, func(r *record.Run) float64 {
		if r.Crashed() {
			return math.Inf(1)
		}
		return r.ViolationBy(math.Inf(1))
	})).Value
}

// TestMedian estimates the median of an entry's tests. It is undefined unless the task
// is noisy or has a held-out test, and every run that has an answer was given that.
func (c *Contest) TestMedian(e *Entry) Estimate {
	wasTested := func(r *record.Run) bool { return r.Test != nil || r.TestFailed }
	tested := e.count(wasTested)
	untested := e.count(func(r *record.Run) bool { return !wasTested(r) && r.Feasible() })
	if !c.Noisy && (tested == 0 || untested > 0) || e.Stopped && untested > 0 {
		return stats.Point(math.NaN())
	}
	return stats.Median(lists.Map(e.sample, func(r *record.Run) float64 { return c.Task.Sign() * testMerit(c.Task, r) }))
}

// Result returns the median by which an entry is judged: that of its tests on a noisy
// task, and else that of its best fitness.
func (c *Contest) Result(e *Entry) Estimate {
	if c.Noisy {
		return c.TestMedian(e)
	}
	return c.BestMedian(e)
}

// UnbeatenYardsticks returns the trivial answers that an entry's median run is no better
// than: in its result, and in the task's held-out test.
func (c *Contest) UnbeatenYardsticks(e *Entry) (inResult, inTest []record.Yardstick) {
	unbeaten := func(yardsticks []record.Yardstick, median Estimate) []record.Yardstick {
		return lists.Filter(yardsticks, func(y record.Yardstick) bool {
			rounding := 1e-12 * math.Abs(y.Fitness)
			return !y.Reference && c.Task.Sign()*(median.Value-y.Fitness) <= rounding
		})
	}
	inResult = unbeaten(c.Task.Yardsticks, c.Result(e))
	if !c.Noisy {
		inTest = unbeaten(c.Task.TestYardsticks, c.TestMedian(e))
	}
	return inResult, inTest
}
