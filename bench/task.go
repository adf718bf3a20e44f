package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

// A ResolvedTask joins the identity of a task to the code that it stands for. It is a
// functions.Task whose goal has the target that its name asked for.
type ResolvedTask struct {
	record.Identity
	Source functions.Task

	origin
	name  name
	space *functions.Space
	goal  functions.Goal
}

// Space implements functions.Task.
func (t *ResolvedTask) Space() *functions.Space { return t.space }

// Goal implements functions.Task.
func (t *ResolvedTask) Goal() functions.Goal { return t.goal }

// Instance implements functions.Task.
func (t *ResolvedTask) Instance(seed uint64) (functions.Instance, error) {
	return t.Source.Instance(seed)
}

// instanceNumber returns the instance that a run of every algorithm meets. Both count from 1.
func instanceNumber(source functions.Task, run int) int {
	if suite, ok := source.(functions.Suite); ok {
		return suite.InstanceNumber(run)
	}
	return run
}

// InstanceSeed returns what Instance takes for the one that a run, from 1, meets in a study.
func (t *ResolvedTask) InstanceSeed(studySeed uint64, run int) uint64 {
	if suite, ok := t.Source.(functions.Suite); ok {
		return uint64(suite.InstanceNumber(run))
	}
	return draw.Seed(studySeed, "instance", t.SeedKey, run)
}

// inStudy joins the task to its part in the manifest of a study.
func (t *ResolvedTask) inStudy(planned *record.Task, studySeed uint64) trial.Task {
	return trial.Task{Planned: planned, Source: t.Source, Searched: t, StudySeed: studySeed}
}

func (h Harness) taskCatalogue() (catalogue[functions.Task], error) {
	c, err := newCatalogue(record.TaskKind, builtinTasks(), h.Tasks)
	if err == nil {
		_, err = kernel.Select() // which refuses a wrong PEAKBENCH_KERNELS
	}
	return c, usage.Wrap(err)
}

// Task returns the task that a name such as "pendulum:net=snn,seconds=60" asks for.
func (h Harness) Task(ctx context.Context, text string) (*ResolvedTask, error) {
	c, err := h.taskCatalogue()
	if err != nil {
		return nil, err
	}
	return resolveOne(ctx, c, h.resolveTask, text)
}

func (h Harness) resolveTask(ctx context.Context, c catalogue[functions.Task], n name) (_ *ResolvedTask, err error) {
	defer guard.Recover(&err)
	var common commonParameters
	var source configured[functions.Task]
	if n.isProgram() {
		source, err = h.outsideTask(ctx, c.scripts, n, &common)
	} else {
		params := param.List(&common)
		if slices.ContainsFunc(n.settings, isMove) {
			params = append(params, param.List(&common.move)...)
		}
		source, err = c.configure(n, params...)
	}
	if err != nil {
		return nil, err
	}

	t := &ResolvedTask{source.Identity, source.value, source.origin, n, source.value.Space(), source.value.Goal()}
	usualTarget := t.goal.Target
	if common.Target.given {
		t.goal.Target = common.Target.value
	}
	if err := errors.Join(t.setMove(common.move.Move), t.space.Validate(), checkGoal(t.goal)); err != nil {
		return nil, usage.Errorf("task %s: %w", t.Label, err)
	}
	if _, has := t.Parameter(record.TargetKey); !has {
		t.Parameters = append(t.Parameters, targetParameter(t.goal.Target, usualTarget))
	}
	t.Identity = t.WithKeys()
	if t.hasMove() {
		t.SeedKey = t.WithoutMove().SeedKey // so that the moves meet the same instances
	}
	definition := definitionOf(t.space, t.goal)
	t.Digest = checksum(slices.Concat([]byte(t.Digest+" "), definition))
	if t.Own {
		t.definition = slices.Concat(t.definition, definition)
	}
	if t.Own && !n.isProgram() {
		t.step = stepChecksum(t.space)
	}
	t.Code = t.code()
	return t, nil
}

// definitionOf returns the text of a task's digest. Stored studies hold its checksum, so what came
// later is written only for the tasks that have it.
func definitionOf(space *functions.Space, goal functions.Goal) []byte {
	text := fmt.Appendln(nil, space.Bits, space.Bounds, space.Torus, goal.Direction, goal.Hint)
	for _, v := range space.Variables {
		choices, _ := json.Marshal(v.Choices) // Validate has encoded them
		text = fmt.Appendf(text, "%q %v %v %v %v %s\n", v.Name, v.Low, v.High, v.Log, v.Integer, choices)
	}
	if space.Start != nil {
		text = fmt.Appendln(text, space.Start.Bits, space.Start.Reals)
	}
	if !space.Numeric() {
		text = fmt.Appendln(text, space.Permutation)
	}
	if space.Constrained() {
		text = fmt.Appendln(text, space.Constraints, space.Equalities, space.EqualityTolerance())
	}
	return text
}

func checkGoal(goal functions.Goal) error {
	numbers := []*float64{&goal.Hint.Chance, goal.Target, goal.Optimum}
	for _, y := range slices.Concat(goal.Yardsticks, goal.TestYardsticks) {
		numbers = append(numbers, &y.Fitness)
	}
	for _, x := range numbers {
		if x != nil && !stats.IsFinite(*x) {
			return fmt.Errorf("the numbers of a goal must be finite, not %v", *x)
		}
	}
	return nil
}

// Describe returns the task's part in a manifest, without its runs and budget.
func (t *ResolvedTask) Describe() record.Task {
	described := record.Task{
		Identity: t.Identity, Bits: t.space.Bits, Reals: len(t.space.Bounds),
		Permutation: t.space.Permutation, Move: string(t.space.Move), Opaque: t.space.Operators != nil,
		Minimize: t.goal.Direction == functions.Minimize, Target: t.goal.Target, Optimum: t.goal.Optimum,
		Unit: t.goal.Unit, Chance: t.goal.Hint.Chance, AlikeInstances: t.goal.AlikeInstances,
		Yardsticks: describeYardsticks(t.goal.Yardsticks), TestYardsticks: describeYardsticks(t.goal.TestYardsticks),
		Constraints: t.space.Constraints, Equalities: t.space.Equalities,
	}
	if t.space.Equalities > 0 {
		described.Tolerance = t.space.EqualityTolerance()
	}
	for _, v := range t.space.Variables {
		described.Variables = append(described.Variables, v.Name)
	}
	if outside, ok := t.Source.(*program.Task); ok {
		described.Space = outside.WrittenSpace()
	}
	if suite, ok := t.Source.(functions.Suite); ok {
		f := suite.Function()
		described.Function = &record.Function{Number: f.Number, Name: f.Name, Group: f.Group}
	}
	return described
}

func describeYardsticks(yardsticks []functions.Yardstick) (described []record.Yardstick) {
	for _, y := range yardsticks {
		described = append(described, record.Yardstick(y))
	}
	return described
}
