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

// A Row is one line of the grid of tasks against algorithms: every algorithm's result on one
// task, or on several together. Every table and figure of that grid is a choice of rows.
type Row struct {
	Contests []*Contest
	// Measure is the one that says most about the tasks.
	Measure Measure
	// Cells has one for each algorithm of the study, in the order of the plan.
	Cells []Cell
}

// A Measure is what the cells of a Row hold.
type Measure string

// One task has the ERT if some run solved it, and else a median. Several have the share of
// their targets that is reached within the budget, or if some have no targets the mean rank.
const (
	ByERT        Measure = "ert"
	byBestMedian Measure = "best_median"
	byTestMedian Measure = "test_median"
	ByTargets    Measure = "targets"
	ByMeanRank   Measure = "mean_rank"
)

// A Cell is one algorithm's part in a Row.
type Cell struct {
	Algorithm *record.Algorithm
	// Value is NaN if the algorithm has no result.
	Value float64
	// Best marks the best finite value, whether or not its lead is significant. No cell has the
	// mark if it would rest on the others' crashes, or on what their logs leave out.
	Best bool
	// Lead is the share of the other values that this one is better than, with ties as half. It is 0 unless finite.
	Lead float64
	// Attempts counts those of the Runs whose task has a target.
	Runs, Attempts, Successes, Crashes int
	// Feasible and Infeasible are the sums of those of its entries.
	Feasible, Infeasible int
}

// NewRow returns the row of some tasks of one study, of which there must be at least one.
func NewRow(contests ...*Contest) Row {
	r := Row{Contests: contests, Measure: measureOf(contests)}
	values, sign := r.Measure.values(contests)
	// NaN compares below every number, so the results have the last of these ranks.
	ranks := stats.Ranks(values, func(x, y float64) int { return cmp.Compare(sign*x, sign*y) })
	results := len(lists.Filter(values, isDefined))
	for i, value := range values {
		cell := newCell(contests, i, value)
		if stats.IsFinite(value) && results > 1 {
			cell.Lead = (ranks[i] - float64(len(values)-results+1)) / float64(results-1)
		}
		r.Cells = append(r.Cells, cell)
	}
	sound := values // the values without the crashed runs
	if survivors := lists.Map(contests, (*Contest).survivors); !slices.Equal(survivors, contests) {
		sound, _ = r.Measure.values(survivors)
	}
	best, bestIfSound := highest(values, sign), highest(sound, sign)
	for _, i := range best {
		r.Cells[i].Best = slices.Contains(bestIfSound, i) && !r.hasBoundsBesides(i)
	}
	return r
}

func measureOf(contests []*Contest) Measure {
	switch c := contests[0]; {
	case len(contests) == 1:
		return c.measureFor(c.Entries...)
	case slices.ContainsFunc(contests, func(c *Contest) bool { return c.Scale().Kind == NoScale }):
		return ByMeanRank
	}
	return ByTargets
}

// measureFor returns the measure that says most about some entries of one task.
func (c *Contest) measureFor(entries ...*Entry) Measure {
	switch {
	case c.Noisy:
		return byTestMedian
	case slices.ContainsFunc(entries, func(e *Entry) bool { return e.Successes() > 0 }):
		return ByERT
	}
	return byBestMedian
}

// Headline returns the one number that says most about an entry: its ERT if it solved the task, and else a median.
func (c *Contest) Headline(e *Entry) (float64, Measure) {
	measure := c.measureFor(e)
	if measure == ByERT {
		return c.ERT(e).Value, measure
	}
	return c.Result(e).Value, measure
}

// values returns each algorithm's, and the sign that makes higher better.
func (m Measure) values(contests []*Contest) (values []float64, sign float64) {
	c := contests[0]
	switch m {
	case ByMeanRank:
		return meanRanks(contests), -1
	case ByTargets:
		return targetsReached(contests), 1
	case ByERT:
		return lists.Map(c.Entries, func(e *Entry) float64 { return c.ERT(e).Value }), -1
	}
	return lists.Map(c.Entries, func(e *Entry) float64 { return c.Result(e).Value }), c.Task.Sign()
}

