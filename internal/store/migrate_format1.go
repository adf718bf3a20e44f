package store

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/results/record"
)

// This file migrates format 1 to format 2 as it is read. The names and numbers in it are facts of
// the release that wrote that format, and never change.

func migrateFormat1(m *record.Manifest) {
	for i := range m.Tasks {
		migrateTask(&m.Tasks[i])
	}
	gaDefaults := map[string]any{"elites": 2.0, "population": 100.0, "tournament": 3.0}
	for i := range m.Algorithms {
		algorithm := &m.Algorithms[i]
		parseID(&algorithm.Identity, algorithm.ID)
		if algorithm.Name != "ga" {
			continue
		}
		for k, p := range algorithm.Parameters {
			algorithm.Parameters[k].Default = gaDefaults[p.Key]
		}
	}
	m.Size = sizeAskedFor(m.Tasks)
}

func migrateTask(t *record.Task) {
	// The target stands last, and a command before it may have commas of its own.
	name, target := t.ID, "none"
	if i := strings.LastIndex(t.ID, record.TargetKey+"="); i > 0 {
		name, target = t.ID[:i-1], t.ID[i+len(record.TargetKey)+1:]
	}
	parseID(&t.Identity, name)
	t.Parameters = append(t.Parameters, record.Parameter{Key: record.TargetKey, Value: parseValue(target)})

	switch t.Name {
	case "needle", "island":
		t.AlikeInstances, t.Optimum = true, new(1.0)
	case "onemax", "leadingones", "trap":
		t.AlikeInstances, t.Optimum = true, new(float64(t.Bits))
	case "sphere", "rastrigin":
		t.AlikeInstances, t.Optimum = true, new(0.0)
	case "henon", "pendulum":
		t.AlikeInstances = true
	case "memory":
		patterns, _ := t.Parameter("patterns")
		t.AlikeInstances = patterns.Value != "drawn"
		if !t.AlikeInstances {
			t.Optimum = new(1.0)
		}
	}
}

// parseID fills an identity from a name with all its parameters. In format 1 the whole
// ID entered every seed.
func parseID(id *record.Identity, text string) {
	name, settings, _ := strings.Cut(text, ":")
	id.Name, id.SeedKey = name, id.ID
	if name == record.ProgramName {
		id.Command = settings
		return
	}
	for setting := range strings.SplitSeq(settings, ",") {
		if key, value, ok := strings.Cut(setting, "="); ok {
			id.Parameters = append(id.Parameters, record.Parameter{Key: key, Value: parseValue(value)})
		}
	}
}

func parseValue(text string) any {
	if x, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return x
	}
	return text
}

// sizeAskedFor returns the runs and budget that all tasks share, unless each task might
// have had them by default.
func sizeAskedFor(tasks []record.Task) (size record.Size) {
	if len(tasks) == 0 {
		return size
	}
	some := func(is func(record.Task) bool) bool { return slices.ContainsFunc(tasks, is) }
	first := tasks[0]
	if !some(func(t record.Task) bool { return t.Runs != first.Runs }) &&
		some(func(t record.Task) bool { return t.Runs != format1Size(t).Runs }) {
		size.Runs = first.Runs
	}
	if !some(func(t record.Task) bool { return t.Budget != first.Budget }) &&
		some(func(t record.Task) bool { return t.Budget != format1Size(t).Budget }) {
		size.Budget = first.Budget
	}
	return size
}

func format1Size(t record.Task) record.Size {
	switch {
	case t.Chance > 0:
		return record.Size{Runs: 200, Budget: int(min(math.Round(4/t.Chance), 1<<62))}
	case t.Name == "henon":
		return record.Size{Runs: 15, Budget: 10_000}
	}
	return record.Size{Runs: 15, Budget: 20_000}
}

// migrateLine works on each record, since a study that was resumed has both formats.
func migrateLine(l line) {
	switch {
	case l.Landscape != nil:
		splitStderr(&l.Landscape.Failure)
	case l.Instance == 0: // format 1 did not store it
		l.Instance = l.Number
		splitStderr(&l.Failure)
		if l.Evaluations == 0 && !l.Crashed() {
			l.Error = NoEvaluations
		}
	}
}

func splitStderr(f *record.Failure) {
	if cause, stderr, found := strings.Cut(f.Error, "; its standard error ends:\n"); found {
		f.Error, f.Stderr = cause, stderr
	}
}
