package inspect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/peakbench/peakbench/bench/internal/costly"
	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Evaluations returns a row for each stored evaluation of a study's outside tasks, also of runs
// that have not ended, with a column for each variable and each constraint. The omissions name the runs that have none.
func Evaluations(study *record.Study) (table.Table, []record.Omission, error) {
	t := table.Table{Columns: []table.Column{
		table.Words("task"), table.Words("algorithm"), table.Count("run"), table.Count("evaluation"), table.Real("fitness"),
	}}
	const fitnessColumn = 4
	constraints := constraintColumns(study.Tasks)
	t.Columns = append(t.Columns, constraints...)
	fixed := len(t.Columns)
	spaces, places := map[string]*functions.Space{}, map[string][]int{}
	for _, task := range study.Tasks {
		if task.Space == nil {
			continue
		}
		space, err := program.ParseSpace(task.Space)
		if err != nil {
			return t, nil, fmt.Errorf("the manifest is damaged: task %s: %w", task.Label, err)
		}
		spaces[task.ID] = space
		for _, name := range geneNames(space) {
			places[task.ID] = append(places[task.ID], addColumn(&t, fixed, name))
		}
	}

	solvedAt := map[record.Key]int{}
	for _, run := range study.Runs {
		if run.Solved {
			solvedAt[run.Key] = run.Evaluations
		}
	}
	stored := map[record.Key]bool{}
	for _, key := range study.Keys() {
		space := spaces[key.Task]
		entries, err := storedEntries(study.Folders, key, space)
		if err != nil {
			return t, nil, err
		}
		if end, solved := solvedAt[key]; solved { // the rest of that batch is no part of the run
			entries = slices.DeleteFunc(entries, func(e costly.Entry) bool { return e.Number > end })
		}
		stored[key] = len(entries) > 0
		task, algorithm := study.Task(key.Task).Label, study.Algorithm(key.Algorithm).Label
		for _, e := range entries {
			row := append([]any{task, algorithm, key.Number, e.Number, nil}, make([]any, len(t.Columns)-fitnessColumn-1)...)
			if stats.IsFinite(e.Fitness) && !math.IsNaN(space.Violation(e.Constraints)) {
				row[fitnessColumn] = e.Fitness
			}
			if constraints != nil {
				fillConstraints(row[fitnessColumn+1:fixed], constraints, space, e)
			}
			for i, value := range geneValues(space, e.Genome) {
				row[places[key.Task][i]] = value
			}
			t.Rows = append(t.Rows, row)
		}
	}
	for c := fixed; c < len(t.Columns); c++ {
		chooseKind(&t, c)
	}
	return t, omitted(study, stored), nil
}

// constraintColumns returns "feasible" and "violation", then g0, g1, … and h0, h1, …, if a task has constraints.
func constraintColumns(tasks []record.Task) []table.Column {
	var inequalities, equalities int
	for _, task := range tasks {
		if task.Space != nil {
			inequalities, equalities = max(inequalities, task.Constraints), max(equalities, task.Equalities)
		}
	}
	if inequalities+equalities == 0 {
		return nil
	}
	columns := []table.Column{table.Flag("feasible"), table.Real("violation")}
	for j := range inequalities {
		columns = append(columns, table.Real(fmt.Sprint("g", j)))
	}
	for j := range equalities {
		columns = append(columns, table.Real(fmt.Sprint("h", j)))
	}
	return columns
}

// fillConstraints fills the cells of those columns. A failed evaluation is not feasible, and has no values.
func fillConstraints(cells []any, columns []table.Column, space *functions.Space, e costly.Entry) {
	violation := space.Violation(e.Constraints)
	if !stats.IsFinite(e.Fitness) || math.IsNaN(violation) {
		cells[0] = false
		return
	}
	cells[0], cells[1] = violation == 0, violation
	const firstInequality = 2
	firstEquality := slices.IndexFunc(columns, func(c table.Column) bool { return c.Name == "h0" })
	for j, value := range e.Constraints {
		if j < space.Constraints {
			cells[firstInequality+j] = value
		} else {
			cells[firstEquality+j-space.Constraints] = value
		}
	}
}

// addColumn returns the place of a variable's column, which all tasks with that name share.
func addColumn(t *table.Table, fixed int, name string) int {
	hasName := func(c table.Column) bool { return c.Name == name }
	if slices.ContainsFunc(t.Columns[:fixed], hasName) {
		name = "variable_" + name
	}
	if !slices.ContainsFunc(t.Columns, hasName) {
		t.Columns = append(t.Columns, table.Words(name))
	}
	return slices.IndexFunc(t.Columns, hasName)
}

// chooseKind makes a column one of numbers if it has nothing else, and otherwise one of text.
func chooseKind(t *table.Table, c int) {
	isNoNumber := func(row []any) bool {
		_, isNumber := row[c].(float64)
		return !isNumber && row[c] != nil
	}
	if !slices.ContainsFunc(t.Rows, isNoNumber) {
		t.Columns[c] = table.Real(t.Columns[c].Name)
		return
	}
	for _, row := range t.Rows {
		if row[c] != nil {
			row[c] = fmt.Sprint(row[c])
		}
	}
}

func storedEntries(folders []string, key record.Key, space *functions.Space) (entries []costly.Entry, err error) {
	for i := 0; space != nil && len(entries) == 0 && i < len(folders); i++ {
		journal, err := costly.Read(store.EvaluationsPath(key, folders[i]), space)
		if err != nil {
			return nil, err
		}
		entries = journal.Entries
	}
	return entries, nil
}

func geneNames(space *functions.Space) (names []string) {
	for i := range space.Bounds {
		names = append(names, cmp.Or(space.Variable(i).Name, fmt.Sprint("x", i)))
	}
	for i := range space.Bits {
		names = append(names, fmt.Sprint("bit", i))
	}
	for i := range space.Permutation {
		names = append(names, fmt.Sprint("order", i))
	}
	return names
}

// geneValues returns what the task was given, with a choice as a number, text, or else its JSON.
func geneValues(space *functions.Space, g functions.Genome) (values []any) {
	for i, gene := range g.Reals {
		v := space.Variable(i)
		var value any = v.Number(gene)
		if v.Choices != nil {
			text := v.Value(gene).(json.RawMessage)
			_ = json.Unmarshal(text, &value) // the space was parsed
			switch value.(type) {
			case float64, string:
			default:
				value = string(text)
			}
		}
		values = append(values, value)
	}
	for _, bit := range g.Bits.Format(space.Bits) {
		values = append(values, float64(bit-'0'))
	}
	for _, item := range g.Order()[:space.Permutation] {
		values = append(values, float64(item))
	}
	return values
}

func omitted(study *record.Study, stored map[record.Key]bool) (omissions []record.Omission) {
	lacking := map[string]int{}
	for _, run := range study.Runs {
		if !stored[run.Key] && run.Evaluations > 0 {
			lacking[run.Task]++
		}
	}
	for _, task := range study.Tasks {
		reason := "a study keeps the evaluations of py: and exec: tasks, and of a quick one only if they are few"
		if n := lacking[task.ID]; n > 0 {
			runs := fmt.Sprintf("%d %s", n, words.Plural(n, "run"))
			omissions = append(omissions, record.Omission{Task: task.Label, Reason: runs + ", since " + reason})
		}
	}
	return omissions
}
