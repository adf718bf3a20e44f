package inspect

import (
	"context"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/table"
)

// List returns tables of the tasks, the functions of the suites, the algorithms and the parameters.
func List(ctx context.Context, h bench.Harness) ([]table.Table, error) {
	tasks, algorithms, err := h.Describe()
	if err != nil {
		return nil, err
	}
	taskTable, functionTable, err := listTasks(ctx, h, tasks)
	if err != nil {
		return nil, err
	}
	algorithmTable := table.Table{
		Name: "algorithms", Title: "Algorithms",
		Columns: []table.Column{table.Words("algorithm"), table.Words("description")},
		Notes: []string{
			"A hit-or-miss task, such as needle or island, has a fitness of 1 on its target and 0 elsewhere.",
			"Name your own algorithm or task as py:FILE or exec:COMMAND.",
		},
	}
	for _, d := range algorithms {
		algorithmTable.Add(d.Name, d.Summary)
	}
	return []table.Table{taskTable, algorithmTable, functionTable, listParameters(append(tasks, algorithms...))}, nil
}

func listTasks(
	ctx context.Context, h bench.Harness, described []bench.Description,
) (tasks, suites table.Table, err error) {
	tasks = table.Table{
		Name: "tasks", Title: "Tasks",
		Columns: []table.Column{
			table.Words("task"), table.Words("description"), table.Real("target"), table.Count("budget"), table.Count("runs"),
		},
		Notes: []string{"A run ends when its fitness reaches the target, or when it has spent its budget of " +
			"evaluations. These are the defaults, which for a suite are those of its first function."},
	}
	suites = table.Table{
		Name: "functions", Title: "The functions of the suites",
		Columns: []table.Column{table.Words("task"), table.Words("name"), table.Words("group"), table.Words("properties")},
	}
	for _, d := range described {
		all, planned, err := h.PlanTasks(ctx, bench.Plan{Tasks: []string{d.Name}})
		if err != nil {
			return tasks, suites, err
		}
		var target any
		if goal := all[0].Goal(); goal.Target != nil {
			target = *goal.Target
		}
		tasks.Add(d.Name, d.Summary, target, planned.Tasks[0].Budget, planned.Tasks[0].Runs)
		for _, task := range all {
			if suite, ok := task.Source.(functions.Suite); ok {
				f := suite.Function()
				suites.Add(task.Label, f.Name, f.Group, strings.Join(f.Properties, ", "))
			}
		}
	}
	return tasks, suites, nil
}

func listParameters(described []bench.Description) table.Table {
	t := table.Table{
		Name: "parameters", Title: "Parameters", Keys: 2,
		Columns: []table.Column{
			table.Words("name"), table.Words("parameter"), table.Words("default"), table.Words("values"),
			table.Words("meaning"),
		},
		Notes: []string{
			"Write parameters as name:key=value,key=value, as in pendulum:net=snn,seconds=60 or ga:population=200.",
			"Lists and ranges stand for every combination, as in bbob:f=1..5,n=2,10. A label goes first, as in big=nk:bits=500.",
			"A Python file takes the arguments of its functions that have a default, as in py:mine.py,sigma=0.1,0.3.",
			"Every task also takes target=, a number or none, and every task on permutations move=.",
		},
	}
	for _, d := range described {
		for _, p := range d.Parameters {
			t.Add(d.Name, p.Key, p.Default, p.Values, p.Help)
		}
	}
	return t
}
