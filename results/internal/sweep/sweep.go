// Package sweep arranges a study's results by the parameters that vary in it.
package sweep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// Dimension names the number of a task's genes, whichever of its parameters sets that.
const Dimension = "dimension"

// A Factor is a parameter that varies among a study's tasks, or among its algorithms.
type Factor struct {
	// Name is the Key, after "task_" or "algorithm_" if both have such a parameter that varies.
	Name, Key string
	OfTasks   bool

	isDimension bool
}

// Factors returns the parameters that have several values for one task or algorithm.
func Factors(a *analysis.Analysis) (factors []Factor) {
	for _, ofTasks := range []bool{true, false} {
		var keys []string
		dimension := false
		for _, family := range partition(variants(a, ofTasks), variant.related) {
			keys = append(keys, varyingKeys(family)...)
			dimension = dimension || ofTasks && dimensionKey(family) != ""
		}
		if dimension && !slices.Contains(keys, Dimension) {
			factors = append(factors, Factor{Name: Dimension, Key: Dimension, OfTasks: true, isDimension: true})
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			factors = append(factors, Factor{Name: key, Key: key, OfTasks: ofTasks})
		}
	}
	for i, f := range factors {
		if slices.ContainsFunc(factors, func(other Factor) bool { return other.Key == f.Key && other.OfTasks != f.OfTasks }) {
			factors[i].Name = f.QualifiedName()
		}
	}
	return factors
}

// QualifiedName returns the key after "task_" or "algorithm_".
func (f Factor) QualifiedName() string {
	if f.OfTasks {
		return "task_" + f.Key
	}
	return "algorithm_" + f.Key
}

// keyIn returns the key of the factor in a family, or "" if it does not vary there.
func (f Factor) keyIn(family []variant) string {
	if f.isDimension {
		return dimensionKey(family)
	}
	if slices.Contains(varyingKeys(family), f.Key) {
		return f.Key
	}
	return ""
}

// A Sweep arranges a study's results by one or two factors. It pools nothing: each of its
// points is one algorithm's runs on one task.
type Sweep struct {
	Factors []Factor
	Charts  []Chart
	// LeftOut are the tasks that have no variant that differs from them in the factors alone.
	LeftOut []*analysis.Contest
}

// A Chart is for one task, or for tasks that differ only in the factors.
type Chart struct {
	Label    string
	Contests []*analysis.Contest
	// Values has those that each factor takes in the chart: numbers in rising order, then any others.
	Values [][]any
	Series []Series
}

// A Series is for one algorithm, or for algorithms that differ only in the factors.
type Series struct {
	Label string
	// Points are in the order of the chart's values. They may have no runs.
	Points []Point
}

// A Point is an entry with the value of each factor. That is nil for a factor of
// the algorithms if this one has no variants in it, as random search has no population.
type Point struct {
	Values  []any
	Contest *analysis.Contest
	Entry   *analysis.Entry
}

// By arranges a study by the factors with some names.
func By(a *analysis.Analysis, names ...string) (*Sweep, error) {
	factors, err := namedFactors(a, names)
	if err != nil {
		return nil, err
	}
	s := &Sweep{Factors: factors}
	algorithms := variantGroups(a, false, factors)
	for _, tasks := range variantGroups(a, true, factors) {
		if tasks.lacksFactors {
			s.LeftOut = append(s.LeftOut, tasks.members[0].task)
		} else if chart := newChart(tasks, algorithms); !slices.ContainsFunc(chart.Values, isEmpty) {
			s.Charts = append(s.Charts, chart)
		}
	}
	if len(s.Charts) == 0 {
		return nil, usage.Errorf("no tasks or algorithms differ in %s and in nothing else, so nothing is comparable",
			words.And(names))
	}
	return s, nil
}

func isEmpty(values []any) bool { return len(values) == 0 }

func namedFactors(a *analysis.Analysis, names []string) (named []Factor, err error) {
	const most = 2
	if len(names) == 0 || len(names) > most {
		return nil, usage.Errorf("results can be shown by one parameter or by two, and not by %d", len(names))
	}
	all := Factors(a)
	known := lists.Map(all, func(f Factor) string { return f.Name })
	for _, name := range names {
		i := slices.IndexFunc(all, func(f Factor) bool { return f.Name == name || f.QualifiedName() == name })
		switch {
		case len(all) == 0:
			return nil, usage.Errorf("no parameter varies in this study; a name such as sphere:n=2,5,10 makes one vary")
		case i < 0 && slices.Contains(known, "task_"+name):
			return nil, usage.Errorf("both tasks and algorithms vary in %q; choose task_%[1]s or algorithm_%[1]s", name)
		case i < 0:
			return nil, usage.Errorf("no parameter %q varies in this study; choose %s", name, words.Or(known))
		case slices.Contains(named, all[i]):
			return nil, usage.Errorf("the parameter %s is named twice", name)
		}
		named = append(named, all[i])
	}
	return named, nil
}

