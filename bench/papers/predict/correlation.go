package predict

import (
	"math"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/table"
)

// pairs are a measure and the speed-up on those of a family's tasks where both are defined.
type pairs struct{ x, y []float64 }

// pairs puts a value, unless it is NaN, in the place of an undefined measure.
func (p *panel) pairs(measure string, undefined float64) (all []pairs) {
	for _, f := range p.families {
		var family pairs
		for _, c := range f.tasks {
			x := c.measure(measure)
			if math.IsNaN(x) {
				x = undefined
			}
			if !math.IsNaN(x) && !math.IsNaN(c.speedup.Value) {
				family.x = append(family.x, x)
				family.y = append(family.y, c.speedup.Value)
			}
		}
		if len(family.x) > 0 {
			all = append(all, family)
		}
	}
	return all
}

// across is Spearman's correlation over all tasks. Its interval is found on Fisher's scale.
func across(families []pairs, seed uint64) (stats.Estimate, float64) {
	const nearlyOne = 0.9999 // since Fisher's z of 1 is infinite
	rho := func(counts []int) float64 {
		var all pairs
		for i, count := range counts {
			for range count {
				all.x = append(all.x, families[i].x...)
				all.y = append(all.y, families[i].y...)
			}
		}
		return stats.Spearman(all.x, all.y)
	}
	fisher := func(counts []int) float64 { return math.Atanh(min(max(rho(counts), -nearlyOne), nearlyOne)) }
	z, p := stats.Clustered(seed, fisher, len(families))
	e := z.Map(math.Tanh)
	e.Value = rho(resample.Once(len(families)))
	return e, p
}

// within is the mean of Spearman's correlation in each family that has three tasks or more.
func within(families []pairs, seed uint64) (stats.Estimate, float64) {
	var rhos []float64
	for _, f := range families {
		if rho := stats.Spearman(f.x, f.y); len(f.x) >= 3 && !math.IsNaN(rho) {
			rhos = append(rhos, rho)
		}
	}
	mean := func(counts []int) float64 { return resample.Sum(rhos, counts) / float64(len(rhos)) }
	e, p := stats.Clustered(seed, mean, len(rhos))
	return e.Within(-1, 1), p
}

func (p *panel) predicts(measure string) []evidence {
	test := func(name string, correlate func([]pairs, uint64) (stats.Estimate, float64), undefined float64) evidence {
		effect, pValue := correlate(p.pairs(measure, undefined), p.seed)
		return evidence{name, effect, above, 0, pValue}
	}
	cases := []evidence{test("across all tasks", across, math.NaN()), test("within families", within, math.NaN())}
	if _, undefined := p.count(func(c configuration) bool { return math.IsNaN(c.measure(measure)) }); undefined > 0 {
		cases = append(cases, test("across, with undefined as 0", across, 0))
	}
	return cases
}

func (p *panel) correlationTable() table.Table {
	t := table.Table{
		Name: "correlations", Title: "Each measure against the GA's speed-up",
		Columns: []table.Column{
			table.Words("measure"), table.Count("tasks"), table.Interval("rho"), table.Real("p"),
			table.Interval("within_families"),
		},
		Notes: []string{
			"rho is Spearman's correlation over the tasks where both are defined, and p has Holm's correction over " +
				"the measures. Intervals resample whole families, and need at least four.",
			"The last three measures are in each task's own units, so little should be read into them.",
		},
	}
	names := []string{
		measures.Autocorrelation, measures.CorrelationLength, measures.WalkAutocorrelation, measures.FlatWalks,
		measures.Neutrality, measures.InformationContent, measures.DensityBasin, measures.PartialInformation,
		measures.ExpectedOptima, measures.InformationStability, measures.Mean, measures.Best,
	}
	rhos := make([]stats.Estimate, len(names))
	uncorrected := make([]float64, len(names))
	for i, measure := range names {
		rhos[i], uncorrected[i] = across(p.pairs(measure, math.NaN()), p.seed)
	}
	for i, pValue := range stats.Holm(uncorrected) {
		families := p.pairs(names[i], math.NaN())
		tasks := 0
		for _, f := range families {
			tasks += len(f.x)
		}
		inside, _ := within(families, p.seed)
		t.Add(names[i], tasks, rhos[i], pValue, inside)
	}
	return t
}
