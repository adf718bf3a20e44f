package exchange

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// example has the runs of a set that IOHanalyzer reads with an ERT of 70, and a crash.
func example() *record.Study {
	s := &record.Study{Manifest: record.Manifest{
		Tasks: []record.Task{{Identity: record.Identity{Label: "../=Needle", ID: "t"}, Bits: 4, Target: new(20.0), Budget: 100, Runs: 3}},
		Algorithms: []record.Algorithm{
			{Identity: record.Identity{Label: "ga", ID: "ga"}}, {Identity: record.Identity{Label: "shaky", ID: "shaky"}},
		},
	}}
	add := func(algorithm string, number, evaluations int, crash string, trace ...[2]float64) {
		s.Runs = append(s.Runs, record.Run{
			Key:         record.Key{Task: "t", Algorithm: algorithm, Number: number},
			Evaluations: evaluations, Solved: crash == "" && len(trace) > 0 && trace[len(trace)-1][1] >= 20, Trace: trace, Failure: record.Failure{Error: crash}, Instance: number,
		})
	}
	add("ga", 3, 100, "", [2]float64{1, 1})
	add("ga", 1, 10, "", [2]float64{1, 1}, [2]float64{10, 20})
	add("ga", 2, 30, "", [2]float64{1, 1}, [2]float64{30, 20})
	add("shaky", 1, 8, "boom", [2]float64{8, 20})
	add("shaky", 2, 5, "", [2]float64{5, 20})
	add("shaky", 3, 100, "")
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ert reads an algorithm's folder as IOHanalyzer does: from the data file alone.
func ert(t *testing.T, dir string) (data string, value float64) {
	t.Helper()
	var file iohFile
	if err := json.Unmarshal(must(os.ReadFile(must(filepath.Glob(dir + "/IOHprofiler_f*_needle.json"))[0])), &file); err != nil {
		t.Fatal(err)
	}
	data = string(must(os.ReadFile(filepath.Join(dir, file.Scenarios[0].Path))))
	var spent, hits float64
	for i, run := range strings.Split(data, "evaluations raw_y\n")[1:] {
		lines := strings.Split(strings.TrimSpace(run), "\n")
		var evaluations, y float64
		must(fmt.Sscan(lines[len(lines)-1], &evaluations, &y))
		if spent += evaluations; y >= 20 {
			hits++
		}
		if summary := file.Scenarios[0].Runs[i]; !strings.HasPrefix(run, "1 ") || float64(summary.Evals) != evaluations || summary.Best.Y != y {
			t.Errorf("run %d is %q, but summed up as %+v", i+1, run, summary)
		}
	}
	return data, spent / hits
}

func TestIOHGivesOurERT(t *testing.T) {
	dir, study := t.TempDir(), example()
	if err := SaveIOH(dir, study); err != nil {
		t.Fatal(err)
	}
	const known = "evaluations raw_y\n1 1\n10 20\nevaluations raw_y\n1 1\n30 20\nevaluations raw_y\n1 1\n100 1\n"
	if data, got := ert(t, filepath.Join(dir, "1-ga")); data != known || got != 70 {
		t.Errorf("the ERT is %v, of %q", got, data)
	}
	c := analysis.New(study).Contests[0]
	if _, got := ert(t, filepath.Join(dir, "2-shaky")); got != c.ERT(c.Entries[1]).Value {
		t.Errorf("the ERT is %v, but ours %v", got, c.ERT(c.Entries[1]))
	}
	if SaveIOH(dir, study) == nil {
		t.Error("a second export was mixed into the first")
	}
}

func TestCSVReplacesOnlyItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs.csv")
	for range 2 {
		if err := SaveCSV(path, example()); err != nil {
			t.Fatal(err)
		}
	}
	lines := strings.Split(string(must(os.ReadFile(path))), "\n")
	if len(lines) != 8 || lines[1] != "../=Needle,ga,1,10,20,TRUE,100,FALSE,t,ga," || lines[4] != "../=Needle,shaky,1,8,,FALSE,100,FALSE,t,shaky,boom" {
		t.Errorf("got %q", lines)
	}
	if err := os.WriteFile(path, []byte("my thesis"), 0o600); err != nil || SaveCSV(path, example()) == nil {
		t.Error("another file was replaced", err)
	}
}
