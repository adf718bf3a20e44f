package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/table"
)

// A judgement is a contest with every pair of its entries tested.
type judgement struct {
	*Contest
	pairs []pair
	// strength is each entry's A12 against the others, summed.
	strength map[*Entry]float64
	tooFew   bool
}

type pair struct {
	a, b           *Entry
	a12            stats.Estimate
	uncorrected, p float64
}

func judge(c *Contest) judgement {
	j := judgement{Contest: c, strength: map[*Entry]float64{}}
	var tests, least []float64
	entries := c.Ran()
	for i, a := range entries {
		for _, b := range entries[i+1:] {
			p := pair{a: a, b: b, a12: c.A12(a, b), uncorrected: stats.MannWhitney(a.Ranks, b.Ranks)}
			j.pairs, tests, least = append(j.pairs, p), append(tests, p.uncorrected), append(least, stats.LeastP(len(a.Runs), len(b.Runs)))
			j.strength[a] += p.a12.Value
			j.strength[b] += 1 - p.a12.Value
		}
	}
	for i, p := range stats.Holm(tests) {
		j.pairs[i].p = p
	}
	j.tooFew = len(least) > 0 && slices.Min(stats.Holm(least)) > stats.Alpha+1e-12
	return j
}

func (p pair) verdict() string {
	switch {
	case p.p > stats.Alpha:
		return "undecided"
	case p.a12.Value > 0.5:
		return "better"
	}
	return "worse"
}

// compare orders entries by strength, ignoring the rounding of its sum.
func (j judgement) compare(a, b *Entry) int {
	return cmp.Compare(math.Round(j.strength[a]*1e9), math.Round(j.strength[b]*1e9))
}

func comparisons(judged []judgement) table.Table {
	t := table.Table{
		Name: "comparisons", Title: "Each pair of searches", Keys: 3,
		Columns: table.Columns("task", "a", "b", "a12±", "p", "(p_uncorrected)", "verdict"),
		Notes: []string{
			"a12 is the chance that a run of a is better than a run of b: it solves the task sooner or, failing that, ends better.",
			"p is from a two-sided Mann-Whitney test, with Holm's correction within the task. " +
				"The verdict is about a, at the 5% level; undecided does not mean equal.",
		},
	}
	for _, j := range judged {
		for _, p := range j.pairs {
			t.Add(j.Task.Label, p.a.Algorithm.Label, p.b.Algorithm.Label, p.a12, p.p, p.uncorrected, p.verdict())
		}
		if j.tooFew {
			t.Note("%s has too few runs for any verdict but undecided; raise --runs.", j.Task.Label)
		}
	}
	return t
}

func winners(judged []judgement) table.Table {
	t := table.Table{
		Name: "winners", Title: "Who won each task", Columns: table.Columns("task", "winner", "(leader)", "(p)", "how_sure"),
		Notes: []string{"A winner is better than every other algorithm at the 5% level, after correction."},
	}
	for _, j := range judged {
		if len(j.pairs) == 0 {
			continue
		}
		leader := slices.MaxFunc(j.Ran(), j.compare)
		name, largest := leader.Algorithm.Label, 0.0
		var unbeaten []string
		for _, p := range j.pairs {
			rival, win := p.b, "better"
			if p.b == leader {
				rival, win = p.a, "worse"
			} else if p.a != leader {
				continue
			}
			if largest = max(largest, p.p); p.verdict() != win {
				unbeaten = append(unbeaten, fmt.Sprintf("%s (p = %s)", rival.Algorithm.Label, table.Number(p.p)))
			}
		}
		switch {
		case len(unbeaten) == 0:
			t.Add(j.Task.Label, name, name, largest, "better than all others (p <= "+table.Number(largest)+")")
		case j.tooFew:
			t.Add(j.Task.Label, nil, name, largest, "too few runs to tell")
		case !slices.ContainsFunc(j.pairs, func(p pair) bool { return p.p <= stats.Alpha }):
			t.Add(j.Task.Label, nil, name, largest, "no two algorithms could be told apart")
		default:
			t.Add(j.Task.Label, nil, name, largest, name+" ranks first, but cannot be told from "+words.Or(unbeaten))
		}
	}
	return t
}

func (s *Study) ranks(judged []judgement) table.Table {
	t := table.Table{
		Name: "ranks", Title: "Ranks across the tasks", Columns: table.Columns("algorithm", "mean_rank±", "first", "tasks"),
		Notes: []string{"On each task the algorithms are ranked from 1 by their mean a12 against the others, " +
			"whether or not the gaps are significant. The interval resamples tasks."},
	}
	ranks := make([][]float64, len(s.Algorithms))
	for _, j := range judged {
		if len(j.Ran()) < len(j.Entries) {
			t.Note("%s is left out, because not every algorithm ran on it.", j.Task.Label)
			continue
		}
		for a, rank := range stats.Ranks(j.Entries, func(a, b *Entry) int { return j.compare(b, a) }) {
			ranks[a] = append(ranks[a], rank)
		}
	}
	if len(ranks) < 2 || len(ranks[0]) == 0 {
		return t
	}
	for a, algorithm := range s.Algorithms {
		tasks := len(ranks[a])
		first := len(slices.DeleteFunc(slices.Clone(ranks[a]), func(rank float64) bool { return rank != 1 }))
		t.Add(algorithm.Label, stats.Mean(ranks[a], s.Seed), first, tasks)
	}
	slices.SortStableFunc(t.Rows, func(a, b []any) int { return cmp.Compare(a[1].(stats.Estimate).Value, b[1].(stats.Estimate).Value) })
	return t
}
