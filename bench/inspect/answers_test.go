package inspect

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/internal/sketch"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
)

func runOnce(t *testing.T, h bench.Harness, tasks ...string) *results.Study {
	t.Helper()
	plan := bench.Plan{Tasks: tasks, Algorithms: []string{"random"}, Runs: 2, Budget: 20, Walks: new(0)}
	study, err := h.Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestAStoredAnswerIsOutdatedOnlyIfItsFitnessHasChanged(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "study")
	shiftedBy := func(shift func() float64) bench.Harness {
		f := func(x []float64) float64 { return x[0] + shift() }
		line := functions.FromFunc(f, functions.Box(1, 1, 2), functions.Goal{})
		return bench.Harness{Dir: dir, Tasks: map[string]functions.Task{"line": line}}
	}
	by := func(shift float64) func() float64 { return func() float64 { return shift } }
	runOnce(t, shiftedBy(by(0)), "line", "bbob:f=1,n=2")
	for _, c := range []struct {
		name, task string
		shift      func() float64
		want       bool
	}{
		{"no change", "line", by(0), false},
		{"rounding", "line", by(1e-15), false},
		{"noise", "line", rand.New(rand.NewPCG(1, 2)).Float64, false},
		{"a suite's offset", "bbob:f=1,n=2", by(0), false},
		{"a change", "line", by(1e-6), true},
	} {
		_, answers, err := StoredAnswers(t.Context(), shiftedBy(c.shift), AnswerQuery{Task: c.task})
		if err != nil || answers[0].Outdated != c.want {
			t.Errorf("%s: got %+v and %v", c.name, answers, err)
		}
	}
}

func TestAStoredAnswerMeetsTheInstanceOfItsRun(t *testing.T) {
	h := bench.Harness{Dir: filepath.Join(t.TempDir(), "study")}
	runOnce(t, h, "bbob:f=1,n=2,instances=101..103", "pbo:f=1,n=8,instance=150")
	for task, want := range map[string][]uint64{
		"bbob:f=1,n=2,instances=101..103": {101, 102},
		"bbob:f=1,n=2":                    {101, 102},
		"bbob:f=1,n=2,instances=7..9":     {7, 8},
		"bbob:f=1,n=2,instance=5":         {5, 5},
		"pbo:f=1,n=8":                     {150, 150},
	} {
		_, answers, err := StoredAnswers(t.Context(), h, AnswerQuery{Task: task, All: true})
		if err != nil {
			t.Fatal(err)
		}
		for i, answer := range answers {
			if answer.InstanceSeed != want[i] || answer.Outdated {
				t.Errorf("%s: got %+v, want the instance %d", task, answer, want[i])
			}
		}
	}
}

// A drawnSphere shows its genes.
type drawnSphere struct{ calibration.Sphere }

func (drawnSphere) Sketch(_ uint64, g functions.Genome) (sketch.Sketch, error) {
	return sketch.Sketch{Panels: []sketch.Panel{{Series: []sketch.Series{{X: g.Reals, Y: g.Reals, Dots: true}}}}}, nil
}

func TestTheBestAnswerIsDrawnByAnyTaskThatCan(t *testing.T) {
	h := bench.Harness{
		Dir:    filepath.Join(t.TempDir(), "study"),
		Tasks:  map[string]functions.Task{"drawn": drawnSphere{calibration.NewSphere()}},
		Notify: func(note string) { t.Log(note) },
	}
	a := runOnce(t, h, "mine=drawn", "sphere").Analysis()
	_, best, err := StoredAnswers(t.Context(), h, AnswerQuery{Task: "mine"})
	if err != nil {
		t.Fatal(err)
	}
	drawn := PlotAnswers(t.Context(), h, a)
	if len(drawn) != 1 {
		t.Fatalf("%d answers are drawn", len(drawn))
	}
	got := drawn[a.Contests[0]].Figure.Panels[0].Series[0]
	if want := best[0].Genome.At(0).Reals; !slices.Equal(got.X, want) || got.Style != figure.Dots {
		t.Errorf("got %v, want dots at %v", got, want)
	}

	// A folder may come from anyone, so what it names is not set up if it is a program.
	h.Notify = func(note string) { t.Error(note) }
	a.Contests[0].Task.Typed = "exec:no-such-program"
	if drawn := PlotAnswers(t.Context(), h, a); len(drawn) != 0 {
		t.Errorf("got %v", drawn)
	}
}

func TestTheAnswersOfAUsersTaskAreNotThoseOfItsBuiltInNamesake(t *testing.T) {
	dir := t.TempDir()
	runOnce(t, bench.Harness{Dir: dir, Tasks: map[string]functions.Task{"sphere": calibration.NewRastrigin()}}, "sphere")
	_, _, err := StoredAnswers(t.Context(), bench.Harness{Dir: dir}, AnswerQuery{Task: "sphere"})
	if err == nil || !strings.Contains(err.Error(), "built in") {
		t.Errorf("got %v", err)
	}
}
