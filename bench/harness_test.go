package bench

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/table"
)

var update = flag.Bool("update", false, "write the golden files anew")

func mustRun(tb testing.TB, h Harness, plan Plan) *results.Study {
	tb.Helper()
	study, err := h.Run(tb.Context(), plan)
	if err != nil {
		tb.Fatal(err)
	}
	return study
}

func printed(t *testing.T, study *results.Study) string {
	t.Helper()
	var out strings.Builder
	if err := (table.Printer{Format: table.JSON}).Print(&out, study.Tables()...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// everything is a small study of all the algorithms on all kinds of task.
func everything() Plan {
	plan := Plan{Runs: 1, Budget: 450, Walks: new(0), Tasks: []string{
		"needle:bits=12", "island:n=3", "henon", "henon:arch=adaptive,mode=onestep", "henon:net=snn", "pendulum:seconds=5",
		"pendulum:net=snn,arch=adaptive,seconds=5", "memory", "memory:model=hopfield",
		"onemax", "leadingones", "trap", "nk", "sphere", "rastrigin",
	}}
	for _, e := range builtinAlgorithms() {
		plan.Algorithms = append(plan.Algorithms, e.name)
	}
	return plan
}

// The golden file is the same on every processor and kernel. If a line must change,
// raise the revision of its task or algorithm in the catalogue, then run with -update.
func TestRunsHaveTheSameBitsEverywhere(t *testing.T) {
	const golden = "testdata/fingerprints.txt"
	study := mustRun(t, Harness{}, everything())
	var lines []string
	for _, c := range study.Contests() {
		for _, e := range c.Ran() {
			run := e.Runs[0]
			record, err := json.Marshal(run)
			if err != nil || run.Error != "" || run.Evaluations > 450 {
				t.Errorf("%v: %d evaluations, %v %s", run.Key, run.Evaluations, err, run.Error)
			}
			sum := sha256.Sum256(record)
			lines = append(lines, fmt.Sprintf("%x %s@%d %s@%d\n", sum[:6], c.Task.Label, c.Task.Revision, e.Algorithm.Label, e.Algorithm.Revision))
		}
	}
	if *update {
		if err := os.WriteFile(golden, []byte(strings.Join(lines, "")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(slices.Collect(strings.Lines(string(want))), lines); diff != "" {
		t.Error(diff)
	}
}

func TestWorkersAndKernelsChangeNoTable(t *testing.T) {
	plan := Plan{Tasks: []string{"henon", "pendulum:seconds=5", "memory:model=hopfield"}, Runs: 3, Budget: 300, Walks: new(10)}
	want := printed(t, mustRun(t, Harness{Workers: 1}, plan))
	for _, kernels := range []string{"go", "avx2", "avx512"} {
		t.Run(kernels, func(t *testing.T) {
			t.Setenv("PEAKBENCH_KERNELS", kernels)
			if _, err := (Harness{}).Task(t.Context(), "henon"); err != nil {
				t.Skip(err)
			}
			if diff := cmp.Diff(want, printed(t, mustRun(t, Harness{Workers: 3}, plan))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestARunDependsOnNeitherLabelsNorItsCompany(t *testing.T) {
	runsOfGA := func(task string, algorithms ...string) []*results.Run {
		study := mustRun(t, Harness{}, Plan{Tasks: []string{task}, Algorithms: algorithms, Runs: 3, Budget: 300, Walks: new(0)})
		return study.Contests()[0].WithRole(results.Subject).Runs
	}
	if diff := cmp.Diff(runsOfGA("sphere", "ga"), runsOfGA("Sphere: N=1e1, target=0.010", "walk", "ga:elites=2")); diff != "" {
		t.Error(diff)
	}
}

// The pilot figures are medians of an independent program.
func TestSearchesDoAsWellAsThePilot(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 2 million evaluations")
	}
	pilot := map[string][3][2]float64{ // ga, baldwin and random, each between two bounds
		"henon":                 {{553, 561}, {563, 569}, {567, 572}},
		"memory:model=hopfield": {{1, 1}, {0.85, 1}, {0.4, 0.52}},
		"onemax":                {{100, 100}, {93, 100}, {68, 72}},
		"sphere":                {{0, 0.01}, {0, 0.1}, {8, 17}},
		"pendulum:seconds=60":   {{45, 60}, {45, 60}, {1.5, 6}},
	}
	for task, want := range pilot {
		plan := Plan{Tasks: []string{task}, Algorithms: []string{"ga", "baldwin"}, Runs: 7, Budget: 20000, Walks: new(0)}
		c := mustRun(t, Harness{}, plan).Contests()[0]
		for i, e := range c.Entries {
			if got := c.BestMedian(e).Value; got < want[i][0] || got > want[i][1] {
				t.Errorf("%s on %s: median %v, want %v", e.Algorithm.Label, task, got, want[i])
			}
		}
	}
}

func TestWrongPlansAreRefusedWithTheChoices(t *testing.T) {
	task := func(names ...string) Plan { return Plan{Tasks: names} }
	algorithm := func(names ...string) Plan { return Plan{Tasks: []string{"onemax"}, Algorithms: names} }
	for want, plan := range map[string]Plan{
		`there is no task "henonn"; choose needle, island,`:                           task("henonn"),
		`no parameter "nett"; write key=value with the key net, arch, mode or target`: task("henon:nett=snn"),
		`net must be ctrnn or snn, not "lstm"`:                                        task("henon:net=lstm"),
		`bits must be a whole number from 1 to 64, not "2.5"`:                         task("needle:bits=2.5"),
		`a must be a number from 0.0001 to 2, not "NaN"`:                              task("island:a=NaN"),
		"radius must be from 0 to 3":                                                  task("needle:bits=4,radius=4"),
		"target must be a number or none":                                             task("sphere:target=inf"),
		"bits is given twice":                                                         task("onemax:bits=1,bits=2"),
		"give a --budget":                                                             task("needle:bits=60"),
		"tasks onemax and onemax:bits=100 are the same":                               task("onemax", "onemax:bits=100"),
		`there is no algorithm "gaa"`:                                                 algorithm("gaa"),
		"it has no parameters":                                                        algorithm("walk:steps=3"),
		"elites must be from 0 to 1":                                                  algorithm("ga:population=2"),
		`lifetime must be auto or a whole number from 1 to 1000000, not "0"`:          algorithm("baldwin:lifetime=0"),
		"runs must be from 1":                                                         {Runs: -1},
		"limited to 2000000 runs":                                                     {Runs: 100000},
		"walks must be from 1":                                                        {Walks: new(-1)},
	} {
		dir := t.TempDir()
		_, err := Harness{Dir: dir}.Run(t.Context(), plan)
		if !errors.As(err, new(Refusal)) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Errorf("%q: work was started", want)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, name := range []string{"ga:population=20", "island:n=2,a=1e-1,target=none", "baldwin:lifetime=auto", "nk:k=3,,"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		// A fuzzed name must neither start a program nor open a file.
		if lower := strings.ToLower(name); strings.Contains(lower, "exec") || strings.Contains(lower, "memory") {
			t.Skip()
		}
		if a, err := parseName("algorithm", name, builtinAlgorithms()); err == nil {
			if again, err := parseName("algorithm", a.ID, builtinAlgorithms()); err != nil || again.ID != a.ID {
				t.Errorf("%s does not name itself: %v", a.ID, err)
			}
		}
		if task, err := (Harness{}).Task(t.Context(), name); err == nil {
			if again, err := (Harness{}).Task(t.Context(), task.ID); err != nil || again.ID != task.ID {
				t.Errorf("%s does not name itself: %v", task.ID, err)
			}
		} else if strings.HasPrefix(err.Error(), "panic") {
			t.Error(err)
		}
	})
}
