package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

func overviewOf(t *testing.T, study *record.Study, width int) string {
	t.Helper()
	var out strings.Builder
	if err := (Overview{Width: width, Command: "peakbench report s"}).Write(&out, analysis.New(study)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnOverviewFitsWhateverTheStudyAndHidesNoCrash(t *testing.T) {
	long := studytest.Unrelated(9)
	for i := range long {
		long[i].Label += strings.Repeat("é", 150)
	}
	for name, study := range map[string]*record.Study{
		"one run":        studytest.Ladder(2, 1, studytest.Unrelated(1)...),
		"one algorithm":  studytest.Ladder(1, 3, studytest.Unrelated(3)...),
		"six tasks":      studytest.Ladder(5, 3, studytest.Unrelated(6)...),
		"many tasks":     studytest.Ladder(4, 2, studytest.Unrelated(200)...),
		"a suite":        studytest.Ladder(10, 2, studytest.Suite(2, 3, 5, 10, 20)...),
		"100 algorithms": studytest.Ladder(100, 2, studytest.Unrelated(2)...),
		"long labels":    studytest.Ladder(3, 2, long...),
	} {
		t.Run(name, func(t *testing.T) {
			last := &study.Runs[len(study.Runs)-1]
			last.Failure, last.Solved = record.Failure{Error: strings.Repeat("boom ", 500), Stderr: "secret"}, false
			study.Tasks[0].Runs++
			study.Omissions = []record.Omission{{Task: "x", Reason: "too short"}}
			text := overviewOf(t, study, 0)
			if lines := strings.Count(text, "\n"); lines > 78 || strings.Contains(text, "secret") {
				t.Errorf("%d lines:\n%s", lines, text)
			}
			studytest.WantInOrder(t, text, `Warning: 1 of [\d,]+ runs crashed: random \(1\)`, "--table failures",
				fmt.Sprintf("Warning: Missing: %d of", len(study.Algorithms)), "leaves out x: too short", "random",
				"peakbench report s --table all")
			for width, text := range map[int]string{100: text, 72: overviewOf(t, study, 72)} {
				for line := range strings.SplitSeq(text, "\n") {
					if utf8.RuneCountInString(line) > width {
						t.Errorf("wider than %d: %s", width, line)
					}
				}
			}
		})
	}
}

// Eight runs wholly apart from eight others have p = 2/C(16,8), which Holm's correction triples.
func TestAnOverviewOfOneTask(t *testing.T) {
	study := studytest.Ladder(3, 8, studytest.Unrelated(1)...)
	study.Tasks[0].Summary = "a hill"
	study.Tasks[0].Yardsticks = []record.Yardstick{{Name: "doing nothing", Fitness: 11}}
	studytest.WantInOrder(t, overviewOf(t, study, 0),
		`^algorithm0 wins on t0: it is better than all others \(p <= 0.000466\); yet no better than "doing nothing"`,
		"t0: a hill. Maximize fitness over 10 bits, to the target 10, within 100 evaluations.",
		`algorithm0 8 8 5.5 \[`, `algorithm1 8 8 13.5 \[[^a-z]* worse \(p = 0.000466\)`, `random 8 8 21.5 \[`)
}

func TestAnOverviewOfSeveralTasks(t *testing.T) {
	study := studytest.New("random", "ga")
	for i, task := range studytest.Unrelated(12) {
		switch {
		case i < 9:
			studytest.Add(study, task, studytest.SolvingAt(50, 8), studytest.SolvingAt(2, 8))
		case i < 10:
			studytest.Add(study, task, studytest.SolvingAt(2, 8), studytest.SolvingAt(50, 8))
		default:
			studytest.Add(study, task, studytest.SolvingAt(2, 8), studytest.SolvingAt(2, 8))
		}
	}
	study.Landscapes = []record.Landscape{{Task: "t0", Class: "smooth", Forecast: measures.NoGain, Probe: &record.Probe{
		Properties: []record.Property{{Name: "separable", Found: true}, {Name: "noisy"}},
		Advice:     []record.Advice{{Algorithm: "ga"}},
	}}}
	study.Landscapes[0].Measures = map[string]analysis.Estimate{"autocorrelation": {Value: 0.91}}
	study.Landscapes = append(study.Landscapes,
		record.Landscape{Task: "t9", Class: "rugged", Forecast: measures.NoGain},
		record.Landscape{Task: "t10", Class: "flat", Forecast: measures.NoGain})
	// The ranks of ga are nine times 1, once 2 and twice 1.5. The signs 9 to 1 have p = 22/1024.
	studytest.WantInOrder(t, overviewOf(t, study, 0),
		"^Did the random walks foretell", "task autocorrelation landscape forecast observed held",
		"t0 0.91 correlated no gain beats no t9 0 rugged no gain no gain yes t10 0 flat no gain unclear -", "held in 1 of 2",
		"ga ranks first on the 12 tasks, with a mean rank of 1.17 among 2", `better than every other \(p <= 0.0215\)`,
		"ga wins 9 and random 1; on 2 there is no clear winner", `ga 1.17 \[.*?\] 9 96 96 - random 1.83 .*? worse`,
		"measure ga random", `t0 ERT to 10 \*5.5 53.5`, `t9 ERT to 10 53.5 \*5.5`,
		"t0 ga better than all others", "t9 random better", "t10 - no two algorithms could be told apart",
		"t0 separable ga The advised algorithm went unbeaten in 1 of 1", "t11 your task in Go 10 bits 100 8")
}

func TestAnOverviewGroupsASuite(t *testing.T) {
	study := studytest.New("random", "ga")
	for _, task := range studytest.Suite(2, 5) {
		// Of the 51 targets from 0 to 10, a fitness of 5.1 reaches 26.
		studytest.Add(study, task, []record.Run{studytest.Reaching(5.1, 2)}, studytest.SolvingAt(2, 1))
	}
	studytest.WantInOrder(t, overviewOf(t, study, 0),
		"^ga ranks first on the 48 tasks", "100%, are reached by ga", "too few runs",
		`pbo, 2 bits % targets \*100 51`, "pbo, 5 bits", `pbo f7-12 - too few runs to tell; best mean rank: ga \(1\)`,
		"pbo f1-6 12 tasks: kind 0 2-5 bits 100n 1", "pbo f19-24")
}

func TestAnOverviewSaysWhatItLeavesOut(t *testing.T) {
	studytest.WantInOrder(t, overviewOf(t, studytest.Ladder(100, 1, studytest.Unrelated(1)...), 0),
		"algorithm0", "random 1", "30 of 100 algorithms")
	studytest.WantInOrder(t, overviewOf(t, studytest.Ladder(2, 1, studytest.Unrelated(50)...), 0),
		`The tasks \(the first \d of 50 rows\)`)
	studytest.WantInOrder(t, overviewOf(t, studytest.Ladder(1, 2, studytest.Unrelated(1)...), 0),
		"^Only random has run", "in 2 of 2 runs")
	studytest.WantInOrder(t, overviewOf(t, studytest.Duel(nil, nil), 0), "^No run has finished", "Missing: 2 of 2")
}

func TestAnOverviewShowsNoControlsAndNoLabelledCommand(t *testing.T) {
	tasks := studytest.Unrelated(40)
	for i := range tasks {
		tasks[i].Name, tasks[i].Command, tasks[i].Typed = record.PythonName, "secret.py", "py:secret.py"
		tasks[i].Own = true
		tasks[i].Label = fmt.Sprint("my\x1b[2J-sim-1", i)
	}
	text := overviewOf(t, studytest.Ladder(2, 1, tasks...), 0)
	if strings.Contains(text, "secret") || strings.Contains(text, "\x1b") {
		t.Error(text)
	}
	studytest.WantInOrder(t, text, `my\\x1b\[2J-sim 40 variants: your Python function`)
}

func TestAWarningQuotesNoLabelledCommand(t *testing.T) {
	crash := record.Run{Failure: record.Failure{Error: "cannot start ./mine --key=secret"}}
	study := studytest.Duel([]record.Run{crash}, studytest.SolvingAt(2, 1))
	study.Algorithms[0].Own = true
	study.Algorithms[0].Command, study.Algorithms[0].Typed = "./mine --key=secret", "exec:./mine --key=secret"
	studytest.WantInOrder(t, overviewOf(t, study, 0), `The first cause: cannot start COMMAND\.`)
}

func TestNoisyTasksHaveNoTargetsAndSoShareTheirMeanRanks(t *testing.T) {
	scoring := func(fitness float64) []record.Run { return []record.Run{{Noisy: true, Test: &fitness}} }
	study := studytest.New("random", "ga")
	for i, task := range studytest.Unrelated(20) {
		task.Name, task.Parameters = "sim", []record.Parameter{{Key: "k", Value: float64(i)}}
		studytest.Add(study, task, scoring(float64(i)), scoring(14.5)) // ga is better on 15 of the 20
	}
	studytest.WantInOrder(t, overviewOf(t, study, 0), "fitness is noisy", `measure ga random .* sim mean rank \*1.25 1.75`)
}

func TestAnOverviewKeepsTheBestWhenNoTaskSuitsAll(t *testing.T) {
	study := studytest.Ladder(40, 1, studytest.Unrelated(7)...)
	slices.Reverse(study.Algorithms) // the best are typed last
	study.Runs = slices.DeleteFunc(study.Runs, func(r record.Run) bool {
		return r.Algorithm == "algorithm1" && r.Task != "t0" || r.Algorithm == "algorithm2" && r.Task == "t0"
	})
	text := overviewOf(t, study, 0)
	studytest.WantInOrder(t, text, "^algorithm0 ranks first on 6 of 7 tasks", "The ranking leaves out algorithm1,",
		"The ranking, for", `algorithm0 1\.00`, `algorithm2 2\.00`, "algorithm1 - ", "random 39")
}

func TestAdviceThatDidNotRunIsNotTested(t *testing.T) {
	outcomes := map[string]string{"cmaes": "not tested", "auto": "not beaten", "random": "beaten here by auto"}
	for advised, want := range outcomes {
		study := studytest.Add(studytest.New("auto", "random"), studytest.Task("t"), studytest.SolvingAt(2, 8),
			studytest.SolvingAt(50, 8))
		probe := &record.Probe{Advice: []record.Advice{{Algorithm: advised}}}
		study.Landscapes = []record.Landscape{{Task: "t", Probe: probe}}
		studytest.WantInOrder(t, overviewOf(t, study, 0), "It was "+want)
		if row := firstRow(t, study, "advice"); advised == "cmaes" && (row["held"] != nil || row["tested"] != want) {
			t.Errorf("got %v", row)
		}
	}
}

func TestACutSaysSoAndLeavesOutWhatPlannedByItsBudget(t *testing.T) {
	const cut = "a cut at budget 60 and target 9 of a study with budget 100 and target 10"
	planned := studytest.SolvingAt(70, 8)
	planned[3].Planned = true
	study := studytest.New("anneal", "ga", "random")
	studytest.Add(study, studytest.Task("t"), planned, studytest.SolvingAt(2, 8), studytest.SolvingAt(50, 8))
	a := analysis.New(study).At(analysis.Cut{Budget: record.Size{Budget: 60}, Target: new(9.0)})
	var out strings.Builder
	if err := (Overview{}).Write(&out, a); err != nil {
		t.Fatal(err)
	}
	studytest.WantInOrder(t, out.String(), "^This is "+cut+". It leaves out anneal,", "ga wins on t")
	for _, made := range AllTables(a) {
		if top, _, _ := strings.Cut(printed(t, table.Text, made), "\n"); !strings.Contains(top, cut) {
			t.Errorf("%s opens with %q", made.Name, top)
		}
		for _, row := range tabletest.Rows(t, made) {
			if row["cut"] != cut || row["a"] == "anneal" || made.Name == "missing" {
				t.Errorf("%s has %v", made.Name, row)
			}
		}
	}
	unsolved := analysis.New(studytest.Duel(runs{studytest.Reaching(1, 2)}, nil))
	beyond := unsolved.At(analysis.Cut{Budget: record.Size{Budget: 999}})
	if title := AllTables(beyond)[0].Title; !strings.Contains(title, "no task can answer") {
		t.Errorf("a cut beyond the budget has the title %q", title)
	}
	if atTarget := analysis.New(study).At(analysis.Cut{Target: new(9.0)}); len(atTarget.Contests[0].Ran()) != 3 {
		t.Error("another target changes no plan, but leaves one out")
	}
}

func TestAnOverviewSaysThatRunsAreCopies(t *testing.T) {
	study := studytest.Duel(slices.Repeat(studytest.SolvingAt(55, 1), 15), studytest.SolvingAt(48, 15))
	studytest.WantInOrder(t, overviewOf(t, study, 0), "^No clear winner", "Warning: Runs of ga are identical on t")
}

func TestAnOverviewOfManyAlgorithmsOnFewTasksTurnsItsResults(t *testing.T) {
	study := studytest.Ladder(30, 1, studytest.Unrelated(2)...)
	for i := range study.Algorithms {
		study.Algorithms[i].Label += ":population=100,tournament=2"
	}
	results := resultRows(analysis.New(study), detail{measured: say.Singly, rows: 2, algorithms: 30}, 0)
	studytest.WantInOrder(t, printed(t, table.Text, results), "algorithm t0, ERT to 10 t1, ERT to 10",
		`algorithm0\S* \*2 \*2`)
}

func TestEveryReportOpensWithAnAcceptedChange(t *testing.T) {
	study := studytest.Duel(studytest.SolvingAt(2, 8), studytest.SolvingAt(50, 8))
	study.Tasks[0].Accepted = 1
	caveat := study.Caveats()[0]
	studytest.WantInOrder(t, overviewOf(t, study, 0), "^"+regexp.QuoteMeta(caveat), "ga wins")
	for _, made := range AllTables(analysis.New(study)) {
		if made.Notes[0] != caveat {
			t.Errorf("%s has the notes %q", made.Name, made.Notes)
		}
	}
}

func TestARivalThatAlwaysCrashesIsNotBeaten(t *testing.T) {
	study := studytest.New("ga", "random", "broken")
	studytest.Add(study, studytest.Task("t"), studytest.SolvingAt(2, 8), studytest.SolvingAt(50, 8),
		studytest.Times(8, studytest.Crash()))
	studytest.WantInOrder(t, overviewOf(t, study, 0),
		"^No clear winner on t: ga is better than all that it can be compared with; broken crashed in 8 of 8 runs",
		"broken 8 0 8 .* not comparable")
}
