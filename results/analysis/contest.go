package analysis

import (
	"maps"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// A Contest is the runs of every algorithm on one task.
type Contest struct {
	Task *record.Task
	// Landscape is nil if the task's has not been measured.
	Landscape *record.Landscape
	// Noisy says that runs are judged by fresh evaluations of their answers.
	Noisy bool
	// Entries has one for each algorithm of the study, with or without runs.
	Entries []*Entry

	alike bool // whether runs can be compared across instances
	seed  uint64
	test  *stats.RankTest

	// These are worked out when they are first needed.
	comparisons    []Comparison
	ran            int  // the number of entries in the comparisons
	tested         bool // whether the comparisons have their p-values
	incomparable   [][2]int
	outcome        *Outcome
	scales         map[int]Scale
	withoutCrashes *Contest
	seen           map[float64]int
}

// An Entry is one algorithm's runs on one task, by number.
type Entry struct {
	Algorithm *record.Algorithm
	Runs      []*record.Run
	// Budget is the task's, but for imported runs of which some failed: then the longest shows it.
	Budget int
	// Crashes counts the runs that failed.
	Crashes int
	// Feasible counts the runs that have a result, and Infeasible those that ended with a violation.
	Feasible, Infeasible int
	// PassedOptimum says that a run did better than the task's optimum, by more than rounding.
	PassedOptimum bool
	// Copies counts the runs that repeat an earlier one. They count in no estimate and no test.
	Copies int
	// Planned says that the algorithm looked at its budget, so its runs say nothing of another.
	Planned bool
	// Stopped says that its run is an optimization that ended before its budget, its target or its test.
	Stopped bool
	// Thinned says that the runs come from logs that lack some improvements.
	Thinned bool

	index      int           // in the plan
	sample     []*record.Run // the Runs without the copies
	thinned    []*record.Run // those of the sample that have a Log
	instances  []int         // in rising order
	onInstance map[int][]int // indices into the sample

	// These are worked out when they are first needed.
	place          int       // among the entries that ran
	ranks          []float64 // of the sample among all on the task
	strength       *float64
	targetsReached *float64
}

// index completes the entries, which have only their algorithms and their runs.
func (c *Contest) index() {
	for i, e := range c.Entries {
		e.index = i
		c.complete(e)
		c.alike = c.alike || e.repeatsAcrossInstances()
	}
	c.seen = nil // only the search for copies needs it
	c.scales = map[int]Scale{}
}

func (c *Contest) complete(e *Entry) {
	e.Budget = c.Task.Budget
	if e.Algorithm.Imported && e.Successes() < len(e.Runs) {
		e.Budget = e.longestRun()
	}
	e.Planned = slices.ContainsFunc(e.Runs, func(r *record.Run) bool { return r.Planned })
	e.Stopped = slices.ContainsFunc(e.Runs, func(r *record.Run) bool {
		return r.Continues && r.HasValues() && (r.Untested() || !r.Solved && r.Evaluations < e.Budget)
	})
	e.Crashes = e.count((*record.Run).Crashed)
	e.Feasible = e.count((*record.Run).Feasible)
	e.Infeasible = e.count(func(r *record.Run) bool { return r.Violation > 0 && !r.Crashed() })
	e.PassedOptimum = slices.ContainsFunc(e.Runs, c.passedOptimum)
	e.sample = c.withoutCopies(e.Runs)
	e.Copies = len(e.Runs) - len(e.sample)
	e.thinned = lists.Filter(e.sample, func(r *record.Run) bool { return r.Log != nil })
	e.Thinned = e.thinned != nil
	e.onInstance = map[int][]int{}
	for i, run := range e.sample {
		e.onInstance[run.Instance] = append(e.onInstance[run.Instance], i)
	}
	e.instances = slices.Sorted(maps.Keys(e.onInstance))
}

// survivors returns the contest without its crashed runs.
func (c *Contest) survivors() *Contest {
	if c.withoutCrashes != nil {
		return c.withoutCrashes
	}
	c.withoutCrashes = c
	if slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Crashes > 0 }) {
		c.withoutCrashes = &Contest{Task: c.Task, Noisy: c.Noisy, alike: c.alike, seed: c.seed, test: c.test}
		c.withoutCrashes.Entries = lists.Map(c.Entries, func(e *Entry) *Entry {
			return &Entry{Algorithm: e.Algorithm, Runs: slices.DeleteFunc(slices.Clone(e.Runs), (*record.Run).Crashed)}
		})
		c.withoutCrashes.index()
	}
	return c.withoutCrashes
}

// survivor returns an entry without its crashed runs.
func (c *Contest) survivor(e *Entry) *Entry { return c.survivors().Entries[e.index] }

func (e *Entry) longestRun() (longest int) {
	for _, run := range e.Runs {
		longest = max(longest, run.Evaluations)
	}
	return longest
}

// Ran returns the entries that have runs.
func (c *Contest) Ran() []*Entry {
	return lists.Filter(c.Entries, func(e *Entry) bool { return len(e.Runs) > 0 })
}

// WithRole returns the entry that has runs and a role, or nil. Among several it takes
// the one whose parameters are nearest to the defaults.
func (c *Contest) WithRole(role record.Role) (nearest *Entry) {
	least := math.Inf(1)
	for _, e := range c.Entries {
		if e.Algorithm.Role != role || len(e.Runs) == 0 {
			continue
		}
		if distance := distanceFromDefaults(e.Algorithm.Parameters); distance < least {
			nearest, least = e, distance
		}
	}
	return nearest
}

// distanceFromDefaults sums the relative differences, each from 0 to 1.
func distanceFromDefaults(parameters []record.Parameter) (distance float64) {
	for _, p := range parameters {
		value, numeric := p.Value.(float64)
		usual, numericDefault := p.Default.(float64)
		switch {
		case p.AtDefault():
		case numeric && numericDefault:
			distance += math.Abs(value-usual) / (math.Abs(value) + math.Abs(usual))
		default:
			distance++
		}
	}
	return distance
}

// Successes returns the number of runs that reached the target.
func (e *Entry) Successes() int {
	return e.count(func(r *record.Run) bool { return r.Solved && !r.Crashed() })
}

func (e *Entry) count(counts func(*record.Run) bool) (n int) {
	for _, run := range e.Runs {
		if counts(run) {
			n++
		}
	}
	return n
}

// FailedEvaluations returns how many evaluations of all the runs gave no finite fitness,
// if every run has counted them.
func (e *Entry) FailedEvaluations() (n int, known bool) {
	for _, run := range e.Runs {
		if run.FailedEvaluations == nil {
			return 0, false
		}
		n += *run.FailedEvaluations
	}
	return n, true
}

func (c *Contest) passedOptimum(r *record.Run) bool {
	if c.Task.Optimum == nil || c.Noisy {
		return false
	}
	rounding := 1e-9 * max(math.Abs(*c.Task.Optimum), 1)
	return meritBy(c.Task, r, math.Inf(1)) > c.Task.Sign()**c.Task.Optimum+rounding
}
