package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Summary returns the table of how each algorithm did on each of some tasks.
func Summary(contests []*analysis.Contest) table.Table {
	t := table.Table{
		Name: "summary", Title: "How each search did", Keys: 2, Captions: map[string]string{},
		Columns: summaryColumns(contests), Acronyms: acronyms(),
		Notes: []string{
			"Brackets hold 95% intervals. A dash means undefined.",
			"ert is the evaluations spent for each success; lower is better. best_median is the best fitness of the middle run.",
		},
	}
	explain(&t, "speedup", "speedup is how many times sooner than random search an algorithm reaches the level "+
		"given for the task. It grows with the budget, so compare it only at equal budgets.")
	var entries []contestEntry
	for _, c := range contests {
		level := c.SpeedupLevel()
		t.Captions[c.Task.Label] = caption(c, level)
		for _, e := range c.Entries {
			if len(e.Runs) > 0 || !e.Algorithm.Imported {
				addSummaryRow(&t, c, e, level)
				entries = append(entries, contestEntry{c, e})
			}
		}
	}
	explainFeasibility(&t, contests)
	emboldenBest(&t, entries)
	if slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return !c.Noisy && say.Tested(c) }) {
		t.Note("test_median is the median score of the runs' answers on cases that no search saw. It changes no verdict.")
	}
	say.Note(&t, say.OptimumNote(contests), say.FailedTestNote(contests), say.CopyNote(contests),
		say.StoppedNote(contests), say.ImportedResultsNote(contests))
	noteUnsuited(&t, contests)
	explain(&t, "aocc", "aocc is the area over the convergence curve within the budget, from 0 to 1; higher is better. "+
		"On BBOB it spans the precisions from 100 to 1e-8, and the tasks table has every task's scale.")
	explain(&t, "aocc", strings.Join(say.ScaleNotes(contests), " "))
	return t
}

// explainFeasibility explains the columns "feasible" and "violation", or drops them if no task has constraints.
func explainFeasibility(t *table.Table, contests []*analysis.Contest) {
	if !say.Constrained(contests) {
		say.Drop(t, "feasible", "violation")
		return
	}
	t.Note("feasible counts the runs that found a genome within the constraints. The others are infinitely bad.")
	explain(t, "violation", "violation is by how much the middle run missed the constraints, or 0 if it was feasible.")
}

// noteUnsuited says why some rows are empty, once for all the tasks that an algorithm declines for one reason.
func noteUnsuited(t *table.Table, contests []*analysis.Contest) {
	if len(contests) == 0 {
		return
	}
	var part record.Manifest
	for _, c := range contests {
		part.Tasks = append(part.Tasks, *c.Task)
	}
	for _, e := range contests[0].Entries {
		part.Algorithms = append(part.Algorithms, *e.Algorithm)
	}
	for _, group := range part.Unsuited() {
		t.Note("%s is not applicable to %s: %s.", group.Algorithm, words.Abridged(group.Tasks), group.Reason)
	}
}

// summaryColumns spares readers the columns that have nothing to say about these tasks.
func summaryColumns(contests []*analysis.Contest) []table.Column {
	tested := slices.ContainsFunc(contests, say.Tested)
	failed := say.Any(contests, say.FailedEvaluations)
	suite := slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Task.Function != nil })
	imported := say.Any(contests, say.Imported)
	withoutBaseline := len(contests) > 0 && !slices.ContainsFunc(contests, hasBaseline)
	return []table.Column{
		table.Words("task"), table.Words("algorithm"), table.Count("runs"), table.Count("feasible"),
		table.Count("successes"), table.Interval("ert"), table.Interval("best_median").AsDistinct(),
		table.Real("violation").AsDetail(!say.Any(contests, say.Infeasible)),
		table.Interval("speedup").AsDetail(withoutBaseline), table.Real("speedup_level").AsDetail(true),
		table.Count("budget").AsDetail(!imported), say.Crashes("crashes", contests), table.Words("status").AsDetail(true),
		table.Interval("test_median").AsDistinct().AsDetail(!tested), table.Interval("aocc").AsDetail(!suite),
		table.Count("failed_evaluations").AsDetail(!failed), table.Real("target").AsExact().AsDetail(true),
		table.Flag("noisy").AsDetail(true),
	}
}

func hasBaseline(c *analysis.Contest) bool { return c.WithRole(record.Baseline) != nil }

// addSummaryRow gives even an algorithm that cannot work on the task a row, so that scripts see a full grid.
func addSummaryRow(t *table.Table, c *analysis.Contest, e *analysis.Entry, level float64) {
	task, label := c.Task, e.Algorithm.Label
	if reason := task.Unsuited[e.Algorithm.ID]; reason != "" {
		t.Add(task.Label, label, 0, 0, nil, nil, nil, math.NaN(), nil, nil, task.Budget, 0, "not applicable",
			nil, nil, nil, say.Optional(task.Target), c.Noisy)
		return
	}
	var successes, failedEvaluations any
	if task.Target != nil {
		successes = e.Successes()
	}
	if n, known := e.FailedEvaluations(); known {
		failedEvaluations = n
	}
	t.Add(task.Label, label, len(e.Runs), e.Feasible, successes, c.ERT(e), c.BestMedian(e), c.Violation(e),
		c.Speedup(e), level, e.Budget, e.Crashes, status(c, e), c.TestMedian(e), c.AOCC(e), failedEvaluations,
		say.Optional(task.Target), c.Noisy)

	if e.Crashes > 0 {
		t.Note("%s crashed in %d of %d runs on %s.", label, e.Crashes, len(e.Runs), task.Label)
	}
	if task.Chance > 0 {
		say.Note(t, e.Algorithm.Caveat)
	}
}

// status lets a script tell a whole entry from one whose runs are still coming.
func status(c *analysis.Contest, e *analysis.Entry) string {
	switch {
	case e.Algorithm.Imported:
		return "imported"
	case len(e.Runs) < c.Task.Runs || e.Stopped:
		return "incomplete"
	}
	return "complete"
}

// caption says what a task's figures mean.
func caption(c *analysis.Contest, level float64) string {
	task := c.Task
	var parts []string
	if task.Function != nil {
		parts = append(parts, task.Function.Name)
	}
	parts = append(parts, say.NonEmpty(say.Direction(task), say.Constraints(task), say.Target(task))...)
	parts = append(parts, "budget "+say.Whole(task.Budget))
	if !math.IsNaN(level) {
		parts = append(parts, "speed-up to level "+table.Precise(level))
	} else if !task.AlikeInstances && !c.Noisy && hasBaseline(c) {
		parts = append(parts, "speed-up to each instance's own level")
	}

	sentences := []string{strings.Join(parts, "; ")}
	if task.Chance > 0 {
		sentences = append(sentences, fmt.Sprintf("Yardstick: random search needs %s evaluations on average, "+
			"and no search can need fewer than half as many", table.Number(1/task.Chance)))
	}
	if len(task.Yardsticks) > 0 {
		sentences = append(sentences, "Yardsticks: "+say.Yardsticks(task.Yardsticks))
	}
	if c.Noisy {
		sentences = append(sentences, "The task is noisy, so successes and verdicts go by test_median: each answer's "+
			"mean over 30 fresh evaluations. best_median and curves of the best so far show lucky draws, and there is no ert")
	} else if len(task.TestYardsticks) > 0 {
		sentences = append(sentences, "In the test: "+say.Yardsticks(task.TestYardsticks))
	}
	return strings.Join(sentences, ". ") + "."
}
