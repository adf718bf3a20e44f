package results

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/table"
)

func named(name string) Identity { return Identity{Label: name, ID: name, Revision: 1} }

// duel returns a study of "ga" and "random" on one task with target 10 and budget 100.
func duel(ga, random []Run) *Study {
	s := &Study{Manifest: Manifest{
		Format: Format, Seed: 1,
		Tasks:      []Task{{Identity: named("t"), Target: new(10.0), Budget: 100, Runs: max(len(ga), len(random), 1)}},
		Algorithms: []Algorithm{{Identity: named("ga"), Role: Subject}, {Identity: named("random"), Role: Baseline}},
	}}
	for a, runs := range [][]Run{ga, random} {
		for i, run := range runs {
			run.Key = Key{"t", s.Algorithms[a].ID, i + 1}
			s.Runs = append(s.Runs, run)
		}
	}
	return s
}

// reaching returns a run that starts at 0, and gets to a fitness at an evaluation.
func reaching(fitness float64, at int) Run {
	run := Run{Evaluations: 100, Solved: fitness >= 10, Trace: [][2]float64{{1, 0}, {float64(at), fitness}}}
	if run.Solved {
		run.Evaluations = at
	}
	return run
}

func tableNamed(s *Study, name string) *table.Table {
	tables := s.Tables()
	return &tables[slices.IndexFunc(tables, func(t table.Table) bool { return t.Name == name })]
}

func value(cell any) float64 { return cell.(stats.Estimate).Value }

func TestOrderOfRuns(t *testing.T) {
	crashed := reaching(9, 2)
	crashed.Error = "boom"
	task := &duel(nil, nil).Tasks[0]
	rising := []Run{crashed, {Evaluations: 100}, reaching(3, 2), reaching(4, 90), reaching(99, 50), reaching(10, 49)}
	for i := 1; i < len(rising); i++ {
		if task.Compare(&rising[i-1], &rising[i]) >= 0 {
			t.Errorf("run %d is not worse than the next", i-1)
		}
	}
	if task.Compare(new(reaching(10, 5)), new(reaching(20, 5))) != 0 {
		t.Error("overshooting the target counts")
	}
}

func TestERTChargesCrashesTheirBudgetAndQuittersWhatTheySpent(t *testing.T) {
	s := duel([]Run{reaching(10, 10), reaching(10, 30), {Evaluations: 5, Error: "boom"}, {Evaluations: 20}}, []Run{reaching(1, 2)})
	summary := tableNamed(s, "summary")
	if ga, random := value(summary.Cell(0, "ert")), value(summary.Cell(1, "ert")); ga != 80 || !math.IsInf(random, 1) {
		t.Errorf("got %v and %v", ga, random)
	}
	if s.Failures() != 1 || len(s.Missing()) != 3 || tableNamed(s, "missing").Cell(0, "which") != "runs 2-4" {
		t.Errorf("%d failures, and missing %v", s.Failures(), s.Missing())
	}
}

func TestSpeedup(t *testing.T) {
	ga := []Run{reaching(8, 5), reaching(8, 15)}
	for _, c := range []struct {
		name           string
		random         []Run
		chance         float64
		level, speedup float64
	}{
		{"the middle result", []Run{reaching(2, 10), reaching(5, 40), reaching(7, 60)}, 0, 5, (100 + 40 + 60) / 2.0 / 10},
		{"the better of two middles", []Run{reaching(2, 10), reaching(5, 40)}, 0, 5, (100 + 40) / 10.0},
		{"capped at the target", []Run{reaching(12, 10), reaching(15, 40)}, 0, 10, 0},
		{"hit or miss", []Run{reaching(2, 10), reaching(5, 40), reaching(10, 3)}, 0.01, 10, 0},
		{"no better than a first guess", []Run{{Evaluations: 100, Trace: [][2]float64{{1, 3}}}}, 0, math.NaN(), math.NaN()},
	} {
		s := duel(ga, c.random)
		s.Tasks[0].Chance = c.chance
		summary := tableNamed(s, "summary")
		if got, want := fmt.Sprint(summary.Cell(0, "speedup_level"), value(summary.Cell(0, "speedup"))), fmt.Sprint(c.level, c.speedup); got != want {
			t.Errorf("%s: level and speed-up are %s, want %s", c.name, got, want)
		}
	}
}

func TestMinimisingMirrorsMaximising(t *testing.T) {
	s := duel([]Run{reaching(8, 5), reaching(10, 15), reaching(6, 7)}, []Run{reaching(2, 10), reaching(5, 40), reaching(7, 60)})
	figures := func() string {
		c := s.Contests()[0]
		return fmt.Sprint(c.ERT(c.Entries[0]), c.Speedup(c.Entries[0]), c.Gain(), c.Task.Sign()*c.BestMedian(c.Entries[0]).Value)
	}
	want := figures()
	s.Tasks[0].Minimize, s.Tasks[0].Target = true, new(-10.0)
	for _, run := range s.Runs {
		run.Trace[1][1] *= -1
	}
	if got := figures(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestVerdictsNeedEnoughRuns(t *testing.T) {
	good, bad := []Run{reaching(10, 5)}, []Run{reaching(1, 5)}
	for _, c := range []struct {
		ga, random                      []Run
		runs                            int
		verdict, winner, observed, held any
	}{
		{good, bad, 3, "undecided", nil, Unclear, nil},
		{good, bad, 15, "better", "ga", Beats, true},
		{bad, good, 15, "worse", "random", NoGain, false},
		{bad, bad, 3, "undecided", nil, Unclear, nil},
		{bad, bad, 15, "undecided", nil, NoGain, false},
		{[]Run{{Error: "boom"}}, bad, 15, "worse", "random", Unclear, nil},
	} {
		s := duel(slices.Repeat(c.ga, c.runs), slices.Repeat(c.random, c.runs))
		s.Landscapes = []Landscape{{Task: "t", Class: "smooth", Forecast: Beats}}
		pairs, forecasts := tableNamed(s, "comparisons"), tableNamed(s, "forecasts")
		got := []any{pairs.Cell(0, "verdict"), tableNamed(s, "winners").Cell(0, "winner"), forecasts.Cell(0, "observed"), forecasts.Cell(0, "held")}
		if want := []any{c.verdict, c.winner, c.observed, c.held}; !slices.Equal(got, want) {
			t.Errorf("%d runs: got %v, want %v", c.runs, got, want)
		}
		if said := strings.Contains(strings.Join(pairs.Notes, ""), "too few runs"); said != (c.runs == 3) {
			t.Errorf("%d runs: the notes are %q", c.runs, pairs.Notes)
		}
	}
}

func TestRunsWithoutFitnessBreakNoTable(t *testing.T) {
	for _, s := range []*Study{duel(nil, nil), duel([]Run{{Evaluations: 100}}, nil), duel([]Run{{}, {}}, []Run{{Error: "x"}, {}})} {
		for _, format := range table.Formats() {
			if err := (table.Printer{Format: table.Format(format)}).Print(io.Discard, s.Tables()...); err != nil {
				t.Error(format, err)
			}
		}
	}
}
