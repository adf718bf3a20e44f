package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

// A Ranking compares algorithms across the tasks that all of them ran, as Demšar (2006)
// describes: mean ranks, Friedman's test, and then signed-rank tests of each pair.
//
// Those tests need independent observations. Tasks that differ only in their target share their
// runs, those that differ in their move share their instances and seeds, and the instances of one
// function say the same again. Such tasks form one problem, and each problem counts once.
type Ranking struct {
	// Standings are in the order of their mean ranks. There are none unless two algorithms
	// can be compared on most of the tasks.
	Standings []Standing
	// Unranked are the algorithms that ran, but can be compared on too few tasks.
	Unranked []*record.Algorithm
	// Contests are those that count, and LeftOut the others.
	Contests, LeftOut []*Contest
	// Problems is the number that the Contests form.
	Problems int
	// TooFewProblems says that no results at all could have told two algorithms apart.
	TooFewProblems bool
	// FriedmanP is for the hypothesis that no algorithm tends to rank above another.
	FriedmanP float64
	// CriticalDifference is the least difference of two mean ranks that Nemenyi's test would
	// find significant (Demšar 2006, section 3.2.2). The verdicts of the Pairs do not rest on it.
	CriticalDifference float64
	// Pairs are in the order of the plan.
	Pairs []PairAcrossTasks

	field    []int        // the places in the plan of the algorithms that are ranked
	problems [][]*Contest // the Contests, grouped
	ranks    [][]float64  // a row for each problem, with a column for each of the field
}

// A Standing is one algorithm's place. On each problem the algorithms are ranked from 1 by
// their mean A12 against the others.
type Standing struct {
	Algorithm *record.Algorithm
	MeanRank  Estimate
	// First counts the problems on which it alone ranks first.
	First, Crashes int
	// Feasible and Infeasible are the sums of those of its entries.
	Feasible, Infeasible int
}

// A PairAcrossTasks is the signed-rank test of A12 - ½ over the problems. Unlike a test of
// mean ranks, it does not depend on which other algorithms ran (Benavoli et al. 2016).
type PairAcrossTasks struct {
	A, B *record.Algorithm
	// P has Holm's correction over all pairs.
	P, UncorrectedP float64
	// Verdict is about A, and is Undecided unless Friedman's test finds a difference too.
	Verdict Verdict
}

// Ranking returns the study's.
func (a *Analysis) Ranking() *Ranking {
	if a.ranking == nil {
		a.ranking = rank(a.Contests)
		a.ranking.test()
	}
	return a.ranking
}

// rank returns a ranking that has its ranks, but no Standings and no tests.
func rank(contests []*Contest) *Ranking {
	r := &Ranking{FriedmanP: math.NaN(), TooFewProblems: true}
	r.chooseField(contests)
	r.problems = lists.GroupBy(r.Contests, problemOf)
	r.Problems = len(r.problems)
	r.ranks = lists.Map(r.problems, r.ranksOn)
	return r
}

// problemOf returns a key that is the same for tasks that differ only in their target, move or instance.
func problemOf(c *Contest) string {
	return c.Task.Format(func(p record.Parameter) bool {
		picksInstance := p.Key == record.InstanceKey || p.Key == record.InstancesKey || p.Key == "seed"
		isMove := p.Key == record.MoveKey && c.Task.Move != ""
		return !p.AtDefault() && p.Key != record.TargetKey && !isMove && !picksInstance
	})
}

// chooseField decides which algorithms are ranked, and on which tasks. An algorithm that suits few
// tasks would leave the ranking only those, and so would one that few others can be compared with. So such
// algorithms stand aside, one after another, until the rest have most of the contested tasks in common.
func (r *Ranking) chooseField(contests []*Contest) {
	r.LeftOut = contests
	contested := lists.Filter(contests, func(c *Contest) bool { return len(c.Ran()) > 1 })
	if len(contested) == 0 {
		return
	}
	entries := contested[0].Entries
	tasksOf, incomparableOf := make([]int, len(entries)), make([]int, len(entries))
	for _, c := range contested {
		for _, e := range c.Ran() {
			tasksOf[e.index]++
		}
		for _, pair := range c.incomparablePairs() {
			incomparableOf[pair[0]]++
			incomparableOf[pair[1]]++
		}
	}
	// The last of this order is the first to stand aside.
	order := lists.Map(entries, func(e *Entry) int { return e.index })
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(tasksOf[j]-tasksOf[i], incomparableOf[i]-incomparableOf[j])
	})
	for size := len(order); size > 1 && r.Contests == nil; size-- {
		common := lists.Filter(contested, func(c *Contest) bool { return c.comparesAll(order[:size]) })
		if 2*len(common) > len(contested) {
			r.Contests, r.field = common, slices.Clone(order[:size])
		}
	}

	r.LeftOut = lists.Filter(contests, func(c *Contest) bool { return !slices.Contains(r.Contests, c) })
	for _, e := range entries {
		if slices.Contains(r.field, e.index) || tasksOf[e.index] == 0 {
			continue
		}
		// It may have stood aside in vain, before the one that was in the way.
		with := append(slices.Clip(r.field), e.index)
		if r.Contests != nil && !slices.ContainsFunc(r.Contests, func(c *Contest) bool { return !c.comparesAll(with) }) {
			r.field = with
		} else {
			r.Unranked = append(r.Unranked, e.Algorithm)
		}
	}
	slices.Sort(r.field)
}

