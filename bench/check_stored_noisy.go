package bench

import (
	"context"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/record"
)

// testsAsStored evaluates the answers of noisy runs afresh, and is false if several stored tests lie
// far outside the new values. Noise may have rare, large jumps that a stored mean met and a few new
// values did not, so a doubt is followed by a much closer look.
func (t *ResolvedTask) testsAsStored(ctx context.Context, studySeed uint64, runs []record.Run) bool {
	const closeLook = 150
	enough := max(3, len(runs)/4)
	for _, evaluations := range []int{record.NoisyRepeats, closeLook} {
		runs = t.outlyingTests(ctx, studySeed, runs, evaluations)
		if len(runs) < enough {
			return true
		}
	}
	return false
}

// outlyingTests returns the runs whose stored tests are further from their fresh values than
// any answer's values are from each other.
func (t *ResolvedTask) outlyingTests(
	ctx context.Context, studySeed uint64, runs []record.Run, evaluations int,
) (outlying []record.Run) {
	distances := make([]float64, len(runs))
	widest := 0.0
	for i, run := range runs {
		values := t.freshValuesOfAnswer(studySeed, &run, evaluations)
		if ctx.Err() != nil {
			return nil
		}
		if len(values) > 0 {
			low, high := slices.Min(values), slices.Max(values)
			distances[i] = max(low-*run.Test, *run.Test-high)
			widest = max(widest, high-low)
		}
	}
	for i, run := range runs {
		if widest > 0 && distances[i] > widest {
			outlying = append(outlying, run)
		}
	}
	return outlying
}

// freshValuesOfAnswer returns none if the task crashes, since it can then add no wrong record.
func (t *ResolvedTask) freshValuesOfAnswer(studySeed uint64, run *record.Run, evaluations int) (values []float64) {
	text := run.Answer
	if text == nil {
		text = run.Genome
	}
	answer, err := t.space.Decode(text)
	if err != nil || run.Test == nil {
		return nil
	}
	err = t.withInstance(t.InstanceSeed(studySeed, run.Number), func(instance functions.Instance) (err error) {
		values, err = t.freshValues(instance, answer.At(0), run, evaluations)
		return err
	})
	if err != nil {
		return nil
	}
	return values
}
