package predict

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// A panel is many tasks at one budget. Its unit is the configuration, never the run,
// and the configurations of a family are not independent.
type panel struct {
	seed     uint64
	budget   int
	families []family
}

type family struct {
	name  string
	tasks []configuration
}

// A configuration is one task of a panel, with what was forecast and found there.
type configuration struct {
	label, class, forecast, observed string
	measures                         map[string]stats.Estimate
	speedup                          stats.Estimate // the GA's
}

func (c configuration) measure(name string) float64 {
	if e, ok := c.measures[name]; ok {
		return e.Value
	}
	return math.NaN()
}

func newPanel(contests []*analysis.Contest, seed uint64) *panel {
	p := &panel{seed: seed, budget: contests[0].Task.Budget}
	for _, c := range contests {
		f, made := c.Forecast()
		if !made {
			continue
		}
		task := configuration{
			label: c.Task.Label, class: c.Landscape.Class, forecast: f.Expected, observed: cmp.Or(f.Observed, measures.Unclear),
			measures: c.Landscape.Measures, speedup: stats.Point(math.NaN()),
		}
		if ga := c.WithRole(record.Subject); ga != nil {
			task.speedup = c.Speedup(ga)
		}
		p.add(c.Task.Family(), task)
	}
	return p
}

func (p *panel) add(name string, task configuration) {
	i := slices.IndexFunc(p.families, func(f family) bool { return f.name == name })
	if i < 0 {
		i = len(p.families)
		p.families = append(p.families, family{name: name})
	}
	p.families[i].tasks = append(p.families[i].tasks, task)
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
		counts = append(counts, float64(n))
		total += n
	}
	return counts, total
}

func (p *panel) forecastTable() table.Table {
	class := table.Words("class")
	class.Wording = measures.ClassWord
	t := table.Table{
		Name: "forecasts", Title: "The panel of tasks",
		Columns: []table.Column{
			table.Words("task"), table.Words("family").AsDetail(true), class, table.Words("forecast"),
			table.Words("observed"), table.Flag("held"), table.Interval("speedup"),
			table.Real("autocorrelation").AsDetail(true), table.Real("neutrality").AsDetail(true),
			table.Real("density_basin").AsDetail(true),
		},
	}
	t.Note("Every run has %s evaluations. The forecast is about the GA against random search, and so is the speed-up.",
		table.Number(float64(p.budget)))
	for _, f := range p.families {
		for _, c := range f.tasks {
			var held any
			if c.observed != measures.Unclear {
				held = c.observed == c.forecast
			}
			t.Add(c.label, f.name, c.class, c.forecast, c.observed, held, c.speedup,
				c.measure(measures.Autocorrelation), c.measure(measures.Neutrality), c.measure(measures.DensityBasin))
		}
	}
	return t
}

func (p *panel) scatter() figure.Figure {
	f := figure.Figure{Columns: 2}
	for _, measure := range []string{measures.CorrelationLength, measures.DensityBasin} {
		panel := figure.Panel{
			X: strings.ReplaceAll(measure, "_", " "), Y: "the GA's speed-up",
			LogX: measure == measures.CorrelationLength, LogY: true,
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
