package exchange

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// The first columns of each CSV file, in every release, by which an earlier export is known.
const (
	csvSignature         = "task,algorithm,run,evaluations,best,solved,budget,minimize,task_id,algorithm_id,error"
	evaluationsSignature = "task,algorithm,run,evaluation,fitness"
)

// WriteCSV writes one row for each run, with a column for each parameter that varies.
func WriteCSV(w io.Writer, study *record.Study) error { return writeCSV(w, runsTable(study)) }

// SaveCSV writes to a file, and replaces none but an earlier export.
func SaveCSV(path string, study *record.Study) error {
	return saveCSV(path, csvSignature, runsTable(study))
}

// SaveEvaluations writes a table of evaluations to a CSV file, and replaces none but an earlier one.
func SaveEvaluations(path string, t table.Table) error { return saveCSV(path, evaluationsSignature, t) }

func writeCSV(w io.Writer, t table.Table) error { return table.Printer{Format: table.CSV}.Print(w, t) }

func saveCSV(path, signature string, t table.Table) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 && !startsWith(path, signature) {
		return fmt.Errorf("%s is not an earlier export, so it stays; choose another name", path)
	}
	return atomicfile.WriteFunc(path, 0o666, func(w io.Writer) error { return writeCSV(w, t) })
}

func runsTable(study *record.Study) table.Table {
	t := table.Table{Columns: []table.Column{
		table.Words("task"), table.Words("algorithm"), table.Count("run"), table.Count("evaluations"),
		table.Real("best"), table.Flag("solved"), table.Count("budget"), table.Flag("minimize"),
		table.Words("task_id"), table.Words("algorithm_id"), table.Words("error"),
		table.Count("instance"), table.Real("test"), table.Count("failed_evaluations"), table.Flag("noisy"),
	}}
	constrained := slices.ContainsFunc(study.Tasks, func(task record.Task) bool { return task.Constrained() })
	if constrained {
		t.Columns = append(t.Columns, table.Flag("feasible"), table.Real("violation"))
	}
	ofTasks := varying(lists.Map(study.Tasks, taskParameters))
	ofAlgorithms := varying(lists.Map(study.Algorithms, algorithmParameters))
	t.Columns = appendColumns(t.Columns, ofTasks, record.TaskKind, ofAlgorithms)
	t.Columns = appendColumns(t.Columns, ofAlgorithms, record.AlgorithmKind, ofTasks)

	for i, c := range analysis.New(study).Contests {
		for k, e := range c.Entries {
			task, algorithm := c.Task.Shareable(), e.Algorithm.Shareable()
			parameters := slices.Concat(cells(ofTasks, i), cells(ofAlgorithms, k))
			for _, run := range e.Runs {
				var best any
				if fitness, found := run.Best(); found && !run.Crashed() {
					best = fitness
				}
				var feasibility []any
				if constrained {
					feasibility = []any{run.Feasible(), violation(run)}
				}
				t.Add(slices.Concat([]any{
					task.Label, algorithm.Label, run.Number, run.Evaluations, best, run.Solved, e.Budget, c.Task.Minimize,
					task.ID, algorithm.ID, run.Shareable(c.Task.Identity, e.Algorithm.Identity),
					run.Instance, orNil(run.Test), orNil(run.FailedEvaluations), c.Noisy,
				}, feasibility, parameters)...)
			}
		}
	}
	return t
}

// violation is undefined for a run that crashed, or had no finite evaluation.
func violation(run *record.Run) any {
	if run.Crashed() || !run.HasValues() {
		return nil
	}
	return run.Violation
}

func orNil[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

func algorithmParameters(algorithm record.Algorithm) []record.Parameter {
	return algorithm.Shareable().Parameters
}

// taskParameters leaves out a suite's instance, which has a column already, and a target
// of none, which would turn a column of numbers into text.
func taskParameters(task record.Task) []record.Parameter {
	parameters := slices.DeleteFunc(slices.Clone(task.Shareable().Parameters), func(p record.Parameter) bool {
		return p.Key == record.InstanceKey && task.Function != nil || p.Key == record.TargetKey
	})
	return append(parameters, record.Parameter{Key: record.TargetKey, Value: orNil(task.Target)})
}

// A parameterColumn has a cell for each task, or for each algorithm.
type parameterColumn struct {
	table.Column
	cells []any
}

// varying returns a column for each key that has more than one value, in the order of the keys.
func varying(all [][]record.Parameter) (columns []parameterColumn) {
	byKey := map[string][]any{}
	values := map[string]map[any]bool{}
	for i, parameters := range all {
		for _, p := range parameters {
			if byKey[p.Key] == nil {
				byKey[p.Key] = make([]any, len(all))
				values[p.Key] = map[any]bool{}
			}
			byKey[p.Key][i] = p.Value
			values[p.Key][p.Value] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if len(values[key]) > 1 {
			columns = append(columns, typedColumn(key, byKey[key]))
		}
	}
	return columns
}

func typedColumn(key string, cells []any) parameterColumn {
	switch {
	case allAre[float64](cells):
		return parameterColumn{table.Real(key), cells}
	case allAre[bool](cells):
		return parameterColumn{table.Flag(key), cells}
	}
	for i, cell := range cells {
		if cell != nil {
			cells[i] = record.Parameter{Value: cell}.Text()
		}
	}
	return parameterColumn{table.Words(key), cells}
}

func allAre[T any](cells []any) bool {
	return !slices.ContainsFunc(cells, func(cell any) bool {
		_, is := cell.(T)
		return !is && cell != nil
	})
}

// appendColumns puts the kind before a key that is the name of another column.
func appendColumns(all []table.Column, added []parameterColumn, kind string, others []parameterColumn) []table.Column {
	taken := map[string]bool{}
	for _, column := range all {
		taken[column.Name] = true
	}
	for _, column := range others {
		taken[column.Name] = true
	}
	for _, column := range added {
		for taken[column.Name] {
			column.Name = kind + "_" + column.Name
		}
		taken[column.Name] = true
		all = append(all, column.Column)
	}
	return all
}

func cells(columns []parameterColumn, index int) []any {
	return lists.Map(columns, func(column parameterColumn) any { return column.cells[index] })
}

func startsWith(path, prefix string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(prefix))))
	return err == nil && string(start) == prefix
}
