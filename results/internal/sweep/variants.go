package sweep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// A variant is a task or an algorithm, seen as a name with parameters.
type variant struct {
	record.Identity
	// index is its place in the study.
	index int
	// task is nil for an algorithm.
	task *analysis.Contest
}

// variants returns the study's tasks or its algorithms.
func variants(a *analysis.Analysis, ofTasks bool) (all []variant) {
	if ofTasks {
		for i, c := range a.Contests {
			all = append(all, variant{c.Task.Identity, i, c})
		}
		return all
	}
	for i, algorithm := range a.Study.Algorithms {
		all = append(all, variant{Identity: algorithm.Identity, index: i})
	}
	return all
}

// related reports whether two variants are of one task or algorithm, with results on the same scale.
func (v variant) related(other variant) bool {
	if v.Name != other.Name || v.Command != other.Command {
		return false
	}
	return v.task == nil || v.task.Task.Minimize == other.task.Task.Minimize && v.task.Task.Unit == other.task.Task.Unit
}

// partition puts each variant in the first group in which it fits with every member.
func partition(all []variant, fit func(v, member variant) bool) (groups [][]variant) {
	for _, v := range all {
		i := slices.IndexFunc(groups, func(group []variant) bool {
			return !slices.ContainsFunc(group, func(member variant) bool { return !fit(v, member) })
		})
		if i < 0 {
			groups = append(groups, []variant{v})
		} else {
			groups[i] = append(groups[i], v)
		}
	}
	return groups
}

// agree reports whether two variants have the same setting of a parameter. Two defaults agree even if
// their values differ, as the target of onemax follows its bits.
func (v variant) agree(other variant, key string) bool {
	ours, weHave := v.Parameter(key)
	theirs, theyHave := other.Parameter(key)
	if weHave && theyHave && (ours.Value == theirs.Value || ours.Text() == theirs.Text()) {
		return true
	}
	return (!weHave || ours.AtDefault()) && (!theyHave || theirs.AtDefault())
}

// differences returns the keys of the parameters on which two variants do not agree, perhaps twice.
func (v variant) differences(other variant) (keys []string) {
	for _, parameters := range [][]record.Parameter{v.Parameters, other.Parameters} {
		for _, p := range parameters {
			if !v.agree(other, p.Key) {
				keys = append(keys, p.Key)
			}
		}
	}
	return keys
}

// varyingKeys returns the sorted keys of the parameters on which some of a family do not agree.
func varyingKeys(family []variant) (keys []string) {
	// A setting that a thousand variants share is compared with the family only once.
	type setting struct {
		key, text string
		atDefault bool
	}
	compared := map[setting]bool{}
	for _, v := range family {
		for _, p := range v.Parameters {
			s := setting{p.Key, p.Text(), p.AtDefault()}
			differs := func(other variant) bool { return !v.agree(other, p.Key) }
			if !compared[s] && !slices.Contains(keys, p.Key) && slices.ContainsFunc(family, differs) {
				keys = append(keys, p.Key)
			}
			compared[s] = true
		}
	}
	slices.Sort(keys)
	return keys
}

// dimensionKey returns the key of the parameter that alone sets the number of genes in a family of tasks.
func dimensionKey(family []variant) string {
	for _, key := range varyingKeys(family) {
		sets := func(v, other variant) bool {
			return v.agree(other, key) == (v.task.Task.Genes() == other.task.Task.Genes())
		}
		if len(partition(family, sets)) == 1 {
			return key
		}
	}
	return ""
}

// shownValue returns a parameter's value. If that may be a secret, the label stands for it.
func (v variant) shownValue(key string) any {
	p, has := v.Parameter(key)
	if shared, _ := v.Shareable().Parameter(key); !has || shared.Value != p.Value {
		return v.Label
	}
	return p.Value
}

// groupLabel names variants that differ only in some parameters, by what they share. It shows
// what is not at its default, and what sets the group apart from others in its family.
func groupLabel(group []variant, swept, varying []string) string {
	if len(group) == 1 {
		return group[0].Label
	}
	if i := slices.IndexFunc(group, func(v variant) bool { return v.Typed == "" }); i >= 0 {
		return group[i].Format(func(p record.Parameter) bool {
			tellsApart := slices.Contains(varying, p.Key) && p.Key != record.TargetKey
			return !slices.Contains(swept, p.Key) && (tellsApart || !p.AtDefault())
		})
	}
	// The labels of a sweep are the user's own, with a hyphen before each value.
	var shared []string
	for i, part := range strings.Split(group[0].Label, "-") {
		lacks := func(v variant) bool {
			parts := strings.Split(v.Label, "-")
			return i >= len(parts) || parts[i] != part
		}
		if !slices.ContainsFunc(group, lacks) {
			shared = append(shared, part)
		}
	}
	return cmp.Or(strings.Join(shared, "-"), allLabels(group))
}

func allLabels(group []variant) string {
	return strings.Join(lists.Map(group, func(v variant) string { return v.Label }), "/")
}

// compareValues puts numbers first, in rising order, and leaves the rest as they are.
func compareValues(a, b any) int {
	x, xIsNumber := a.(float64)
	y, yIsNumber := b.(float64)
	switch {
	case xIsNumber && yIsNumber:
		return cmp.Compare(x, y)
	case xIsNumber:
		return -1
	case yIsNumber:
		return 1
	}
	return 0
}
