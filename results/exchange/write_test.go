package exchange

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

func csvLines(t *testing.T, study *record.Study) []string {
	t.Helper()
	var text strings.Builder
	if err := WriteCSV(&text, study); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(text.String()), "\n")
}

func TestCSVHasAColumnForEachVaryingParameter(t *testing.T) {
	study := newStudy("bbob:f=1,instance=7,n=2", "bbob:f=1,instance=8,n=5", "mine:run=1", "mine:run=2")
	study.Algorithms = []record.Algorithm{
		{Identity: identity("a:k=1,n=3,rate=auto")}, {Identity: identity("a:k=1,n=4,rate=2")},
	}
	run := addRun(study, 0, 9, 1, 0.5)
	run.Instance, run.Test, run.FailedEvaluations = 7, new(-0.25), new(3)
	addRun(study, 3, 100)
	want := []string{
		csvSignature + ",instance,test,failed_evaluations,noisy,task_n,task_run,target,algorithm_n,rate",
		"7,-0.25,3,FALSE,2,,1e-08,4,2", "1,,,FALSE,,2,,4,2",
	}
	for i, line := range csvLines(t, study) {
		if !strings.HasSuffix(line, want[i]) {
			t.Errorf("line %d is %s, want it to end in %s", i+1, line, want[i])
		}
	}
}

func TestCSVReplacesOnlyAnExport(t *testing.T) {
	study := newStudy("sphere:n=2")
	addRun(study, 0, 9, 1, 0.5)
	contents := map[string]bool{csvSignature + "\n": true, csvSignature + ",n\n": true, "my thesis": false}
	for old, replaced := range contents {
		path := filepath.Join(files{"runs.csv": old}.folder(t), "runs.csv")
		err := SaveCSV(path, study)
		if now := string(must(os.ReadFile(path))); (err == nil) != replaced || (now != old) != replaced {
			t.Errorf("%q became %q, with the error %v", old, now, err)
		}
	}
}

func TestNoExportHasASecret(t *testing.T) {
	program := func(label string) record.Identity {
		const command = "./run --key SECRET"
		id := record.Identity{Label: label, Typed: "exec:" + command, Name: record.ProgramName, Command: command, Own: true}
		id.Parameters = []record.Parameter{{Key: "key", Value: "SECRET of " + label}}
		return id.WithKeys()
	}
	study := newStudy("bbob:f=1,n=2", "x:n=2", "y:n=2")
	study.Tasks[1].Identity, study.Tasks[2].Identity = program("sim"), program("other")
	study.Tasks[2].ID += "2"
	study.Algorithms = []record.Algorithm{{Identity: program("theirs")}, {Identity: program("ours")}}
	for task := range study.Tasks {
		addRun(study, task, 5, 1, 3).Failure = record.Failure{Error: "./run --key SECRET ended", Stderr: "SECRET"}
	}
	dir := t.TempDir()
	_, _, iohErr := SaveIOH(dir+"/ioh", study)
	_, cocoErr := SaveCOCO(dir+"/coco", study)
	if err := errors.Join(iohErr, cocoErr, SaveCSV(dir+"/runs.csv", study)); err != nil {
		t.Fatal(err)
	}
	for name, text := range filesIn(t, dir) {
		if strings.Contains(strings.ToUpper(name+text), "SECRET") {
			t.Errorf("%s has the secret: %s", name, text)
		}
	}
	if got := len(iohIndexes(t, dir+"/ioh/minimize")); got != 2 {
		t.Errorf("two programs became %d functions", got)
	}
}

func saveIOH(t *testing.T, study *record.Study) string {
	t.Helper()
	dir := t.TempDir()
	if _, _, err := SaveIOH(dir, study); err != nil {
		t.Fatal(err)
	}
	return dir
}

// iohIndexes returns them by the names of their functions.
func iohIndexes(t *testing.T, dir string) map[string]iohIndex {
	t.Helper()
	indexes := map[string]iohIndex{}
	for name, text := range filesIn(t, dir) {
		if strings.HasSuffix(name, ".json") {
			var index iohIndex
			if err := json.Unmarshal([]byte(text), &index); err != nil {
				t.Fatal(err)
			}
			indexes[index.FunctionName] = index
		}
	}
	return indexes
}

