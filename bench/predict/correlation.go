package predict

import (
	"math"

	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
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
				family.x, family.y = append(family.x, x), append(family.y, c.speedup.Value)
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
	const nearlyOne = 0.9999
	rho := func(counts []int) float64 {
		var all pairs
		for i, count := range counts {
			for range count {
				all.x, all.y = append(all.x, families[i].x...), append(all.y, families[i].y...)
			}
		}
		return stats.Spearman(all.x, all.y)
	}
	e, p := stats.Clustered(seed, func(counts []int) float64 { return math.Atanh(min(max(rho(counts), -nearlyOne), nearlyOne)) }, len(families))
	e = apply(math.Tanh, e)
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
	e, p := stats.Clustered(seed, func(counts []int) float64 { return resample.Sum(rhos, counts) / float64(len(rhos)) }, len(rhos))
	return apply(withinOne, e), p
}

func withinOne(x float64) float64 { return min(max(x, -1), 1) }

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

// scaleFree returns the measures that do not depend on the units of fitness.
func scaleFree() []string {
	return []string{
		landscapes.Autocorrelation, landscapes.CorrelationLength, landscapes.WalkAutocorrelation, landscapes.FlatWalks, landscapes.Neutrality,
		landscapes.InformationContent, landscapes.DensityBasin, landscapes.PartialInformation, landscapes.ExpectedOptima,
	}
}

func (p *panel) correlations() table.Table {
	t := table.Table{
		Name: "correlations", Title: "Each measure against the GA's speed-up", Columns: table.Columns("measure", "tasks", "rho±", "p", "within_families±"),
		Notes: []string{
			"rho is Spearman's correlation over the tasks where both are defined, and p has Holm's correction over the measures. " +
				"Intervals resample whole families, and need at least four.",
			"The last three measures are in each task's own units, so little should be read into them.",
		},
	}
	var pValues []float64
	for _, measure := range append(scaleFree(), landscapes.InformationStability, landscapes.Mean, landscapes.Best) {
		families, tasks := p.pairs(measure, math.NaN()), 0
		for _, f := range families {
			tasks += len(f.x)
		}
		rho, pValue := across(families, p.seed)
		inside, _ := within(families, p.seed)
		t.Add(measure, tasks, rho, nil, inside)
		pValues = append(pValues, pValue)
	}
	for i, corrected := range stats.Holm(pValues) {
		t.Rows[i][3] = corrected
	}
	return t
}
