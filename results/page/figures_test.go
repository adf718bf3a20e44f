package page

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
)

func TestFileNamesAreSafeAndDistinctWhateverTheCase(t *testing.T) {
	safe := regexp.MustCompile(`^fitness[a-z0-9-]{0,90}$`)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOf(rapid.StringMatching(`fitness [aA1/.é中 -]{0,3}(x{100}[ab])?`)).Draw(t, "names")
		stems := fileStems(names)
		for i, stem := range stems {
			if !safe.MatchString(stem) || slices.Index(stems, stem) != i {
				t.Fatalf("%q become %q", names, stems)
			}
		}
	})
	got := fileStems([]string{"fitness Henon:net=snn", "success ../é", "x a=5", "x a=-5"})
	if got[0] != "fitness-henon-net-snn" || got[1] != "success-e" || got[2] != fileStems([]string{"x a=-5", "x a=5"})[1] {
		t.Errorf("got %q", got)
	}
}

// falling returns the panel of a minimised task without a target, on which each algorithm's one
// run has a fitness after 1, 5 and 50 of its 100 evaluations.
func falling(fitness ...[3]float64) figure.Panel {
	task := studytest.Task("t")
	task.Minimize, task.Target = true, nil
	s := studytest.New()
	var all []runs
	for i, f := range fitness {
		s.Algorithms = append(s.Algorithms, record.Algorithm{Identity: studytest.Named(fmt.Sprint(i))})
		all = append(all, runs{{Evaluations: 100, Trace: [][2]float64{{1, f[0]}, {5, f[1]}, {50, f[2]}}}})
	}
	return ConvergencePanel(analysis.New(studytest.Add(s, task, all...)).Contests[0])
}

func TestTheAxisOfFitnessShowsTheDifferencesThatMatter(t *testing.T) {
	henon := falling([3]float64{5000, 580, 559}, [3]float64{5200, 590, 570}, [3]float64{4000, 900, 600})
	if henon.MaxY == nil || *henon.MaxY <= 600 || *henon.MaxY > 650 {
		t.Errorf("the axis ends at %v, want just above the worst result of 600", henon.MaxY)
	}
	if p := falling([3]float64{100, 1, 1e-6}, [3]float64{100, 10, 5}); !p.LogY || p.MaxY != nil {
		t.Errorf("eight powers of ten: logarithmic is %v, and the axis ends at %v", p.LogY, p.MaxY)
	}
	if p := falling([3]float64{50, 3, 0}); p.LogY {
		t.Error("a count that falls to 0 has a logarithmic axis")
	}
	if p := falling([3]float64{100, 1e-6, 0}); !p.LogY || zeroRemark(p) == "" {
		t.Error("a distance that falls to 0 needs a logarithmic axis, and a remark")
	}
	p := falling([3]float64{-1e-3, -1, -100})
	if y := p.Series[0].Y; !p.LogY || y[len(y)-1] != 100 || !strings.HasPrefix(p.Y, "−1 × ") {
		t.Errorf("negative values are drawn as %q: %v", p.Y, y)
	}
}

func TestADistantTargetDoesNotSqueezeTheCurves(t *testing.T) {
	for target, drawn := range map[float64]bool{0.1: true, 1e-8: false, 0: false} {
		p := falling([3]float64{100, 10, 1})
		addReference(&p, "target", []float64{1, 100}, target)
		if got := p.Series[1].X != nil; got != drawn {
			t.Errorf("the target %v is drawn: %v", target, got)
		}
	}
}

