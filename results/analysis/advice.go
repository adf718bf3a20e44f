package analysis

import (
	"cmp"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// Chooser is the name of the algorithm that opens with the advice.
const Chooser = "auto"

// An AdviceTest says how the recommended algorithm fared in a study.
type AdviceTest struct {
	// Tested is the recommended algorithm, or if that did not run the Chooser.
	Tested *Entry
	// Better are the entries that were significantly better than it.
	Better []*Entry
}

// TestAdvice returns the test of the task's advice, if there is one that could have failed.
func (c *Contest) TestAdvice() (test AdviceTest, tested bool) {
	if c.Landscape == nil || c.Landscape.Probe == nil {
		return test, false
	}
	recommended := c.Landscape.Probe.AdviceAt(c.Task.Budget).Algorithm
	if recommended == "" {
		return test, false
	}
	test.Tested = cmp.Or(c.Named(recommended), c.Named(Chooser))
	if test.Tested == nil || test.Tested.Crashes() > 0 || len(c.Ran()) < 2 || c.TooFewRuns() {
		return test, false
	}
	for _, pair := range c.Comparisons() {
		switch {
		case pair.A == test.Tested && pair.Verdict() == Worse:
			test.Better = append(test.Better, pair.B)
		case pair.B == test.Tested && pair.Verdict() == Better:
			test.Better = append(test.Better, pair.A)
		}
	}
	return test, true
}

// Named returns the entry that has runs and a name such as "ea:mutation=heavy", or nil. The name gives
// the parameters that are not at their defaults, in the order of their keys. Labels do not matter.
func (c *Contest) Named(name string) *Entry {
	entries := c.Ran()
	i := slices.IndexFunc(entries, func(e *Entry) bool {
		return !e.Algorithm.Imported && e.Algorithm.Format(func(p record.Parameter) bool { return !p.AtDefault() }) == name
	})
	if i < 0 {
		return nil
	}
	return entries[i]
}
