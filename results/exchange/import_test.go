package exchange

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
)

// cocoppFigures is a line of expected.jsonl, which cocopp computed.
type cocoppFigures struct {
	F, N               int
	Instances, Lengths []int
	ERT                []*float64
	Budgets            []float64 `json:"ecdf_budgets"`
	ECDF               []float64
}

func TestFiguresEqualThoseOfCocopp(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/coco/expected.jsonl")))) {
		var want cocoppFigures
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		for _, variant := range []string{"old", "new"} {
			name := fmt.Sprintf("bbob:f=%d,n=%d", want.F, want.N)
			t.Run(variant+" "+name, func(t *testing.T) {
				study := must(Import(t.Context(), nil, catalogue, nil, "testdata/coco/"+variant))
				study.Tasks = slices.DeleteFunc(study.Tasks, func(task record.Task) bool { return task.Label != name })
				want.check(t, study)
			})
		}
	}
}

func (want cocoppFigures) check(t *testing.T, study *record.Study) {
	t.Helper()
	a := analysis.New(study)
	var runs, wantRuns []string
	for i, run := range a.Contests[0].Entries[0].Runs {
		runs = append(runs, fmt.Sprint(run.Instance, ":", run.Evaluations))
		wantRuns = append(wantRuns, fmt.Sprint(want.Instances[i], ":", want.Lengths[i]))
	}
	slices.Sort(runs)
	slices.Sort(wantRuns)
	if !slices.Equal(runs, wantRuns) || len(runs) != len(want.Lengths) {
		t.Errorf("the runs are %v, want %v", runs, wantRuns)
	}
	for k, ert := range want.ERT {
		target := math.Pow(10, float64(10-k)/5)
		c := analysis.New(study).At(analysis.Cut{Target: &target}).Contests[0]
		got := c.ERT(c.Entries[0]).Value
		if ert == nil && !math.IsInf(got, 1) || ert != nil && !(math.Abs(got-*ert) < 1e-6) {
			t.Errorf("the ERT at %g is %v, want %v", target, got, orNil(ert))
		}
	}
	ecdf := a.ECDFs()[0]
	for i, budget := range want.Budgets {
		got := ecdf.Curves[0].Shares[slices.Index(ecdf.Evaluations, budget)]
		if math.Abs(got-want.ECDF[i]) > 0.002 {
			t.Errorf("the ECDF at %v is %v, want %v", budget, got, want.ECDF[i])
		}
	}
}

func TestERTsEqualThoseOfIOHanalyzer(t *testing.T) {
	study := must(Import(t.Context(), nil, catalogue, nil, "testdata/ioh"))
	want := map[string]float64{"ga on Needle:n=4": 70, "walk on Needle:n=4": 110}
	if diff := cmp.Diff(want, erts(analysis.New(study).At(analysis.Cut{Target: new(20.0)}).Study)); diff != "" {
		t.Error(diff)
	}
}

func TestExportThenImportGivesOurERTs(t *testing.T) {
	study := newStudy("bbob:f=1,n=2", "pbo:f=1,n=9,target=8", "sphere:n=3,target=0.5")
	for task, values := range [][2]float64{{1.0000000000001e-8, 1e-8}, {7, 8}, {0.6, 0.5}} {
		addRun(study, task, 30, 2, values[0], 30, values[1])
		addRun(study, task, 60, 1, values[0])
		addRun(study, task, 9, 9, values[1]).Error = "boom"
	}
	const ert = 30 + 60 + 100
	want := map[string]float64{"ga on bbob:f=1,n=2": ert, "ga on pbo:f=1,n=9,target=8": ert, "ga on sphere:n=3": ert}
	if diff := cmp.Diff(want, erts(must(Import(t.Context(), nil, catalogue, nil, saveIOH(t, study))))); diff != "" {
		t.Error(diff)
	}
	dir := t.TempDir() + "/coco.tgz"
	must(SaveCOCO(dir, study))
	both := erts(must(Import(t.Context(), study, catalogue, nil, dir, dir+"/.")))
	if len(both) != 4 || both["ga (coco) on bbob:f=1,n=2"] != ert || len(study.Algorithms) != 1 {
		t.Errorf("beside the study the ERTs are %v", both)
	}
}