// comparesAll reports whether each two of the algorithms at some places in the plan can be compared on the task.
func (c *Contest) comparesAll(algorithms []int) bool {
	return c.ranAll(algorithms...) && !slices.ContainsFunc(c.incomparablePairs(), func(pair [2]int) bool {
		return slices.Contains(algorithms, pair[0]) && slices.Contains(algorithms, pair[1])
	})
}

// ranAll reports whether the algorithms at some places in the plan all have runs on the task.
func (c *Contest) ranAll(algorithms ...int) bool {
	return !slices.ContainsFunc(algorithms, func(i int) bool { return len(c.Entries[i].Runs) == 0 })
}

// ranksOn ranks the field by its mean strength on a problem's tasks.
func (r *Ranking) ranksOn(problem []*Contest) []float64 {
	sums := make([]float64, len(r.field))
	for _, c := range problem {
		field := pick(c.Entries, r.field)
		for column, e := range field {
			sums[column] += c.strength(e, field)
		}
	}
	return stats.Ranks(sums, func(x, y float64) int { return cmp.Compare(withoutRounding(y), withoutRounding(x)) })
}

func (r *Ranking) ranksOf(column int) []float64 {
	return lists.Map(r.ranks, func(row []float64) float64 { return row[column] })
}

func (r *Ranking) standing(column int) Standing {
	algorithm := r.field[column]
	s := Standing{Algorithm: r.Contests[0].Entries[algorithm].Algorithm}
	for _, c := range r.Contests {
		s.Crashes += c.Entries[algorithm].Crashes
		s.Feasible += c.Entries[algorithm].Feasible
		s.Infeasible += c.Entries[algorithm].Infeasible
	}
	ranks := r.ranksOf(column)
	s.First = len(lists.Filter(ranks, func(rank float64) bool { return rank == 1 }))

	// The interval is that of a share of the range of ranks, so that it stays inside that range.
	span := float64(len(r.field) - 1)
	shares := lists.Map(ranks, func(rank float64) float64 { return (rank - 1) / span })
	s.MeanRank = stats.MeanShare(shares).Map(func(share float64) float64 { return 1 + share*span })
	s.MeanRank.Value = stat.Mean(ranks, nil) // without the rounding of the shares
	return s
}

func (r *Ranking) test() {
	if len(r.field) == 0 {
		return
	}
	for column := range r.field {
		r.Standings = append(r.Standings, r.standing(column))
	}
	slices.SortStableFunc(r.Standings, func(x, y Standing) int { return cmp.Compare(x.MeanRank.Value, y.MeanRank.Value) })
	_, r.FriedmanP = stats.Friedman(r.ranks)
	r.CriticalDifference = stats.CriticalDifference(len(r.field), r.Problems)

	var ahead []bool
	entries := r.Contests[0].Entries
	for k, a := range r.field {
		for _, b := range r.field[k+1:] {
			p, above := stats.SignedRank(r.leads(a, b))
			r.Pairs = append(r.Pairs, PairAcrossTasks{A: entries[a].Algorithm, B: entries[b].Algorithm, UncorrectedP: p})
			ahead = append(ahead, above)
		}
	}
	for i, p := range stats.Holm(lists.Map(r.Pairs, func(pair PairAcrossTasks) float64 { return pair.UncorrectedP })) {
		r.Pairs[i].P, r.Pairs[i].Verdict = p, verdictOf(ahead[i], max(p, r.FriedmanP))
	}
	// The least p-value is that of n leads with one sign: two of their 2ⁿ patterns.
	r.TooFewProblems = !canBeSignificant(math.Ldexp(2, -r.Problems), len(r.Pairs))
}

// leads returns, for each problem, the mean lead on its tasks of one algorithm over another.
func (r *Ranking) leads(a, b int) []float64 {
	return lists.Map(r.problems, func(problem []*Contest) float64 {
		leads := lists.Map(problem, func(c *Contest) float64 { return c.pair(c.Entries[a], c.Entries[b]).lead })
		return withoutRounding(stat.Mean(leads, nil))
	})
}

// Against returns the pair that has a as its A, and b as its B. Both must have a Standing.
func (r *Ranking) Against(a, b *record.Algorithm) PairAcrossTasks {
	column := func(algorithm *record.Algorithm) int {
		return slices.IndexFunc(r.field, func(i int) bool { return r.Contests[0].Entries[i].Algorithm == algorithm })
	}
	pair := r.Pairs[pairIndex(column(a), column(b), len(r.field))]
	if pair.A != a {
		pair.A, pair.B = a, b
		pair.Verdict = map[Verdict]Verdict{Better: Worse, Worse: Better, Undecided: Undecided}[pair.Verdict]
	}
	return pair
}
