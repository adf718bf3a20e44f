package analysis

import (
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/record"
)

// An Advice is what a task's probe recommends at its budget, and how that fared in the study.
type Advice struct {
	record.Advice
	// Tested is the recommended algorithm, or nil if the study could not have shown the advice wrong.
	// No other stands in for it: even auto, which opens with the same rule, may choose differently.
	Tested *Entry
	// Better are the entries that were significantly better than it.
	Better []*Entry
}

// Advice returns the task's, if it was probed.
func (c *Contest) Advice() (advice Advice, probed bool) {
	if c.Landscape == nil || c.Landscape.Probe == nil {
		return advice, false
	}
	advice.Advice = c.Landscape.Probe.AdviceAt(c.Task.Budget)
	e := c.Named(advice.Algorithm)
	if e == nil || e.Algorithm.Own || e.Crashes > 0 || len(c.survivors().Ran()) < 2 || c.Outcome().TooFewRuns {
		return advice, true
	}
	advice.Tested = e
	advice.Better = lists.Filter(c.Ran(), func(rival *Entry) bool {
		return rival != e && c.Against(rival, e).Verdict() == Better
	})
	return advice, true
}

// Named returns the entry that has runs and a name such as "ea:mutation=heavy", or nil. The name gives
// the parameters that are not at their defaults, in the order of their keys. Labels do not matter.
func (c *Contest) Named(name string) *Entry {
	for _, e := range c.Ran() {
		if !e.Algorithm.Imported && e.Algorithm.Format(func(p record.Parameter) bool { return !p.AtDefault() }) == name {
			return e
		}
	}
	return nil
}
