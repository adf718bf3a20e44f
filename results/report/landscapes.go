package report

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// A LabelledLandscape is a landscape with the name under which readers know it.
type LabelledLandscape struct {
	Label string
	record.Landscape
	// Sampling is the task's own, or nil.
	Sampling *record.Sampling
}

func studyLandscapes(a *analysis.Analysis) table.Table {
	var landscapes []LabelledLandscape
	for _, c := range a.Contests {
		if c.Landscape != nil {
			landscapes = append(landscapes, LabelledLandscape{c.Task.Label, *c.Landscape, c.Task.Sampling})
		}
	}
	return Landscapes(a.Study.Sampling, landscapes)
}

// Landscapes returns the table of the measures of those landscapes that did not crash.
func Landscapes(sampling record.Sampling, landscapes []LabelledLandscape) table.Table {
	some := func(has func(LabelledLandscape) bool) bool {
		return len(landscapes) == 0 || slices.ContainsFunc(landscapes, has) // without rows it is a key to the others
	}
	classed := some(func(l LabelledLandscape) bool { return l.Class != "" }) // walks from good genomes have no class
	walked := some(func(l LabelledLandscape) bool { return !l.isConstrained() })
	t := table.Table{
		Name: "landscapes", Title: "The landscapes",
		Columns: []table.Column{
			table.Words("task"), classColumn().AsDetail(!classed),
			table.Words("forecast").AsDetail(true), table.Count("walks").AsDetail(true),
		},
	}
	measured := lists.Map(measureColumns(landscapes), func(c table.Column) table.Column {
		return c.AsDetail(c.Detail || !walked)
	})
	if slices.ContainsFunc(landscapes, LabelledLandscape.isConstrained) {
		measured = append(measured, table.Interval(measures.Feasible))
		t.Note("feasible is the share of uniform genomes that meet a task's constraints, with its 95%% interval. " +
			"Such a task has no walks or probes, since they would describe a fitness whose optimum is forbidden.")
	}
	t.Columns = append(t.Columns, measured...)
	if walked {
		noteWalks(&t, sampling, some(func(l LabelledLandscape) bool { return l.Sampling == nil }))
	}

	for _, l := range landscapes {
		if l.Crashed() {
			continue
		}
		row := []any{l.Label, nil, nil, l.Walks}
		if l.Class != "" {
			row[1], row[2] = l.Class, l.Forecast
		}
		for _, column := range measured {
			var cell any
			if measure, ok := l.Measures[column.Name]; ok {
				cell = measure
			}
			row = append(row, cell)
		}
		t.Add(row...)
		if !l.isConstrained() {
			noteLandscape(&t, l, sampling)
		}
	}
	return t
}

// noteWalks says how the walks were taken, and what their measures mean. It names the study's sampling only if
// some task was sampled so.
func noteWalks(t *table.Table, sampling record.Sampling, anySampledSo bool) {
	const intervals = "Brackets hold 95% intervals, from the variation between independent walks."
	if anySampledSo {
		t.Note("From %s. %s", sampling, intervals)
	} else {
		t.Note("At epsilon %v. %s", sampling.Epsilon, intervals)
	}
	t.Note("autocorrelation is how well a genome's fitness foretells its neighbour's, and neutrality the share of " +
		"steps that leave it unchanged. expected_optima counts the turns along one walk, not the optima of the landscape.")
	explain(t, "class", "A landscape is flat if neutrality is at least 0.99, else rugged if autocorrelation is "+
		"below 0.3, else correlated.")
}

func (l LabelledLandscape) isConstrained() bool {
	_, has := l.Measures[measures.Feasible]
	return has
}

// classColumn holds the stored word for programs, which never changes, and a truer one for readers.
func classColumn() table.Column {
	class := table.Words("class")
	class.Wording = measures.ClassWord
	return class
}

// measureColumns spares readers the measures that no landscape has. A new one goes last, for the sake of CSV.
func measureColumns(landscapes []LabelledLandscape) []table.Column {
	ifMet := func(name string) table.Column {
		met := slices.ContainsFunc(landscapes, func(l LabelledLandscape) bool { return l.Measures[name].Value > 0 })
		return table.Interval(name).AsDetail(!met)
	}
	return []table.Column{
		table.Interval(measures.Autocorrelation), table.Interval(measures.Neutrality),
		table.Interval(measures.CorrelationLength), table.Interval(measures.WalkAutocorrelation),
		table.Interval(measures.FlatWalks),
		table.Interval(measures.Mean).AsDistinct(), table.Interval(measures.Best).AsDistinct(),
		table.Interval(measures.InformationStability), table.Interval(measures.InformationContent),
		table.Interval(measures.DensityBasin), table.Interval(measures.PartialInformation),
		table.Interval(measures.ExpectedOptima),
		ifMet(measures.Failed), ifMet(measures.Penalised), ifMet(measures.MeanStep), ifMet(measures.Improving),
	}
}

// noteLandscape explains a row whose measures rest on fewer genomes than the others', or are undefined.
func noteLandscape(t *table.Table, l LabelledLandscape, sampling record.Sampling) {
	if math.IsNaN(l.Measures[measures.Autocorrelation].Value) {
		t.Note("Where fitness never varied, the correlations are undefined.")
	}
	if l.Measures[measures.Failed].Value > 0 || l.Measures[measures.Penalised].Value > 0 {
		t.Note("failed and penalised are the shares of genomes with no finite fitness, and with a penalty far worse " +
			"than all other fitness. The other measures use the steps between the rest.")
	}
	if l.Sampling != nil {
		t.Note("An external task may be slow, so %s has only %s of %d genomes; --walks sets their number.",
			l.Label, say.Counted(l.Sampling.Walks, "walk"), l.Sampling.Steps)
	} else if l.Walks < sampling.Walks {
		t.Note("The measures of %s leave out %s that met NaN or infinite fitness.",
			l.Label, say.Counted(sampling.Walks-l.Walks, "walk"))
	}
}