func meanRanks(contests []*Contest) []float64 {
	ranks := slices.Repeat([]float64{math.NaN()}, len(contests[0].Entries))
	r := rank(contests)
	for column, algorithm := range r.field {
		ranks[algorithm] = stat.Mean(r.ranksOf(column), nil)
	}
	return ranks
}

// targetsReached returns each algorithm's ECDF at the tasks' budgets. It is over the tasks of their
// ranking, so that the shares can be compared, or over all tasks if there is no ranking.
func targetsReached(contests []*Contest) (shares []float64) {
	var r Ranking
	if r.chooseField(contests); r.Contests != nil {
		contests = r.Contests
	}
	for i := range contests[0].Entries {
		reached := lists.Map(contests, func(c *Contest) float64 { return c.targetsReached(c.Entries[i]) })
		shares = append(shares, withoutRounding(stat.Mean(reached, nil)))
	}
	return shares
}

// targetsReached is NaN without runs.
func (c *Contest) targetsReached(e *Entry) float64 {
	if len(e.Runs) == 0 {
		return math.NaN()
	}
	if e.targetsReached == nil {
		share := c.runtimeDistribution(e, []float64{float64(c.Task.Budget)})[0]
		e.targetsReached = new(min(withoutRounding(share), 1))
	}
	return *e.targetsReached
}

func newCell(contests []*Contest, algorithm int, value float64) Cell {
	cell := Cell{Algorithm: contests[0].Entries[algorithm].Algorithm, Value: value}
	for _, c := range contests {
		e := c.Entries[algorithm]
		cell.Runs += len(e.Runs)
		cell.Crashes += e.Crashes
		cell.Feasible += e.Feasible
		cell.Infeasible += e.Infeasible
		if c.Task.Target != nil {
			cell.Attempts += len(e.Runs)
			cell.Successes += e.Successes()
		}
	}
	return cell
}

func isDefined(value float64) bool { return !math.IsNaN(value) }

// highest returns the indices of the highest sign*value, if that is finite and has a rival.
func highest(values []float64, sign float64) (indices []int) {
	defined := lists.Filter(values, isDefined)
	if len(defined) < 2 {
		return nil
	}
	top := max(sign*slices.Min(defined), sign*slices.Max(defined))
	for i, value := range values {
		if sign*value == top && !math.IsInf(top, 0) {
			indices = append(indices, i)
		}
	}
	return indices
}

// hasBoundsBesides reports whether some other algorithm may have done better than its thinned log shows.
// A row of several tasks goes by the logged targets, or by comparisons, which are exact.
func (r Row) hasBoundsBesides(algorithm int) bool {
	c := r.Contests[0]
	return slices.ContainsFunc(c.Entries, func(e *Entry) bool {
		inexact := r.Measure == ByERT && !c.knowsRuntimes(e) ||
			r.Measure == byBestMedian && lastKnown(c.Task.Budget, e) < c.Task.Budget
		return inexact && e != c.Entries[algorithm]
	})
}

// A Place is how one algorithm's runs compare with the others' on the tasks of a Row.
type Place struct {
	// Rank is its mean rank, as in a Ranking of these tasks, or NaN if it has none.
	Rank float64
	// Strength is its mean A12 against the others, over the tasks on which it was compared, or else NaN.
	Strength float64
	// Wins counts the tasks on which it is better than every other.
	Wins int
}

// Places returns one for each of the Cells. They are apart from those because they need every
// pair of algorithms to be tested.
func (r Row) Places() []Place {
	places := lists.Map(meanRanks(r.Contests), func(rank float64) Place { return Place{Rank: rank} })
	strengths := make([][]float64, len(places))
	for _, c := range r.Contests {
		outcome := c.Outcome()
		for _, e := range outcome.Order {
			if strength := c.strength(e, outcome.Order); isDefined(strength) {
				strengths[e.index] = append(strengths[e.index], strength)
			}
		}
		if outcome.Winner != nil {
			places[outcome.Winner.index].Wins++
		}
	}
	for i := range places {
		places[i].Strength = withoutRounding(stat.Mean(strengths[i], nil))
	}
	return places
}
