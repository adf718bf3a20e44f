package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// guessing returns a run of random search for a uniform fitness, which has no target.
func guessing(rng *rand.Rand) record.Run {
	run := record.Run{Evaluations: studytest.Budget}
	best := math.Inf(-1)
	for i := range run.Evaluations {
		if fitness := rng.Float64(); fitness > best {
			best = fitness
			run.Trace = append(run.Trace, [2]float64{float64(i + 1), fitness})
		}
	}
	return run
}

func guessings(rng *rand.Rand, n int) (all runs) {
	for range n {
		all = append(all, guessing(rng))
	}
	return all
}

const variants = 4

// sweepTarget adds the targets of a function, which share their runs.
func sweepTarget(s *record.Study, rng *rand.Rand, function int) {
	both := []runs{guessings(rng, 5), guessings(rng, 5)}
	for k := range variants {
		task := studytest.VariantTask(fmt.Sprintf("t:f=%d,target=%d", function, k))
		task.Target = new(1 - math.Pow(0.5, float64(k+6)))
		var ended [2]runs
		for i := range both {
			for _, run := range both[i] {
				ended[i] = append(ended[i], trace.End(run, &task, task.Budget))
			}
		}
		studytest.Add(s, task, ended[:]...)
	}
}

// sweepInstance adds the instances of a function. One algorithm is truly ahead on all of them, but
// which one is a toss, so that says nothing of functions at large.
func sweepInstance(s *record.Study, rng *rand.Rand, function int) {
	edge := rng.NormFloat64()
	for k := range variants {
		var a, b runs
		for range 5 {
			a, b = append(a, reaching(edge+rng.NormFloat64(), 2)), append(b, reaching(rng.NormFloat64(), 2))
		}
		studytest.Add(s, studytest.VariantTask(fmt.Sprintf("t:f=%d,instance=%d", function, 101+k)), a, b)
	}
}

func TestFalseVerdictsAcrossTasksAreRare(t *testing.T) {
	const studies = 400
	sweeps := map[string]func(*record.Study, *rand.Rand, int){"target": sweepTarget, "instance": sweepInstance}
	for name, sweep := range sweeps {
		for _, functions := range []int{2, 10} {
			rng, wrong := rand.New(rand.NewPCG(1, uint64(functions))), 0
			for range studies {
				s := studytest.New("a", "b")
				for f := range functions {
					sweep(s, rng, f)
				}
				r := New(s).Ranking()
				if r.Problems != functions || r.TooFewProblems != (functions < 6) {
					t.Fatalf("%d functions make %d problems", functions, r.Problems)
				}
				if r.Pairs[0].Verdict != Undecided {
					wrong++
				}
			}
			t.Logf("a sweep of the %s on %d functions: %d false verdicts in %d studies", name, functions, wrong, studies)
			if wrong > 0.06*studies {
				t.Error("that is too many")
			}
		}
	}
}

func TestTheMovesOfATaskAreOneProblem(t *testing.T) {
	for onPermutations, want := range map[bool]int{true: 2, false: 6} {
		s := studytest.New("a", "b")
		for f := range 2 {
			for _, move := range []string{"swap", "insert", "reverse"} {
				task := studytest.VariantTask(fmt.Sprintf("t:f=%d,move=%s", f, move))
				if onPermutations { // elsewhere a move is a user's parameter like any other
					task.Move = move
				}
				studytest.Add(s, task, times(5, reaching(6, 2)), times(5, reaching(5, 2)))
			}
		}
		r := New(s).Ranking()
		if r.Problems != want || (r.Pairs[0].Verdict == Undecided) != onPermutations {
			t.Errorf("got %d problems and the verdict %s, want %d problems", r.Problems, r.Pairs[0].Verdict, want)
		}
	}
}

func TestOnlyWhatChanceCannotExplainIsACopy(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	long := func(last float64) record.Run {
		return record.Run{Evaluations: 100, Trace: [][2]float64{{1, 0}, {7, 1}, {20, 2}, {45, 3}, {90, last}}}
	}
	stuck := record.Run{Evaluations: 100, Trace: long(0).Trace[:4]}
	const start = 0.25
	fromStart := runs{{Evaluations: 100, Trace: [][2]float64{{1, start}, {2, 4}}}}
	var tinyNeedle runs
	for range 3000 {
		tinyNeedle = append(tinyNeedle, reaching(10, 2+int(8*rng.ExpFloat64())))
	}
	for name, c := range map[string]struct {
		runs   runs
		copies int
	}{
		"independent":                {guessings(rng, 15), 0},
		"one run":                    {slices.Repeat(guessings(rng, 1), 15), 14},
		"three seeds":                {slices.Repeat(runs{guessing(rng), guessing(rng), guessing(rng)}, 5), 12},
		"all miss the needle":        {slices.Repeat(runs{{Evaluations: 100, Trace: [][2]float64{{1, 0}}}}, 15), 0},
		"many hit it at once":        {tinyNeedle, 0},
		"one guess":                  {slices.Repeat(runs{{Evaluations: 1, Trace: [][2]float64{{1, 3}}}}, 15), 14},
		"one guess, again and again": {slices.Repeat(runs{{Evaluations: 100, Trace: [][2]float64{{1, 0.36}}}}, 15), 14},
		"stuck at the start":         {slices.Repeat(runs{{Evaluations: 100, Trace: [][2]float64{{1, start}}}}, 15), 0},
		"crashes":                    {slices.Repeat(runs{studytest.Crash()}, 15), 0},
		"one opening, and then luck": {append(slices.Repeat(runs{stuck}, 13), long(4), long(5)), 0},
	} {
		if got := duel(c.runs, fromStart).Entries[0].Copies; got != c.copies {
			t.Errorf("%s: %d copies, want %d", name, got, c.copies)
		}
	}
}

