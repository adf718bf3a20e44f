package bench

import (
	"fmt"

	"github.com/peakbench/peakbench/internal/textfile"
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