// oldIOH has one run of 50 evaluations in IOHprofiler's older form, with a value for each of the first.
func oldIOH(fields string, values ...string) files {
	data := `"function evaluation" "current f(x)" "best-so-far f(x)" "current af(x)+b"  "best af(x)+b"` + "\n"
	for i, value := range values {
		data += fmt.Sprintf("%d %s %[2]s 999 999\n", i+1, value)
	}
	return files{"IOHprofiler_f.info": fields + ", algId = 'a'\n%\ndata\\f.dat, 2:50|999\n", "data/f.dat": data}
}

func TestOnlyWhatIsComparableIsCompared(t *testing.T) {
	const (
		oneMax  = "suite = 'PBO', funcId = 1, DIM = 9"
		ring    = "suite = 'PBO', funcId = 19, DIM = 9"
		sphere  = "suite = 'BBOB', funcId = 1, DIM = 2"
		unnamed = `funcId = 1, DIM = 9, maximization = "T", funcName = `
	)
	for _, test := range []struct {
		task   string
		data   files
		ert    float64
		reason string
	}{
		{"pbo:f=1,n=9", oldIOH(oneMax, "3", "nan", "3", "9"), 4, ""},
		{"pbo:f=1,n=9,target=3", oldIOH(oneMax, "2", "3", "9"), 2, ""},
		{"pbo:f=1,n=9,instance=2", oldIOH(oneMax, "9"), 1, ""},
		{"pbo:f=1,n=9,instance=1", oldIOH(oneMax, "9"), 0, "fixed to instance 1"},
		{"pbo:f=1,n=16", oldIOH(oneMax, "9"), 0, "does not have"},
		{"pbo:f=1,n=9", oldIOH(oneMax+`, maximization = "F"`, "9"), 0, "other direction"},
		{"pbo:f=1,n=9", oldIOH(oneMax, "-309.87"), 0, "scaled"},
		{"pbo:f=1,n=9", oldIOH(oneMax, "10"), 0, "scaled"},
		{"pbo:f=19,n=9", oldIOH(ring, "5", "9"), 2, ""},
		{"pbo:f=19,n=9", oldIOH(ring, "10", "14", "18"), 3, ""},
		{"pbo:f=25,n=9", oldIOH("suite = 'PBO', funcId = 25, DIM = 9", "-0.4", "-2.77366e-01"), 2, ""},
		{"pbo:f=1,n=9", oldIOH(unnamed+`"OneMax"`, "9"), 1, ""},
		{"pbo:f=1,n=9", oldIOH(unnamed+`"Mine"`, "9"), 0, "only functions of bbob and pbo"},
		{"pbo:f=1,n=9", oldIOH("suite = 'Mine', "+unnamed+`"OneMax"`, "9"), 0, "only functions of bbob and pbo"},
		{"bbob:f=1,n=2", oldIOH(sphere, "1", "-1e-14"), 2, ""},
		{"bbob:f=1,n=2", oldIOH(sphere, "1", "-209.88"), 0, "shifted"},
		{"bbob:f=1,n=2,target=1e-10", oldIOH(sphere, "1", "1e-9"), 0, "stopped at 1e-08"},
		{"bbob:f=1,n=2", files{"a.info": "algorithm = 'a', indicator = 'hyp'\n%\nfunction = 1\n"}, 0, "two objectives"},
	} {
		study := must(Import(t.Context(), newStudy(test.task), catalogue, nil, test.data.folder(t)))
		reasons := fmt.Sprint(study.Omissions)
		ert := erts(study)["a on "+test.task]
		if ert != test.ert || !strings.Contains(reasons, test.reason) || test.reason == "" && len(study.Omissions) > 0 {
			t.Errorf("%q beside %s has the ERT %v and leaves out %s", test.data, test.task, ert, reasons)
		}
	}
}

// cocoRuns has a run on each function and dimension that fails after some evaluations.
func cocoRuns(algorithm string, evaluations int, functions, dimensions []int) files {
	all := files{}
	for _, f := range functions {
		for _, n := range dimensions {
			name := fmt.Sprintf("%s-f%d-n%d.dat", algorithm, f, n)
			all[name] = "%\n1 0 5 5 5\n"
			all[algorithm+".info"] += fmt.Sprintf("funcId = %d, DIM = %d, Precision = 1e-8, algId = '%s'\n%%\n%s, 1:%d|5\n",
				f, n, algorithm, name, evaluations)
		}
	}
	return all
}

