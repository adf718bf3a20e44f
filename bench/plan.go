package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
)

// A Plan asks for a study: every algorithm on every task. What it leaves out is
// taken from the study that is being resumed, or else from the defaults, so the zero
// Plan is the default study.
type Plan struct {
	// Tasks and Algorithms are names such as "ga:population=200". Random search
	// is added if it is left out.
	Tasks      []string `toml:"tasks"`
	Algorithms []string `toml:"algorithms"`
	// Runs and Budget are for each algorithm on each task. Zero means the task's default.
	Runs   int `toml:"runs,omitempty"`
	Budget int `toml:"budget,omitempty"`
	// Seed is DefaultSeed if nil.
	Seed *uint64 `toml:"seed"`
	// Walks of Steps genomes measure each landscape. Zero walks skip that.
	Walks   *int    `toml:"walks"`
	Steps   int     `toml:"steps,omitempty"`
	Epsilon float64 `toml:"epsilon,omitempty"`
	// Task gives some of the Tasks their own size.
	Task map[string]Size `toml:"task,omitempty"`
}

// A Size is one task's runs and budget. Zero leaves either to the Plan.
type Size struct {
	Runs   int `toml:"runs,omitempty"`
	Budget int `toml:"budget,omitempty"`
}

// The defaults of a plan.
const (
	DefaultSeed  = 1
	DefaultWalks = 1000
	DefaultSteps = 100
)

const (
	baseline  = "random"
	maxBudget = 1_000_000_000_000
	// A default budget that would take hours must be asked for.
	maxDefaultBudget = 1_000_000_000
	maxTasks         = 1000
	maxAlgorithms    = 100 // every pair is compared
)

func defaultTasks() []string {
	return []string{
		"needle", "island", "henon", "henon:net=snn", "pendulum:seconds=60", "pendulum:net=snn,seconds=60",
		"memory", "memory:model=hopfield",
	}
}

func defaultAlgorithms() []string { return []string{"ga", "baldwin", "walk", baseline} }

func (s Size) or(other Size) Size {
	return Size{cmp.Or(s.Runs, other.Runs), cmp.Or(s.Budget, other.Budget)}
}

func (s Size) check() error {
	if s.Runs < 1 || s.Runs > results.MaxRuns {
		return fmt.Errorf("runs must be from 1 to %d, not %d", results.MaxRuns, s.Runs)
	}
	if s.Budget < 1 || s.Budget > maxBudget {
		return fmt.Errorf("the budget must be from 1 to %d, not %d", maxBudget, s.Budget)
	}
	return nil
}

// complete fills in a task's default size.
func (s Size) complete(task *Task) (Size, error) {
	goal := task.Goal()
	s.Budget = cmp.Or(s.Budget, goal.Budget)
	if goal.Hint.HitOrMiss() {
		// No search can do more than twice as well as chance here, and it takes
		// this many runs to see that much.
		s.Runs = cmp.Or(s.Runs, 200)
		budget := math.Round(4 / goal.Hint.Chance)
		if s.Budget == 0 && budget > maxDefaultBudget {
			return s, fmt.Errorf("task %s would take %.3g evaluations a run by default; give a --budget, or make its target larger", task.Label, budget)
		}
		s.Budget = cmp.Or(s.Budget, int(min(budget, maxDefaultBudget)))
	}
	s = s.or(Size{Runs: 15, Budget: 20_000})
	return s, s.check()
}

// settings returns a manifest with all but the plan's tasks and algorithms.
func (p Plan) settings(stored *results.Manifest) (results.Manifest, error) {
	m := results.Manifest{
		Format: results.Format, Program: "peakbench " + Version(),
		Seed: *cmp.Or(p.Seed, &stored.Seed), Walks: *cmp.Or(p.Walks, &stored.Walks),
		Steps: cmp.Or(p.Steps, stored.Steps), Epsilon: cmp.Or(p.Epsilon, stored.Epsilon),
	}
	switch {
	case len(p.Tasks) > maxTasks || len(p.Algorithms) > maxAlgorithms:
		return m, fmt.Errorf("a study is limited to %d tasks and %d algorithms; split it", maxTasks, maxAlgorithms)
	case m.Seed > math.MaxInt64:
		return m, fmt.Errorf("the seed must be from 0 to %d, which a plan file can hold, not %d", math.MaxInt64, m.Seed)
	case !(m.Epsilon >= 0) || math.IsInf(m.Epsilon, 1):
		return m, fmt.Errorf("epsilon must be a number of at least 0, not %v", m.Epsilon)
	case m.Walks == 0:
		return m, nil
	}
	return m, landscapes.Sampler{Walks: m.Walks, Steps: m.Steps}.Validate()
}

// A Refusal is an error in what was asked for, found before any work began.
type Refusal struct{ error }

// Refuse marks an error as a Refusal.
func Refuse(cause error) error { return Refusal{cause} }

// Unwrap returns the cause.
func (r Refusal) Unwrap() error { return r.error }

// A breakdown is an error before the work that is no fault of the plan's.
type breakdown struct{ error }

// refuse marks *err as a Refusal, unless it is a breakdown.
func refuse(err *error) {
	if *err != nil && !errors.As(*err, new(Refusal)) && !errors.As(*err, new(breakdown)) {
		*err = Refusal{*err}
	}
}
