package bench

import (
	"context"

	"github.com/peakbench/peakbench/results/table"
)

// List returns tables of the tasks, the algorithms and their parameters.
func (h Harness) List(ctx context.Context) ([]table.Table, error) {
	tasks := table.Table{
		Name: "tasks", Title: "Tasks", Columns: table.Columns("task", "description", "target", "budget", "runs"),
		Notes: []string{"Target, budget and runs are the defaults, at the default parameters."},
	}
	searches := table.Table{Name: "algorithms", Title: "Algorithms", Columns: table.Columns("algorithm", "description")}
	params := table.Table{
		Name: "parameters", Title: "Parameters", Keys: 2, Columns: table.Columns("name", "parameter", "default", "values", "meaning"),
		Notes: []string{
			"Write them as name:key=value,key=value, for example pendulum:net=snn,seconds=60 or ga:population=200.",
			"Every task also takes target=, a number or none.",
		},
	}
	addParameters := func(name string, defaults any) {
		list, _ := parameters(defaults)
		for _, p := range list {
			params.Add(name, p.Key, p.Value(), p.Range(), p.Help)
		}
	}

	taskEntries, err := catalogue(builtinTasks(), h.Tasks)
	if err != nil {
		return nil, err
	}
	for _, e := range taskEntries {
		task, err := h.Task(ctx, e.name)
		if err != nil {
			return nil, err
		}
		var goal any
		if target := task.Goal().Target; target != nil {
			goal = *target
		}
		size, _ := Size{}.complete(task) // a task with no default budget shows 0
		tasks.Add(e.name, e.summary, goal, size.Budget, size.Runs)
		addParameters(e.name, e.defaults)
	}

	algorithmEntries, err := catalogue(builtinAlgorithms(), h.Algorithms)
	for _, e := range algorithmEntries {
		searches.Add(e.name, e.summary)
		addParameters(e.name, e.defaults)
	}
	return []table.Table{tasks, searches, params}, err
}

// BuiltinAlgorithms returns the names of the built-in algorithms.
func BuiltinAlgorithms() (names []string) {
	for _, e := range builtinAlgorithms() {
		names = append(names, e.name)
	}
	return names
}
