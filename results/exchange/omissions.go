package exchange

import (
	"cmp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// leftOut gathers what is left out, which may be very many items for one reason.
type leftOut[T any] []omitted[T]

type omitted[T any] struct {
	item T
	why  record.Omission // without its Task
}

func (l *leftOut[T]) add(algorithm string, item T, reason string) {
	*l = append(*l, omitted[T]{item, record.Omission{Algorithm: algorithm, Reason: reason}})
}

// omissions returns one for each algorithm and reason.
func (l leftOut[T]) omissions(describe func([]T) string) (all []record.Omission) {
	for _, group := range lists.GroupBy(l, func(o omitted[T]) record.Omission { return o.why }) {
		omission := group[0].why
		omission.Task = describe(lists.Map(group, func(o omitted[T]) T { return o.item }))
		all = append(all, omission)
	}
	return all
}

func describeNames(names []string) string {
	return words.Printable(words.Abridged(slices.Compact(slices.Sorted(slices.Values(names)))))
}

// summarise writes problems as few names, by joining the dimensions that have the same functions.
func summarise(problems []problem) string {
	slices.SortFunc(problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.suite, b.suite), cmp.Compare(a.name, b.name), cmp.Compare(a.dimension, b.dimension))
	})
	var summaries []string
	for _, family := range lists.GroupBy(problems, func(p problem) [2]string { return [2]string{p.suite, p.name} }) {
		byDimension := lists.GroupBy(family, func(p problem) int { return p.dimension })
		for _, alike := range lists.GroupBy(byDimension, functionList) {
			summaries = append(summaries, describeProblems(slices.Concat(alike...)...))
		}
	}
	return strings.Join(words.Shortened(summaries), "; ")
}

// describeProblems names some of one family as a plan would, such as "bbob:f=1..24,n=2,5".
func describeProblems(problems ...problem) string {
	family, separator := problems[0].family(), ":"
	if strings.Contains(family, ":") {
		separator = ","
	}
	if problems[0].name == "" {
		separator += "f=" + functionList(problems) + ","
	}
	return family + separator + "n=" + planList(lists.Map(problems, func(p problem) int { return p.dimension }))
}

func functionList(problems []problem) string {
	return planList(lists.Map(problems, func(p problem) int { return p.function }))
}

// planList writes numbers as a plan would, such as "1..3,7".
func planList(numbers []int) string {
	ranges := words.Ranges(slices.Compact(slices.Sorted(slices.Values(numbers))))
	return strings.ReplaceAll(strings.Join(ranges, ","), "-", "..")
}
