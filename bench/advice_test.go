package bench

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
)

func foundWords(probe *record.Probe) string {
	var found []string
	for _, p := range probe.Properties {
		if p.Found {
			found = append(found, p.Name)
		}
	}
	return strings.Join(found, ", ")
}

func TestProbesGiveTheRightAnswers(t *testing.T) {
	type within map[string][2]float64 // the value, and how far the mean of the probes may be from it
	const deceptive = "multimodal, linked blocks, deceptive"
	for _, c := range []struct {
		task, words, advice string
		measures            within
	}{
		{"sphere", "separable", "bfgs", within{"coupled": {0, 0}, "line_minima": {1, 0}}},
		{
			"rastrigin", "separable, multimodal, one funnel (a guess)", "coordinate",
			within{"coupled": {0, 0}, "line_minima": {7, 1.5}},
		},
		{"bbob:f=5", "separable", "auto", nil},
		{"bbob:f=7", "plateaus", "auto", nil},
		{"bbob:f=11", "ill-conditioned", "bfgs", within{"condition": {6, 0.7}}},
		{"bbob:f=15", "multimodal, one funnel (a guess)", "auto", nil},
		{"onemax", "separable", "p3", within{"neutral": {0, 0}, "epistasis": {0, 0}}},
		{"leadingones:bits=50", "plateaus", "ea:mutation=heavy", within{"neutral": {1 - 2.0/50, 0.02}}},
		{"trap:k=4", deceptive, "p3", within{"misled": {11.0 / 16, 0}}},
		{"trap:k=5", deceptive, "p3", within{"misled": {26.0 / 32, 0}}},
		{"nk:bits=32,k=1", "multimodal", "p3", within{"epistasis": {2.0 / 31, 0.04}}},
		{"nk:bits=32,k=4", "multimodal", "p3 auto", within{"epistasis": {8.0 / 31, 0.06}}},
		{"nk:bits=32,k=16", "multimodal", "auto", within{"epistasis": {1, 0.02}}},
		{"memory", "plateaus", "ea:mutation=heavy", within{"neutral": {0.85, 0.05}}},
		{"needle", "flat", "", nil},
	} {
		task, err := Harness{}.Task(t.Context(), c.task)
		if err != nil {
			t.Fatal(err)
		}
		const runs = 4
		means := map[string]float64{}
		for run := 1; run <= runs; run++ {
			probe, err := task.Probe(t.Context(), 1, run, c.task != "memory" || run == 1)
			if err != nil {
				t.Fatal(err)
			}
			advice := probe.AdviceAt(20_000).Algorithm
			if words := foundWords(probe); words != c.words || !slices.Contains(strings.Split(c.advice, " "), advice) {
				t.Errorf("%s, run %d: got %q and %q, want %q and %q", c.task, run, words, advice, c.words, c.advice)
			}
			for name, value := range probe.Measures {
				means[name] += value / runs
			}
		}
		for name, want := range c.measures {
			if got, ok := means[name]; !ok || math.Abs(got-want[0]) > want[1] {
				t.Errorf("%s: %s is %v, want %v within %v", c.task, name, got, want[0], want[1])
			}
		}
	}
}

func rowsOf(t *testing.T, study *results.Study, name string) []map[string]any {
	t.Helper()
	made, err := report.Table(study.Analysis(), name)
	if err != nil {
		t.Fatal(err)
	}
	return tabletest.Rows(t, made)
}

func TestAdviceIsHeldAgainstTheStudy(t *testing.T) {
	for _, c := range []struct {
		task       string
		algorithms []string
		want       string
	}{
		{"rastrigin:n=5", []string{"mine=coordinate", "ga"}, "coordinate true mine <nil>"},
		{"rastrigin:n=5", []string{"auto"}, "coordinate <nil> not tested <nil>"},
		{"rastrigin:n=5", []string{"ga"}, "coordinate <nil> not tested <nil>"},
		{
			"leadingones", []string{"heavy=ea:mutation=heavy", "climb:restart=20"},
			"ea:mutation=heavy false heavy climb:restart=20",
		},
		{"needle:bits=8", []string{"auto"}, "<nil> <nil> not tested <nil>"},
	} {
		plan := Plan{Tasks: []string{c.task}, Algorithms: c.algorithms, Budget: 4000, Walks: new(2)}
		study, err := Harness{}.Run(t.Context(), plan)
		if err != nil {
			t.Fatal(err)
		}
		row := rowsOf(t, study, "advice")[0]
		got := fmt.Sprintf("%v %v %v %v", row["recommended"], row["held"], row["tested"], row["beaten_by"])
		if got != c.want {
			t.Errorf("%s with %v: got %s, want %s", c.task, c.algorithms, got, c.want)
		}
	}
}

