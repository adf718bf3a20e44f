package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// Speedup estimates how many times sooner than the baseline an entry gets to a fitness
// that the baseline can reach. It is undefined on a noisy task, if the baseline crashed,
// or if a first guess typically does as well as the baseline's whole run. Nor does a thinned
// log know when a run got there.
//
// Where instances are alike, it is the ratio of the ERTs to the SpeedupLevel. Where they
// differ, each instance has its own level: see pairedSpeedup.
func (c *Contest) Speedup(e *Entry) Estimate {
	baseline := c.soundBaseline()
	switch {
	case baseline == nil || len(e.sample) == 0 || e.Thinned:
		return stats.Point(math.NaN())
	case c.levelPerInstance(baseline) && c.paired(e, baseline):
		return c.pairedSpeedup(e, baseline)
	}
	return c.pooledSpeedup(e, baseline)
}

// SpeedupLevel returns the one fitness to which speed-ups are measured: the target on a
// hit-or-miss task, and elsewhere the baseline's median result, capped at the target.
// It is NaN if speed-ups are undefined, or if each instance has its own level.
func (c *Contest) SpeedupLevel() float64 {
	baseline := c.soundBaseline()
	if baseline == nil || c.levelPerInstance(baseline) {
		return math.NaN()
	}
	return c.Task.Sign() * newLevelRule(c.Task, baseline.sample).level(resample.Once(len(baseline.sample)))
}

func (c *Contest) soundBaseline() *Entry {
	baseline := c.WithRole(record.Baseline)
	if baseline == nil || c.Noisy || baseline.Crashes > 0 {
		return nil
	}
	return baseline
}

func (c *Contest) levelPerInstance(baseline *Entry) bool {
	return !c.alike && c.Task.Chance == 0 && len(baseline.instances) > 1
}

// pooledSpeedup chooses the level again in each resample, since that too is an estimate.
func (c *Contest) pooledSpeedup(e, baseline *Entry) Estimate {
	rule := newLevelRule(c.Task, baseline.sample)
	theirs := newRuntimes(c.Task, rule.runs)
	ours := newRuntimes(c.Task, e.sample)
	speedup := func(counts [][]int) float64 {
		level := rule.level(counts[0])
		if math.IsNaN(level) {
			return level
		}
		return theirs.ert(level, counts[0]) / ours.ert(level, counts[1])
	}
	value := speedup([][]int{resample.Once(len(baseline.sample)), resample.Once(len(e.sample))})
	if e == baseline || value == 0 {
		return stats.Point(value) // resampling could only repeat it
	}
	seed := draw.Seed(c.seed, "resample", c.Task.SeedKey, e.Algorithm.SeedKey)
	return stats.Bootstrap(seed, speedup, len(baseline.sample), len(e.sample))
}

// A levelRule finds the level in resamples of the baseline's runs.
type levelRule struct {
	task *record.Task
	// runs are in falling order of their final merits.
	runs   []*record.Run
	finals []float64
	// firsts are the merits of the first evaluations in rising order, and firstRuns
	// has the index into runs of each.
	firsts      []float64
	firstRuns   []int
	firstCounts []int // scratch
}

func newLevelRule(task *record.Task, runs []*record.Run) *levelRule {
	final := func(run *record.Run) float64 { return meritBy(task, run, math.Inf(1)) }
	r := &levelRule{task: task, runs: slices.Clone(runs), firstCounts: make([]int, len(runs))}
	slices.SortStableFunc(r.runs, func(a, b *record.Run) int { return cmp.Compare(final(b), final(a)) })
	for i, run := range r.runs {
		r.finals = append(r.finals, final(run))
		r.firstRuns = append(r.firstRuns, i)
	}
	first := func(i int) float64 { return meritBy(task, r.runs[i], 1) }
	slices.SortStableFunc(r.firstRuns, func(i, j int) int { return cmp.Compare(first(i), first(j)) })
	r.firsts = lists.Map(r.firstRuns, first)
	return r
}

// level takes the times that each of the runs counts, and returns a merit or NaN.
func (r *levelRule) level(counts []int) float64 {
	level := min(resample.Nth(r.finals, counts, (len(counts)+1)/2), trace.TargetMerit(r.task))
	if r.task.Chance > 0 && r.task.Target != nil {
		level = trace.TargetMerit(r.task)
	}
	for k, i := range r.firstRuns {
		r.firstCounts[k] = counts[i]
	}
	if level <= resample.SortedMedian(r.firsts, r.firstCounts) {
		return math.NaN()
	}
	return level
}

// runtimes has each run's runtime to the last level that was asked for. Resampled levels
// lie close together, and reading every trace for each would make a large study miss the
// cache all the time.
type runtimes struct {
	task *record.Task
	runs []*record.Run
	// A run's runtime holds for the levels above its floor and up to its ceiling.
	known          []runtime
	floor, ceiling []float64
}

func newRuntimes(task *record.Task, runs []*record.Run) *runtimes {
	n := len(runs)
	return &runtimes{task, runs, make([]runtime, n), make([]float64, n), make([]float64, n)}
}

func (t *runtimes) ert(level float64, counts []int) float64 {
	var spent, successes float64
	for i, count := range counts {
		if level <= t.floor[i] || level > t.ceiling[i] {
			t.update(i, level)
		}
		spent += float64(count) * t.known[i].spent
		if t.known[i].reached {
			successes += float64(count)
		}
	}
	return spent / successes
}

func (t *runtimes) update(i int, level float64) {
	run := t.runs[i]
	t.known[i] = runtimeTo(level, t.task, run)
	t.floor[i], t.ceiling[i] = math.Inf(-1), math.Inf(1)
	first := trace.FirstReaching(level, t.task, run)
	if first > 0 {
		t.floor[i] = t.task.Sign() * run.Trace[first-1][1]
	}
	if first < len(run.Trace) {
		t.ceiling[i] = t.task.Sign() * run.Trace[first][1]
	}
}
