// Package say has what the tables, the overview and the web page all say of a study: its
// sentences, its groups of tasks and its short tables. Each thing is worded once, here, so that
// no two outputs can disagree. The numbers come from package analysis.
package say

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/table"
)

// MostNamed is the most parts of a list that a sentence names, so that its length has a bound.
const MostNamed = 4

// listed names a few parts in a sentence, as in "a, b, c and 5 more".
func listed(parts []string) string { return words.And(words.AtMost(MostNamed, parts)) }

// Tasks names a few of some tasks in a sentence.
func Tasks(contests []*analysis.Contest) string {
	return listed(lists.Map(contests, func(c *analysis.Contest) string { return c.Task.Label }))
}

// Labels returns those of some entries' algorithms.
func Labels(entries []*analysis.Entry) []string {
	return lists.Map(entries, func(e *analysis.Entry) string { return e.Algorithm.Label })
}

// whose names a few of the algorithms that have a property on some task. It is empty if none has.
func whose(contests []*analysis.Contest, has func(*analysis.Entry) bool) string {
	var labels []string
	for _, c := range contests {
		labels = append(labels, Labels(lists.Filter(c.Ran(), has))...)
	}
	return listed(Unique(labels))
}

// total sums a count over all entries on some tasks.
func total(contests []*analysis.Contest, count func(*analysis.Entry) int) (sum int) {
	for _, c := range contests {
		for _, e := range c.Entries {
			sum += count(e)
		}
	}
	return sum
}

// tally names a few of the algorithms for which a count is not 0, with its sum over some tasks, as in "ga (3)".
func tally(contests []*analysis.Contest, count func(*analysis.Entry) int) string {
	var parts []string
	for i, first := range contests[0].Entries {
		sum := 0
		for _, c := range contests {
			sum += count(c.Entries[i])
		}
		if sum > 0 {
			parts = append(parts, first.Algorithm.Label+" ("+Whole(sum)+")")
		}
	}
	return listed(parts)
}

// tasksWith returns the tasks on which some entry has a property.
func tasksWith(contests []*analysis.Contest, has func(*analysis.Entry) bool) []*analysis.Contest {
	return lists.Filter(contests, func(c *analysis.Contest) bool { return slices.ContainsFunc(c.Entries, has) })
}

// Any reports whether some entry on some task has a property.
func Any(contests []*analysis.Contest, has func(*analysis.Entry) bool) bool {
	return tasksWith(contests, has) != nil
}

// Crashed reports whether some run of an entry did.
func Crashed(e *analysis.Entry) bool { return e.Crashes > 0 }

// Succeeded reports whether some run of an entry did.
func Succeeded(e *analysis.Entry) bool { return e.Successes() > 0 }

// Imported reports whether an entry's runs come from another tool's files.
func Imported(e *analysis.Entry) bool { return e.Algorithm.Imported }

// Contested reports whether two algorithms or more ran on a task.
func Contested(c *analysis.Contest) bool { return len(c.Ran()) > 1 }

// About puts a subject into a sentence. The sentence is empty if the subject is.
func About(subject, format string) string {
	if subject == "" {
		return ""
	}
	return fmt.Sprintf(format, subject)
}

// Joined joins the parts that are not empty.
func Joined(separator string, parts ...string) string {
	return strings.Join(NonEmpty(parts...), separator)
}

// NonEmpty returns the texts that are not empty.
func NonEmpty(texts ...string) []string {
	return lists.Filter(texts, func(text string) bool { return text != "" })
}

// Whole writes a count.
func Whole(n int) string { return table.Number(float64(n)) }

// Counted writes a number with a noun whose plural ends in s.
func Counted(n int, noun string) string { return Whole(n) + " " + words.Plural(n, noun) }

// OutOf writes a part of a whole, as in "3 of 15".
func OutOf(part, all int) string { return Whole(part) + " of " + Whole(all) }

// span writes the range of some counts, as in "2-20".
func span(counts []int) string {
	least, most := slices.Min(counts), slices.Max(counts)
	if least == most {
		return Whole(least)
	}
	return Whole(least) + "-" + Whole(most)
}

// percent rounds a share to a whole percentage, which is 0 only for none and 100 only for all.
func percent(share float64) float64 {
	if share > 0 && share < 1 {
		return min(max(math.Round(100*share), 1), 99)
	}
	return 100 * share
}

// Unique returns the first of each set of equal items.
func Unique[T comparable](items []T) []T {
	return lists.Map(alike(items), func(group []T) T { return group[0] })
}

func alike[T comparable](items []T) [][]T {
	return lists.GroupBy(items, func(item T) T { return item })
}

// commonest groups equal texts, and returns the few largest groups, from the largest.
func commonest(texts []string, most int) [][]string {
	groups := alike(texts)
	slices.SortStableFunc(groups, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	return groups[:min(len(groups), most)]
}
