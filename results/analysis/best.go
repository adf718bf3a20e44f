package analysis

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// A BestAnswer is the best that one algorithm found on one task.
type BestAnswer struct {
	Contest   *Contest
	Algorithm *record.Algorithm
	Run       *record.Run
	// Fitness is that of the Genome. On a noisy task it is the mean of fresh evaluations, unless the
	// run is Untested. It is NaN if no run was feasible: the Run is then the one with the least violation.
	Fitness float64
	// Genome is nil if it is not known, or if no run was feasible. Only then may there be a Closest.
	Genome, Closest json.RawMessage
}

// BestAnswers returns one for each task and algorithm of which a finished run found a fitness,
// feasible or not.
//
// A held-out test has no say in the choice. If the study's folders cannot be read, it returns
// the error together with answers that lack their genomes.
func (a *Analysis) BestAnswers() ([]BestAnswer, error) {
	var best []BestAnswer
	for _, c := range a.Contests {
		for _, e := range c.Ran() {
			run := slices.MaxFunc(e.Runs, func(x, y *record.Run) int {
				return cmp.Or(cmp.Compare(c.answerMerit(x), c.answerMerit(y)), c.Compare(x, y))
			})
			switch merit := c.answerMerit(run); {
			case !math.IsInf(merit, -1):
				best = append(best, BestAnswer{Contest: c, Algorithm: e.Algorithm, Run: run, Fitness: c.Task.Sign() * merit})
			case run.Violation > 0 && !run.Crashed():
				best = append(best, BestAnswer{Contest: c, Algorithm: e.Algorithm, Run: run, Fitness: math.NaN()})
			}
		}
	}
	genomes, err := store.Answers(a.Study, lists.Map(best, func(b BestAnswer) *record.Run { return b.Run }))
	for i := range best {
		if best[i].Run.Violation > 0 {
			best[i].Closest = genomes[i]
		} else {
			best[i].Genome = genomes[i]
		}
	}
	return best, err
}

// Beats reports whether an answer is better than another to the same task, or than the zero one.
func (b BestAnswer) Beats(other BestAnswer) bool {
	if other.Run == nil {
		return true
	}
	sign := b.Contest.Task.Sign()
	return b.Run.Violation < other.Run.Violation || sign*b.Fitness > sign*other.Fitness
}

// answerMerit is -Inf for a run without an answer.
func (c *Contest) answerMerit(run *record.Run) float64 {
	if c.Noisy && !run.Untested() {
		return testMerit(c.Task, run)
	}
	return meritBy(c.Task, run, math.Inf(1))
}
