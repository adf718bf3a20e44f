package inspect

import (
	"math"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/record"
)

func firstLandscape(t *testing.T, h bench.Harness, plan bench.Plan, from string) record.Landscape {
	t.Helper()
	s, err := SurveyTasks(t.Context(), h, plan, SurveyOptions{From: from})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Err(); err != nil {
		t.Fatal(err)
	}
	return s.Landscapes[0].Landscape
}

func holds(e stats.Estimate, x float64) bool { return e.Low <= x && x <= e.High }

func TestASurveyTakesTheWalksOfAStudy(t *testing.T) {
	plan := bench.Plan{Tasks: []string{"nk"}, Algorithms: []string{"random"}, Runs: 1, Budget: 1, Walks: new(20)}
	study, err := bench.Harness{}.Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	got, want := firstLandscape(t, bench.Harness{}, plan, "random"), study.Landscapes[0]
	if !reflect.DeepEqual(got.Measures, want.Measures) || got.Forecast != want.Forecast {
		t.Errorf("got %v, want %v", got, want)
	}
}

// On onemax every step changes fitness by 1, and improves if it flips one of the wrong bits.
func TestWalksOnOneMaxFromEachOrigin(t *testing.T) {
	const bits = 40
	bestOf100 := 0.0
	for k := range bits {
		bestOf100 += 1 - math.Pow(distuv.Binomial{N: bits, P: 0.5}.CDF(float64(k)), 100)
	}
	for from, right := range map[string]float64{"random": bits / 2, "good": bestOf100, "best": bits} {
		got := firstLandscape(t, bench.Harness{}, bench.Plan{Tasks: []string{"onemax:bits=40"}}, from)
		improving := got.Measures[measures.Improving]
		if want := 1 - right/bits; !holds(improving, want) || math.Abs(improving.Value-want) > 0.05 {
			t.Errorf("from %s genomes %v of the steps improve, want %v", from, improving, want)
		}
		if step := got.Measures[measures.MeanStep].Value; step != 1 {
			t.Errorf("from %s genomes the mean step is %v", from, step)
		}
		if (got.Class != "" || got.Forecast != "") != (from == "random") {
			t.Errorf("from %s genomes the class is %q, and the forecast %q", from, got.Class, got.Forecast)
		}
		if from == "random" {
			continue
		}
		// Each step takes the share 2/bits off the lead over half of the bits.
		lead := (right - bits/2) * (1 - math.Pow(1-2.0/bits, 10)) / (10 * 2.0 / bits)
		if mean := got.Measures[measures.Mean]; !holds(mean, bits/2+lead) || got.Walks != 500 {
			t.Errorf("%d walks from %s genomes have the mean %v, want %v", got.Walks, from, mean, bits/2+lead)
		}
	}
}

func TestWhatFindingTheStartsCosts(t *testing.T) {
	var calls atomic.Int64
	cost := func(x []float64) float64 {
		calls.Add(1)
		return x[0]*x[0] + x[1]*x[1]
	}
	bowl := functions.FromFunc(cost, functions.Box(2, -1, 1), functions.Goal{Direction: functions.Minimize})
	h := bench.Harness{Tasks: map[string]functions.Task{"bowl": bowl}}
	for _, c := range []struct {
		from string
		plan bench.Plan
		want int64
	}{
		{"good", bench.Plan{}, 50*100 + 500*10},
		{"best", bench.Plan{}, 10*5000 + 500*10},
		{"best", bench.Plan{Walks: new(6), Steps: 4, BudgetPerGene: 150}, 6*300 + 6*4},
	} {
		calls.Store(0)
		c.plan.Tasks = []string{"bowl"}
		got := firstLandscape(t, h, c.plan, c.from)
		if calls.Load() != c.want {
			t.Errorf("from %s genomes with %+v: %d evaluations, want %d", c.from, c.plan, calls.Load(), c.want)
		}
		// The corners, where a maximiser would start, cost 2.
		if mean := got.Measures[measures.Mean].Value; mean > 0.1 {
			t.Errorf("walks from %s genomes have a mean cost of %v", c.from, mean)
		}
	}
}

func TestWorkersChangeNoStart(t *testing.T) {
	plan := bench.Plan{Tasks: []string{"nk"}}
	one := firstLandscape(t, bench.Harness{Workers: 1}, plan, "good")
	three := firstLandscape(t, bench.Harness{Workers: 3}, plan, "good")
	if !reflect.DeepEqual(one, three) {
		t.Errorf("one worker gives %v, and three %v", one, three)
	}
}

func TestATaskWithNoStartDoesNotStopTheOthers(t *testing.T) {
	void := functions.FromFunc(func([]float64) float64 { return math.NaN() }, functions.Box(1, 0, 1), functions.Goal{})
	h := bench.Harness{Tasks: map[string]functions.Task{"void": void}}
	s, err := SurveyTasks(t.Context(), h, bench.Plan{Tasks: []string{"void", "onemax"}}, SurveyOptions{From: "good"})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Err(); err == nil || !strings.Contains(err.Error(), "task void: the walks have nowhere to start") {
		t.Errorf("got %v", err)
	}
	if s.Landscapes[1].Crashed() {
		t.Errorf("got %v", s.Landscapes[1])
	}
}

func TestWalksStayWithAStartInASmallRegion(t *testing.T) {
	cost := func(v functions.Values) float64 {
		x, y := v["x"].(float64)-2, v["y"].(float64)-2
		if x*x+y*y > 1e-4 {
			return 2.7e19
		}
		return 1 + x + y
	}
	variables := []functions.Variable{
		{Name: "x", Low: -100, High: 100, Start: 2}, {Name: "y", Low: -100, High: 100, Start: 2},
	}
	task := functions.FromVariables(cost, nil, variables, functions.Goal{Direction: functions.Minimize})
	h := bench.Harness{Tasks: map[string]functions.Task{"disc": task}}
	previous := math.Inf(1)
	for _, from := range []string{"random", "good", "best"} {
		got := firstLandscape(t, h, bench.Plan{Tasks: []string{"disc"}}, from).Measures
		mean := got[measures.Mean].Value
		if math.Abs(mean-1) > 0.01*math.Sqrt2 || mean >= previous || !(got[measures.Autocorrelation].Value > 0.5) {
			t.Errorf("from %s genomes the measures are %v", from, got)
		}
		previous = mean
	}
}