func TestIOHRowsInventNoFitness(t *testing.T) {
	study := newStudy("pbo:f=1,n=20")
	addRun(study, 0, 10, 1, 1, 10, 20)
	addRun(study, 0, 100, 4, -3)
	addRun(study, 0, 100)
	addRun(study, 0, 8, 8, 20).Error = "boom"
	dir := saveIOH(t, study)
	const header = "evaluations raw_y\n"
	want := header + "1 1\n10 20\n" + header + "1 -1006\n4 -3\n100 -3\n" + strings.Repeat(header+"1 -1006\n100 -1006\n", 2)
	if got := filesIn(t, dir)["1-ga/data_f1_OneMax/IOHprofiler_f1_DIM20.dat"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	index := iohIndexes(t, dir)["OneMax"]
	if index.Suite != "PBO" || !*index.Maximization || index.Scenarios[0].Runs[2].Best.Y != -1006.0 {
		t.Errorf("the index is %+v", index)
	}
	back := must(Import(t.Context(), nil, catalogue, nil, dir))
	if len(back.Runs[1].Trace) != 1 || len(back.Runs[2].Trace) != 0 {
		t.Errorf("what stands for no fitness came back as one: %v", back.Runs)
	}
}

func TestIOHHasOnlyTheTestOfANoisyRun(t *testing.T) {
	study := newStudy("mine:n=1,target=1")
	run := addRun(study, 0, 100, 1, 9, 5, 0.5)
	run.Noisy, run.Solved, run.Test = true, false, new(2.0)
	for name, text := range filesIn(t, saveIOH(t, study)) {
		if strings.HasSuffix(name, ".dat") && text != "evaluations raw_y\n1 1004\n100 2\n" {
			t.Errorf("got %q", text)
		}
	}
}

func TestANoisyExportIsNotReadAsRuntimes(t *testing.T) {
	study := newStudy("mine:n=1,target=1", "mine:n=2,target=1")
	addRun(study, 0, 5, 5, 0.5)
	run := addRun(study, 1, 100, 5, 0.5)
	run.Noisy, run.Test = true, new(0.7)
	back := must(Import(t.Context(), nil, catalogue, nil, saveIOH(t, study)))
	if diff := cmp.Diff(map[string]float64{"ga on mine:n=1": 5}, erts(back)); diff != "" {
		t.Error(diff)
	}
	if got := back.Omissions; len(got) != 1 || got[0].Task != "mine:n=2" || got[0].Reason != hasNoise {
		t.Errorf("the omissions are %v", got)
	}
}

func TestIOHKeepsSuitesAndDirectionsApart(t *testing.T) {
	study := newStudy("sphere:n=5", "sphere:n=2,target=0.1", "sphere:n=2,target=3", "onemax:bits=8", "onemax:bits=9",
		"bbob:f=3,instance=1,n=2", "bbob:f=3,instance=2,n=2", "pbo:f=3,n=4")
	for task := range study.Tasks {
		addRun(study, task, 100, 1, 4)
	}
	dir := t.TempDir()
	folders, omissions, err := SaveIOH(dir, study)
	if err != nil || len(omissions) != 1 || omissions[0].Task != "sphere:n=2,target=3" {
		t.Fatal(omissions, err)
	}
	got := map[string]string{}
	for _, folder := range folders {
		for name, index := range iohIndexes(t, filepath.Join(dir, folder)) {
			got[folder] += fmt.Sprint(index.Suite, " ", name, " ", len(index.FunctionID) > 3)
			for _, s := range index.Scenarios {
				got[folder] += fmt.Sprintf(", %d runs at %d", len(s.Runs), s.Dimension)
			}
		}
	}
	want := map[string]string{
		"bbob": "BBOB Sphere false, 2 runs at 2", "pbo": "PBO OneMax false, 1 runs at 4",
		"minimize": "peakbench sphere true, 1 runs at 2, 1 runs at 5",
		"maximize": "peakbench onemax true, 1 runs at 8, 1 runs at 9",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestIOHNumbersAreDistinctAndLasting(t *testing.T) {
	var functions []*function
	for k := range store.MaxTasks {
		functions = append(functions, &function{functionKey: functionKey{name: fmt.Sprint("nk:k=", k)}})
	}
	numberOwnFunctions(functions)
	numbers, moved := map[int]bool{}, 0
	for _, f := range functions {
		alone := &function{functionKey: f.functionKey}
		numberOwnFunctions([]*function{alone})
		if alone.number != f.number {
			moved++
		}
		if f.number > 1000 && f.number <= math.MaxInt16 {
			numbers[f.number] = true
		}
	}
	// Of 1000 draws among 30,000, about 17 repeat an earlier one.
	if len(numbers) != len(functions) || moved < 1 || moved > 40 {
		t.Errorf("%d functions have %d numbers, of which %d depend on the others", len(functions), len(numbers), moved)
	}
}

func TestCOCOFiles(t *testing.T) {
	study := newStudy("bbob:f=3,n=2", "sphere:n=2", "bbob:f=4,n=2,target=0.1")
	study.Algorithms[0].Label = `it's λ\`
	addRun(study, 0, 7, 2, 1.5, 7, 0)
	addRun(study, 0, 100)
	addRun(study, 1, 100, 1, 1)
	addRun(study, 2, 4, 4, 0.05)
	dir := t.TempDir()
	omissions, err := SaveCOCO(dir, study)
	if err != nil || len(omissions) != 2 {
		t.Fatal(omissions, err)
	}
	const nothing = " 0 1e+100 1e+100 1e+100\n"
	data := cocoHeader + "1" + nothing + "2 0 1.5e+00 1.5e+00 1.5e+00\n7 0 0e+00 0e+00 0e+00\n" +
		cocoHeader + "1" + nothing + "100" + nothing
	want := files{
		"it-s/bbobexp_f3.info": `suite = 'bbob', funcId = 3, DIM = 2, Precision = 1.000e-08, algId = 'it\x27s \u03bb\\', ` +
			"logger = 'bbob', data_format = 'bbob-new2'\n% peakbench 'ga'\n" +
			"data_f3/bbobexp_f3_DIM2.dat, 1:7|0.0e+00, 2:100|1.0e+100\n",
		"it-s/data_f3/bbobexp_f3_DIM2.dat": data, "it-s/data_f3/bbobexp_f3_DIM2.tdat": data,
	}
	if diff := cmp.Diff(want, filesIn(t, dir)); diff != "" {
		t.Error(diff)
	}
	back := must(Import(t.Context(), nil, catalogue, nil, dir))
	if back.Algorithms[0].Label != study.Algorithms[0].Label || len(back.Runs[1].Trace) > 0 {
		t.Errorf("it came back as %s with %v", back.Algorithms[0].Label, back.Runs)
	}
	study.Tasks = study.Tasks[1:]
	if _, err := SaveCOCO(t.TempDir(), study); err == nil {
		t.Error("an export of nothing was not refused")
	}
}

func TestAFailedExportLeavesNothing(t *testing.T) {
	failing := func(d draft) error { return errors.Join(d.write("a/b", nil), errors.New("the disk is full")) }
	parent := t.TempDir()
	for _, dir := range []string{parent, filepath.Join(parent, "new")} {
		if err := saveFolder(dir, failing); err == nil || len(must(os.ReadDir(parent))) > 0 {
			t.Errorf("%s: the error is %v, and %v is left", dir, err, must(os.ReadDir(parent)))
		}
	}
	mine := files{"thesis": "text"}
	dir := mine.folder(t)
	for _, path := range []string{dir, filepath.Join(dir, "thesis")} {
		if err := saveFolder(path, func(d draft) error { return d.write("a", nil) }); err == nil {
			t.Errorf("%s was written to", path)
		}
	}
	if diff := cmp.Diff(mine, filesIn(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestExportsGiveOurERTAtEveryTargetDespiteCrashes(t *testing.T) {
	study := newStudy("bbob:f=1,n=2")
	addRun(study, 0, 100, 1, 50, 20, 5, 60, 0.5)
	addRun(study, 0, 40, 1, 50, 10, 5).Error = "late"
	addRun(study, 0, 30, 1, 50, 4, 5, 30, 0.5).Error = "at its best"
	dir := t.TempDir()
	must(SaveCOCO(dir, study))
	for _, path := range []string{dir, saveIOH(t, study)} {
		back := must(Import(t.Context(), nil, catalogue, nil, path))
		for target, want := range map[float64]float64{100: 1, 10: (20 + 10 + 4) / 3.0, 1: 60 + 100 + 100} {
			for _, s := range []*record.Study{study, back} {
				if got := erts(analysis.New(s).At(analysis.Cut{Target: &target}).Study)["ga on bbob:f=1,n=2"]; got != want {
					t.Errorf("the ERT to %v is %v, want %v", target, got, want)
				}
			}
		}
	}
}

func TestACrashComesBackFromIOHAsOne(t *testing.T) {
	study := newStudy("bbob:f=1,n=2")
	addRun(study, 0, 20, 20, 0)
	addRun(study, 0, 40, 10, 5).Error = "boom"
	addRun(study, 0, 0).Error = "boom"
	dir := saveIOH(t, study)
	figures := func(beside *record.Study) string {
		c := analysis.New(must(Import(t.Context(), beside, catalogue, nil, dir))).Contests[0]
		e := c.Ran()[0]
		return fmt.Sprint(e.Crashes, e.Runs[1].Evaluations, c.ERT(e).Value, c.BestMedian(e).Value)
	}
	shorter := newStudy("bbob:f=1,n=2")
	shorter.Tasks[0].Budget = 50
	for beside, want := range map[*record.Study]string{
		nil: "2 40 220 +Inf", newStudy("bbob:f=1,n=2"): "2 40 220 +Inf", shorter: "0 100 220 5",
	} {
		if got := figures(beside); got != want {
			t.Errorf("the crashes, the second run's length, the ERT and the median are %s, want %s", got, want)
		}
	}
}

func TestIOHKeepsWhetherRunsArePaired(t *testing.T) {
	study := newStudy("mine:n=1", "mine:n=2")
	study.Tasks[1].AlikeInstances = true
	addRun(study, 0, 100, 1, 5)
	addRun(study, 1, 100, 1, 5)
	back := must(Import(t.Context(), nil, catalogue, nil, saveIOH(t, study)))
	if back.Tasks[0].AlikeInstances || !back.Tasks[1].AlikeInstances {
		t.Errorf("the tasks came back as %v", back.Tasks)
	}
}
