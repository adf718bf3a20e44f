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
	// Whole is nil unless this is a Cut of it.
	Whole *Analysis
	Cut   Cut

	ranking *Ranking
	ecdfs   []ECDF
}

// New groups the runs of a study, which must not change while the Analysis is in use.
func New(study *record.Study) *Analysis {
	runs := map[record.Key][]*record.Run{}
	for i := range study.Runs {
		run := &study.Runs[i]
		pair := record.Key{Task: run.Task, Algorithm: run.Algorithm}
		runs[pair] = append(runs[pair], run)
	}
	a := &Analysis{Study: study}
	noisy, test := study.NoisyTasks(), new(stats.RankTest)
	for t := range study.Tasks {
		task := &study.Tasks[t]
		c := &Contest{
			Task: task, Landscape: study.Landscape(task.ID), Noisy: noisy[task.ID],
			alike: hasAlikeInstances(task), seed: study.Seed, test: test,
		}
		for i := range study.Algorithms {
			own := runs[record.Key{Task: task.ID, Algorithm: study.Algorithms[i].ID}]
			slices.SortFunc(own, func(a, b *record.Run) int { return cmp.Compare(a.Number, b.Number) })
			c.Entries = append(c.Entries, &Entry{Algorithm: &study.Algorithms[i], Runs: own})
		}
		c.index()
		a.Contests = append(a.Contests, c)
	}
	return a
}

// hasAlikeInstances is also true of a task whose runs all meet one and the same instance.
func hasAlikeInstances(task *record.Task) bool {
	instance, _ := task.Parameter(record.InstanceKey)
	_, isNumber := instance.Value.(float64)
	return task.AlikeInstances || task.Function != nil && isNumber && !instance.AtDefault()
}
