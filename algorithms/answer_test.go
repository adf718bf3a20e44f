package algorithms

import (
	"errors"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// noisyOn returns a slightly noisy task, which is best where every bit and real is 0.
func noisyOn(space functions.Space) functions.Task {
	rng := draw.New(7)
	instance := functions.Func(func(g functions.Genome) float64 {
		sum := 0.01 * rng.NormFloat64()
		for _, word := range g.Bits {
			sum += float64(word)
		}
		for _, x := range g.Reals {
			sum += x * x
		}
		return sum
	})
	return fixedTask{space, functions.Goal{Direction: functions.Minimize}, instance}
}

// namers are the searches that name answers, with a space and a budget at which that is not their best genome.
var namers = []struct {
	Algorithm
	space  functions.Space
	budget int
}{
	{NewCMAES(), functions.Space{Bounds: functions.Box(3, -5, 5)}, 200},
	{NewUMDA(), functions.Space{Bits: 40}, 300},
	{Bayes{}, functions.Space{Bounds: functions.Box(2, -0.1, 0.1)}, 30},
	{Auto{}, functions.Space{Bounds: functions.Box(2, -0.1, 0.1)}, 30},
}

// An evaluateFunc is a user's wrapper that a test writes in place.
type evaluateFunc struct {
	Objective
	evaluate func(functions.Batch, []float64) (int, error)
}

func (e evaluateFunc) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	return e.evaluate(genomes, fitness)
}

func TestAStagesAnswerLapsesWhenTheRunGoesOn(t *testing.T) {
	for _, c := range namers {
		mine := c.space.Random(draw.New(2))
		stage := func(o Objective) error { return c.Search(t.Context(), Limit(o, c.budget), draw.New(1)) }
		name := func(o Objective) error { return Recommend(o, mine) }
		goOn := func(o Objective) error { return evaluateOne(o, c.space.Random(draw.New(3))) }
		tooShortToName := func(o Objective) error { return c.Search(t.Context(), Limit(o, 1), draw.New(1)) }
		withoutBudget := func(o Objective) error { return c.Search(t.Context(), Limit(o, 0), draw.New(1)) }
		namingWrapper := func(o Objective) error {
			return stage(evaluateFunc{o, func(genomes functions.Batch, fitness []float64) (int, error) {
				n, err := o.Evaluate(genomes, fitness)
				return n, errors.Join(err, name(o))
			}})
		}
		for i, script := range []struct {
			steps []searchFunc
			want  string
		}{
			{[]searchFunc{stage}, "the stage's"},
			{[]searchFunc{stage, withoutBudget}, "the stage's"},
			{[]searchFunc{name, stage}, "the stage's"},
			{[]searchFunc{stage, goOn}, "the best"},
			{[]searchFunc{stage, tooShortToName}, "the best"},
			{[]searchFunc{stage, name}, "mine"},
			{[]searchFunc{stage, name, goOn}, "mine"},
			{[]searchFunc{name, stage, goOn}, "mine"},
			{[]searchFunc{namingWrapper}, "mine"},
		} {
			outcome := run(t, searchFunc(func(o Objective) error {
				for _, step := range script.steps {
					if err := step(o); err != nil && !errors.Is(err, ErrDone) {
						return err
					}
				}
				return nil
			}), noisyOn(c.space), 1000, 0)
			got := "the stage's"
			if outcome.Answer.Equal(mine) {
				got = "mine"
			} else if outcome.Answer.Equal(outcome.Best) {
				got = "the best"
			}
			if got != script.want {
				t.Errorf("%T, script %d: the answer is %s, want %s", c.Algorithm, i, got, script.want)
			}
		}
	}
}
