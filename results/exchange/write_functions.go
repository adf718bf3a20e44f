package exchange

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// A function is what COCO and IOHprofiler mean by one: the tasks that differ only in their
// dimension, their target or their fixed instances.
type function struct {
	functionKey
	number    int
	scenarios []scenario // by rising dimension
}

type functionKey struct {
	suite    string // empty outside the suites
	name     string
	minimize bool
}

// A scenario is a function in one dimension. It has several contests if tasks fix their instances.
type scenario []*analysis.Contest

func (s scenario) dimension() int { return s[0].Task.Genes() }

// A history is a run as both formats hold it.
type history struct {
	instance, evaluations int
	improvements          [][2]float64
	// logged has the first and last evaluation of each stretch of rows that were read.
	logged [][2]int
	// log is nil if no improvement is missing.
	log *record.Log
	// crashedAt is nil unless the run crashed. Its length is then its whole budget.
	crashedAt *int
}

// histories returns the runs of the algorithm with an index in the study. As in our own
// tables, a crash is a failure at the full budget, but only on the targets that the run had yet
// to reach. Of a noisy run only the test of its answer counts, since its trace is a list of
// lucky draws.
func (s scenario) histories(algorithm int) (all []history) {
	firstWith := map[int]*analysis.Contest{} // by instance
	for _, c := range s {
		e := c.Entries[algorithm]
		for _, run := range e.Runs {
			// An imported run stands in every task of its suite that has its instance. Ours belong to one task.
			firstWith[run.Instance] = cmp.Or(firstWith[run.Instance], c)
			if e.Algorithm.Imported && c.Task.Function != nil && firstWith[run.Instance] != c {
				continue
			}
			h := history{instance: run.Instance, evaluations: max(run.Evaluations, 1)}
			switch {
			case run.Crashed():
				h.evaluations, h.crashedAt = c.Task.Budget, &run.Evaluations
				if !c.Noisy {
					h.improvements = beforeCrash(run, c.Task)
				}
			case !c.Noisy:
				h.improvements = run.Trace
			case run.Test != nil:
				h.improvements = [][2]float64{{float64(h.evaluations), *run.Test}}
			}
			all = append(all, h)
		}
	}
	return all
}

// beforeCrash returns the improvements at which a crashed run would have ended, had they
// been its target. Neither the task's own target nor the evaluation of the crash is among those.
func beforeCrash(run *record.Run, task *record.Task) [][2]float64 {
	return slices.DeleteFunc(slices.Clone(run.Trace), func(point [2]float64) bool {
		return task.Reaches(point[1]) || int(point[0]) == run.Evaluations
	})
}

// rows returns the improvements with the first evaluation and the last, without which the
// readers' ERT is wrong. Both formats need a number where the run had no fitness yet.
func (h history) rows(noFitness float64) [][2]float64 {
	rows := slices.Clone(h.improvements)
	if len(rows) == 0 || rows[0][0] > 1 {
		rows = slices.Insert(rows, 0, [2]float64{1, noFitness})
	}
	if last := rows[len(rows)-1]; last[0] < float64(h.evaluations) {
		rows = append(rows, [2]float64{float64(h.evaluations), last[1]})
	}
	return rows
}

// functionsOf groups the tasks that have runs. It leaves out those for which unfit gives a
// reason, and returns an error if none is left.
func functionsOf(study *record.Study, unfit func(*analysis.Contest) string) ([]*function, []record.Omission, error) {
	contests := analysis.New(study).Contests
	contests = slices.DeleteFunc(contests, func(c *analysis.Contest) bool { return len(c.Ran()) == 0 })
	if len(contests) == 0 {
		return nil, nil, usage.Errorf("the study has no runs to export")
	}
	slices.SortStableFunc(contests, func(a, b *analysis.Contest) int {
		harderFirst := cmp.Compare(trace.TargetMerit(b.Task), trace.TargetMerit(a.Task))
		return cmp.Or(cmp.Compare(a.Task.Genes(), b.Task.Genes()), harderFirst)
	})

	var functions []*function
	var unfitTasks leftOut[string]
	byKey := map[functionKey]*function{}
	for _, c := range contests {
		reason := unfit(c)
		if reason == "" {
			key := keyOf(c.Task)
			if byKey[key] == nil {
				byKey[key] = &function{functionKey: key}
				functions = append(functions, byKey[key])
			}
			reason = byKey[key].add(c)
		}
		if reason != "" {
			unfitTasks.add("", c.Task.Label, reason)
		}
	}

	omissions := unfitTasks.omissions(words.Abridged)
	if len(functions) == 0 {
		return nil, nil, usage.Errorf("nothing is left to export without %s", omissions[0])
	}
	return functions, omissions, nil
}

// add takes contests by rising dimension, and in each the hardest target first. It returns
// the reason if it leaves one out.
func (f *function) add(c *analysis.Contest) (reason string) {
	if c.Task.Function != nil {
		f.number = c.Task.Function.Number
	}
	last := len(f.scenarios) - 1
	switch {
	case last < 0 || f.scenarios[last].dimension() != c.Task.Genes():
		f.scenarios = append(f.scenarios, scenario{c})
	case trace.TargetMerit(c.Task) < trace.TargetMerit(f.scenarios[last][0].Task):
		return "the export has the same function with a harder target"
	default:
		f.scenarios[last] = append(f.scenarios[last], c)
	}
	return ""
}

// keyOf names a task's function without what is at its default, so that a new parameter
// changes no name.
func keyOf(task *record.Task) functionKey {
	key := functionKey{minimize: task.Minimize}
	id := task.Shareable()
	switch {
	case task.Function != nil:
		key.suite, key.name = task.Name, task.Function.Name
	case id.Command != task.Command:
		key.name = id.Label
	default:
		key.name = id.Format(func(p record.Parameter) bool {
			isDimension := (p.Key == "n" || p.Key == "bits") && p.Value == float64(task.Genes())
			return !isDimension && !p.AtDefault() && p.Key != record.TargetKey
		})
	}
	if task.Genes() > iohLargest {
		key.name += fmt.Sprintf(" (%d genes)", task.Genes()) // its dimension will not tell
	}
	return key
}

// anyRun reports whether some run of a contest has a property.
func anyRun(c *analysis.Contest, has func(*record.Run) bool) bool {
	return slices.ContainsFunc(c.Entries, func(e *analysis.Entry) bool { return slices.ContainsFunc(e.Runs, has) })
}
