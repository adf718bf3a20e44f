package predict

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/results/record"
)

// A scoring judges runs on one instance, with no need of an optimum or of units. A merit is fitness
// times the sign that makes higher better.
type scoring struct {
	task *record.Task
	// best is the highest merit that any run found, and median that of uniform genomes.
	best, median float64
}

// share returns how many of the digits from the median to the best a merit has, from 0 to 1.
func (s scoring) share(merit float64) float64 {
	if merit >= s.best {
		return 1
	}
	digits := 8.0
	if s.task.Reals == 0 {
		digits = 3
	}
	if merit <= s.median {
		return 0
	}
	return min(-math.Log10((s.best-merit)/(s.best-s.median))/digits, 1)
}

// A headStart is the evaluations that a probe took before a run began, and the best merit among them.
type headStart struct {
	evaluations int
	merit       float64
}

// score is the mean share of a run's best so far, at 5%, 10%, …, 100% of the budget.
func (s scoring) score(run *record.Run, probe headStart) float64 {
	if run.Noisy {
		// The best so far is a lucky draw, so only the answer's mean fresh fitness counts.
		return s.share(finalMerit(s.task, run))
	}
	const checkpoints = 20
	sum := 0.0
	for k := 1; k <= checkpoints; k++ {
		t := s.task.Budget*k/checkpoints - probe.evaluations
		if t >= 0 {
			sum += s.share(max(probe.merit, meritAt(s.task, run, t)))
		}
	}
	return sum / checkpoints
}

func meritAt(task *record.Task, run *record.Run, evaluations int) float64 {
	i := sort.Search(len(run.Trace), func(i int) bool { return run.Trace[i][0] > float64(evaluations) })
	if i == 0 {
		return math.Inf(-1)
	}
	return task.Sign() * run.Trace[i-1][1]
}

func finalMerit(task *record.Task, run *record.Run) float64 {
	if run.Noisy && run.Test != nil {
		return task.Sign() * *run.Test
	}
	return meritAt(task, run, run.Evaluations)
}

// The scores of a task or a family. Each is a mean over runs.
type scores struct {
	// portfolio has one for each of its algorithms.
	portfolio []float64
	// oracle is that of the best algorithm for each task, chosen on other runs than it is scored on.
	oracle, rule, auto float64
}

// addScaled adds a multiple of other scores.
func (s *scores) addScaled(factor float64, other scores) {
	if s.portfolio == nil {
		s.portfolio = make([]float64, len(other.portfolio))
	}
	floats.AddScaled(s.portfolio, factor, other.portfolio)
	s.oracle += factor * other.oracle
	s.rule += factor * other.rule
	s.auto += factor * other.auto
}

func meanScores(all []scores) (mean scores) {
	for _, s := range all {
		mean.addScaled(1/float64(len(all)), s)
	}
	return mean
}

// taskScores returns the mean of the scores on each instance of a task. The oracle chooses on the even
// instances and is scored on the odd ones, and the reverse, so it gains nothing from luck.
func taskScores(instances []scores) scores {
	var halves [2][]scores
	for i, s := range instances {
		halves[i%2] = append(halves[i%2], s)
	}
	even, odd := meanScores(halves[0]).portfolio, meanScores(halves[1]).portfolio
	mean := meanScores(instances)
	mean.oracle = (odd[floats.MaxIdx(even)] + even[floats.MaxIdx(odd)]) / 2
	return mean
}
