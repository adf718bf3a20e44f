package bench

import (
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/survey"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
)

func displacement(order []int) (sum float64) {
	for i, item := range order {
		sum += float64(max(item-i, i-item))
	}
	return sum
}

func sortingHarness() Harness {
	task := functions.FromOrder(displacement, 10, functions.Goal{Direction: functions.Minimize})
	return Harness{Tasks: map[string]functions.Task{"sorting": task}}
}

func TestEachAlgorithmSearchesOrdersOrDeclines(t *testing.T) {
	plan := Plan{Tasks: []string{"sorting"}, Runs: 1, Budget: 300, Walks: new(5)}
	plan.Algorithms = append(BuiltinAlgorithms(), "ga:crossover=edge", "ga:crossover=onepoint")
	c := mustRun(t, sortingHarness(), plan).Contests()[0]
	var ran []string
	for _, e := range c.Ran() {
		ran = append(ran, e.Algorithm.Label)
		if run := e.Runs[0]; run.Crashed() || run.Evaluations != 300 {
			t.Errorf("%s: %d evaluations, %s", e.Algorithm.Label, run.Evaluations, run.Error)
		}
	}
	slices.Sort(ran)
	want := []string{"anneal", "auto", "climb", "clonal", "eaopt", "ga", "ga:crossover=edge", "random", "walk"}
	if !slices.Equal(ran, want) || c.Landscape.Crashed() {
		t.Errorf("%v ran, want %v; the walks gave %q", ran, want, c.Landscape.Error)
	}
}

// The autocorrelations are exact on every symmetric TSP.
func TestWalksOnToursHaveTheExactAutocorrelation(t *testing.T) {
	const n = 50.0
	want := map[string]float64{
		"swap": 1 - 4/n, "insert": 1 - (3*n-8)*(n+1)/(n*n*(n-3)), "reverse": 1 - 2*(n+2)/(n*n),
	}
	tasks, study, err := Harness{}.PlanTasks(t.Context(), Plan{Tasks: []string{"tsp:move=swap,insert,reverse"}})
	if err != nil {
		t.Fatal(err)
	}
	for i, task := range study.Tasks {
		landscape, _ := survey.New(tasks[i].inStudy(&task, study.Seed), study, 0).Walk(t.Context())
		if got := landscape.Measures[measures.Autocorrelation].Value; !(math.Abs(got-want[task.Move]) < 0.005) {
			t.Errorf("%s: got %v, want %v", task.Label, got, want[task.Move])
		}
	}
}

// checkMoves takes a name that lists the moves swap and reverse.
func checkMoves(t *testing.T, h Harness, name string) {
	t.Helper()
	tasks, _, err := h.PlanTasks(t.Context(), Plan{Tasks: []string{name}})
	if err != nil || len(tasks) != 2 {
		t.Fatalf("%s: %d tasks, %v", name, len(tasks), err)
	}
	a, b := tasks[0], tasks[1]
	if a.Space().Move != functions.Swap || b.Space().Move != functions.Reverse || a.ID == b.ID || a.SeedKey != b.SeedKey {
		t.Errorf("%s stands for %+v and %+v", name, a.Identity, b.Identity)
	}
}

func TestTheMovesOfATaskShareTheirSeeds(t *testing.T) {
	checkMoves(t, Harness{}, "tsp:move=swap,reverse,n=9")
	checkMoves(t, sortingHarness(), "sorting:move=swap,reverse")
	for name, want := range map[string]string{"sphere:move=swap": "on permutations", "sorting:move=flip": "must be swap"} {
		if _, err := sortingHarness().Task(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func TestOutsideTasksTakeAMove(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || testing.Short() {
		t.Skip("needs Python")
	}
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"order.py": "direction, permutation = 'minimize', 5\ndef fitness(order): return order[0]",
		"clash.py": "direction, permutation = 'minimize', 5\ndef fitness(order, move=1): return move",
		"reals.py": "direction, bounds = 'minimize', [(0, 1)]\ndef fitness(x, move=1): return move",
		"command.py": `print('{"protocol":1,"permutation":5,"direction":"minimize"}', flush=True)
for line in open(0): print([0] * line.count("{"), flush=True)`,
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	checkMoves(t, Harness{}, "py:order.py,move=swap,reverse")
	checkMoves(t, Harness{}, "mine=exec:python3 command.py,move=swap,reverse,target=0")
	if _, err := (Harness{}).Task(t.Context(), "py:clash.py"); err == nil || !strings.Contains(err.Error(), "rename it") {
		t.Errorf("an argument called move gives %v", err)
	}
	const own = "py:reals.py,move=2"
	if task, err := (Harness{}).Task(t.Context(), own); err != nil || task.SeedKey != own {
		t.Errorf("on reals an argument called move gives %v, %v", task, err)
	}
}

// A replay that took the task's usual move would go another way than the stored run.
func TestAnUneditedAlgorithmResumesUnderAnotherMove(t *testing.T) {
	h := sortingHarness()
	h.Dir, h.Algorithms = t.TempDir(), map[string]algorithms.Algorithm{"mine": algorithms.Climb{}}
	plan := Plan{Tasks: []string{"sorting:move=reverse"}, Algorithms: []string{"mine"}, Runs: 2, Budget: 2000}
	mustRun(t, h, plan)
	h.Resume, plan.Runs = true, 4
	if study := mustRun(t, h, plan); len(study.Runs) != 8 {
		t.Errorf("the study has %d runs", len(study.Runs))
	}
}
