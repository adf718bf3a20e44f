package analysis

import (
	"fmt"
	"maps"
	"slices"

	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// A Cut asks what a study would have found with another budget or another target.
// What is zero or nil stays as it was.
type Cut struct {
	// Budget has either a fixed budget, or one for each gene.
	Budget record.Size
	Target *float64
}

// At returns the analysis of the study as at a cut, which remembers what it is a cut of.
func (a *Analysis) At(cut Cut) *Analysis {
	if cut == (Cut{}) {
		return a
	}
	part := New(cut.apply(a.Study))
	part.Whole, part.Cut = a, cut
	return part
}

// apply returns the study as at the cut, from its traces alone. Where runs stopped too early
// to tell, it leaves out their task, or only their algorithm if that was imported, and adds
// to the study's Omissions. At another budget it also leaves out an algorithm that planned by its
// own, as annealing does: part of the way through a long plan, it may lose where a short one wins.
func (cut Cut) apply(study *record.Study) *record.Study {
	result := &record.Study{
		Manifest: study.Manifest, Landscapes: study.Landscapes, Joined: study.Joined,
		Omissions: slices.Clone(study.Omissions),
	}
	result.Tasks = nil
	for _, c := range New(study).Contests {
		task := *c.Task
		task.Unsuited = map[string]string{}
		maps.Copy(task.Unsuited, c.Task.Unsuited)
		if budget := cut.Budget.BudgetFor(task.Genes()); budget > 0 {
			task.Budget = budget
		}
		if cut.Target != nil {
			task.Target = cut.Target
		}
		runs, omissions, answered := cut.contest(c, &task)
		result.Omissions = append(result.Omissions, omissions...)
		if answered {
			result.Tasks = append(result.Tasks, task)
			result.Runs = append(result.Runs, runs...)
		}
	}
	return result
}

// contest returns a task's runs as they would have been on the task as it is cut, and whether it is
// worth showing. It marks as Unsuited the algorithms that planned by another budget.
func (cut Cut) contest(c *Contest, task *record.Task) (runs []record.Run, omissions []record.Omission, answered bool) {
	if c.Noisy && task.Budget != c.Task.Budget {
		reason := "it is noisy, and its answers were tested only at the end of their runs"
		return nil, []record.Omission{{Task: task.Label, Reason: reason}}, false
	}
	for _, e := range c.Ran() {
		if e.Planned && task.Budget != c.Task.Budget {
			reason := fmt.Sprintf("it planned by a budget of %d, so run it at %d to compare it", c.Task.Budget, task.Budget)
			omissions = append(omissions, record.Omission{Task: task.Label, Algorithm: e.Algorithm.Label, Reason: reason})
			task.Unsuited[e.Algorithm.ID] = reason // so that its runs are not missing
			continue
		}
		entryRuns, reason := cut.entry(c, e, task)
		switch {
		case reason == "":
			runs = append(runs, entryRuns...)
		case e.Algorithm.Imported:
			omissions = append(omissions, record.Omission{Task: task.Label, Algorithm: e.Algorithm.Label, Reason: reason})
		default:
			return nil, []record.Omission{{Task: task.Label, Reason: reason}}, false
		}
	}
	return runs, omissions, len(runs) > 0 || len(c.Ran()) == 0
}

// entry returns an entry's runs as they would have been on a task, or the reason why
// that is not known.
func (cut Cut) entry(c *Contest, e *Entry, task *record.Task) (runs []record.Run, reason string) {
	budget := task.Budget
	if e.Algorithm.Imported && cut.Budget.BudgetFor(task.Genes()) == 0 {
		budget = e.longestRun() // they keep their own
	}
	for _, original := range e.Runs {
		run := trace.End(*original, task, budget)
		// An open run ended unsolved before the budget, and might have gone on.
		open := !run.Solved && !run.Crashed() && run.Evaluations < max(budget, task.Budget)
		switch {
		case mayHaveEndedBeforeItsCrash(original, c.Task, task, budget):
			return nil, "some of its runs crashed and kept no trace, but might have ended before that"
		case open && original.Continues && !original.Solved:
			return nil, fmt.Sprintf("its optimization stopped after %d evaluations, short of %d", run.Evaluations, budget)
		case open && original.Solved && !c.Noisy:
			return nil, fmt.Sprintf("its runs stopped at the target %v, short of %v", *c.Task.Target, *task.Target)
		case open && e.Budget < budget && (run.Evaluations == e.Budget || e.Algorithm.Imported):
			return nil, fmt.Sprintf("its runs stopped after %d evaluations, short of %d", e.Budget, budget)
		}
		runs = append(runs, run)
	}
	return runs, ""
}

// mayHaveEndedBeforeItsCrash reports whether a run that crashed, and kept no trace, would have
// had a result under a smaller budget or an easier target. A noisy run stops at no target.
func mayHaveEndedBeforeItsCrash(run *record.Run, original, task *record.Task, budget int) bool {
	if !run.Crashed() || run.Noisy || run.HasValues() || run.Evaluations == 0 {
		return false
	}
	return budget < original.Budget && budget <= run.Evaluations || trace.TargetMerit(task) < trace.TargetMerit(original)
}
