package analysis

import (
	"fmt"
	"math"
	"testing"

	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
)

func TestERTChargesCrashesTheirBudgetAndQuittersWhatTheySpent(t *testing.T) {
	c := duel(runs{reaching(10, 10), reaching(10, 30), studytest.Crash(), {Evaluations: 20}}, runs{reaching(1, 2)})
	near(t, "the GA's ERT", c.ERT(c.Entries[0]).Value, 80)
	near(t, "random search's", c.ERT(c.Entries[1]).Value, math.Inf(1))
}

func TestERTBalancesTheInstances(t *testing.T) {
	ga := runs{reaching(10, 10), reaching(10, 30), reaching(1, 2)}
	ga[0].Instance, ga[1].Instance, ga[2].Instance = 1, 1, 2
	c := duel(ga, nil)
	near(t, "ERT", c.ERT(c.Entries[0]).Value, 20+100)
}

func TestSpeedupToOneLevel(t *testing.T) {
	ga := runs{reaching(8, 5), reaching(8, 15)}
	for _, want := range []struct {
		name           string
		random         runs
		chance         float64
		level, speedup float64
	}{
		{"the middle result", runs{reaching(2, 10), reaching(5, 40), reaching(7, 60)}, 0, 5, (100 + 40 + 60) / 2.0 / 10},
		{"the better of two middles", runs{reaching(2, 10), reaching(5, 40)}, 0, 5, (100 + 40) / 10.0},
		{"capped at the target", runs{reaching(12, 10), reaching(15, 40)}, 0, 10, 0},
		{"hit or miss", runs{reaching(2, 10), reaching(5, 40), reaching(10, 3)}, 0.01, 10, 0},
		{"no better than a first guess", runs{{Evaluations: 100, Trace: [][2]float64{{1, 3}}}}, 0, math.NaN(), math.NaN()},
		{"over a crash", runs{reaching(2, 10), reaching(5, 40), studytest.Crash()}, 0, math.NaN(), math.NaN()},
	} {
		c := duel(ga, want.random)
		c.Task.Chance = want.chance
		near(t, want.name+": level", c.SpeedupLevel(), want.level)
		near(t, want.name+": speed-up", c.Speedup(c.Entries[0]).Value, want.speedup)
	}
}

// Eight of random search's 15 runs reach 5, which the GA does at once, and seven only 9,
// which the GA never does. A resample has its median at 9 about two times in five.
func TestTheSpeedupsLevelIsChosenAgainInEachResample(t *testing.T) {
	c := duel(times(15, reaching(5, 2)), append(times(8, reaching(5, 50)), times(7, reaching(9, 50))...))
	if got := c.Speedup(c.Entries[0]); got != (Estimate{Value: 25, Low: 0, High: 25}) {
		t.Errorf("got %v", got)
	}
}

func TestPairedSpeedupChargesTheLoserItsBudget(t *testing.T) {
	s := studytest.Duel(
		runs{reaching(8, 5), reaching(2, 3), reaching(4, 10), reaching(12, 20)},
		runs{reaching(3, 70), reaching(6, 45), reaching(4, 30), reaching(10, 80)})
	s.Tasks[0].AlikeInstances = false
	c := New(s).Contests[0]
	near(t, "speed-up", c.Speedup(c.Entries[0]).Value, (100+45+30+80)/(5+100+10+20.0))
}

