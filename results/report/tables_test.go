package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

type runs = []record.Run

func tableOf(t *testing.T, s *record.Study, name string) table.Table {
	t.Helper()
	made, err := Table(analysis.New(s), name)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func firstRow(t *testing.T, s *record.Study, name string) map[string]any {
	t.Helper()
	return tabletest.Rows(t, tableOf(t, s, name))[0]
}

func printed(t *testing.T, format table.Format, tables ...table.Table) string {
	t.Helper()
	var out strings.Builder
	if err := (table.Printer{Format: format, Width: 300}).Print(&out, tables...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestVerdictsNeedEnoughRuns(t *testing.T) {
	good, bad := studytest.Reaching(10, 5), studytest.Reaching(1, 5)
	for _, c := range []struct {
		ga, random                      record.Run
		runs                            int
		verdict, winner, observed, held any
	}{
		{good, bad, 3, "undecided", nil, measures.Unclear, nil},
		{good, bad, 15, "better", "ga", measures.Beats, true},
		{bad, good, 15, "worse", "random", measures.NoGain, false},
		{bad, bad, 3, "undecided", nil, measures.Unclear, nil},
		{bad, bad, 15, "undecided", nil, measures.NoGain, false},
		{studytest.Crash(), bad, 15, "undecided", nil, measures.Unclear, nil},
	} {
		s := studytest.Duel(studytest.Times(c.runs, c.ga), studytest.Times(c.runs, c.random))
		s.Landscapes = []record.Landscape{{Task: "t", Class: "smooth", Forecast: measures.Beats}}
		forecast := firstRow(t, s, "forecasts")
		got := []any{
			firstRow(t, s, "comparisons")["verdict"], firstRow(t, s, "winners")["winner"],
			forecast["observed"], forecast["held"],
		}
		if want := []any{c.verdict, c.winner, c.observed, c.held}; !slices.Equal(got, want) {
			t.Errorf("%d runs: got %v, want %v", c.runs, got, want)
		}
		notes := tableOf(t, s, "comparisons").Notes
		if said := strings.Contains(strings.Join(notes, ""), "too few runs"); said != (c.runs == 3) {
			t.Errorf("%d runs: the notes are %q", c.runs, notes)
		}
	}
}

func TestEveryTableThatCanShowAWinShowsTheCrashesInItsRows(t *testing.T) {
	s := studytest.Duel(studytest.Times(7, studytest.Reaching(1, 5)), studytest.Times(7, studytest.Crash()))
	s.Tasks[0].Optimum = new(10.0)
	s.Runs[7] = record.Run{Key: s.Runs[7].Key, Instance: 1, Evaluations: 100, Trace: [][2]float64{{1, 0}}}
	for _, name := range []string{"summary", "comparisons", "matrix", "ranks", "rank_tests", "ecdf"} {
		made := tableOf(t, s, name)
		shown := slices.ContainsFunc(tabletest.Rows(t, made), func(row map[string]any) bool {
			return row["crashes"] == 6 || row["b_crashes"] == 6
		})
		made.Notes = nil
		if !shown || !strings.Contains(printed(t, table.Text, made), "crashes") {
			t.Errorf("%s hides the crashes", name)
		}
	}
	if said := firstRow(t, s, "winners")["how_sure"].(string); !strings.Contains(said, "random crashed in 6 of 7 runs") {
		t.Errorf("winners says %q", said)
	}
}

func TestWinnersSaysWhenATrivialAnswerDoesAsWell(t *testing.T) {
	winner := studytest.Reaching(4, 5)
	winner.Test = new(1.0)
	s := studytest.Duel(studytest.Times(7, winner), studytest.Times(7, studytest.Reaching(1, 5)))
	s.Tasks[0].Yardsticks = []record.Yardstick{
		{Name: "beaten", Fitness: 3}, {Name: "Hebb", Fitness: 9, Reference: true}, {Name: "always zero", Fitness: 4},
	}
	s.Tasks[0].TestYardsticks = []record.Yardstick{{Name: "echo", Fitness: 2}}
	const want = `; yet no better than "always zero", nor than "echo" in the held-out test`
	if row := firstRow(t, s, "winners"); row["winner"] != "ga" || !strings.HasSuffix(row["how_sure"].(string), want) {
		t.Errorf("got %v", row)
	}
}

func TestTheMatrixMarksTheBestOfEachRow(t *testing.T) {
	s := studytest.New("best", "other")
	studytest.Add(s, studytest.Task("solved"), runs{studytest.Reaching(10, 30)}, runs{studytest.Reaching(10, 20)})
	studytest.Add(s, studytest.Task("unsolved"), runs{studytest.Reaching(4, 30)}, runs{studytest.Reaching(3, 20)})
	const want = "task,measure,best_,other,best,crashes\nsolved,ert,30,20,other,0\nunsolved,best_median,4,3,best,0\n"
	made := tableOf(t, s, "matrix")
	if got := printed(t, table.CSV, made); got != want || !strings.Contains(printed(t, table.Text, made), "*20") {
		t.Errorf("got %s", got)
	}
}

func TestDigitsTellResultsFromTheirTarget(t *testing.T) {
	near := func(fitness float64) runs { return runs{{Evaluations: 100, Trace: [][2]float64{{1, fitness}}}} }
	s := studytest.Duel(near(79.480003), near(79.48004))
	s.Tasks[0].Minimize, s.Tasks[0].Target = true, new(79.48000001)
	for name, want := range map[string]string{"tasks": " 79.48000001 ", "summary": " 79.480003 "} {
		if got := printed(t, table.Text, tableOf(t, s, name)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", name, want, got)
		}
	}
}

func TestOnlyTheTerminalSeesStandardErrorAndNobodyALabelledCommand(t *testing.T) {
	crash := studytest.Crash()
	crash.Stderr = "KEY-123"
	s := studytest.Duel(runs{crash}, runs{studytest.Reaching(1, 2)})
	task := &s.Tasks[0]
	task.Name, task.Command, task.Typed = record.ProgramName, "sim --token T-456", "exec:sim --token T-456"
	for i := range s.Runs {
		s.Runs[i].Task = task.Typed
	}
	task.ID, task.Own = task.Typed, true
	a := analysis.New(s)
	for _, format := range table.Formats() {
		for _, made := range AllTables(a) {
			got := printed(t, table.Format(format), made)
			inTerminal := format == string(table.Text) && made.Name == "failures"
			if strings.Contains(got, "KEY-123") != inTerminal || strings.Contains(got, "T-456") {
				t.Errorf("%s as %s:\n%s", made.Name, format, got)
			}
		}
	}
}

func TestMissingRunsAndATaskWithoutFitnessAreListed(t *testing.T) {
	s := studytest.Duel(studytest.Times(4, record.Run{Evaluations: 100}), studytest.Times(1, record.Run{Evaluations: 100}))
	which, cause := firstRow(t, s, "missing")["which"], firstRow(t, s, "failures")["cause"].(string)
	if which != "runs 2-4" || s.Failures() != 1 || !strings.HasPrefix(cause, "every evaluation failed") {
		t.Errorf("got %v and %s", which, cause)
	}
}

func TestRunsWithoutFitnessBreakNoTable(t *testing.T) {
	for _, s := range []*record.Study{
		studytest.New(), studytest.Duel(nil, nil), studytest.Duel(runs{{Evaluations: 100}}, nil),
		studytest.Duel(runs{{}, {}}, runs{studytest.Crash(), {}}),
	} {
		for _, format := range table.Formats() {
			printed(t, table.Format(format), AllTables(analysis.New(s))...)
		}
		overviewOf(t, s, 0)
	}
}

func FuzzStudies(f *testing.F) {
	manifest := `{"format":1,"tasks":[{"id":"t:target=10","label":"t","budget":9,"runs":1,"target":10}],` +
		`"algorithms":[{"id":"a","label":"a","role":"baseline"}]}`
	f.Add(manifest, `{"task":"t:target=10","algorithm":"a","run":1,"evaluations":9,"solved":true,"trace":[[1,0],[9,10]]}`)
	f.Add(manifest, `{"landscape":{"task":"t:target=10","class":"flat","measures":{"mean":[1,"NaN","+Inf"]}}}`)
	f.Fuzz(func(t *testing.T, manifest, line string) {
		dir := t.TempDir()
		for name, text := range map[string]string{"study.json": manifest, "records.jsonl": line + "\n"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if s, err := store.Read(dir); err == nil && len(s.Keys()) < 100 {
			printed(t, table.JSON, AllTables(analysis.New(s))...)
		}
	})
}
