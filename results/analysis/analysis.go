// Package analysis turns a study's records into typed numbers: expected running times,
// comparisons, ranks, runtime distributions and curves. It writes no sentences and draws
// nothing. docs/statistics.md describes the methods.
//
// Numbers are worked out when they are first asked for, so a caller pays only for those
// that it wants. For that reason the values of this package serve one goroutine.
package analysis

import (
	"cmp"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// An Estimate is a value with its 95% interval. What is undefined is NaN.
type Estimate = stats.Estimate

// An Analysis is a study whose runs are grouped by task and algorithm.
type Analysis struct {
	Study *record.Study
	// Contests has one for each task, in the order of the plan.
	Contests []*Contest

	ranking *Ranking
	ecdfs   []ECDF
}

// New groups the runs of a study, which must not change while the Analysis is in use.
func New(study *record.Study) *Analysis {
	a := &Analysis{Study: study}
	noisy := study.NoisyTasks()
	test := new(stats.RankTest)
	entries := map[record.Key]*Entry{}
	for t := range study.Tasks {
		task := &study.Tasks[t]
		c := &Contest{Task: task, Landscape: study.Landscape(task.ID), Noisy: noisy[task.ID], seed: study.Seed, test: test}
		for i := range study.Algorithms {
			e := &Entry{Algorithm: &study.Algorithms[i]}
			entries[record.Key{Task: task.ID, Algorithm: e.Algorithm.ID}] = e
			c.Entries = append(c.Entries, e)
		}
		a.Contests = append(a.Contests, c)
	}
	for i := range study.Runs {
		run := &study.Runs[i]
		if e := entries[record.Key{Task: run.Task, Algorithm: run.Algorithm}]; e != nil {
			e.Runs = append(e.Runs, run)
		}
	}
	for _, c := range a.Contests {
		for _, e := range c.Entries {
			slices.SortFunc(e.Runs, func(a, b *record.Run) int { return cmp.Compare(a.Number, b.Number) })
			e.index(c.Task)
		}
	}
	return a
}
