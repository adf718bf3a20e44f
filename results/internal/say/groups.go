package say

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
)

// A Group is one task or several that share a row of the overview, or a fold of the page.
type Group struct {
	Label    string
	Contests []*analysis.Contest
}

// Only returns the group's task if it has just one, and else nil.
func (g Group) Only() *analysis.Contest {
	if len(g.Contests) != 1 {
		return nil
	}
	return g.Contests[0]
}

func newGroup(label string, contests []*analysis.Contest) Group {
	if len(contests) == 1 {
		label = contests[0].Task.Label
	}
	return Group{label, contests}
}

// Singly puts each task in a group of its own.
func Singly(contests []*analysis.Contest) (groups []Group) {
	for i := range contests {
		groups = append(groups, newGroup("", contests[i:i+1]))
	}
	return groups
}

// ByFamily has a group for each suite and each sweep.
func ByFamily(contests []*analysis.Contest) (groups []Group) {
	for _, family := range lists.GroupBy(contests, familyOf) {
		groups = append(groups, newGroup(familyName(family), family))
	}
	return groups
}

// familyOf returns a key that is the same for tasks with one name or one program.
func familyOf(c *analysis.Contest) [2]string {
	if c.Task.Typed != "" {
		return [2]string{c.Task.Name, c.Task.Command} // a label has a sweep's values in it
	}
	return [2]string{c.Task.Family()}
}

// kindOf returns the group in which a suite's authors put a function.
func kindOf(c *analysis.Contest) string {
	if c.Task.Function == nil {
		return ""
	}
	return c.Task.Function.Group
}

// ByDimension groups the tasks that have the same number of genes.
func ByDimension(contests []*analysis.Contest) [][]*analysis.Contest {
	return lists.GroupBy(contests, func(c *analysis.Contest) int { return c.Task.Genes() })
}

// ByKind is ByFamily with each suite split into its groups of functions.
func ByKind(contests []*analysis.Contest) (groups []Group) {
	for _, family := range ByFamily(contests) {
		for _, part := range lists.GroupBy(family.Contests, kindOf) {
			label := family.Label
			if f := part[0].Task.Function; f != nil {
				label += " " + functionNumbers(part)
			}
			groups = append(groups, newGroup(label, part))
		}
	}
	return groups
}

// BySize is ByFamily with each family split by dimension, or by kind if it has only one.
func BySize(contests []*analysis.Contest) (groups []Group) {
	for _, family := range ByFamily(contests) {
		parts := ByDimension(family.Contests)
		if len(parts) == 1 {
			groups = append(groups, ByKind(family.Contests)...)
			continue
		}
		for _, part := range parts {
			groups = append(groups, newGroup(family.Label+", "+Genes(part), part))
		}
	}
	return groups
}

// familyName never shows a command that the user has labelled.
func familyName(family []*analysis.Contest) string {
	task := family[0].Task
	if task.Command == "" || task.Typed == "" {
		return task.Family()
	}
	name := task.Label // a sweep's labels are the user's, with a hyphen before each value
	for _, c := range family {
		for name != "" && !strings.HasPrefix(c.Task.Label+"-", name+"-") {
			name = name[:max(strings.LastIndex(name, "-"), 0)]
		}
	}
	return cmp.Or(name, task.Label+" and others")
}

// functionNumbers names some functions of a suite, as in "f1-5".
func functionNumbers(contests []*analysis.Contest) string {
	numbers := lists.Map(contests, func(c *analysis.Contest) int { return c.Task.Function.Number })
	slices.Sort(numbers)
	return "f" + strings.Join(words.Ranges(slices.Compact(numbers)), ",")
}

// Description says in a few words what the tasks are.
func (g Group) Description() string {
	task := g.Contests[0].Task
	switch {
	case g.Only() != nil:
		return Describe(task)
	case task.Function == nil:
		return fmt.Sprintf("%d variants: %s", len(g.Contests), Describe(task))
	case len(lists.GroupBy(g.Contests, kindOf)) == 1:
		return fmt.Sprintf("%d tasks: %s", len(g.Contests), task.Function.Group)
	}
	return fmt.Sprintf("%d tasks of the %s suite", len(g.Contests), strings.ToUpper(task.Name))
}
