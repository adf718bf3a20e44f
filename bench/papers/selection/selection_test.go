package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/bench/papers/selection/internal/families"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/record"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestAScoreIsTheMeanShareOfDigits(t *testing.T) {
	// The median is 100 from the best. The run has two digits of that up to evaluation 49, four up to 90, and then all.
	run := &record.Run{Trace: [][2]float64{{1, 6}, {50, 5.01}, {91, 5}}}
	onReals := scoring{task: &record.Task{Reals: 1, Minimize: true, Budget: 100}, best: -5, median: -105}
	if got := onReals.score(run); !near(got, (9*2.0/8+9*4.0/8+2)/20) {
		t.Errorf("on reals, got %v", got)
	}
	onBits := scoring{task: &record.Task{Bits: 32, Minimize: true, Budget: 100}, best: -5, median: -105}
	if got := onBits.score(run); !near(got, (9*2.0/3+11)/20) {
		t.Errorf("on bits, got %v", got)
	}
	run.Noisy, run.Test = true, new(15.0)
	if got := onReals.score(run); !near(got, 1.0/8) {
		t.Errorf("a lucky draw counts: %v", got)
	}
}

func TestTheOracleGainsNothingFromLuck(t *testing.T) {
	rng := draw.New(1)
	var tasks []scores
	for range 2000 {
		instances := make([]scores, 6)
		for i := range instances {
			instances[i].portfolio = []float64{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()}
		}
		tasks = append(tasks, taskScores(instances))
	}
	if got := meanScores(tasks).oracle; math.Abs(got-0.5) > 0.01 {
		t.Errorf("among equal algorithms the oracle scores %v", got)
	}
}

// The intervals are from scipy.stats.t.interval, and the rest is worked out by hand.
func TestGainsAreOverTheSingleBest(t *testing.T) {
	s := scoredSuite{portfolio: []string{"a", "b", "c"}}
	for i, task := range []scores{
		{portfolio: []float64{0.2, 0.8, 0.1}, oracle: 0.8, rule: 0.6, auto: 0.7},
		{portfolio: []float64{0.3, 0.9, 0.1}, oracle: 0.9, rule: 0.9, auto: 0.85},
		{portfolio: []float64{0.9, 0.5, 0.1}, oracle: 0.9, rule: 0.8, auto: 0.9},
		{portfolio: []float64{0.6, 0.5, 0.1}, oracle: 0.6, rule: 0.2, auto: 0.6},
		{portfolio: []float64{0.1, 0.7, 0.8}, oracle: 0.8, rule: 0.7, auto: 0.95},
	} {
		s.families = append(s.families, &scoredFamily{name: fmt.Sprint("f", i+1), tasks: []scores{task}})
	}
	var got []string
	for _, row := range tabletest.Rows(t, chooserTable([]scoredSuite{s}, 1)) {
		gain, _ := row["gain"].(stats.Estimate)
		closed, _ := row["gap_closed"].(stats.Estimate)
		loss, _ := row["worst_loss"].(float64)
		got = append(got, fmt.Sprintf("%s %.2f %.5f %.3f %.2f %v",
			row["chooser"], row["score"], gain, closed.Value, loss, row["worst_family"]))
	}
	want := []string{
		"single best: b 0.68 {0.00000 0.00000 0.00000} 0.000 0.00 <nil>",
		"virtual best 0.80 {0.12000 -0.08403 0.32403} 0.000 0.00 <nil>",
		"rule 0.64 {-0.04000 -0.32585 0.24585} -0.333 0.30 f4",
		"auto 0.80 {0.12000 -0.13822 0.37822} 1.000 0.10 f1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAgreementWeighsFamiliesAlike(t *testing.T) {
	yes := &record.Probe{Properties: []record.Property{{Name: "kinks", Found: true}}}
	no := &record.Probe{Properties: []record.Property{{Name: "kinks"}, {Name: "noisy", Found: true}}}
	s := scoredSuite{families: []*scoredFamily{
		{name: "p", known: map[string]bool{"kinks": true}, probes: []*record.Probe{yes, no}},
		{name: "q", known: map[string]bool{"kinks": true}, probes: []*record.Probe{yes, yes, yes, no}},
		{name: "r", known: map[string]bool{"kinks": false}, probes: []*record.Probe{yes, no, no, no}},
		{name: "unclear", probes: []*record.Probe{no}},
	}}
	if got := fmt.Sprint(propertyTable([]scoredSuite{s}).Rows); got != "[[ kinks 2 0.625 1 0.75 p]]" {
		t.Errorf("got %s", got)
	}
}

func TestASmallSuite(t *testing.T) {
	noisy := slices.DeleteFunc(families.TuningReals(), func(f families.Family) bool { return f.Has != "noisy" })
	small := suite{name: reals, sizes: []int{4}, tasks: []string{"bbob:f=3,5,11,n=N"}, families: noisy}
	s, err := comparison{seed: 1, runs: 2}.scoreSuite(t.Context(), small)
	if err != nil {
		t.Fatal(err)
	}
	scored, _ := s.familyScores()
	rastrigin, slope, discus := scored[0], scored[1], scored[2]
	if discus.auto < 0.8 || rastrigin.auto < rastrigin.portfolio[slices.Index(s.portfolio, "bfgs")]+0.2 {
		t.Errorf("got %+v", scored)
	}
	// Coordinate descent has solved the slope by the first of the 20 checkpoints, after 200 evaluations. But the
	// rule's quick probe alone takes 248, and its samples have at most two of the eight digits.
	quickest := slope.portfolio[slices.Index(s.portfolio, "coordinate")]
	if !near(quickest, 1) || slope.rule > (19+2.0/8)/20 || slope.rule < 0.7 {
		t.Errorf("coordinate scores %v, and the rule, which pays for its probe, %v", quickest, slope.rule)
	}

	var got []string
	for _, row := range tabletest.Rows(t, propertyTable([]scoredSuite{s})) {
		got = append(got, fmt.Sprint(row["property"], " ", row["families_with"], row["families_without"], row["wrong_on"]))
	}
	const want = "[noisy 1 3 plateaus 0 3 separable 2 1 ill-conditioned 1 1 multimodal 1 2]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestEverySuiteResolvesAndNoFamilyIsBothTunedAndTested(t *testing.T) {
	setOf, counts := map[string]string{}, map[string]int{}
	for set, suites := range sets() {
		for _, s := range suites {
			h, plan := s.study(s.sizes[0])
			m, err := h.Resolve(t.Context(), plan)
			if err != nil {
				t.Fatal(err)
			}
			counts[set] += len(m.Tasks)
			for _, task := range m.Tasks {
				if other, known := setOf[task.Name]; known && other != set {
					t.Errorf("%s is in both sets", task.Name)
				}
				setOf[task.Name] = set
			}
		}
	}
	if counts["tuning"] != 24+25+4+4 || counts["test"] != 14+12 {
		t.Errorf("got %v families", counts)
	}
}

func TestAWrongCallIsRefused(t *testing.T) {
	for _, err := range []error{
		run(t.Context(), comparison{runs: 2}, nil, "text", io.Discard),
		run(t.Context(), comparison{runs: 2}, []string{"unseen"}, "text", io.Discard),
		run(t.Context(), comparison{runs: 1}, []string{"test"}, "text", io.Discard),
		run(t.Context(), comparison{runs: 2}, []string{"test"}, "xml", io.Discard),
	} {
		if err == nil {
			t.Error("got no error")
		}
	}
}
