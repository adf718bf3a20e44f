package results

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
)

// A Contest is the runs of every algorithm on one task.
type Contest struct {
	Task *Task
	// Entries has one for each algorithm of the study, with or without runs.
	Entries []*Entry

	seed uint64
}

// An Entry is one algorithm's runs on one task, by number.
type Entry struct {
	Algorithm *Algorithm
	Runs      []*Run
	// Ranks has each run's rank among all on the task. Higher is better.
	Ranks []float64
}

// Contests returns the runs task by task, in the order of the plan.
func (s *Study) Contests() []*Contest {
	var contests []*Contest
	entries := map[Key]*Entry{}
	for t := range s.Tasks {
		c := &Contest{Task: &s.Tasks[t], seed: s.Seed}
		for a := range s.Algorithms {
			c.Entries = append(c.Entries, &Entry{Algorithm: &s.Algorithms[a]})
			entries[Key{Task: c.Task.ID, Algorithm: s.Algorithms[a].ID}] = c.Entries[a]
		}
		contests = append(contests, c)
	}
	for i, run := range s.Runs {
		if e := entries[Key{Task: run.Task, Algorithm: run.Algorithm}]; e != nil {
			e.Runs = append(e.Runs, &s.Runs[i])
		}
	}

	for _, c := range contests {
		var all []*Run
		for _, e := range c.Entries {
			slices.SortFunc(e.Runs, func(a, b *Run) int { return cmp.Compare(a.Number, b.Number) })
			all = append(all, e.Runs...)
		}
		ranks := stats.Ranks(all, c.Task.Compare)
		for _, e := range c.Entries {
			e.Ranks, ranks = ranks[:len(e.Runs)], ranks[len(e.Runs):]
		}
	}
	return contests
}

// Compare orders runs from worse to better: crashed ones, then unsolved ones by their
// best fitness, then solved ones by speed. How far a run overshot the target means nothing.
func (t *Task) Compare(a, b *Run) int {
	standing := func(r *Run) (class int, merit float64) {
		switch {
		case r.Error != "":
			return 0, 0
		case r.Solved:
			return 2, -float64(r.Evaluations)
		}
		return 1, t.bestBy(r, math.Inf(1))
	}
	classA, meritA := standing(a)
	classB, meritB := standing(b)
	return cmp.Or(cmp.Compare(classA, classB), cmp.Compare(meritA, meritB))
}

// BestBy returns a run's best fitness within some evaluations. It is infinitely bad
// if the run had found none by then, or crashed.
func (t *Task) BestBy(r *Run, evaluations float64) float64 {
	return t.Sign() * t.bestBy(r, evaluations)
}

// bestBy is BestBy with higher being better.
func (t *Task) bestBy(r *Run, evaluations float64) float64 {
	found := sort.Search(len(r.Trace), func(i int) bool { return r.Trace[i][0] > evaluations })
	if found == 0 || r.Error != "" {
		return math.Inf(-1)
	}
	return t.Sign() * r.Trace[found-1][1]
}

// Ran returns the entries that have runs.
func (c *Contest) Ran() []*Entry {
	return slices.DeleteFunc(slices.Clone(c.Entries), func(e *Entry) bool { return len(e.Runs) == 0 })
}

// WithRole returns the entry that has runs and a role, or nil. Among several, the
// shortest label is the nearest to the defaults.
func (c *Contest) WithRole(role Role) *Entry {
	entries := slices.DeleteFunc(c.Ran(), func(e *Entry) bool { return e.Algorithm.Role != role })
	if len(entries) == 0 {
		return nil
	}
	return slices.MinFunc(entries, func(a, b *Entry) int { return cmp.Compare(len(a.Algorithm.Label), len(b.Algorithm.Label)) })
}

// resampling returns a seed that no other task or algorithm of the study affects.
func (c *Contest) resampling(entries ...*Entry) uint64 {
	seed := draw.Seed(c.seed, "resample", c.Task.ID)
	for _, e := range entries {
		seed = draw.Seed(seed, e.Algorithm.ID)
	}
	return seed
}

// A12 estimates the chance that a run of a is better than a run of b.
func (c *Contest) A12(a, b *Entry) stats.Estimate {
	if a.Algorithm.ID > b.Algorithm.ID {
		// The two orders of a pair must tell the same story.
		e := c.A12(b, a)
		return stats.Estimate{Value: stats.Superiority(a.Ranks, b.Ranks), Low: 1 - e.High, High: 1 - e.Low}
	}
	return stats.A12(a.Ranks, b.Ranks, c.resampling(a, b))
}

// BestMedian estimates the median of an entry's best fitness.
func (c *Contest) BestMedian(e *Entry) stats.Estimate {
	best := make([]float64, len(e.Runs))
	for i, run := range e.Runs {
		best[i] = c.Task.BestBy(run, math.Inf(1))
	}
	return stats.Median(best, c.resampling(e))
}

// Successes returns the number of runs that reached the target.
func (e *Entry) Successes() int {
	return e.count(func(r *Run) bool { return r.Solved && r.Error == "" })
}

// Crashes returns the number of runs that failed.
func (e *Entry) Crashes() int { return e.count(func(r *Run) bool { return r.Error != "" }) }

func (e *Entry) count(counts func(*Run) bool) (n int) {
	for _, run := range e.Runs {
		if counts(run) {
			n++
		}
	}
	return n
}
