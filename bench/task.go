package bench

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/results"
)

// A Task is a task as a name asked for it.
type Task struct {
	results.Identity
	// Source is the task before the name's target was applied.
	Source functions.Task

	space *functions.Space
	goal  functions.Goal
}

// Space implements functions.Task.
func (t *Task) Space() *functions.Space { return t.space }

// Goal implements functions.Task.
func (t *Task) Goal() functions.Goal { return t.goal }

// Instance implements functions.Task.
func (t *Task) Instance(seed uint64) (functions.Instance, error) { return t.Source.Instance(seed) }

// InstanceSeed returns the seed of the instance that run number i, from 1, of every
// algorithm meets in a study.
func (t *Task) InstanceSeed(studySeed uint64, run int) uint64 {
	return draw.Seed(studySeed, "instance", t.ID, run)
}

// Evaluate returns the fitness of genomes on one instance. If it fails, it returns
// the values up to then.
func (t *Task) Evaluate(ctx context.Context, instanceSeed uint64, genomes functions.Batch) (fitness []float64, err error) {
	defer guard.Recover(&err)
	if err := t.space.Check(genomes); err != nil {
		return nil, err
	}
	instance, err := t.Instance(instanceSeed)
	if err != nil {
		return nil, err
	}
	defer guard.Close(instance, &err)
	part := make([]float64, t.space.BatchSize())
	for len(fitness) < genomes.Len() && ctx.Err() == nil {
		batch := genomes.Slice(len(fitness), min(len(fitness)+len(part), genomes.Len()))
		if err := instance.Evaluate(batch, part[:batch.Len()]); err != nil {
			return fitness, err
		}
		fitness = append(fitness, part[:batch.Len()]...)
	}
	return fitness, context.Cause(ctx)
}

// Task returns the task that a name such as "pendulum:net=snn,seconds=60" asks for.
func (h Harness) Task(ctx context.Context, label string) (_ *Task, err error) {
	defer refuse(&err)
	defer guard.Recover(&err)
	if _, err := functions.Kernels(); err != nil {
		return nil, err
	}
	var common commonParameters
	source, err := h.sourceTask(ctx, label, &common)
	if err != nil {
		return nil, err
	}

	t := &Task{Identity: source.Identity, Source: source.value, space: source.value.Space(), goal: source.value.Goal()}
	if common.Target.given {
		t.goal.Target = common.Target.value
	}
	if err := errors.Join(t.space.Validate(), checkGoal(t.goal)); err != nil {
		return nil, fmt.Errorf("task %s: %w", label, err)
	}
	t.ID = extend(t.ID, "target="+target{value: t.goal.Target}.String())
	digest := sha256.Sum256(fmt.Appendln(nil, t.Digest, t.space.Bits, t.space.Bounds, t.space.Torus, t.goal.Direction, t.goal.Hint))
	t.Digest = fmt.Sprintf("%x", digest[:8])
	return t, nil
}

func (h Harness) sourceTask(ctx context.Context, label string, common *commonParameters) (named[functions.Task], error) {
	if isProgram(label) {
		return h.programTask(ctx, label, common)
	}
	entries, err := catalogue(builtinTasks(), h.Tasks)
	if err != nil {
		return named[functions.Task]{}, err
	}
	return parseName("task", label, entries, param.List(common)...)
}

func checkGoal(goal functions.Goal) error {
	numbers := []float64{goal.Hint.Chance}
	if goal.Target != nil {
		numbers = append(numbers, *goal.Target)
	}
	for _, y := range goal.Yardsticks {
		numbers = append(numbers, y.Fitness)
	}
	for _, x := range numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("the numbers of a goal must be finite, not %v", x)
		}
	}
	return nil
}

// commonParameters are those that every task takes.
type commonParameters struct {
	Target target `param:"target" help:"the fitness that solves the task and ends a run: a number, or none"`
}

type target struct {
	value *float64
	given bool
}

func (t *target) Set(text string) error {
	if *t = (target{given: true}); strings.EqualFold(text, "none") {
		return nil
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Errorf("target must be a number or none, not %q", text)
	}
	t.value = &x
	return nil
}

func (t target) String() string {
	if t.value == nil {
		return "none"
	}
	return fmt.Sprint(*t.value + 0)
}
