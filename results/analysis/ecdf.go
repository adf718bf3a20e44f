package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/record"
)

// AllFunctions is the Group of an ECDF that pools every function of its dimension.
const AllFunctions = "all"

// An ECDF is COCO's runtime distribution (Hansen et al. 2021) for some tasks of one
// dimension: the share of their targets that an algorithm reaches within a budget, if it is
// restarted whenever a run fails. Dimensions and suites are never pooled.
type ECDF struct {
	// Suite is empty for tasks that belong to none.
	Suite, Group string
	Dimension    int
	// Contests are those that every algorithm with a curve ran, and LeftOut the others.
	Contests, LeftOut []*Contest
	// Evaluations are the budgets, up to at least ten times the longest run.
	Evaluations []float64
	Curves      []ECDFCurve
}

// An ECDFCurve has one algorithm's share at each of the budgets.
type ECDFCurve struct {
	Algorithm *record.Algorithm
	Shares    []float64
	// LongestRun is the budget beyond which the curve rests on simulated restarts alone.
	LongestRun int
	// Crashes, Feasible and Infeasible are the sums of those of its entries.
	Crashes, Feasible, Infeasible int
}

// ECDFs returns one for each suite and dimension, each followed by one for each of its
// groups of functions. Tasks without a Scale take no part.
func (a *Analysis) ECDFs() []ECDF {
	if a.ecdfs != nil {
		return a.ecdfs
	}
	scaled := lists.Filter(a.Contests, func(c *Contest) bool { return c.Scale().Kind != NoScale })
	for _, contests := range lists.GroupBy(scaled, suiteAndDimension) {
		evaluations := ecdfBudgets(contests)
		shares := map[*Entry][]float64{}
		for _, c := range contests {
			for _, e := range c.Ran() {
				shares[e] = c.runtimeDistribution(e, evaluations)
			}
		}
		a.ecdfs = append(a.ecdfs, pool(AllFunctions, contests, evaluations, shares))
		if groups := lists.GroupBy(contests, functionGroup); len(groups) > 1 {
			for _, group := range groups {
				a.ecdfs = append(a.ecdfs, pool(functionGroup(group[0]), group, evaluations, shares))
			}
		}
	}
	slices.SortStableFunc(a.ecdfs, func(x, y ECDF) int {
		return cmp.Or(cmp.Compare(x.Suite, y.Suite), cmp.Compare(x.Dimension, y.Dimension))
	})
	return a.ecdfs
}

type suiteDimension struct {
	suite     string
	dimension int
}

func suiteAndDimension(c *Contest) suiteDimension {
	if c.Task.Function == nil {
		return suiteDimension{"", c.Task.Genes()}
	}
	return suiteDimension{c.Task.Name, c.Task.Genes()}
}

func functionGroup(c *Contest) string {
	if c.Task.Function == nil {
		return ""
	}
	return c.Task.Function.Group
}

// ecdfBudgets returns round numbers, round multiples of the dimension, and the tasks' budgets.
func ecdfBudgets(contests []*Contest) (budgets []float64) {
	longest := 1
	for _, c := range contests {
		budgets = append(budgets, float64(c.Task.Budget))
		longest = max(longest, c.Task.Budget)
		for _, e := range c.Entries {
			longest = max(longest, e.longestRun())
		}
	}
	dimension := float64(contests[0].Task.Genes())
	for power := 1.0; power < 100*float64(longest); power *= 10 {
		for _, multiple := range []float64{1, 1.5, 2, 3, 5, 7, dimension, 2 * dimension, 5 * dimension} {
			budgets = append(budgets, math.Floor(multiple*power))
		}
	}
	slices.Sort(budgets)
	budgets = slices.Compact(budgets)
	last, _ := slices.BinarySearch(budgets, 10*float64(longest))
	return budgets[:last+1]
}

// pool averages the entries' shares over the contests that all their algorithms ran.
func pool(group string, contests []*Contest, evaluations []float64, shares map[*Entry][]float64) ECDF {
	key := suiteAndDimension(contests[0])
	ecdf := ECDF{Suite: key.suite, Group: group, Dimension: key.dimension, Evaluations: evaluations}
	var algorithms []int
	for i := range contests[0].Entries {
		if slices.ContainsFunc(contests, func(c *Contest) bool { return c.ranAll(i) }) {
			algorithms = append(algorithms, i)
		}
	}
	for _, c := range contests {
		if len(c.Ran()) == len(algorithms) {
			ecdf.Contests = append(ecdf.Contests, c)
		} else {
			ecdf.LeftOut = append(ecdf.LeftOut, c)
		}
	}
	if len(ecdf.Contests) == 0 {
		return ecdf
	}
	for _, i := range algorithms {
		curve := ECDFCurve{Algorithm: contests[0].Entries[i].Algorithm, Shares: make([]float64, len(evaluations))}
		for _, c := range ecdf.Contests {
			floats.Add(curve.Shares, shares[c.Entries[i]])
			curve.LongestRun = max(curve.LongestRun, c.Entries[i].longestRun())
			curve.Crashes += c.Entries[i].Crashes
			curve.Feasible += c.Entries[i].Feasible
			curve.Infeasible += c.Entries[i].Infeasible
		}
		for k, sum := range curve.Shares {
			curve.Shares[k] = min(withoutRounding(sum/float64(len(ecdf.Contests))), 1)
		}
		ecdf.Curves = append(ecdf.Curves, curve)
	}
	return ecdf
}

// runtimeDistribution returns, for each budget, the mean over the task's targets of the
// chance that simulated restarts reach the target within it.
func (c *Contest) runtimeDistribution(e *Entry, budgets []float64) []float64 {
	var runs []*record.Run
	distances := map[Scale][]float64{}
	totalWeight := 0.0
	for _, run := range e.sample {
		if s := c.scaleOf(run.Instance); s.Kind != NoScale {
			if distances[s] == nil {
				distances[s] = s.distances()
			}
			runs = append(runs, run)
			totalWeight += e.weight(run)
		}
	}
	shares := make([]float64, len(budgets))
	if len(runs) == 0 {
		return shares
	}

	targets := len(distances[c.scaleOf(runs[0].Instance)])
	var restarts restarts
	for k := range targets {
		var successes, failures []weighted
		for _, run := range runs {
			s := c.scaleOf(run.Instance)
			t := runtimeTo(c.Task.Sign()*s.Best-distances[s][k], c.Task, run)
			if t.reached {
				successes = append(successes, weighted{t.spent, e.weight(run) / totalWeight})
			} else {
				failures = append(failures, weighted{max(t.spent, 1), e.weight(run) / totalWeight})
			}
		}
		restarts.addChances(shares, budgets, successes, failures)
	}
	floats.Scale(1/float64(targets), shares)
	return shares
}