func TestOmissionsAreGrouped(t *testing.T) {
	dir := cocoRuns("a", 9, []int{1, 2, 3, 7}, []int{2, 5, 10}).folder(t)
	got := must(Import(t.Context(), newStudy("bbob:f=1,n=2"), catalogue, nil, dir)).Omissions
	if len(got) != 1 || got[0].Task != "bbob:f=2..3,7,n=2; bbob:f=1..3,7,n=5,10" {
		t.Errorf("got %v", got)
	}
}

func TestDataAloneGetTheBudgetThatAllHad(t *testing.T) {
	study := must(Import(t.Context(), nil, catalogue, nil, "testdata/coco/new",
		cocoRuns("a", 900, []int{1, 101}, []int{2}).folder(t), cocoRuns("a", 700, []int{1}, []int{2}).folder(t)))
	got := map[string]string{}
	for _, task := range study.Tasks {
		got[task.Label] = fmt.Sprint(task.Runs, " of ", task.Budget)
	}
	want := map[string]string{
		"bbob:f=1,n=2": "5 of 700", "bbob:f=1,n=3": "5 of 298", "bbob:f=3,n=2": "4 of 367", "bbob:f=21,n=2": "5 of 400",
		"bbob-noisy:f=101,n=2": "1 of 900",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if a := study.Algorithms; len(a) != 3 || a[1].Label == a[2].Label || !a[2].Imported {
		t.Errorf("the algorithms are %v", a)
	}
}

func TestRunsJoinTheTasksOfTheirInstancesAndAreExportedOnce(t *testing.T) {
	theirs := newStudy("bbob:f=1,n=2")
	theirs.Algorithms[0].Label = "theirs"
	for _, instance := range []int{1, 2, 3, 4, 4} { // the last two runs are alike, and both count
		addRun(theirs, 0, 100, 1, 5).Instance = instance
	}
	dir := t.TempDir()
	must(SaveCOCO(dir, theirs))
	instances := func(study *record.Study, algorithm int) (all [][]int) {
		for _, c := range analysis.New(study).Contests {
			all = append(all, lists.Map(c.Entries[algorithm].Runs, func(run *record.Run) int { return run.Instance }))
		}
		return all
	}
	for _, test := range []struct{ first, second, joined, exported, reason string }{
		{"instances=1..2", "instances=3 .. 4", "[[1 2] [3 4 4]]", "[[1 2 3 4 4]]", ""},
		{"instances=1..3", "instances=2..9", "[[1 2 3] [2 3 4 4]]", "[[1 2 3 4 4]]", ""},
		{"instances=auto", "instance=4", "[[1 2 3 4 4] [4 4]]", "[[1 2 3 4 4]]", ""},
		{"instances=7..7", "instances=2..3", "[[] [2 3]]", "[[2 3]]", "fixed to instances 2..3"},
	} {
		ours := newStudy("bbob:f=1,n=2,"+test.first, "bbob:f=1,n=2,"+test.second)
		addRun(ours, 0, 100, 1, 5).Instance = 3
		addRun(ours, 1, 100, 1, 5).Instance = 3
		both := must(Import(t.Context(), ours, catalogue, nil, dir))
		if got := fmt.Sprint(instances(both, 1)); got != test.joined {
			t.Errorf("%v: the tasks have runs on %s", test, got)
		}
		if got := both.Omissions; !strings.Contains(fmt.Sprint(got), test.reason) || test.reason == "" && len(got) > 0 {
			t.Errorf("%v: the omissions are %v", test, got)
		}
		coco := t.TempDir()
		must(SaveCOCO(coco, both))
		for _, path := range []string{coco, saveIOH(t, both)} {
			back := must(Import(t.Context(), nil, catalogue, nil, path))
			own, got := fmt.Sprint(instances(back, 0)), fmt.Sprint(instances(back, 1))
			if own != "[[3 3]]" || got != test.exported {
				t.Errorf("%v: the export has our runs on %s, and theirs on %s", test, own, got)
			}
		}
	}
}

func TestAForeignTaskIsDescribedAsImported(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/ioh": "a function in the imported data",
		cocoRuns("b", 9, []int{101}, []int{2}).folder(t): "f101 (bbob-noisy)",
	} {
		task := &must(Import(t.Context(), nil, catalogue, nil, path)).Tasks[0]
		if got := say.Describe(task); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := say.Genes([]*analysis.Contest{{Task: task}}); !strings.HasSuffix(got, " variables") {
			t.Errorf("genes of an unknown kind are called %q", got)
		}
	}
}
