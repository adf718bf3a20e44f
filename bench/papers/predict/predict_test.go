package predict

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// planted returns 11 families of 4 tasks. Tasks resemble their family, in the measure
// and in the outcome; and the speed-up follows the measure.
func planted(rng *rand.Rand) *panel {
	p := &panel{seed: rng.Uint64()}
	for f := range 11 {
		centre := draw.Normal(rng)
		for range 4 {
			x := centre + 0.5*draw.Normal(rng)
			p.add(fmt.Sprint(f), configuration{
				measures: map[string]stats.Estimate{measures.DensityBasin: stats.Point(x)},
				speedup:  stats.Point(math.Exp(x + 0.2*draw.Normal(rng))),
			})
		}
	}
	return p
}

// shuffled breaks the link, but keeps the likeness within families, which is what
// fools a test that takes the tasks for independent.
func shuffled(rng *rand.Rand) *panel {
	p, other := planted(rng), planted(rng)
	for f, family := range p.families {
		for i := range family.tasks {
			family.tasks[i].measures = other.families[f].tasks[i].measures
		}
	}
	return p
}

func verdicts(cases []evidence) (all []string) {
	for _, judged := range corrected(cases) {
		all = append(all, judged.verdict())
	}
	return all
}

func TestAPlantedEffectIsFound(t *testing.T) {
	p := planted(draw.New(1))
	if got := fmt.Sprint(verdicts(p.predicts(measures.DensityBasin))); got != "[supported supported]" {
		t.Errorf("got %s", got)
	}
}

func TestShuffledDataShowsAnEffectNoMoreOftenThanTheLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("resamples 300 panels")
	}
	const trials = 300
	rng, correlations := draw.New(1), 0.0
	for range trials {
		p := shuffled(rng)
		if strings.Count(fmt.Sprint(verdicts(p.predicts(measures.DensityBasin))), "inconclusive") < 2 {
			correlations++
		}
	}
	// A count at the level exceeds this in one test of forty.
	most := trials*stats.Alpha + 2*math.Sqrt(trials*stats.Alpha*(1-stats.Alpha))
	if correlations > most {
		t.Errorf("in %d trials, %v false correlations", trials, correlations)
	}
}

func TestAClaimsCasesAreCorrectedTogether(t *testing.T) {
	borderline := evidence{effect: stats.Estimate{Value: 2, Low: 1, High: 3}, side: above, p: 0.03}
	got := fmt.Sprint(verdicts([]evidence{borderline}), verdicts([]evidence{borderline, borderline}))
	if got != "[supported] [inconclusive inconclusive]" {
		t.Errorf("got %s", got)
	}
}

func TestRunsAreComparedBothWays(t *testing.T) {
	rng, found := draw.New(1), map[string]int{}
	runs := func(shift float64) (runs []*record.Run) {
		for range 15 {
			runs = append(runs, &record.Run{Trace: [][2]float64{{1, shift + draw.Normal(rng)}}})
		}
		return runs
	}
	contest := &analysis.Contest{Task: &record.Task{Budget: 1}}
	for range 200 {
		for _, shift := range []float64{-3, 0, 3} {
			e := superior("", contest.Compare, runs(shift), runs(0))
			found[fmt.Sprint(shift, verdicts([]evidence{e}))]++
		}
	}
	if found["3 [supported]"] != 200 || found["-3 [refuted]"] != 200 || found["0 [inconclusive]"] < 185 {
		t.Errorf("got %v", found)
	}
}

func TestAUsersPanel(t *testing.T) {
	plan := bench.Plan{
		Tasks: []string{"onemax", "needle:bits=30", "sphere", "nk"}, Algorithms: []string{"climb", "cmaes"},
		Runs: 20, Budget: 1500, Walks: new(50),
	}
	findings, err := Run(t.Context(), bench.Harness{}, plan, "basins-predict")
	if err != nil {
		t.Fatal(err)
	}
	if accuracy := tabletest.Rows(t, findings.Tables[1]); accuracy[0]["right"] != 4 || accuracy[1]["right"] != 3 {
		t.Errorf("got %v", accuracy)
	}

	plan.Task = map[string]bench.Size{"nk": {Budget: 9}}
	if _, err := Run(t.Context(), bench.Harness{}, plan); err == nil || !strings.Contains(err.Error(), "equal budgets") {
		t.Errorf("got %v", err)
	}
}

func TestOurPanelIsLargeAndSpansEveryFamily(t *testing.T) {
	s, err := newStudies(t.Context(), bench.Harness{}, bench.Plan{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := bench.Harness{}.Resolve(t.Context(), s.panelPlan)
	if err != nil {
		t.Fatal(err)
	}
	families := map[string]bool{}
	for _, task := range m.Tasks {
		families[task.Family()] = true
	}
	if len(m.Tasks) < 40 || len(families) != 11 {
		t.Errorf("%d tasks of %d families", len(m.Tasks), len(families))
	}
}
