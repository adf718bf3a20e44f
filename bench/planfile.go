package bench

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/results"
)

// ReadPlan reads a plan from a TOML file, whose keys are the Plan's fields in lower case.
func ReadPlan(path string) (plan Plan, err error) {
	defer refuse(&err)
	const keys = `a plan has tasks and algorithms (arrays of names in quotes); runs, budget, seed, walks and steps ` +
		`(whole numbers); epsilon; and [task."NAME"] with runs or budget`
	text, err := textfile.Read(path, 1)
	if err != nil {
		return plan, err
	}
	if err := textfile.TOML(text, path, &plan, keys); err != nil {
		return plan, err
	}

	if len(bytes.TrimSpace(text)) == 0 {
		return plan, fmt.Errorf("%s is empty; %s", path, keys)
	}

	// In a Plan these would mean "the default", which is not what the file says.
	probe := Plan{Runs: 1, Budget: 1, Steps: 1}
	if err := textfile.TOML(text, path, &probe, keys); err != nil {
		return plan, err
	}
	for _, key := range []struct {
		name  string
		empty bool
	}{
		{"runs", probe.Runs == 0}, {"budget", probe.Budget == 0}, {"steps", probe.Steps == 0},
		{"tasks", plan.Tasks != nil && len(plan.Tasks) == 0}, {"algorithms", plan.Algorithms != nil && len(plan.Algorithms) == 0},
	} {
		if key.empty {
			return plan, fmt.Errorf("%s: %s is zero or empty; give it a value, or remove it for the default", path, key.name)
		}
	}
	return plan, nil
}

// PlanOf returns the plan that repeats a study, whatever the defaults may be.
func PlanOf(m *results.Manifest) Plan {
	plan := Plan{Seed: new(m.Seed), Walks: new(m.Walks), Steps: m.Steps, Epsilon: m.Epsilon, Task: map[string]Size{}}
	for _, task := range m.Tasks {
		plan.Tasks, plan.Task[task.Label] = append(plan.Tasks, task.Label), Size{task.Runs, task.Budget}
	}
	for _, algorithm := range m.Algorithms {
		plan.Algorithms = append(plan.Algorithms, algorithm.Label)
	}
	if sizes := slices.Compact(slices.Collect(maps.Values(plan.Task))); len(sizes) == 1 {
		plan.Runs, plan.Budget, plan.Task = sizes[0].Runs, sizes[0].Budget, nil
	}
	return plan
}

// TOML returns the text that ReadPlan reads.
func (p Plan) TOML() ([]byte, error) { return toml.Marshal(p) }
