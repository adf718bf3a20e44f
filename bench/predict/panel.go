package predict

import (
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// A panel is many tasks at one budget. Its unit is the configuration, never the run,
// and the configurations of a family are not independent.
type panel struct {
	seed       uint64
	budget     int
	families   []family
	algorithms []string // those that ran on every task
}

type family struct {
	name  string
	tasks []configuration
}

type configuration struct {
	label, class, forecast, observed string
	measures                         map[string]stats.Estimate
	speedup                          stats.Estimate // the GA's
	// merit is each algorithm's mean A12 against the others.
	merit []float64
}

func (c configuration) measure(name string) float64 {
	if e, ok := c.measures[name]; ok {
		return e.Value
	}
	return math.NaN()
}

func newPanel(study *results.Study) *panel {
	p, contests := &panel{seed: study.Seed, budget: study.Tasks[0].Budget}, study.Contests()
	var everywhere []int
	for a, algorithm := range study.Algorithms {
		if !slices.ContainsFunc(contests, func(c *results.Contest) bool { return len(c.Entries[a].Runs) == 0 }) {
			everywhere, p.algorithms = append(everywhere, a), append(p.algorithms, algorithm.Label)
		}
	}
	for _, c := range contests {
		l := study.Landscape(c.Task.ID)
		if l == nil || l.Class == "" {
			continue
		}
		task := configuration{c.Task.Label, l.Class, l.Forecast, results.Observe(c.Gain()), l.Measures, stats.Point(math.NaN()), nil}
		if ga := c.WithRole(results.Subject); ga != nil {
			task.speedup = c.Speedup(ga)
		}
		for _, a := range everywhere {
			sum := -0.5 // for meeting itself
			for _, b := range everywhere {
				sum += stats.Superiority(c.Entries[a].Ranks, c.Entries[b].Ranks)
			}
			task.merit = append(task.merit, sum/float64(max(len(everywhere)-1, 1)))
		}
		p.add(familyOf(c.Task.ID), task)
	}
	return p
}

// familyOf returns a task's name, or for a program its first two words.
func familyOf(id string) string {
	if words := strings.Fields(id); strings.HasPrefix(id, "exec:") {
		name, _, _ := strings.Cut(strings.Join(words[:min(len(words), 2)], " "), ",target=")
		return name
	}
	name, _, _ := strings.Cut(id, ":")
	return name
}

func (p *panel) add(name string, task configuration) {
	i := slices.IndexFunc(p.families, func(f family) bool { return f.name == name })
	if i < 0 {
		i, p.families = len(p.families), append(p.families, family{name: name})
	}
	p.families[i].tasks = append(p.families[i].tasks, task)
}

func (p *panel) configurations() table.Table {
	t := table.Table{
		Name: "forecasts", Title: "The panel of tasks",
		Columns: table.Columns("task", "(family)", "class", "forecast", "observed", "held", "speedup±", "(autocorrelation)", "(neutrality)", "(density_basin)"),
	}
	t.Note("Every run has %s evaluations. The forecast is about the GA against random search, and so is the speed-up.", table.Number(float64(p.budget)))
	for _, f := range p.families {
		for _, c := range f.tasks {
			var held any
			if c.observed != results.Unclear {
				held = c.observed == c.forecast
			}
			t.Add(c.label, f.name, c.class, c.forecast, c.observed, held, c.speedup,
				c.measure(landscapes.Autocorrelation), c.measure(landscapes.Neutrality), c.measure(landscapes.DensityBasin))
		}
	}
	return t
}

// count returns, for each family, the tasks that meet a condition.
func (p *panel) count(meets func(configuration) bool) (counts []float64, total int) {
	for _, f := range p.families {
		n := 0
		for _, c := range f.tasks {
			if meets(c) {
				n++
			}
		}
		counts, total = append(counts, float64(n)), total+n
	}
	return counts, total
}

func (p *panel) accuracy() table.Table {
	t := table.Table{Name: "accuracy", Title: "How often the forecast held", Columns: table.Columns("rule", "right", "of", "share±")}
	decided, total := p.count(func(c configuration) bool { return c.observed != results.Unclear })
	_, unclear := p.count(func(c configuration) bool { return c.observed == results.Unclear })
	_, beats := p.count(func(c configuration) bool { return c.observed == results.Beats })
	commoner := results.Beats
	if 2*beats < total {
		commoner = results.NoGain
	}
	held, heldTotal := p.count(func(c configuration) bool { return c.observed == c.forecast })
	guessed, guessedTotal := p.count(func(c configuration) bool { return c.observed == commoner })
	// Resampling alone sees no doubt in a few families that all agree.
	share := func(right []float64, count int) stats.Estimate {
		e, binomial := stats.Ratio(right, decided, p.seed), stats.Share(count, total)
		return stats.Estimate{Value: e.Value, Low: min(e.Low, binomial.Low), High: max(e.High, binomial.High)}
	}
	t.Add("the forecast", heldTotal, total, share(held, heldTotal))
	t.Add(`always "`+commoner+`"`, guessedTotal, total, share(guessed, guessedTotal))
	advantage, _ := stats.Clustered(p.seed, func(counts []int) float64 {
		return (resample.Sum(held, counts) - resample.Sum(guessed, counts)) / resample.Sum(decided, counts)
	}, len(p.families))
	t.Add("the forecast's advantage", heldTotal-guessedTotal, total, apply(withinOne, advantage))
	t.Note("Tasks whose outcome is unclear are left out: %d here. Intervals resample the %d families whole.", unclear, len(p.families))
	return t
}

func (p *panel) scatter() figure.Figure {
	f := figure.Figure{Columns: 2}
	for _, measure := range []string{landscapes.CorrelationLength, landscapes.DensityBasin} {
		panel := figure.Panel{
			X: strings.ReplaceAll(measure, "_", " "), Y: "the GA's speed-up", LogX: measure == landscapes.CorrelationLength, LogY: true,
		}
		for _, family := range p.families {
			series := figure.Series{Name: family.name, Style: figure.Markers}
			for _, c := range family.tasks {
				series.Add(c.measure(measure), c.speedup.Value, c.speedup.Low, c.speedup.High)
			}
			panel.Series = append(panel.Series, series)
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}
