// Package judge decides the result of a run once its search has ended. What it evaluates does not
// count against the budget.
package judge

import (
	"bytes"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/bench/internal/change"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/results/record"
)

// FreshEvaluations is how many new values of its answer decide a noisy run.
const FreshEvaluations = 30

// Exact makes sure that the values of a run's best genome, or of its closest, were no lucky draw. It gives
// a feasible answer any held-out test. If the run has mixed two versions of the task, only fresh values show noise.
func Exact(task trial.Task, run *record.Run, instance trial.Instance, best functions.Genome, mixed bool) error {
	fitness, feasible := run.Best()
	if !feasible {
		fitness = math.NaN() // which no value differs from
	}
	tested := feasible && instance.HasTest()
	// A test may rely on what the last evaluation left, such as a trained model.
	if change.LooksForNoise(run.Number, run.Evaluations) || tested {
		known, fresh := []trial.Score{append(trial.Score{fitness}, run.Constraints...)}, 1
		if mixed {
			known, fresh = nil, 2
		}
		again, err := instance.Sample(best, fresh, FreshEvaluations)
		if err != nil {
			return err
		}
		pair := slices.Concat(known, again)
		if len(pair) == 2 && task.Fingerprint.InAnyColumn(fingerprint.Behaviour.ShowsNoise, pair[0], pair[1]) {
			return change.ErrNoisy
		}
	}
	if !tested {
		return nil
	}
	test, err := instance.Test(best)
	if err != nil {
		return err
	}
	if run.TestFailed = math.IsNaN(test); !run.TestFailed {
		run.Test = &test
	}
	return nil
}

// A retest is what fresh evaluations say of a genome.
type retest struct {
	genome functions.Genome
	// mean is nil if they mostly failed, and the violation of its constraints is then +Inf.
	mean         trial.Score
	violation    float64
	fitnessRange [2]float64
}

// Noisy makes the mean of fresh values of the answer the run's result. An answer is feasible if the
// means of its constraints are. If the one that was named is not, the best genome takes its place.
func Noisy(task trial.Task, run *record.Run, instance trial.Instance, named, best functions.Genome) error {
	space := instance.Space
	if named.Bits == nil && named.Reals == nil {
		named = best
	}
	answer, err := newRetest(task, run.Number, instance, named)
	if err != nil {
		return err
	}
	if space.Constrained() && answer.violation > 0 && !named.Equal(best) {
		other, err := newRetest(task, run.Number, instance, best)
		if err != nil {
			return err
		}
		if other.violation < answer.violation {
			answer = other
		}
	}
	text, err := space.Encode(answer.genome)
	if err != nil {
		return err
	}

	// What single draws said of the constraints no longer counts.
	run.Violation, run.Approach, run.Constraints, run.Closest = 0, nil, nil, nil
	if run.TestFailed = answer.mean == nil; !run.TestFailed {
		run.TestRange = &answer.fitnessRange
		run.Constraints = append(run.Constraints, answer.mean[1:]...)
	}
	if space.Constrained() && answer.violation > 0 {
		run.Trace, run.Genome = [][2]float64{}, nil
		if !run.TestFailed {
			run.Violation, run.Closest = answer.violation, text
		}
		return nil
	}
	if len(run.Trace) == 0 { // no single draw was feasible
		run.Trace, run.Genome = [][2]float64{{float64(run.Evaluations), answer.mean[0]}}, text
	}
	if !bytes.Equal(text, run.Genome) {
		run.Answer = text
	}
	if !run.TestFailed {
		run.Test = &answer.mean[0]
		run.Solved = task.Reaches(*run.Test)
	}
	return nil
}

// newRetest takes fresh values of a genome. A penalty or an infeasible draw is a value like any other. A failure
// has none, so it is repeated, but a genome that mostly fails has the worst result.
func newRetest(task trial.Task, run int, instance trial.Instance, g functions.Genome) (retest, error) {
	scores, err := instance.Sample(g, FreshEvaluations, FreshEvaluations)
	if len(scores) == FreshEvaluations && areEqual(scores) {
		scores, err = uncachedScores(task, run, g, scores)
	}
	if len(scores) < FreshEvaluations || err != nil {
		return retest{genome: g, violation: math.Inf(1)}, err
	}
	// About the first score, so that equal values have exactly that mean, and none overflows.
	first := scores[0]
	mean := make(trial.Score, len(first))
	low, high := first[0], first[0]
	for _, score := range scores {
		low, high = min(low, score[0]), max(high, score[0])
		for j, x := range score {
			mean[j] += x/FreshEvaluations - first[j]/FreshEvaluations
		}
	}
	floats.Add(mean, first)
	return retest{g, mean, instance.Space.Violation(mean[1:]), [2]float64{low, high}}, nil
}

func areEqual(scores []trial.Score) bool {
	return !slices.ContainsFunc(scores, func(s trial.Score) bool { return !slices.Equal(s, scores[0]) })
}

// uncachedScores takes each on an instance of its own, since equal ones may be a lucky draw
// that a cache has kept. If the first few are equal too, the answer has no noise.
func uncachedScores(task trial.Task, run int, g functions.Genome, equal []trial.Score) ([]trial.Score, error) {
	const enoughEqual = 3
	var scores []trial.Score
	for replica := 1; replica <= 2*FreshEvaluations && len(scores) < FreshEvaluations; replica++ {
		err := task.OnReplica(run, replica, func(instance trial.Instance) error {
			score, err := instance.Sample(g, 1, 1)
			scores = append(scores, score...)
			return err
		})
		if err != nil {
			return nil, err
		}
		if slices.EqualFunc(scores, equal[:enoughEqual], slices.Equal) {
			return equal, nil
		}
	}
	return scores, nil
}
