package results

import (
	"math"
	"slices"
	"sort"

	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
)

// costs has, for each run, the evaluations that it spent on the way to some level,
// and 1 if it got there.
type costs struct {
	task           *Task
	runs           []*Run
	spent, reached []float64
	// A run's cost holds for the levels above its floor and up to its ceiling.
	floor, ceiling []float64
}

// costsTo takes a level in which higher is better.
func (t *Task) costsTo(level float64, runs []*Run) costs {
	each := func() []float64 { return make([]float64, len(runs)) }
	c := costs{t, runs, each(), each(), each(), each()}
	c.moveTo(level)
	return c
}

// moveTo reads only the traces that it must. Resampled levels lie close together, and
// reading every trace for each would make a large study miss the cache all the time.
func (c costs) moveTo(level float64) {
	sign := c.task.Sign()
	for i, floor := range c.floor {
		if floor < level && level <= c.ceiling[i] {
			continue
		}
		trace, spent := c.runs[i].Trace, c.runs[i].Evaluations
		if c.runs[i].Error != "" {
			trace, spent = nil, c.task.Budget // a crashed run fails at its full budget
		}
		c.spent[i], c.reached[i], c.floor[i], c.ceiling[i] = float64(spent), 0, math.Inf(-1), math.Inf(1)
		first := sort.Search(len(trace), func(k int) bool { return sign*trace[k][1] >= level })
		if first > 0 {
			c.floor[i] = sign * trace[first-1][1]
		}
		if first < len(trace) {
			c.spent[i], c.reached[i], c.ceiling[i] = trace[first][0], 1, sign*trace[first][1]
		}
	}
}

func (c costs) ert(counts []int) float64 {
	reached := resample.Sum(c.reached, counts)
	if reached == 0 {
		return math.Inf(1)
	}
	return resample.Sum(c.spent, counts) / reached
}

// ERT estimates the expected running time: all evaluations spent, over the successes.
// It is undefined without a target.
func (c *Contest) ERT(e *Entry) stats.Estimate {
	if c.Task.Target == nil || len(e.Runs) == 0 {
		return stats.Point(math.NaN())
	}
	costs := c.Task.costsTo(c.Task.Sign()**c.Task.Target, e.Runs)
	return stats.Bootstrap(c.resampling(e), func(counts [][]int) float64 { return costs.ert(counts[0]) }, len(e.Runs))
}

// A race is an entry against the baseline, to a level that the baseline's runs decide.
type race struct {
	task *Task
	// baseline is sorted from its best run down. first is its first evaluations,
	// from the lowest up, and byFirst has the index in baseline of each.
	baseline    []*Run
	best, first []float64
	byFirst     []int
	scratch     []int
}

func (c *Contest) race() *race {
	baseline := c.WithRole(Baseline)
	if baseline == nil {
		return nil
	}
	r := &race{task: c.Task, baseline: slices.Clone(baseline.Runs), scratch: make([]int, len(baseline.Runs))}
	final := func(run *Run) float64 { return c.Task.bestBy(run, math.Inf(1)) }
	first := func(i int) float64 { return c.Task.bestBy(r.baseline[r.byFirst[i]], 1) }
	sort.SliceStable(r.baseline, func(i, j int) bool { return final(r.baseline[i]) > final(r.baseline[j]) })
	for i, run := range r.baseline {
		r.best, r.byFirst = append(r.best, final(run)), append(r.byFirst, i)
	}
	sort.SliceStable(r.byFirst, func(i, j int) bool { return first(i) < first(j) })
	for i := range r.byFirst {
		r.first = append(r.first, first(i))
	}
	return r
}

// level returns the target on a hit-or-miss task, and elsewhere the baseline's middle
// result, capped at the target. It is NaN if a first guess typically does as well.
func (r *race) level(counts []int) float64 {
	level := resample.Nth(r.best, counts, (len(counts)+1)/2)
	if target := r.task.Target; target != nil && (r.task.Chance > 0 || r.task.Sign()**target < level) {
		level = r.task.Sign() * *target
	}
	for i, run := range r.byFirst {
		r.scratch[i] = counts[run]
	}
	if level <= resample.SortedMedian(r.first, r.scratch) {
		return math.NaN()
	}
	return level
}

// Level returns the fitness to which speed-ups are measured, or NaN.
func (c *Contest) Level() float64 {
	r := c.race()
	if r == nil {
		return math.NaN()
	}
	return c.Task.Sign() * r.level(resample.Once(len(r.baseline)))
}

// Speedup estimates the baseline's ERT to the Level over the entry's. Each resample
// chooses its own level.
func (c *Contest) Speedup(e *Entry) stats.Estimate {
	r := c.race()
	if r == nil || len(e.Runs) == 0 {
		return stats.Point(math.NaN())
	}
	theirs, ours := c.Task.costsTo(0, r.baseline), c.Task.costsTo(0, e.Runs)
	speedup := stats.Bootstrap(c.resampling(e), func(counts [][]int) float64 {
		level := r.level(counts[0])
		if math.IsNaN(level) {
			return level
		}
		theirs.moveTo(level)
		ours.moveTo(level)
		if e.Algorithm.Role == Baseline {
			return theirs.ert(counts[0]) / theirs.ert(counts[0])
		}
		return theirs.ert(counts[0]) / ours.ert(counts[1])
	}, len(r.baseline), len(e.Runs))
	if speedup.Value == 0 || e.Algorithm.Role == Baseline {
		return stats.Point(speedup.Value) // resampling could only repeat it
	}
	return speedup
}
