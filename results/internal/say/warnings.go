package say

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// A Warning tells of something that went wrong or is absent, and names the table with the details.
type Warning struct {
	Text, Table string
	// Task is the first that it is about, if that table has a part for each task.
	Task *analysis.Contest
}

// Warnings returns all that a reader must know before trusting a study's results. There is at
// most one of each kind, however large the study.
func Warnings(a *analysis.Analysis) []Warning {
	withoutFitness := a.Study.TasksWithoutFitness()
	unfit := lists.Filter(a.Contests, func(c *analysis.Contest) bool { return withoutFitness[c.Task.ID] })
	hopeless := lists.Filter(a.Contests, NoneFeasible)
	first := func(has func(*analysis.Entry) bool) *analysis.Contest { return cmp.Or(tasksWith(a.Contests, has)...) }
	all := []Warning{
		{crashWarning(a), "failures", nil},
		{walkWarning(a), "failures", nil},
		{About(Tasks(unfit), "Every evaluation failed on %s."), "failures", nil},
		{About(Tasks(hopeless), "No feasible genome was found on %s."), "best", cmp.Or(hopeless...)},
		{missingWarning(a), "missing", nil},
		{StoppedNote(a.Contests), "summary", first(stopped)},
		{omissionWarning(a), "omitted", nil},
		{CopyNote(a.Contests), "summary", first(hasCopies)},
		{failedEvaluationsWarning(a), "summary", first(FailedEvaluations)},
		{FailedTestNote(a.Contests), "summary", first(failedTest)},
		{OptimumNote(a.Contests), "summary", first(passedOptimum)},
	}
	return lists.Filter(all, func(w Warning) bool { return w.Text != "" })
}

func crashWarning(a *analysis.Analysis) string {
	where := tasksWith(a.Contests, Crashed)
	if where == nil {
		return ""
	}
	crashes := func(e *analysis.Entry) int { return e.Crashes }
	c := where[0]
	e := lists.Filter(c.Entries, Crashed)[0]
	run := lists.Filter(e.Runs, (*record.Run).Crashed)[0]
	return fmt.Sprintf("%s of %s crashed: %s, on %s. %s", Whole(total(where, crashes)), Counted(len(a.Study.Runs), "run"),
		tally(where, crashes), Tasks(where), firstCause(run.Shareable(c.Task.Identity, e.Algorithm.Identity)))
}

func walkWarning(a *analysis.Analysis) string {
	where := lists.Filter(a.Contests, func(c *analysis.Contest) bool {
		return c.Landscape != nil && c.Landscape.Crashed()
	})
	if where == nil {
		return ""
	}
	c := where[0]
	return "The walks crashed on " + Tasks(where) + ". " + firstCause(c.Landscape.Shareable(c.Task.Identity))
}

// firstCause quotes only the start of a long one, so that a warning stays within a few lines.
func firstCause(cause string) string {
	const longest, ellipsis = 120, "..."
	if runes := []rune(cause); len(runes) > longest {
		cause = string(runes[:longest-len(ellipsis)]) + ellipsis
	}
	return "The first cause: " + cause + "."
}

func missingWarning(a *analysis.Analysis) string {
	var parts []string
	if n := len(store.Pending(a.Study, record.Shard{})); n > 0 {
		parts = append(parts, Whole(n)+" of "+Counted(len(a.Study.Keys()), "planned run"))
	}
	unmeasured := lists.Filter(a.Contests, func(c *analysis.Contest) bool { return c.Landscape == nil })
	if a.Study.Walks > 0 && len(unmeasured) > 0 {
		parts = append(parts, Counted(len(unmeasured), "landscape"))
	}
	return About(words.And(parts), "Missing: %s. The results hold only what has finished.")
}

func omissionWarning(a *analysis.Analysis) string {
	omissions := a.Study.Omissions
	if len(omissions) == 0 {
		return ""
	}
	text := "The report leaves out " + omissions[0].String() + "."
	if len(omissions) > 1 {
		text += " There are " + Counted(len(omissions), "omission") + " in all."
	}
	return text
}

func failedEvaluationsWarning(a *analysis.Analysis) string {
	where := tasksWith(a.Contests, FailedEvaluations)
	return About(Tasks(where), Counted(total(where, failedEvaluations), "evaluation")+" gave no finite fitness, on %s.")
}

func failedEvaluations(e *analysis.Entry) int {
	n, _ := e.FailedEvaluations() // it is 0 if unknown
	return n
}

// FailedEvaluations reports whether an entry is known to have any.
func FailedEvaluations(e *analysis.Entry) bool { return failedEvaluations(e) > 0 }

func stopped(e *analysis.Entry) bool { return e.Stopped }

// StoppedNote names the algorithms whose optimization is no whole run.
func StoppedNote(contests []*analysis.Contest) string {
	return About(whose(contests, stopped),
		"The optimization by %s stopped early, so its result is not that of a whole run.")
}

func hasCopies(e *analysis.Entry) bool { return e.Copies > 0 }

func passedOptimum(e *analysis.Entry) bool { return e.PassedOptimum }

func failedTest(e *analysis.Entry) bool {
	return slices.ContainsFunc(e.Runs, func(r *record.Run) bool { return r.TestFailed })
}

// FailedTestNote names the tasks on which a test gave no score.
func FailedTestNote(contests []*analysis.Contest) string {
	where := tasksWith(contests, failedTest)
	return About(Tasks(where), "Some answers got no finite score in their test on %s, which counts as the worst.")
}

// OptimumNote names the tasks whose stated optimum is none.
func OptimumNote(contests []*analysis.Contest) string {
	where := tasksWith(contests, passedOptimum)
	return About(Tasks(where),
		"A run passed the stated optimum of %s, so that is wrong, and so is every distance from it.")
}
