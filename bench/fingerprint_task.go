package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

const (
	fingerprintGenomes = 8
	// mostAttempts in a row tell a genome that always fails from one that fails by chance.
	mostAttempts = 30
)

// takeFingerprints records how the plan's tasks and algorithms behave now. One that crashes
// gets none: its runs will crash too, and say why. A task that is written wrongly is refused.
func (h Harness) takeFingerprints(ctx context.Context, r *resolvedPlan) error {
	err := parallel.Do(ctx, h.Workers, len(r.Tasks)+len(r.Algorithms), func(ctx context.Context, i int) error {
		if i < len(r.Tasks) {
			task := r.tasks[r.Tasks[i].ID]
			var err error
			r.Tasks[i].Fingerprint, err = task.wholeFingerprint(ctx, task.InstanceSeed(r.Seed, 1), r.Tasks[i].Budget)
			if errors.As(err, new(usage.Error)) {
				return fmt.Errorf("task %s: %w", task.Label, err)
			}
			return nil
		}
		planned := &r.Algorithms[i-len(r.Tasks)]
		if standIn, ok := r.standInFor(planned.ID); ok {
			planned.Fingerprint = standIn.repeatableFingerprint(ctx, r.algorithms[planned.ID], longestReplay)
		}
		return nil
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// wholeFingerprint adds a descent where one can tell something, at the cost of at most one run.
func (t *ResolvedTask) wholeFingerprint(
	ctx context.Context, instanceSeed uint64, budget int,
) (record.TaskFingerprint, error) {
	f, err := t.fingerprint(ctx, instanceSeed, t.fingerprintGenomes())
	if err == nil && !f.Noisy && !t.builtin && !t.goal.Hint.HitOrMiss() {
		f.Descent = t.descend(ctx, instanceSeed, min(budget/2, longestDescent), f)
	}
	return f, err
}

func (t *ResolvedTask) fingerprintGenomes() []functions.Genome {
	rng := draw.New(draw.Seed(0, "fingerprint"))
	genomes := make([]functions.Genome, fingerprintGenomes)
	for i := range genomes {
		genomes[i] = t.space.Random(rng)
	}
	return genomes
}

// fingerprint evaluates each genome twice on an instance, and more often if that shows noise.
func (t *ResolvedTask) fingerprint(
	ctx context.Context, instanceSeed uint64, genomes []functions.Genome,
) (record.TaskFingerprint, error) {
	f := record.TaskFingerprint{Values: make([][]float64, len(genomes))}
	err := t.withInstance(instanceSeed, func(instance functions.Instance) error {
		if err := t.gather(ctx, instance, genomes, &f, 2); err != nil {
			return err
		}
		f.Noisy = slices.ContainsFunc(f.Values, func(values []float64) bool {
			return len(values) == 2 && !f.SameFitness(values[0], values[1])
		})
		if f.Noisy {
			return t.gather(ctx, instance, genomes, &f, record.NoisyRepeats)
		}
		for i, values := range f.Values {
			f.Values[i] = values[:min(len(values), 1)]
		}
		return nil
	})
	if err != nil {
		return record.TaskFingerprint{}, err
	}
	return f, nil
}

// gather evaluates the genomes in rounds, until each has some number of finite values in a
// fingerprint, or has failed too often in a row.
func (t *ResolvedTask) gather(
	ctx context.Context, instance functions.Instance, genomes []functions.Genome, f *record.TaskFingerprint, wanted int,
) error {
	failures := make([]int, len(genomes))
	for open := true; open && ctx.Err() == nil; {
		open = false
		for i, g := range genomes {
			if len(f.Values[i]) >= wanted || failures[i] == mostAttempts {
				continue
			}
			open = true
			began := time.Now()
			more, err := repeatedly(instance, t.space, g, 1)
			if err != nil {
				return err
			}
			t.pace.evaluation.add(time.Since(began))

			f.Values[i] = append(f.Values[i], more...)
			if len(more) == 0 {
				failures[i]++
			}
			f.Flaky = f.Flaky || failures[i] > 0 && len(f.Values[i]) > 0
			if len(more) > 0 {
				failures[i] = 0
			}
		}
	}
	return context.Cause(ctx)
}

// stillGives reports whether a new instance gives genomes the values that it gave before.
// It looks at each genome once, and closely only if that raises a doubt.
func (t *ResolvedTask) stillGives(
	ctx context.Context, instanceSeed uint64, genomes []functions.Genome, before record.TaskFingerprint,
) (bool, error) {
	doubts := 0
	err := t.withInstance(instanceSeed, func(instance functions.Instance) error {
		for i, g := range genomes {
			now, err := repeatedly(instance, t.space, g, 1)
			if err != nil {
				return err
			}
			if !before.Admits(i, now) {
				doubts++
			}
		}
		return context.Cause(ctx)
	})
	// Under noise, about one fresh value in five lies outside the earlier ten.
	if err != nil || doubts == 0 || before.Noisy && doubts < len(genomes)/2 {
		return true, err
	}
	now, err := t.fingerprint(ctx, instanceSeed, genomes)
	return !before.Differs(now), err
}
