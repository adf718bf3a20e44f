package say

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Describe says in a few words what a task is.
func Describe(task *record.Task) string {
	what := "your task in Go"
	switch {
	case task.Function != nil:
		return fmt.Sprintf("%s (%s)", task.Function.Name, task.Function.Group)
	case task.Summary != "":
		return task.Summary
	case task.Name == record.PythonName:
		what = "your Python function"
	case task.Name == record.ProgramName:
		what = "your program's function"
	}
	if task.Variables != nil {
		what += " of " + listed(task.Variables)
	}
	return what
}

// Genes says what the genomes of some tasks are made of, as in "2-20 reals".
func Genes(contests []*analysis.Contest) string {
	part := func(noun string, count func(*record.Task) int) string {
		switch text := spanOf(contests, count); text {
		case "0":
			return ""
		case "1":
			return "1 " + noun
		default:
			return text + " " + noun + "s"
		}
	}
	if contests[0].Task.Opaque {
		return "its own genome"
	}
	noun := "real"
	if contests[0].Task.Variables != nil || contests[0].Task.Foreign {
		noun = "variable"
	}
	return Joined(", ", part("bit", func(t *record.Task) int { return t.Bits }),
		part(noun, func(t *record.Task) int { return t.Reals }),
		About(part("item", func(t *record.Task) int { return t.Permutation }), "orders of %s"))
}

// spanOf writes the range of a count over some tasks.
func spanOf(contests []*analysis.Contest, count func(*record.Task) int) string {
	return span(lists.Map(contests, func(c *analysis.Contest) int { return count(c.Task) }))
}

// Budgets writes those of some tasks, as a multiple of the dimension if that is what they share.
func Budgets(contests []*analysis.Contest) string {
	first := contests[0].Task
	perGene := first.Budget / max(first.Genes(), 1)
	scaled := lists.Filter(contests, func(c *analysis.Contest) bool { return c.Task.Budget == perGene*c.Task.Genes() })
	if len(scaled) == len(contests) && len(ByDimension(contests)) > 1 {
		return Whole(perGene) + "n"
	}
	return spanOf(contests, func(t *record.Task) int { return t.Budget })
}

// RunCounts writes how many runs the algorithms have made on each of some tasks.
func RunCounts(contests []*analysis.Contest) string {
	var counts []int
	for _, c := range contests {
		for _, e := range c.Ran() {
			counts = append(counts, len(e.Runs))
		}
	}
	if counts == nil {
		return "0"
	}
	return span(counts)
}

// Goal says in a sentence what a search of a task is after, and what it may spend.
func Goal(c *analysis.Contest) string {
	task := c.Task
	text := "Maximize "
	if task.Minimize {
		text = "Minimize "
	}
	text += cmp.Or(task.Unit, "fitness") + " over " + Genes([]*analysis.Contest{c})
	text += About(Constraints(task), " under %s")
	if task.Target != nil {
		text += ", to the target " + table.Exact(*task.Target) + ","
	}
	return text + " within " + Counted(task.Budget, "evaluation") + "."
}

// Direction says in which unit a task's fitness is, and which way is better.
func Direction(task *record.Task) string {
	if task.Minimize {
		return Joined(", ", task.Unit, "lower is better")
	}
	return Joined(", ", task.Unit, "higher is better")
}

// Target names a task's.
func Target(task *record.Task) string {
	if task.Target == nil {
		return "no target"
	}
	return "target " + table.Exact(*task.Target)
}

// Shared returns the text that some tasks have in common, or another if they differ in it.
func Shared(contests []*analysis.Contest, text func(*record.Task) string, otherwise string) string {
	first := text(contests[0].Task)
	if slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return text(c.Task) != first }) {
		return otherwise
	}
	return first
}

// SharedBudget names the budget of some tasks, or is empty if they differ in it.
func SharedBudget(contests []*analysis.Contest) string {
	fixed := func(task *record.Task) string { return "budget " + Whole(task.Budget) }
	perGene := func(task *record.Task) string {
		return "budget " + table.Exact(float64(task.Budget)/float64(task.Genes())) + " for each gene"
	}
	return Shared(contests, fixed, Shared(contests, perGene, ""))
}

// Yardsticks lists some with their fitness.
func Yardsticks(all []record.Yardstick) string {
	named := lists.Map(all, func(y record.Yardstick) string { return y.Name + " " + table.Precise(y.Fitness) })
	return strings.Join(named, ", ")
}