// A variantGroup is tasks, or algorithms, that differ only in a sweep's factors.
type variantGroup struct {
	label   string
	members []variant
	// values has a row for each member, with nil for a factor of the other kind.
	values [][]any
	// lacksFactors says that some factors are of this kind, but the one member has no variants in them.
	lacksFactors bool
}

func variantGroups(a *analysis.Analysis, ofTasks bool, factors []Factor) (groups []variantGroup) {
	hasFactors := slices.ContainsFunc(factors, func(f Factor) bool { return f.OfTasks == ofTasks })
	for _, family := range partition(variants(a, ofTasks), variant.related) {
		keys, varying := sweptKeys(family, ofTasks, factors), varyingKeys(family)
		differOnlyInKeys := func(v, member variant) bool {
			differences := v.differences(member)
			isOther := func(key string) bool { return !slices.Contains(keys, key) }
			return len(differences) > 0 && !slices.ContainsFunc(differences, isOther)
		}
		for _, members := range partition(family, differOnlyInKeys) {
			g := variantGroup{label: groupLabel(members, keys, varying), members: members}
			g.lacksFactors = hasFactors && len(members) == 1
			if slices.ContainsFunc(groups, func(other variantGroup) bool { return other.label == g.label }) {
				g.label = allLabels(members)
			}
			for _, v := range members {
				g.values = append(g.values, v.values(factors, keys, g.lacksFactors))
			}
			groups = append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(x, y variantGroup) int { return x.members[0].index - y.members[0].index })
	return groups
}

// sweptKeys returns the key of each factor in a family, with "" for a factor of the other kind.
// It returns nil unless each factor of the family's kind varies in it, as a parameter of its own.
func sweptKeys(family []variant, ofTasks bool, factors []Factor) []string {
	keys := make([]string, len(factors))
	for i, f := range factors {
		if f.OfTasks != ofTasks {
			continue
		}
		key := f.keyIn(family)
		if key == "" || slices.Contains(keys, key) {
			return nil
		}
		keys[i] = key
	}
	return keys
}

func (v variant) values(factors []Factor, keys []string, lacksFactors bool) []any {
	values := make([]any, len(factors))
	for i, key := range keys {
		switch {
		case key == "" || lacksFactors:
		case factors[i].isDimension:
			values[i] = float64(v.task.Task.Genes())
		default:
			values[i] = v.shownValue(key)
		}
	}
	return values
}

func newChart(tasks variantGroup, algorithms []variantGroup) Chart {
	chart := Chart{Label: tasks.label, Values: make([][]any, len(tasks.values[0]))}
	chart.Contests = lists.Map(tasks.members, func(v variant) *analysis.Contest { return v.task })
	for _, group := range algorithms {
		series := Series{Label: group.label}
		for t, c := range chart.Contests {
			for i, algorithm := range group.members {
				point := Point{Contest: c, Entry: c.Entries[algorithm.index]}
				for f, ofTask := range tasks.values[t] {
					value := cmp.Or(ofTask, group.values[i][f])
					point.Values = append(point.Values, value)
					if value != nil && !slices.Contains(chart.Values[f], value) {
						chart.Values[f] = append(chart.Values[f], value)
					}
				}
				series.Points = append(series.Points, point)
			}
		}
		chart.Series = append(chart.Series, series)
	}

	for _, values := range chart.Values {
		slices.SortStableFunc(values, compareValues)
	}
	for _, series := range chart.Series {
		slices.SortStableFunc(series.Points, func(p, q Point) int {
			return slices.Compare(chart.Places(p), chart.Places(q))
		})
	}
	return chart
}

// Places returns the index of each of a point's values among the chart's, or -1 for one that is nil.
func (c Chart) Places(p Point) (places []int) {
	for f, value := range p.Values {
		places = append(places, slices.Index(c.Values[f], value))
	}
	return places
}

// Quantitative reports whether a factor's values are amounts, and not words, or numbers that only name
// something, as those of a suite's functions and instances do.
func (s *Sweep) Quantitative(c Chart, factor int) bool {
	f := s.Factors[factor]
	ofSuite := f.OfTasks && c.Contests[0].Task.Function != nil
	if ofSuite && (f.Key == "f" || f.Key == record.InstanceKey) || strings.EqualFold(f.Key, "seed") {
		return false
	}
	return !c.HasWords(factor)
}

// HasWords reports whether some value of a factor is no number.
func (c Chart) HasWords(factor int) bool {
	_, isNumber := c.Values[factor][len(c.Values[factor])-1].(float64) // numbers come first
	return !isNumber
}

// Contests returns those of all the charts.
func (s *Sweep) Contests() (contests []*analysis.Contest) {
	for _, chart := range s.Charts {
		contests = append(contests, chart.Contests...)
	}
	return contests
}

// IsOfTasks reports whether some factor is a parameter of the tasks.
func (s *Sweep) IsOfTasks() bool {
	return slices.ContainsFunc(s.Factors, func(f Factor) bool { return f.OfTasks })
}

// Names returns those of the factors.
func (s *Sweep) Names() []string {
	return lists.Map(s.Factors, func(f Factor) string { return f.Name })
}

// Text writes a factor's value.
func Text(value any) string { return record.Parameter{Value: value}.Text() }
