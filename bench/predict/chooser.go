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

// A stump chooses one algorithm where a measure is above a threshold, and another elsewhere.
type stump struct {
	measure      string
	threshold    float64
	above, other int
}

func (s stump) choose(c configuration) int {
	if c.measure(s.measure) > s.threshold {
		return s.above
	}
	return s.other
}

// fit returns the stump that earns most merit on some tasks.
func fit(tasks []configuration, algorithms int) stump {
	// Each side needs a few tasks, or the split would only pick out one of them.
	const leastTasks = 3
	try := func(s stump) (stump, float64) {
		sums, sizes := map[bool][]float64{true: make([]float64, algorithms), false: make([]float64, algorithms)}, map[bool]int{}
		for _, c := range tasks {
			side := c.measure(s.measure) > s.threshold
			floats.Add(sums[side], c.merit)
			sizes[side]++
		}
		s.above, s.other = floats.MaxIdx(sums[true]), floats.MaxIdx(sums[false])
		if s.measure != "" && min(sizes[true], sizes[false]) < leastTasks {
			return s, 0
		}
		return s, sums[true][s.above] + sums[false][s.other]
	}

	best, most := try(stump{})
	for _, measure := range scaleFree() {
		var values []float64
		for _, c := range tasks {
			values = append(values, c.measure(measure))
		}
		values = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(values, math.IsNaN))))
		for i := 1; i < len(values); i++ {
			if s, merit := try(stump{measure: measure, threshold: (values[i-1] + values[i]) / 2}); merit > most+1e-9 {
				best, most = s, merit
			}
		}
	}
	return best
}

// A fold is the merit earned on one family by a rule that was fitted on the others.
type fold struct {
	stump                  stump
	single, chosen, oracle float64
}

// single returns the best algorithm of the whole panel. One that was fitted without a
// family is biased against that family, and even a useless rule often beats it.
func (p *panel) single() int {
	sums := make([]float64, len(p.algorithms))
	for _, f := range p.families {
		for _, c := range f.tasks {
			floats.Add(sums, c.merit)
		}
	}
	return floats.MaxIdx(sums)
}

func (p *panel) folds() (folds []fold) {
	single := p.single()
	for i, unseen := range p.families {
		var training []configuration
		for _, f := range slices.Concat(p.families[:i], p.families[i+1:]) {
			training = append(training, f.tasks...)
		}
		rule := fit(training, len(p.algorithms))
		f := fold{stump: rule}
		for _, c := range unseen.tasks {
			f.single, f.chosen, f.oracle = f.single+c.merit[single], f.chosen+c.merit[rule.choose(c)], f.oracle+slices.Max(c.merit)
		}
		folds = append(folds, f)
	}
	return folds
}

func gapClosed(folds []fold, seed uint64) stats.Estimate {
	var gained, gap []float64
	for _, f := range folds {
		gained, gap = append(gained, f.chosen-f.single), append(gap, f.oracle-f.single)
	}
	e, _ := stats.Clustered(seed, func(counts []int) float64 { return resample.Sum(gained, counts) / resample.Sum(gap, counts) }, len(folds))
	e.High = min(e.High, 1)
	return e
}

func (p *panel) choices() table.Table {
	t := table.Table{
		Name: "chooser", Title: "Choosing an algorithm for a family that was left out",
		Columns: table.Columns("family", "rule", "single", "chosen", "oracle", "gap_closed±"),
		Notes: []string{
			"The rule is one threshold on one measure, fitted on the other families. Merit is an algorithm's mean A12 against the others: " +
				"single is that of the best one over the whole panel, and oracle that of the best on each task.",
			"gap_closed is (chosen - single) / (oracle - single): 0 is no help from the measures, and 1 the best choice every time. " +
				"The oracle also profits from luck in the runs, so 1 is out of reach.",
		},
	}
	if len(p.families) < 2 {
		return t
	}
	t.Note("The best single algorithm is %s.", p.algorithms[p.single()])
	folds, all, tasks := p.folds(), fold{}, 0.0
	for i, f := range folds {
		rule, n := "always "+p.algorithms[f.stump.other], float64(len(p.families[i].tasks))
		if f.stump.measure != "" {
			rule = fmt.Sprintf("%s if %s > %s, else %s", p.algorithms[f.stump.above], f.stump.measure, table.Number(f.stump.threshold), p.algorithms[f.stump.other])
		}
		t.Add(p.families[i].name, rule, f.single/n, f.chosen/n, f.oracle/n, nil)
		all.single, all.chosen, all.oracle, tasks = all.single+f.single, all.chosen+f.chosen, all.oracle+f.oracle, tasks+n
	}
	t.Add("all", nil, all.single/tasks, all.chosen/tasks, all.oracle/tasks, gapClosed(folds, p.seed))
	return t
}
