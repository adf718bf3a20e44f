package analysis

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
)

type runs = []record.Run

func reaching(fitness float64, at int) record.Run { return studytest.Reaching(fitness, at) }

func times(n int, run record.Run) runs { return studytest.Times(n, run) }

func duel(ga, random runs) *Contest { return New(studytest.Duel(ga, random)).Contests[0] }

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= 1e-9*math.Abs(want)) && !(math.IsNaN(got) && math.IsNaN(want)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestOrderOfRuns(t *testing.T) {
	crashed := reaching(9, 2)
	crashed.Error = "boom"
	c := duel(nil, nil)
	rising := runs{crashed, {Evaluations: 100}, reaching(3, 2), reaching(4, 90), reaching(99, 50), reaching(10, 49)}
	for i := 1; i < len(rising); i++ {
		if c.Compare(&rising[i-1], &rising[i]) >= 0 {
			t.Errorf("run %d is not worse than the next", i-1)
		}
	}
	if c.Compare(new(reaching(10, 5)), new(reaching(20, 5))) != 0 {
		t.Error("overshooting the target counts")
	}
}

func TestHolmCorrectsWithinTheTask(t *testing.T) {
	s := studytest.Add(studytest.New("a", "b", "c"), studytest.Task("t"),
		runs{reaching(7, 2), reaching(8, 2), reaching(9, 2), reaching(9.5, 2)},
		runs{reaching(4, 2), reaching(5, 2), reaching(6, 2), reaching(6.5, 2)},
		runs{reaching(1, 2), reaching(2, 2), reaching(3, 2), reaching(3.5, 2)})
	c := New(s).Contests[0]
	for _, pair := range c.Comparisons() {
		near(t, "uncorrected p", pair.UncorrectedP, 2.0/70)
		near(t, "p", pair.P, 6.0/70)
		if pair.Verdict() != Undecided {
			t.Errorf("the verdict is %s", pair.Verdict())
		}
	}
	if !c.Outcome().TooFewRuns {
		t.Error("four runs of three algorithms can give no verdict, and that is not said")
	}
}

// shifted returns a task on which instance i adds 100 i to the fitness. The GA ends 1 above
// random search, and passes it at evaluation 10.
func shifted(instances int) *record.Study {
	var ga, random runs
	for i := range instances {
		offset := 100 * float64(i)
		ga = append(ga, record.Run{Evaluations: 100, Trace: [][2]float64{{1, offset}, {10, offset + 3}}})
		random = append(random, record.Run{Evaluations: 100, Trace: [][2]float64{{1, offset}, {40, offset + 2}}})
	}
	task := studytest.Task("t")
	task.Target, task.AlikeInstances = nil, false
	return studytest.Add(studytest.New("ga", "random"), task, ga, random)
}

func TestWinningOnEveryInstanceWinsWhateverTheirOffsets(t *testing.T) {
	a := New(shifted(15))
	c := a.Contests[0]
	near(t, "p", c.Comparisons()[0].P, 2.0/(1<<15))
	near(t, "A12", c.Gain().Value, 1)
	near(t, "speed-up", c.Speedup(c.Entries[0]).Value, 10)
	outcome := c.Outcome()
	if outcome.Winner != c.Entries[0] || observe(c.Gain()) != measures.Beats ||
		a.Ranking().Standings[0].Algorithm.Label != "ga" || !math.IsNaN(c.SpeedupLevel()) {
		t.Errorf("got %+v", outcome)
	}
}

func TestOnlyInstancesThatBothMetAreCompared(t *testing.T) {
	s := shifted(15)
	s.Runs = slices.DeleteFunc(s.Runs, func(r record.Run) bool { return r.Algorithm == "ga" && r.Instance > 6 })
	near(t, "p", New(s).Contests[0].Comparisons()[0].P, 2.0/(1<<6))
}

func TestHeavyTiesGiveTheExactP(t *testing.T) {
	c := duel(append(times(4, reaching(2, 5)), times(11, reaching(1, 5))...), times(15, reaching(1, 5)))
	near(t, "p", c.Comparisons()[0].P, 0.09961685823754789)
}

// Many narrow wins and fewer wide losses: the ranks favour one side and A12 the other.
func TestNoVerdictWhereRanksAndA12Disagree(t *testing.T) {
	var ga, random runs
	for i := range 30 {
		x := 1 + float64(i)/100
		if i < 18 {
			ga, random = append(ga, reaching(4+x+0.001, 2)), append(random, reaching(4+x, 2))
		} else {
			ga, random = append(ga, reaching(x, 2)), append(random, reaching(8+x, 2))
		}
	}
	s := studytest.Duel(ga, random)
	s.Tasks[0].AlikeInstances = false
	pair := New(s).Contests[0].Comparisons()[0]
	if pair.P > 0.01 || pair.Superiority != 0.6 || pair.Verdict() != Undecided {
		t.Errorf("got %+v, %s", pair, pair.Verdict())
	}
}

func TestANoisyTaskGoesByItsTests(t *testing.T) {
	tested := func(luckiest, test float64) record.Run {
		run := reaching(luckiest, 2)
		run.Evaluations, run.Noisy, run.Test, run.Solved = 100, true, &test, test >= studytest.Target
		return run
	}
	c := duel(times(8, tested(50, 3)), append(times(4, tested(12, 11)), times(4, tested(12, 5))...))
	ga, random := c.Entries[0], c.Entries[1]
	near(t, "an ERT that would be only the budget", c.ERT(random).Value, math.NaN())
	near(t, "the result", c.Result(random).Value, 8)
	near(t, "the speed-up", c.Speedup(ga).Value, math.NaN())
	if verdict := c.Comparisons()[0].Verdict(); verdict != Worse || c.Scale().Kind != NoScale {
		t.Errorf("the verdict is %s", verdict)
	}
}

func TestTheForecastIsAboutTheGANearestToTheDefaults(t *testing.T) {
	s := studytest.New("ga:elites=99", "ga:population=120", "ga:population=1000")
	for i, values := range [][2]float64{{99, 100}, {2, 120}, {2, 1000}} {
		s.Algorithms[i].Role = record.Subject
		s.Algorithms[i].Parameters = []record.Parameter{
			{Key: "elites", Value: values[0], Default: 2.0}, {Key: "population", Value: values[1], Default: 100.0},
		}
	}
	one := times(1, reaching(1, 2))
	c := New(studytest.Add(s, studytest.Task("t"), one, one, one)).Contests[0]
	if label := c.WithRole(record.Subject).Algorithm.Label; label != "ga:population=120" {
		t.Errorf("it is about %s", label)
	}
}

func TestImportedRunsAreComparedWithinTheBudgetThatBothHad(t *testing.T) {
	early := record.Run{Instance: 71, Evaluations: 20, Trace: [][2]float64{{1, 0}, {5, 4}}}
	s := studytest.Duel(times(8, reaching(9, 50)), times(8, early))
	s.Tasks[0].AlikeInstances = false
	s.Algorithms[1].Imported = true
	c := New(s).Contests[0]
	pair := c.Comparisons()[0]
	near(t, "p, unpaired", pair.P, 2.0/12870)
	if pair.Verdict() != Worse || pair.Budget != 20 {
		t.Errorf("got %+v", pair)
	}
}

// The p-values are those of closed forms: Friedman's statistic is 2n where all n tasks agree.
func TestRanksAcrossTasks(t *testing.T) {
	s := studytest.New("a", "b", "c")
	for _, name := range []string{"1", "2", "3", "4", "5", "6", "7", "8"} {
		studytest.Add(s, studytest.Task(name), times(3, reaching(2, 2)), times(3, reaching(3, 2)), times(3, reaching(1, 2)))
	}
	studytest.Add(s, studytest.Task("not all ran"), times(3, reaching(9, 2)), times(3, reaching(1, 2)))
	r := New(s).Ranking()
	near(t, "Friedman's p", r.FriedmanP, math.Exp(-8))
	for i, label := range []string{"b", "a", "c"} {
		near(t, "the mean rank of "+label, r.Standings[i].MeanRank.Value, float64(i+1))
		if r.Standings[i].Algorithm.Label != label {
			t.Errorf("place %d has %s", i+1, r.Standings[i].Algorithm.Label)
		}
	}
	for i, want := range []Verdict{Worse, Better, Better} {
		near(t, "a pair's p", r.Pairs[i].P, 3*2.0/256)
		if r.Pairs[i].Verdict != want {
			t.Errorf("pair %d is %s", i, r.Pairs[i].Verdict)
		}
	}
	if len(r.LeftOut) != 1 || r.Standings[0].First != 8 || r.TooFewProblems {
		t.Errorf("got %+v", r)
	}
}

func TestNoPairIsDecidedUnlessFriedmansTestFindsADifference(t *testing.T) {
	low, high := runs{reaching(1, 2), reaching(3, 2)}, runs{reaching(2, 2), reaching(4, 2)}
	s := studytest.New("a", "b")
	for i := range 18 {
		if i < 12 {
			studytest.Add(s, studytest.Task(fmt.Sprint(i)), times(2, reaching(9, 2)), low)
		} else {
			studytest.Add(s, studytest.Task(fmt.Sprint(i)), low, high)
		}
	}
	r := New(s).Ranking()
	near(t, "Friedman's p for 12 wins in 18", r.FriedmanP, math.Erfc(1))
	if pair := r.Pairs[0]; pair.P > 0.01 || pair.Verdict != Undecided {
		t.Errorf("got %+v, want a small p and no verdict", pair)
	}
}

func TestAGainIsObservedOnlyOutsideTheDoubt(t *testing.T) {
	for gain, want := range map[Estimate]string{
		{Value: 0.6, Low: 0.51, High: 0.7}:  measures.Beats,
		{Value: 0.5, Low: 0.4, High: 0.63}:  measures.NoGain,
		{Value: 0.55, Low: 0.5, High: 0.64}: measures.Unclear,
	} {
		if got := observe(gain); got != want {
			t.Errorf("observe(%v) = %s, want %s", gain, got, want)
		}
	}
}

// The planners' runs say nothing of the 20 evaluations that the imported ones had.
func TestAnAlgorithmThatCannotBeComparedIsNeitherRankedNorTied(t *testing.T) {
	early := record.Run{Evaluations: 20, Trace: [][2]float64{{1, 0}, {5, 1}}}
	planned := func(fitness float64) record.Run {
		run := reaching(fitness, 50)
		run.Planned = true
		return run
	}
	s := studytest.New("imported", "good", "poor")
	s.Algorithms[0].Imported = true
	for _, task := range studytest.Unrelated(8) {
		studytest.Add(s, task, times(8, early), times(8, planned(9)), times(8, planned(5)))
	}
	a := New(s)
	r := a.Ranking()
	if len(r.Standings) != 2 || len(r.Unranked) != 1 || r.Unranked[0].Label != "imported" || len(r.Contests) != 8 {
		t.Fatalf("got %+v", r)
	}
	near(t, "p of eight wins in eight", r.Pairs[0].P, 2.0/256)
	if order := a.Contests[0].Outcome().Order; order[1].Algorithm.Label != "poor" {
		t.Errorf("%s is second on a task", order[1].Algorithm.Label)
	}

	s.Algorithms = s.Algorithms[:2]
	if a = New(s); a.Ranking().Standings != nil || a.Contests[0].Outcome().TooFewRuns {
		t.Errorf("two alone have the ranking %+v, and the outcome %+v", a.Ranking(), a.Contests[0].Outcome())
	}
}

func TestEqualRunsOnASuitesInstancesAreNoCopies(t *testing.T) {
	atOrigin := record.Run{Evaluations: 100, Trace: [][2]float64{{1, 0.25}}}
	task := studytest.Suite(10)[0]
	task.AlikeInstances = false
	s := studytest.Add(studytest.New("origin", "other"), task, times(15, atOrigin), times(15, reaching(3, 5)))
	c := New(s).Contests[0]
	if c.Entries[0].Copies > 0 || !c.Comparisons()[0].Paired {
		t.Errorf("there are %d copies, and the pair is %+v", c.Entries[0].Copies, c.Comparisons()[0])
	}
}

func TestACrashDoesNotHideAnotherTargetOfANoisyTask(t *testing.T) {
	tested, crashed := reaching(5, 50), studytest.Crash()
	tested.Noisy, tested.Test, crashed.Noisy = true, new(5.0), true
	cut := New(studytest.Duel([]record.Run{tested, crashed}, []record.Run{tested})).At(Cut{Target: new(4.0)})
	if len(cut.Contests) != 1 || cut.Contests[0].Entries[0].Successes() != 1 {
		t.Errorf("the cut leaves out %v", cut.Study.Omissions)
	}
}

func TestAnUntestedOptimizationHasNoMedian(t *testing.T) {
	run := reaching(5, 50)
	run.Noisy, run.Continues = true, true
	c := New(studytest.Add(studytest.New("auto"), studytest.Task("t"), []record.Run{run})).Contests[0]
	if e := c.Entries[0]; !e.Stopped || !math.IsNaN(c.Result(e).Value) {
		t.Errorf("the result is %v", c.Result(e))
	}
}

func TestAUsersNamesakeDoesNotTestTheAdvice(t *testing.T) {
	for _, own := range []bool{false, true} {
		s := studytest.Duel(times(8, reaching(9, 50)), times(8, reaching(1, 50)))
		s.Algorithms[0].Own = own
		s.Landscapes = []record.Landscape{{Task: "t", Probe: &record.Probe{Advice: []record.Advice{{Algorithm: "ga"}}}}}
		if advice, _ := New(s).Contests[0].Advice(); (advice.Tested == nil) != own {
			t.Errorf("own is %v, and the advice %+v", own, advice)
		}
	}
}
