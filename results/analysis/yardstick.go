package analysis

import (
	"math"

	"github.com/peakbench/peakbench/results/record"
)

// UnbeatenYardsticks returns the trivial answers that an entry's median run is no better
// than: in its result, and in the task's held-out test.
func (c *Contest) UnbeatenYardsticks(e *Entry) (inResult, inTest []record.Yardstick) {
	inResult = c.unbeaten(c.Task.Yardsticks, c.Result(e).Value)
	if !c.Noisy {
		inTest = c.unbeaten(c.Task.TestYardsticks, c.TestMedian(e).Value)
	}
	return inResult, inTest
}

func (c *Contest) unbeaten(yardsticks []record.Yardstick, fitness float64) (unbeaten []record.Yardstick) {
	for _, y := range yardsticks {
		rounding := 1e-12 * math.Abs(y.Fitness)
		if c.Task.Sign()*(fitness-y.Fitness) <= rounding {
			unbeaten = append(unbeaten, y)
		}
	}
	return unbeaten
}
