package report

import (
	"slices"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// best gives each genome as text that "peakbench eval" takes, so that an answer can be checked or used.
// Genomes stay on disk until now, which is why this table alone may find the folder gone.
func best(a *analysis.Analysis) table.Table {
	answers, err := a.BestAnswers()
	some := func(has func(analysis.BestAnswer) bool) bool { return slices.ContainsFunc(answers, has) }
	tested := some(func(b analysis.BestAnswer) bool { return b.Run.Test != nil })
	missed := some(func(b analysis.BestAnswer) bool { return b.Run.Violation > 0 })
	isLong := func(b analysis.BestAnswer) bool { return len(b.Genome)+len(b.Closest) > say.LongestGenome }
	tooLong := hasNoVariables(a) && some(isLong)
	t := table.Table{
		Title: "The best answer of each algorithm", Keys: 2,
		Columns: []table.Column{
			table.Words("task"), table.Words("algorithm"), table.Count("run"), table.Real("fitness").AsDistinct(),
			table.Real("test").AsDistinct().AsDetail(!tested), table.Words("genome").AsDetail(tooLong),
			table.Count("feasible"), table.Real("violation").AsDetail(!missed),
			table.Words("closest").AsDetail(!missed || tooLong),
		},
		Notes: []string{`"peakbench eval TASK --run RUN" takes a genome as it stands here.`},
	}
	for _, b := range answers {
		c := b.Contest
		entry := c.Entries[slices.IndexFunc(c.Entries, func(e *analysis.Entry) bool { return e.Algorithm == b.Algorithm })]
		t.Add(c.Task.Label, b.Algorithm.Label, b.Run.Number, b.Fitness, say.Optional(b.Run.Test),
			say.Text(say.Genome(b.Genome)), entry.Feasible, b.Run.Violation, say.Text(say.Genome(b.Closest)))
	}
	say.OnlyIfConstrained(&t, a.Contests, "feasible", "violation", "closest")
	if say.Constrained(a.Contests) {
		t.Note("feasible counts the algorithm's runs that found a genome within the constraints.")
	}
	if missed {
		t.Note("Where none did, there is no answer. The closest genome misses the constraints by the violation.")
	}

	if tooLong {
		t.Note("The genomes are too long to show; --format csv has them.")
	}
	if some(func(b analysis.BestAnswer) bool { return b.Contest.Noisy && !b.Run.Untested() }) {
		t.Note("On a noisy task, fitness and test are both the mean of fresh evaluations of the answer.")
	}
	if some(func(b analysis.BestAnswer) bool { return b.Run.Untested() }) {
		t.Note("Where there is no test, the result is %s.", say.Untested)
	}
	if some(func(b analysis.BestAnswer) bool { return b.Contest.Task.Unit != "" }) {
		t.Note("Where a task has a unit of its own, fitness is in that unit, and eval prints the raw value.")
	}
	switch {
	case err != nil:
		t.Note("Some genomes are missing, since the study's folder can no longer be read.")
	case some(func(b analysis.BestAnswer) bool { return b.Genome == nil && b.Closest == nil }):
		t.Note("A record keeps only the last best genome of its run, so an earlier one is not known, " +
			"and nor is that of an imported run.")
	}
	return t
}

// hasNoVariables reports whether the genomes are bare lists of numbers, which few readers want to see.
func hasNoVariables(a *analysis.Analysis) bool {
	return !slices.ContainsFunc(a.Contests, func(c *analysis.Contest) bool { return c.Task.Variables != nil })
}