func TestAStoredStudyKeepsProbesAndDecisionsInTheSuitesUnit(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "study")
	plan := Plan{Tasks: []string{"bbob:f=1,n=5"}, Algorithms: []string{"auto"}, Runs: 1, Walks: new(2)}
	if _, err := (Harness{Dir: dir}).Run(t.Context(), plan); err != nil {
		t.Fatal(err)
	}
	study, err := Harness{Dir: dir, Resume: true}.Run(t.Context(), Plan{})
	if err != nil {
		t.Fatal(err)
	}
	// The raw optimum of this instance is 79.48.
	if probe := study.Landscapes[0].Probe; *probe.Best > 1e-6 || slices.Min(probe.Picture.Slice) > 0.2 {
		t.Errorf("the probe's best is %v, and its slice's %v", *probe.Best, slices.Min(probe.Picture.Slice))
	}
	decisions := rowsOf(t, study, "decisions")
	first, last := decisions[0], decisions[len(decisions)-1]
	if first["evaluation"] != 12+4+2*30+32+8 || first["choice"] != "coordinate" || last["fitness"].(float64) > 1e-8 {
		t.Errorf("got %v", decisions)
	}

	file, err := os.Open(filepath.Join(dir, "probes", "1-bbob-f-1-n-5-sample.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) != 1+120 || strings.Join(rows[0], ",") != "x0,x1,x2,x3,x4,fitness" {
		t.Fatalf("got %d rows, %v and %v", len(rows), rows[0], err)
	}
	optimum := []float64{0.2528, -1.1568, -0.724, 1.9264, -2.6808} // COCO's
	for _, row := range rows[1:] {
		want := 0.0
		for i, at := range optimum {
			x, _ := strconv.ParseFloat(row[i], 64)
			want += (x - at) * (x - at)
		}
		if got, _ := strconv.ParseFloat(row[5], 64); math.Abs(got-want) > 1e-9 {
			t.Fatalf("the row %v should have the precision %v", row, want)
		}
	}
}

func TestTheAdviceSaysWhatItWasNotTriedOn(t *testing.T) {
	for _, c := range []struct {
		task   string
		budget int
		want   string
	}{
		{"bbob:f=3", 20_000, "coordinate "},
		{"bbob:f=3", 5000, "coordinate "},
		{"bbob:f=3", 4999, "coordinate the rule was tried at 1000 evaluations"},
		{"bbob:f=3", 1999, "auto "},
		{"bbob:f=3", 20_001, "coordinate the rule was tried at 1000 evaluations"},
		{"bbob:f=15", 20_001, "auto "},
		{"rastrigin:n=2", 2000, "coordinate the rule was tried on 5 to 55 reals, not on 2"},
		{"onemax:bits=300", 2000, "p3 the rule was tried on 32 to 120 bits"},
		{"onemax:bits=3000", 2000, "auto "},
	} {
		task, _ := Harness{}.Task(t.Context(), c.task)
		probe, err := task.Probe(t.Context(), 1, 1, false)
		if err != nil {
			t.Fatal(err)
		}
		advice := probe.AdviceAt(c.budget)
		got := advice.Algorithm + " " + advice.Untried
		if !strings.HasPrefix(got, c.want) || strings.HasSuffix(c.want, " ") && got != c.want {
			t.Errorf("%s at %d: got %q, want %q", c.task, c.budget, got, c.want)
		}
	}
}

func TestProbesOfASlowTaskCostNoMoreThanThreeRuns(t *testing.T) {
	task, _ := Harness{}.Task(t.Context(), "sphere:n=2")
	for budget, least := range map[int]int{50: 0, 100: 248, 1000: 700} {
		var landscape record.Landscape
		study := &record.Manifest{Seed: 1, Tasks: []record.Task{task.Describe()}}
		slow := &study.Tasks[0]
		slow.Budget, slow.Sampling = budget, &record.Sampling{}
		if err := survey.New(task.inStudy(slow, study.Seed), study, 0).AddProbe(t.Context(), &landscape, ""); err != nil {
			t.Fatal(err)
		}
		if spent := landscape.Probe.Evaluations; spent < least || spent > 3*budget {
			t.Errorf("at a budget of %d the probes took %d evaluations", budget, spent)
		}
		if advice := landscape.Probe.AdviceAt(budget); least == 0 && advice.Algorithm != "auto" {
			t.Errorf("with no probe, the advice is %+v", advice)
		}
	}
}

// The fingerprints' budget is too small for auto to probe or to reconsider. If this sum must change,
// raise auto's revision in the catalogue.
func TestAutoHasTheSameBitsEverywhere(t *testing.T) {
	study := mustRun(t, Harness{}, Plan{
		Tasks:      []string{"bbob:f=3,6,7,13,15,21,n=5", "pbo:f=2,18,24,n=25"},
		Algorithms: []string{"auto"}, Runs: 1, Budget: 5000, Walks: new(0),
	})
	sum := sha256.New()
	for _, c := range study.Contests() {
		fmt.Fprintln(sum, c.Entries[0].Runs[0].Trace)
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:6]); got != "3e8462c53a4e" {
		t.Errorf("got %s", got)
	}
}

func TestTheSampleIsLargeEnoughForPflacco(t *testing.T) {
	for task, want := range map[string]int{"bbob:f=8,n=3": 120, "onemax": 120, "needle": 120, "onemax:bits=4": 16} {
		dir := filepath.Join(t.TempDir(), "study")
		mustRun(t, Harness{Dir: dir}, Plan{Tasks: []string{task}, Runs: 1, Budget: 10, Walks: new(2)})
		files, _ := filepath.Glob(filepath.Join(dir, "probes", "*-sample.csv"))
		text, err := os.ReadFile(files[0])
		if rows := strings.Count(string(text), "\n") - 1; err != nil || rows != want {
			t.Errorf("%s: got %d rows, want %d: %v", task, rows, want, err)
		}
	}
}
