package inspect

import (
	"context"
	"errors"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
)

// Domain returns the genomes that Evaluate takes: those of the space, but for a suite, whose
// functions are defined outside the box that is searched. Under constraints the box is one of them.
func Domain(t *bench.ResolvedTask) *functions.Space {
	if _, ok := t.Source.(functions.Suite); !ok || t.Space().Constrained() || !t.Space().Numeric() {
		return t.Space()
	}
	const far = 1e100
	return &functions.Space{Bits: t.Space().Bits, Bounds: functions.Box(len(t.Space().Bounds), -far, far)}
}

// Evaluate returns the fitness of genomes on one instance, as the task gives it, and their rows of
// constraints, one after another.
func Evaluate(
	ctx context.Context, t *bench.ResolvedTask, instanceSeed uint64, genomes functions.Batch,
) (fitness, values []float64, err error) {
	if err := Domain(t).Check(genomes); err != nil {
		return nil, nil, err
	}
	length := t.Space().RowLength()
	fitness, values = make([]float64, genomes.Len()), make([]float64, genomes.Len()*length)
	err = trial.On(t, instanceSeed, func(instance trial.Instance) error {
		for first := 0; first < genomes.Len() && ctx.Err() == nil; first += t.Space().BatchSize() {
			end := min(first+t.Space().BatchSize(), genomes.Len())
			err := instance.EvaluateConstrained(genomes.Slice(first, end), fitness[first:end], values[first*length:end*length])
			if err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, nil, err
	}
	return fitness, values, nil
}

// Test returns the held-out scores of genomes on one instance.
func Test(
	ctx context.Context, t *bench.ResolvedTask, instanceSeed uint64, genomes functions.Batch,
) ([]float64, error) {
	if err := t.Space().Check(genomes); err != nil {
		return nil, err
	}
	scores := make([]float64, genomes.Len())
	err := trial.On(t, instanceSeed, func(instance trial.Instance) (err error) {
		tester, ok := instance.Instance.(functions.Tester)
		if !ok {
			return usage.Errorf("task %s has no held-out test", t.Label)
		}
		for i := 0; i < len(scores) && err == nil; i++ {
			scores[i], err = tester.Test(genomes.At(i))
			err = errors.Join(err, context.Cause(ctx))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return scores, nil
}
