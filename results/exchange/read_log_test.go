package exchange

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// thinnedByCOCO logs the best of each evaluation by the rules of COCO's first logger.
func thinnedByCOCO(best []float64) files {
	times := map[int]bool{len(best): true}
	for k := range 100 {
		times[int(math.Pow(10, float64(k)/20))] = true
	}
	logs := files{"a.info": fmt.Sprintf("%sa.dat, 1:%d|1", cocoHeading, len(best)), "a.dat": "%\n", "a.tdat": "%\n"}
	level := math.Inf(1)
	for i, value := range best {
		row := fmt.Sprintln(i+1, 0, value, value, value)
		if reached := math.Ceil(5 * math.Log10(value)); reached < level {
			logs["a.dat"] += row
			level = reached
		}
		if times[i+1] {
			logs["a.tdat"] += row
		}
	}
	return logs
}

func TestWhatACOCOLogCallsExactIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	best := []float64{90}
	for len(best) < 3000 {
		value := best[len(best)-1]
		if random.IntN(30) == 0 {
			value *= 1 - 0.2*random.Float64()
		}
		best = append(best, value)
	}
	study := must(Import(t.Context(), nil, catalogue, nil, thinnedByCOCO(best).folder(t)))
	run, task := study.Runs[0], study.Tasks[0]
	tooPoor := 0
	for limit := 1; limit <= len(best); limit++ {
		known := trace.LastKnown(&run, limit)
		if got, _ := run.BestBy(float64(known)); got != best[known-1] {
			t.Fatalf("the best after %d evaluations is %v, but %v is called exact", known, best[known-1], got)
		}
		if got, _ := run.BestBy(float64(limit)); got != best[limit-1] {
			tooPoor++
		}
	}
	// 1412 is 10^(63/20).
	if tooPoor < 500 || trace.LastKnown(&run, 1412) != 1412 || trace.LastKnown(&run, 9999) != 9999 {
		t.Errorf("the trace is too poor %d times, and knows %v", tooPoor, run.Log.Known)
	}

	late := 0
	for k := 30; k >= -60; k-- {
		task.Target = new(math.Pow(10, float64(k)/20))
		ended := trace.End(run, &task, run.Evaluations)
		exact := !ended.Solved || ended.Evaluations == 1+slices.IndexFunc(best, task.Reaches)
		if knows := trace.KnowsRuntime(&ended, &task); knows && !exact || !knows && k%4 == 0 {
			t.Errorf("the runtime to %v is exact: %v, and is called so: %v", *task.Target, exact, knows)
		}
		if !exact {
			late++
		}
	}
	if late < 10 {
		t.Errorf("only %d runtimes are too long", late)
	}
}

func TestOurOwnExportIsWhole(t *testing.T) {
	study := newStudy("bbob:f=1,n=2")
	addRun(study, 0, 100, 1, 9, 20, 8.9, 50, 8.8)
	dir := t.TempDir()
	must(SaveCOCO(dir, study))
	for _, path := range []string{dir, saveIOH(t, study)} {
		if log := must(Import(t.Context(), nil, catalogue, nil, path)).Runs[0].Log; log != nil {
			t.Errorf("it knows only %v", log.Known)
		}
	}
}

// iohRunsOf has runs of 50 evaluations under a header, with semicolons between their rows.
func iohRunsOf(header string, runs ...string) files {
	listed := slices.Repeat([]string{`{"instance": 1, "evals": 50}`}, len(runs))
	all := files{"IOHprofiler_f1.json": `{"function_id": 1, "function_name": "Sphere", "maximization": false,
		"scenarios": [{"dimension": 2, "path": "a.dat", "runs": [` + strings.Join(listed, ",") + `]}]}`}
	for _, run := range runs {
		all["a.dat"] += header + "\n" + strings.ReplaceAll(run, ";", "\n") + "\n"
	}
	return all
}