func TestMinimisingMirrorsMaximising(t *testing.T) {
	for _, alike := range []bool{true, false} {
		s := studytest.Duel(
			runs{reaching(8, 5), reaching(10, 15), reaching(6, 7)}, runs{reaching(2, 10), reaching(5, 40), reaching(7, 60)})
		s.Tasks[0].AlikeInstances = alike
		figures := func() string {
			a := New(s)
			c, ga := a.Contests[0], a.Contests[0].Entries[0]
			return fmt.Sprint(c.ERT(ga), c.Speedup(ga), c.Gain(), c.Task.Sign()*c.BestMedian(ga).Value, c.AOCC(ga),
				a.ECDFs()[0].Curves[0].Shares)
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
}

func TestCurves(t *testing.T) {
	c := duel(runs{reaching(1, 2), reaching(2, 2), reaching(4, 2), reaching(10, 10), reaching(12, 50)}, nil)
	ga := c.Entries[0]
	convergence := c.Convergence(ga)
	if got := convergence[len(convergence)-1]; got != (CurvePoint{100, Estimate{Value: 4, Low: 2, High: 10}}) {
		t.Errorf("the convergence curve ends at %v", got)
	}
	for _, point := range c.SuccessCurve(ga, 10) {
		want := 0.0
		if point.Evaluations >= 50 {
			want = 0.4
		} else if point.Evaluations >= 10 {
			want = 0.2
		}
		near(t, fmt.Sprint("the share solved by ", point.Evaluations), point.Value, want)
	}
}

func TestCutsAgreeWithWhatRunsWouldHaveDone(t *testing.T) {
	late := record.Run{Evaluations: 100, Trace: [][2]float64{{1, 0}, {20, 4}, {60, 8}}, Test: new(1.0)}
	crashedLate := record.Run{Evaluations: 70, Trace: [][2]float64{{1, 5}}, Failure: record.Failure{Error: "boom"}}
	s := studytest.Duel(runs{reaching(10, 30), reaching(10, 80)}, runs{late, crashedLate})
	describe := func(cut Cut) (all []string) {
		for _, r := range New(s).At(cut).Study.Runs {
			all = append(all, fmt.Sprint(r.Evaluations, r.Solved, len(r.Trace), r.Test != nil, r.Crashed()))
		}
		return all
	}
	for want, cut := range map[string]Cut{
		"[30 true 2 false false 50 false 1 false false 50 false 2 false false 50 false 1 false false]": {
			Budget: record.Size{BudgetPerGene: 5},
		},
		"[30 true 2 false false 80 true 2 false false 20 true 2 false false 1 true 1 false false]": {Target: new(4.0)},
		"[30 true 2 false false 80 true 2 false false 60 true 3 true false 70 false 1 false true]": {Target: new(8.0)},
	} {
		if got := fmt.Sprint(describe(cut)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCutsThatAStudyCannotAnswerAreNamed(t *testing.T) {
	s := studytest.Duel(runs{reaching(10, 30)}, runs{reaching(4, 2)})
	studytest.Add(s, studytest.Task("easy"), runs{reaching(12, 30)}, runs{reaching(12, 60)})
	for want, cut := range map[string]Cut{
		"[t: its runs stopped after 100 evaluations, short of 101]": {Budget: record.Size{Budget: 101}},
		"[t: its runs stopped at the target 10, short of 11]":       {Target: new(11.0)},
	} {
		shown := New(s).At(cut).Study
		if got := fmt.Sprint(shown.Omissions); got != want || len(shown.Tasks) != 1 || len(shown.Runs) != 2 {
			t.Errorf("got %s and %d tasks, want %s", got, len(shown.Tasks), want)
		}
	}
}

func TestACutDoesNotChargeACrashThatCameLater(t *testing.T) {
	s := studytest.Duel(runs{studytest.Crash()}, runs{reaching(4, 2)}) // it crashes after five evaluations
	for answered, cuts := range map[bool][]Cut{
		false: {{Budget: record.Size{Budget: 5}}, {Target: new(3.0)}},
		true:  {{Budget: record.Size{Budget: 6}}, {Target: new(11.0)}},
	} {
		for _, cut := range cuts {
			if shown := New(s).At(cut).Study; (len(shown.Tasks) == 1) != answered {
				t.Errorf("%+v leaves %d tasks, and omits %v", cut, len(shown.Tasks), shown.Omissions)
			}
		}
	}
}

func TestARunCanShowThatAnOptimumIsWrong(t *testing.T) {
	s := studytest.Duel(runs{reaching(10.1, 2)}, runs{reaching(10+1e-12, 2)})
	s.Tasks[0].Optimum = new(10.0)
	c := New(s).Contests[0]
	if !c.Entries[0].PassedOptimum || c.Entries[1].PassedOptimum {
		t.Error("only the first run passed the optimum by more than rounding")
	}
}
