package page

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/internal/sweep"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// sweptStudy has two sizes of a task with a budget of 100, two populations of a GA, and random search.
// Worked out by hand, their ERTs and median results are:
//
//	      p=4                  p=16                  random
//	n=2   (10+30)/2 = 20, 10   (40+60)/2 = 50, 10    (80+100)/1 = 180, 7
//	n=8   (50+100)/1 = 150, 9  none solved, 4        one crashed, -inf
func sweptStudy() *analysis.Analysis {
	s := studytest.New()
	for _, name := range []string{"ga:p=16", "ga:p=4", "random"} {
		s.Algorithms = append(s.Algorithms, record.Algorithm{Identity: studytest.Variant(name)})
	}
	at := studytest.Reaching
	studytest.Add(s, studytest.VariantTask("t:n=8"),
		runs{at(3, 5), at(5, 5)}, runs{at(10, 50), at(8, 5)}, runs{at(1, 5), studytest.Crash()})
	studytest.Add(s, studytest.VariantTask("t:n=2"),
		runs{at(10, 40), at(10, 60)}, runs{at(10, 10), at(10, 30)}, runs{at(10, 80), at(4, 5)})
	return analysis.New(s)
}

func swept(t *testing.T, a *analysis.Analysis, by ...string) *sweep.Sweep {
	t.Helper()
	s, err := sweep.By(a, by...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheTableByTwoParameters(t *testing.T) {
	by, err := report.By(sweptStudy(), "by", "n", "p")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range by.Rows {
		ert, median := row[6].(analysis.Estimate), row[7].(analysis.Estimate)
		got = append(got, fmt.Sprint(row[:6], ert.Value, median.Value, row[len(row)-1]))
	}
	want := []string{
		"[t ga 2 4 2 2] 20 10 0", "[t ga 2 16 2 2] 50 10 0", "[t ga 8 4 2 1] 150 9 0", "[t ga 8 16 2 0] +Inf 4 0",
		"[t random 2 <nil> 2 1] 180 7 0", "[t random 8 <nil> 2 0] +Inf -Inf 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	var out strings.Builder
	if err := (table.Printer{Format: table.LaTeX}).Print(&out, by); err != nil {
		t.Fatal(err)
	}
	latex := out.String()
	if !strings.Contains(latex, `\textbf{20}`) || !strings.Contains(latex, `\textbf{150}`) ||
		strings.Count(latex, `\textbf`) != 2 || !strings.Contains(latex, `\label{tab:by-n-p}`) {
		t.Errorf("want the best of each task in bold, and a label, in\n%s", latex)
	}
}

func TestAPlotByOneParameter(t *testing.T) {
	all := sweepFigures(swept(t, sweptStudy(), "p"))
	panel := all[0].Panels[0]
	ga, random := panel.Series[0], panel.Series[1]
	if all[0].Name != "by p ert t:n=8" || !panel.LogY || !strings.Contains(all[0].Caption, "no run succeeded") ||
		!slices.Equal(ga.X, []float64{4, 16}) || !slices.Equal(ga.Y, []float64{150, math.Inf(1)}) ||
		random.Style != figure.Level || random.Name != "random (1 crashed)" {
		t.Errorf("got %+v", all[0])
	}
	// The runs of p=4 on n=2 took 10 and 30. The logarithm of their mean has a standard error of
	// 0.5, and Student's t at one degree of freedom is 12.706.
	ga = all[2].Panels[0].Series[0]
	if factor := math.Exp(0.5 * 12.706); math.Abs(ga.High[0]/(20*factor)-1) > 1e-3 {
		t.Errorf("the interval is %v to %v, want a factor of %v around 20", ga.Low[0], ga.High[0], factor)
	}
}

func TestAHeatMapByTwoParameters(t *testing.T) {
	all := sweepFigures(swept(t, sweptStudy(), "n", "p"))
	want := &figure.HeatMap{
		Rows: []string{"16", "4"}, Columns: []string{"2", "8"}, Measure: "ERT (evaluations)", Worst: 150, Best: 20,
		Cells: [][]figure.Cell{
			{{Value: 50, Text: []string{"50"}}, {Value: math.Inf(1), Text: []string{"∞"}}},
			{{Value: 20, Text: []string{"20"}}, {Value: 150, Text: []string{"150", "(1/2)"}}},
		},
	}
	if diff := cmp.Diff(want, all[0].Panels[0].HeatMap); diff != "" || len(all) != 2 {
		t.Errorf("%d figures: %s", len(all), diff)
	}
	if fitness := all[1].Panels[0].HeatMap; fitness.Worst != 4 || fitness.Best != 10 {
		t.Errorf("fitness is maximised, but its scale runs from %v to %v", fitness.Worst, fitness.Best)
	}
}

func TestNoHeatMapShadesHowFarRunsOvershot(t *testing.T) {
	sweep := swept(t, sweptStudy(), "n", "p")
	ga := &sweep.Charts[0].Series[0]
	ga.Points = ga.Points[:2] // both were solved, though random search failed
	if all := sweepFigures(sweep); len(all) != 1 || all[0].Name != "by n p ert t ga" {
		t.Errorf("got %d figures, want only that of the ERT", len(all))
	}
}

func TestAParametersAxisIsLogarithmicIfThatSpreadsItsValues(t *testing.T) {
	for want, all := range map[bool][][]any{
		true: {{2.0, 3.0, 5.0, 10.0, 20.0}, {0.001, 0.01, 0.1}}, false: {{10.0, 20.0, 30.0}, {0.0, 1.0, 100.0}, {2.0, 50.0}},
	} {
		for _, values := range all {
			var panel figure.Panel
			setParameterAxis(&panel, values, true)
			if panel.LogX != want {
				t.Errorf("%v: logarithmic is %v", values, panel.LogX)
			}
		}
	}
}

// fitnessByN returns the plots of the fitness of one algorithm, whose one run ends at each result in turn as n grows.
func fitnessByN(t *testing.T, minimize bool, target *float64, results ...float64) []Illustration {
	t.Helper()
	s := studytest.New("ga")
	for i, result := range results {
		task := studytest.VariantTask(fmt.Sprint("t:n=", i+1))
		task.Minimize, task.Target = minimize, target
		studytest.Add(s, task, runs{{Evaluations: 100, Solved: task.Reaches(result), Trace: [][2]float64{{1, result}}}})
	}
	all := sweepFigures(swept(t, analysis.New(s), "n"))
	return slices.DeleteFunc(all, func(p Illustration) bool { return p.Name != "by n fitness t" })
}

func TestAZeroLeavesAPlotByAParameterLogarithmic(t *testing.T) {
	for _, test := range []struct {
		target *float64
		zeroAt float64
		remark string
	}{
		{new(1e-8), 1e-8, "is drawn at it"},
		{new(0.0), 0.25 / 100, "exactly 0"},
		{nil, 0.25 / 100, "exactly 0"},
	} {
		plot := fitnessByN(t, true, test.target, 0, 0.25, 500)[0]
		panel := plot.Panels[0]
		if !panel.LogY || !slices.Equal(panel.Series[0].Y, []float64{test.zeroAt, 0.25, 500}) ||
			panel.Series[1].Y[0] != test.zeroAt || !strings.Contains(plot.Caption, test.remark) {
			t.Errorf("got %+v", plot)
		}
	}
}

func TestNoPlotShowsOnlyHowFarRunsOvershot(t *testing.T) {
	study := sweptStudy().Study
	again := study.Runs[len(study.Runs)-2] // random search's success on n=2, where the GA's runs all succeeded
	again.Number, again.Instance = 3, 3
	study.Runs = append(study.Runs, again) // now its median does too, though one run failed
	solved := &swept(t, analysis.New(study), "p").Charts[1]
	if measures := sweepMeasures(*solved); len(measures) != 1 {
		t.Errorf("got %d measures, want only the ERT", len(measures))
	}

	solved.Contests[0].Noisy = true // such runs do not stop at the target
	passed := analysis.Estimate{Value: 12, Low: 11, High: 13}
	m := sweepMeasures(*solved)
	if len(m) != 1 || m[0].name == ertName || upToTarget(solved.Contests[0], passed) != passed {
		t.Error("a noisy task has no ERT, and a result beyond its target must be shown as it is")
	}
}

func TestACaptionSaysThatTheSignWasChanged(t *testing.T) {
	for _, test := range []struct {
		minimize bool
		sign     float64
		want     string
	}{
		{false, 1, ". Higher is better."},
		{true, 1, ". Lower is better."},
		{false, -1, "sign changed, so lower is better there."},
		{true, -1, "sign changed, so higher is better there."},
	} {
		caption := fitnessByN(t, test.minimize, nil, test.sign, 100*test.sign)[0].Caption
		if !strings.Contains(caption, test.want) {
			t.Errorf("want %q in %q", test.want, caption)
		}
	}
}
