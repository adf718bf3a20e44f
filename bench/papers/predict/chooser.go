package predict

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/table"
)

// A stump is a decision tree of one split. It chooses one algorithm where a measure is above
// a threshold, and another elsewhere.
type stump struct {
	measure      string
	threshold    float64
	above, other int
}

func (s stump) isAbove(c configuration) bool { return c.measure(s.measure) > s.threshold }

func (s stump) choose(c configuration) int {
	if s.isAbove(c) {
		return s.above
	}
	return s.other
}

// withBestChoices returns the stump with the strongest algorithm on each side, and the
// strength that it earns.
func (s stump) withBestChoices(tasks []configuration, algorithms int) (stump, float64) {
	// Each side needs a few tasks, or the split would only pick out one of them.
	const leastTasks = 3
	above, other := make([]float64, algorithms), make([]float64, algorithms)
	tasksAbove := 0
	for _, c := range tasks {
		if s.isAbove(c) {
			floats.Add(above, c.strengths)
			tasksAbove++
		} else {
			floats.Add(other, c.strengths)
		}
	}
	s.above, s.other = floats.MaxIdx(above), floats.MaxIdx(other)
	if s.measure != "" && min(tasksAbove, len(tasks)-tasksAbove) < leastTasks {
		return s, 0
	}
	return s, above[s.above] + other[s.other]
}

// fit returns the stump that earns most strength on some tasks.
func fit(tasks []configuration, algorithms int) stump {
	best, most := stump{}.withBestChoices(tasks, algorithms)
	for _, measure := range scaleFree() {
		var values []float64
		for _, c := range tasks {
			if x := c.measure(measure); !math.IsNaN(x) {
				values = append(values, x)
			}
		}
		slices.Sort(values)
		values = slices.Compact(values)
		for i := 1; i < len(values); i++ {
			split := stump{measure: measure, threshold: (values[i-1] + values[i]) / 2}
			if s, earned := split.withBestChoices(tasks, algorithms); earned > most+1e-9 {
				best, most = s, earned
			}
		}
	}
	return best
}

// A fold is the strength earned on one family by a rule that was fitted on the others, beside
// that of the single best algorithm and of the best for each task.
type fold struct {
	stump                  stump
	single, chosen, oracle float64
}

// singleBest returns the best algorithm of the whole panel. One that was fitted without a
// family is biased against that family, and even a useless rule often beats it.
func (p *panel) singleBest() int {
	sums := make([]float64, len(p.algorithms))
	for _, f := range p.families {
		for _, c := range f.tasks {
			floats.Add(sums, c.strengths)
		}
	}
	return floats.MaxIdx(sums)
}

// folds cross-validates, leaving out one family at a time.
func (p *panel) folds() (folds []fold) {
	single := p.singleBest()
	for i, heldOut := range p.families {
		var training []configuration
		for _, f := range slices.Concat(p.families[:i], p.families[i+1:]) {
			training = append(training, f.tasks...)
		}
		f := fold{stump: fit(training, len(p.algorithms))}
		for _, c := range heldOut.tasks {
			f.single += c.strengths[single]
			f.chosen += c.strengths[f.stump.choose(c)]
			f.oracle += slices.Max(c.strengths)
		}
		folds = append(folds, f)
	}
	return folds
}

func gapClosed(folds []fold, seed uint64) stats.Estimate {
	var gained, gap []float64
	for _, f := range folds {
		gained = append(gained, f.chosen-f.single)
		gap = append(gap, f.oracle-f.single)
	}
	share := func(counts []int) float64 { return resample.Sum(gained, counts) / resample.Sum(gap, counts) }
	e, _ := stats.Clustered(seed, share, len(folds))
	return e.Within(math.Inf(-1), 1)
}

func (p *panel) describe(s stump) string {
	if s.measure == "" {
		return "always " + p.algorithms[s.other]
	}
	return fmt.Sprintf("%s if %s > %s, else %s",
		p.algorithms[s.above], s.measure, table.Number(s.threshold), p.algorithms[s.other])
}

func (p *panel) chooserTable() table.Table {
	t := table.Table{
		Name: "chooser", Title: "Choosing an algorithm for a family that was left out",
		Columns: []table.Column{
			table.Words("family"), table.Words("rule"), table.Real("single"), table.Real("chosen"), table.Real("oracle"),
			table.Interval("gap_closed"),
		},
		Notes: []string{
			"The rule is one threshold on one measure, fitted on the other families. The scores are mean A12s against " +
				"the other algorithms: single is that of the best one over the whole panel, and oracle that of the " +
				"best on each task.",
			"gap_closed is (chosen - single) / (oracle - single): 0 is no help from the measures, and 1 the best " +
				"choice every time. The oracle also profits from luck in the runs, so 1 is out of reach.",
		},
	}
	if len(p.families) < 2 {
		return t
	}
	t.Note("The best single algorithm is %s.", p.algorithms[p.singleBest()])
	folds := p.folds()
	var all fold
	tasks := 0.0
	for i, f := range folds {
		n := float64(len(p.families[i].tasks))
		t.Add(p.families[i].name, p.describe(f.stump), f.single/n, f.chosen/n, f.oracle/n, nil)
		all.single += f.single
		all.chosen += f.chosen
		all.oracle += f.oracle
		tasks += n
	}
	t.Add("all", nil, all.single/tasks, all.chosen/tasks, all.oracle/tasks, gapClosed(folds, p.seed))
	return t
}
