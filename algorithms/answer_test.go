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

// A namer is a search that names answers, with a space and a budget at which that is not its best genome.
type namer struct {
	Algorithm
	space  functions.Space
	budget int
}

func namers() []namer {
	return []namer{
		{NewCMAES(), functions.Space{Bounds: functions.Box(3, -5, 5)}, 200},
		{NewUMDA(), functions.Space{Bits: 40}, 300},
		{Bayes{}, functions.Space{Bounds: functions.Box(2, -0.1, 0.1)}, 30},
		{Auto{}, functions.Space{Bounds: functions.Box(2, -0.1, 0.1)}, 30},
	}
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
	for _, c := range namers() {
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

// watching passes genomes on unchanged, but as copies and one at a time.
func watching(o Objective) Objective {
	return evaluateFunc{o, func(genomes functions.Batch, fitness []float64) (int, error) {
		for i := range genomes.Len() {
			if n, err := o.Evaluate(batchOfOne(o.Space(), genomes.At(i)), fitness[i:]); err != nil {
				return i + n, err
			}
		}
		return genomes.Len(), nil
	}}
}

// repairing clears the first gene, in place.
func repairing(o Objective) Objective {
	return evaluateFunc{o, func(genomes functions.Batch, fitness []float64) (int, error) {
		for i := range genomes.Len() {
			if g := genomes.At(i); len(g.Reals) > 0 {
				g.Reals[0] = 0
			} else {
				g.Bits[0] &^= 1
			}
		}
		return o.Evaluate(genomes, fitness)
	}}
}

func TestASearchsAnswerPassesOnlyWrappersThatKeepItsGenomes(t *testing.T) {
	withInteger := functions.NewSpace(
		functions.Variable{Name: "x", Low: -5, High: 5}, functions.Variable{Name: "n", Low: -3, High: 3, Integer: true})
	constrained := func() functions.Task {
		rng := draw.New(7)
		return functions.FromConstrainedFunc(func(x, g, _ []float64) float64 {
			g[0] = 1 - x[1]
			return x[0]*x[0] + x[1]*x[1] + 0.01*rng.NormFloat64()
		}, functions.Box(2, -5, 5), functions.Constraints{Inequalities: 1}, functions.Goal{Direction: functions.Minimize})
	}
	check := func(algorithm Algorithm, task func() functions.Task, budget int, inner, outer func(Objective) Objective) {
		t.Helper()
		through := func(wrap func(Objective) Objective) Outcome {
			return run(t, searchFunc(func(o Objective) error {
				return algorithm.Search(t.Context(), outer(wrap(inner(o))), draw.New(1))
			}), task(), budget, 0)
		}
		plain := through(func(o Objective) Objective { return o })
		if got := through(func(o Objective) Objective { return struct{ Objective }{o} }); !got.Answer.Equal(plain.Answer) {
			t.Errorf("%T answers %v through a wrapper, and else %v", algorithm, got.Answer, plain.Answer)
		}
		// Split batches move the polls, so this may be another run.
		if watched := through(watching); watched.Answer.Equal(watched.Best) {
			t.Errorf("%T lost its answer by being watched", algorithm)
		}
		for _, wrap := range []func(Objective) Objective{
			repairing, func(o Objective) Objective { return watching(repairing(o)) },
		} {
			if repaired := through(wrap); !repaired.Answer.Equal(repaired.Best) {
				t.Errorf("%T answers %v after repairs, but the best is %v", algorithm, repaired.Answer, repaired.Best)
			}
		}
	}
	same := func(o Objective) Objective { return o }
	for _, c := range namers() {
		task := func() functions.Task { return noisyOn(c.space) }
		limit := func(o Objective) Objective { return Limit(o, c.budget) }
		check(c.Algorithm, task, c.budget, same, same)
		check(c.Algorithm, task, 1000, limit, limit)
	}
	polled := func() functions.Task { return noisyOn(*withInteger) }
	check(NewCMAES(), polled, 500, PollDiscrete, same)
	check(NewCMAES(), polled, 500, same, PollDiscrete)
	check(NewCMAES(), constrained, 500, same, same)
}
