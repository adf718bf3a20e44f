package exchange

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// identity reads a name such as "ga:population=10". No parameter is at its default.
func identity(text string) record.Identity {
	name, settings, _ := strings.Cut(text, ":")
	id := record.Identity{Label: text, Name: name}
	for setting := range strings.SplitSeq(settings, ",") {
		key, value, found := strings.Cut(setting, "=")
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			id.Parameters = append(id.Parameters, record.Parameter{Key: key, Value: number})
		} else if found {
			id.Parameters = append(id.Parameters, record.Parameter{Key: key, Value: value})
		}
	}
	return id.WithKeys()
}

// catalogue stands in for the real one, which this package may not import. A function of
// pbo has the optimum n, as f1 and f19 have, but for f25. Other tasks on n reals are minimised.
func catalogue(name string) (record.Task, error) {
	task := record.Task{Identity: identity(name), Budget: 100, Runs: 3}
	number := func(key string) float64 {
		p, _ := task.Parameter(key)
		x, _ := p.Value.(float64)
		return x
	}
	f, n := int(number("f")), int(number("n"))
	switch {
	case f > 25:
		return task, fmt.Errorf("there is no %s", name)
	case task.Name == bbob:
		task.Reals, task.Minimize, task.Target, task.Optimum = n, true, new(1e-8), new(0.0)
		task.Unit, task.Function = "precision", &record.Function{Number: f, Name: "Sphere"}
	case task.Name == pbo:
		task.Bits, task.Target, task.Optimum = n, new(float64(n)), new(float64(n))
		task.Unit, task.Function = "unscaled fitness", &record.Function{Number: f, Name: "OneMax"}
		if f == 25 {
			task.Target, task.Optimum = new(-0.2773657-1e-9), new(-0.2773657)
		}
	default:
		task.Bits, task.Reals, task.Minimize = int(number("bits")), n, n > 0
	}
	if _, has := task.Parameter(record.TargetKey); has {
		task.Target = new(number(record.TargetKey))
	}
	return task, nil
}

// newStudy has the algorithm ga, and no runs.
func newStudy(tasks ...string) *record.Study {
	s := &record.Study{}
	s.Algorithms = []record.Algorithm{{Identity: identity("ga")}}
	for _, name := range tasks {
		s.Tasks = append(s.Tasks, must(catalogue(name)))
	}
	return s
}

// addRun adds the next run of the last algorithm. Points are pairs of an evaluation and a fitness.
func addRun(s *record.Study, task, evaluations int, points ...float64) *record.Run {
	run := record.Run{Evaluations: evaluations}
	run.Key = record.Key{Task: s.Tasks[task].ID, Algorithm: s.Algorithms[len(s.Algorithms)-1].ID, Number: 1}
	for _, other := range s.Runs {
		if other.Key == run.Key {
			run.Number++
		}
	}
	run.Instance = run.Number
	for i := 0; i < len(points); i += 2 {
		run.Trace = append(run.Trace, [2]float64{points[i], points[i+1]})
		run.Solved = s.Tasks[task].Reaches(points[i+1])
	}
	s.Runs = append(s.Runs, run)
	return &s.Runs[len(s.Runs)-1]
}

// erts returns the ERT of each pair that has runs, by "algorithm on task".
func erts(study *record.Study) map[string]float64 {
	all := map[string]float64{}
	for _, c := range analysis.New(study).Contests {
		for _, e := range c.Ran() {
			all[e.Algorithm.Label+" on "+c.Task.Label] = c.ERT(e).Value
		}
	}
	return all
}

// files maps names to contents.
type files map[string]string

func (f files) folder(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		if err := draft(dir).write(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func filesIn(t testing.TB, dir string) files {
	t.Helper()
	all := files{}
	err := filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[filepath.ToSlash(must(filepath.Rel(dir, path)))] = string(must(os.ReadFile(path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}