func TestAHitOrMissTaskHasNoPlotOfItsFitness(t *testing.T) {
	for chance, want := range map[float64][]string{0: {"fitness t", "success t"}, 0.01: {"success t"}} {
		s := studytest.Duel(runs{studytest.Reaching(10, 5)}, runs{studytest.Reaching(0, 5)})
		s.Tasks[0].Chance = chance
		var got []string
		for _, picture := range curveFigures(analysis.New(s).Contests[0]) {
			got = append(got, picture.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("at a chance of %v, got %q", chance, got)
		}
	}
}

func TestTheOverviewAndTheRanksShowWinnersAndCrashes(t *testing.T) {
	s := studytest.New("slow", "fast", "flaky")
	six := func(run record.Run) runs { return studytest.Times(6, run) }
	slow, fast := six(studytest.Reaching(10, 50)), six(studytest.Reaching(10, 5))
	for i := range 8 {
		studytest.Add(s, studytest.Task(fmt.Sprint("t", i)), slow, fast, six(studytest.Crash()))
	}
	studytest.Add(s, studytest.Task("tied"), slow, slow, nil)
	studytest.Add(s, studytest.Task("won"), slow, fast, nil)
	all := figuresOf(t, analysis.New(s))

	heat := all[0].Panels[0].HeatMap
	want := []figure.Cell{
		{Value: 0.5, Text: []string{"2"}}, {Value: 1, Text: []string{"1"}}, {Text: []string{"3†"}},
	}
	if diff := cmp.Diff(want, heat.Cells[0]); diff != "" {
		t.Error(diff)
	}
	if !heat.Cells[9][1].Framed {
		t.Error("a winner has no frame")
	}
	if tied := heat.Cells[8]; tied[0].Text[0] != "1.5" || tied[0].Framed || !math.IsNaN(tied[2].Value) {
		t.Errorf("a tie and a gap are drawn as %v", tied)
	}
	ranks := all[1].Panels[0].Ranks
	if !slices.Equal(ranks.Names, []string{"fast", "slow", "flaky (48 crashed)"}) ||
		!slices.Equal(ranks.Means, []float64{1, 2, 3}) || fmt.Sprint(ranks.Groups) != "[[0 2] [1 2]]" ||
		!strings.Contains(all[1].Caption, "tied") {
		t.Errorf("got %+v and %s", ranks, all[1].Caption)
	}
}

func TestCurvesAreShownAgainstTheBestYardstick(t *testing.T) {
	for minimize, want := range map[bool]string{false: "high", true: "low"} {
		s := studytest.Duel(runs{studytest.Reaching(8, 5)}, runs{studytest.Reaching(2, 5)})
		s.Tasks[0].Minimize, s.Tasks[0].Target = minimize, nil
		s.Tasks[0].Yardsticks = []record.Yardstick{
			{Name: "middle", Fitness: 4}, {Name: "high", Fitness: 5}, {Name: "low", Fitness: 3},
		}
		if got := ConvergencePanel(analysis.New(s).Contests[0]).Series[2].Name; got != want {
			t.Errorf("minimised is %v: the yardstick is %q, want %q", minimize, got, want)
		}
	}
}

func TestThePlotsShowTheMedianRunAndTheShareSolved(t *testing.T) {
	ga := runs{studytest.Reaching(1, 2), studytest.Reaching(3, 2), studytest.Reaching(10, 2)}
	c := analysis.New(studytest.Duel(ga, nil)).Contests[0]
	median := ConvergencePanel(c).Series[0].Y
	solved := successPanel(c, 10, "").Series[0].Y
	if median[len(median)-1] != 3 || solved[0] != 0 || solved[len(solved)-1] != 1.0/3 {
		t.Errorf("got %v and %v", median, solved)
	}
}

func figuresOf(t *testing.T, a *analysis.Analysis, by ...string) []Illustration {
	t.Helper()
	all, err := Illustrations(a, func() map[*analysis.Contest]Illustration { return nil }, true, by...)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestWhatShowsImportedRunsCreditsThem(t *testing.T) {
	const credit, budgets = "their authors' own instances and budgets: theirs.", "medians only the task's budget"
	s := studytest.New("ours", "theirs")
	s.Algorithms[1].Imported = true
	for _, name := range []string{"t:n=2", "t:n=4"} {
		studytest.Add(s, studytest.VariantTask(name), runs{studytest.Reaching(5, 5)}, runs{studytest.Reaching(10, 500)})
	}
	a := analysis.New(s)
	figures := figuresOf(t, a, "n")
	for _, picture := range figures {
		if !strings.Contains(picture.Caption, credit) {
			t.Errorf("the caption of %s is %q", picture.Name, picture.Caption)
		}
	}
	for _, name := range []string{"winners", "ranks", "ecdf", "matrix", "summary"} {
		if notes := fmt.Sprint(tableOn(a, name, a.Contests...).Notes); !strings.Contains(notes, credit) {
			t.Errorf("the notes of %s are %q", name, notes)
		}
	}
	by, _ := report.By(a, "by", "n")
	for _, text := range []string{say.Remarks(a), figures[0].Caption, fmt.Sprint(by.Notes)} {
		if !strings.Contains(text, credit) || !strings.Contains(text, budgets) {
			t.Errorf("%q does not say which budget counts", text)
		}
	}
}

func TestEveryFigureAndThePageOfACutSaySo(t *testing.T) {
	const want = "a cut at budget 50 of a study with budget 100"
	a := sweptStudy().At(analysis.Cut{Budget: record.Size{Budget: 50}})
	for _, picture := range figuresOf(t, a, "p") {
		if !strings.HasPrefix(picture.Caption, "This is "+want) || !strings.Contains(picture.Key, want) {
			t.Errorf("%s has the key %q and the caption %q", picture.Name, picture.Key, picture.Caption)
		}
	}
	var html strings.Builder
	if err := (Page{Plan: "runs = 2"}).Write(&html, a); err != nil {
		t.Fatal(err)
	}
	studytest.WantInOrder(t, html.String(), "<title>[^<]*"+want, "<h1>[^<]*"+want, "and not this cut")
}