// The sign tests' p-values are those of scipy.stats.binomtest. As one run among 16, the third best has p = 6/16.
func TestCopiesCountAsOneResult(t *testing.T) {
	var rival runs
	for i := range 15 {
		rival = append(rival, reaching(1+float64(i)/2, 2))
	}
	for _, want := range []struct {
		command string
		result  float64
		p       float64
		verdict Verdict
	}{
		{"", 9, 2.0 / (1 << 15), Better},
		{"", 7.2, 0.00738525390625, Better},
		{"", 4.2, 1, Undecided},
		{"mine.py", 9, 2.0 / (1 << 15), Better},
		{"mine.py", 0.5, 2.0 / (1 << 15), Worse},
		{"mine.py", 7.2, 6.0 / 16, Undecided},
	} {
		s := studytest.Duel(slices.Repeat(runs{reaching(want.result, 50)}, 15), rival)
		s.Tasks[0].AlikeInstances, s.Algorithms[0].Command = false, want.command // the copies show that they are alike
		c := New(s).Contests[0]
		pair := c.Comparisons()[0]
		near(t, fmt.Sprint("p for ", want), pair.P, want.p)
		if pair.Verdict() != want.verdict || pair.Paired || !math.IsNaN(c.BestMedian(pair.A).Low) {
			t.Errorf("%v: got %s and the median %v", want, pair.Verdict(), c.BestMedian(pair.A))
		}
	}
	c := duel(slices.Repeat(runs{reaching(9, 50)}, 15), slices.Repeat(runs{reaching(1, 50)}, 15))
	if c.Outcome().Winner != nil || !c.Outcome().TooFewRuns {
		t.Error("one run against one gave a verdict")
	}
}

func TestRunsOnOneInstanceAreComparedAllWithAll(t *testing.T) {
	task := studytest.VariantTask("bbob:instance=101")
	task.AlikeInstances, task.Function = false, &record.Function{}
	s := studytest.Add(studytest.New("a", "b"), task, times(5, reaching(6, 2)), times(5, reaching(5, 2)))
	for i := range s.Runs {
		s.Runs[i].Instance = 101
	}
	pair := New(s).Contests[0].Comparisons()[0]
	near(t, "p", pair.P, 2.0/252)
	if pair.Paired {
		t.Error("the runs are paired")
	}
}

// thinned returns the log of a run that goes on past the budget, and is written only after some evaluations.
func thinned(run record.Run, at ...int) record.Run {
	log := record.Run{Evaluations: at[len(at)-1], Log: &record.Log{}}
	for _, evaluations := range at {
		best, _ := run.BestBy(float64(evaluations))
		log.Trace = append(log.Trace, [2]float64{float64(evaluations), best})
		log.Log.Known = append(log.Log.Known, [2]int{evaluations, evaluations})
	}
	return log
}

func TestRunsDoNotBeatTheirOwnThinnedLog(t *testing.T) {
	for name, final := range map[string]float64{"unsolved": 8, "solved": studytest.Target} {
		task := studytest.Task("t")
		var ours, theirs runs
		for i := range 15 {
			run := record.Run{Evaluations: 100, Trace: [][2]float64{{1, 0}, {30, 1 + float64(i)/10}, {float64(60 + i), final}}}
			at := []int{1, 50, 200}
			if name == "solved" {
				at = []int{1, 50, 90, 200}
			}
			ours = append(ours, trace.End(run, &task, 100))
			theirs = append(theirs, trace.End(thinned(run, at...), &task, 200))
		}
		s := studytest.Add(studytest.New("ours", "theirs"), task, ours, theirs)
		s.Algorithms[1].Imported = true
		c := New(s).Contests[0]
		if pair := c.Comparisons()[0]; pair.Superiority != 0.5 || NewRow(c).Cells[0].Best {
			t.Errorf("%s: A12 is %v, and ours is marked: %v", name, pair.Superiority, NewRow(c).Cells[0].Best)
		}

		// Ours are not what they would be at the 50 evaluations that the log knows.
		s.Runs[0].Planned = true
		if pair := New(s).Contests[0].Comparisons()[0]; math.IsNaN(pair.P) != (name == "unsolved") {
			t.Errorf("%s: a planner is compared at %d, with p = %v", name, pair.Budget, pair.P)
		}
	}
}
