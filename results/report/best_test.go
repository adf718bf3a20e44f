package report_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
)

// storeRuns stores runs of one algorithm in a new folder. The task has the given ID there.
func storeRuns(t *testing.T, taskID string, runs ...record.Run) string {
	t.Helper()
	task := record.Identity{Label: "t", Name: "t", ID: taskID}
	plan := &record.Manifest{
		Format:     record.Format,
		Tasks:      []record.Task{{Identity: task, Minimize: true, Budget: 10, Runs: 3}},
		Algorithms: []record.Algorithm{{Identity: record.Identity{Label: "a", Name: "a", ID: "a"}}},
	}
	dir := t.TempDir()
	writer, _, err := store.Open(dir, plan, record.Shard{}, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range runs {
		run.Task, run.Algorithm, run.Evaluations, run.Instance = taskID, "a", 10, run.Number
		if err := writer.AddRun(run); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return dir
}

func storedRun(number int, genome string, test float64, trace ...[2]float64) record.Run {
	return record.Run{Key: record.Key{Number: number}, Genome: json.RawMessage(genome), Test: &test, Trace: trace}
}

func wantBest(t *testing.T, study *record.Study, want string) {
	t.Helper()
	best, err := report.Table(analysis.New(study), "best")
	if got := fmt.Sprint(best.Rows); err != nil || got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestTheBestAnswerOfJoinedFoldersAtAnyBudget(t *testing.T) {
	crashed := storedRun(3, `{"reals":[0]}`, 0, [2]float64{1, -1})
	crashed.Error = "it crashed"
	study, err := store.Read(
		storeRuns(t, "t", storedRun(1, `{"reals":[1]}`, 0.5, [2]float64{1, 9}, [2]float64{4, 3}), crashed),
		storeRuns(t, "t:new=0",
			storedRun(2, `{"reals":[2]}`, 7, [2]float64{1, 8}, [2]float64{9, 2}), storedRun(3, `{}`, 0, [2]float64{1, 99})),
	)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range study.Runs {
		if run.Genome != nil {
			t.Error("a genome is in memory")
		}
	}
	wantBest(t, study, `[[t a 2 2 7 {"reals": [2]}]]`)
	for budget, want := range map[int]string{5: `[[t a 1 3 0.5 {"reals": [1]}]]`, 2: "[[t a 2 8 <nil> <nil>]]"} {
		wantBest(t, analysis.New(study).At(analysis.Cut{Budget: record.Size{Budget: budget}}).Study, want)
	}
}

func TestUnderNoiseTheBestAnswerIsTheNamedOneThatTestedBest(t *testing.T) {
	lucky, sound := storedRun(1, `{"reals":[1]}`, 5, [2]float64{1, -9}), storedRun(2, `{"reals":[2]}`, 4, [2]float64{1, 1})
	lucky.Noisy, sound.Noisy = true, true
	sound.Answer = json.RawMessage(`{"values":{"a,b":"c:<d \u03bb \ud83d\ude00 \u001b \\u03bb"}}`)
	study, err := store.Read(storeRuns(t, "t", lucky, sound))
	if err != nil {
		t.Fatal(err)
	}
	wantBest(t, study, `[[t a 2 4 4 {"values": {"a,b": "c:<d λ 😀 \u001b \\u03bb"}}]]`)
}