func TestIOHTriggersAreRecognised(t *testing.T) {
	const current, running = "evaluations raw_y", "evaluations raw_y_best"
	for _, test := range []struct {
		name string
		data files
		want *record.Log
	}{
		{"improvements", iohRunsOf(current, "1 9;7 5;50 8", "1 9;3 4;20 2;50 6"), nil},
		{"improvements in step", iohRunsOf(current, "1 9;4 5;7 2;50 8", "1 8;4 4;7 1;50 6"), nil},
		{"improvements and each", iohRunsOf(current, "1 9;7 5;20 6;40 7;50 8", "1 9;20 2;33 1;40 3;50 6"), nil},
		{"always", iohRunsOf(current, "1 9;2 10;3 4", "1 9;2 10;3 5"), nil},
		{
			"at", iohRunsOf(running, "1 9;5 7;20 7;50 3", "1 9;5 4;20 2;50 2"),
			&record.Log{Known: [][2]int{{1, 1}, {5, 20}, {50, 50}}},
		},
		{
			"each", iohRunsOf(running, "1 9;10 7;20 6;30 6;40 5;50 5"),
			&record.Log{Known: [][2]int{{1, 1}, {10, 10}, {20, 30}, {40, 50}}},
		},
	} {
		got := must(Import(t.Context(), nil, catalogue, nil, test.data.folder(t))).Runs[0].Log
		if fmt.Sprint(got) != fmt.Sprint(test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestOddDataAreLeftOutForTheirReason(t *testing.T) {
	twoObjectives := iohRunsOf("evaluations raw_y F2", "1 9 1;2 8 2")
	twoObjectives["IOHprofiler_f1.json"] = strings.Replace(twoObjectives["IOHprofiler_f1.json"], "50", "0", 1)
	for _, test := range []struct {
		data   files
		reason string
	}{
		{iohRunsOf("evaluations raw_y violation penalty", "1 7 0 0;5 0 3 3000"), hasConstraints},
		{iohRunsOf("evaluations raw_y Violation_1", "1 7 0;5 0 3"), hasConstraints},
		{oldIOH("suite = 'bbob-constrained', funcId = 1, DIM = 2", "1"), hasConstraints},
		{twoObjectives, hasObjectives},
		{iohRunsOf("evaluations raw_y", "1 9;10 7;20 8;50 3", "1 9;10 4;20 2;50 2"), onlySamples},
		{files{"notes.info": "hello"}, unknownIndex},
		{files{"IOHprofiler_notes.json": "[1]"}, unknownIndex},
		{oldIOH("funcId = 1, DIM = large", "1"), unknownIndex},
	} {
		test.data["good.info"], test.data["good.dat"] = cocoHeading+"good.dat, 1:4|1", cocoRun
		study := must(Import(t.Context(), nil, catalogue, nil, test.data.folder(t)))
		if len(study.Runs) != 1 || len(study.Omissions) != 1 || study.Omissions[0].Reason != test.reason {
			t.Errorf("%q has %d runs and leaves out %v", test.data, len(study.Runs), study.Omissions)
		}
	}
}

func TestIndexesInOtherSpellings(t *testing.T) {
	named := iohRunsOf("Evaluations Raw_Y", "1 9;4 2")
	named["IOHprofiler_f1.json"] = strings.NewReplacer(`id": 1`, `id": "peak"`, "50", `0, "best": {"evals": 4}`).
		Replace(named["IOHprofiler_f1.json"])
	for _, data := range []files{
		oldIOH(`FUNCID = 7, funcname = "peak", dim = 2, Maximization = "F"`, "9", "2"),
		oldIOH(`funcId = peak, DIM = 2, maximization = "F"`, "9", "2"),
		oldIOH(`suite = 'BBOB', funcId = 'peak', DIM = 2`, "9", "2"),
		named,
	} {
		study := must(Import(t.Context(), nil, catalogue, nil, data.folder(t)))
		if best, _ := study.Runs[0].Best(); best != 2 || study.Tasks[0].Label != "peak:n=2" {
			t.Errorf("%q has the best %v on %s", data, best, study.Tasks[0].Label)
		}
	}
}
