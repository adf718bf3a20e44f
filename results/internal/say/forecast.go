package say

import (
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// Forecasts asks the harness's own question of each group of tasks: did the walks, before any search,
// foretell whether evolution beats guessing? It has no rows if there were no walks.
func Forecasts(groups []Group) table.Table {
	grouped := slices.ContainsFunc(groups, func(g Group) bool { return g.Only() == nil }) // counts need the room
	t := table.Table{
		Title: "Did the random walks foretell whether the GA beats random search?",
		Columns: []table.Column{
			table.Words("task"), table.Words("autocorrelation"), table.Words("landscape").AsDetail(grouped),
			table.Words("forecast"), table.Words("observed").AsDetail(grouped), table.Words("held"),
		},
	}
	var all []*analysis.Contest
	for _, g := range groups {
		forecast := lists.Filter(g.Contests, hasForecast)
		if forecast == nil {
			continue
		}
		all = append(all, forecast...)
		var classes, expected, observed []string
		for _, c := range forecast {
			f, _ := c.Forecast()
			classes = append(classes, measures.ClassWord(c.Landscape.Class))
			expected, observed = append(expected, f.Expected), append(observed, f.Observed)
		}
		t.Add(g.Label, Text(autocorrelations(forecast)), g.summed(classes), g.summed(expected),
			Text(g.summed(observed)), g.held())
	}
	if held, tested := countHeld(all); tested > 0 {
		t.Note("The forecast held in %s of %s.", Whole(held), Counted(tested, "clear test"))
	}
	Note(&t, "A gain is forecast only on a correlated landscape.")
	for _, c := range all {
		if c.Landscape.Class == measures.Flat {
			Note(&t, "On a flat one, 99% of steps or more change nothing.") // whatever the autocorrelation of the rest
		}
		Note(&t, ForecastNotes(c)...)
	}
	return t
}

func hasForecast(c *analysis.Contest) bool {
	_, made := c.Forecast()
	return made
}

// autocorrelations writes that of one task, or the range of several. It is empty if fitness never varied.
func autocorrelations(contests []*analysis.Contest) string {
	values := lists.Map(contests, func(c *analysis.Contest) float64 {
		return c.Landscape.Measures[measures.Autocorrelation].Value
	})
	values = lists.Filter(values, stats.IsFinite)
	if values == nil {
		return ""
	}
	ends := []string{table.Number(slices.Min(values)), table.Number(slices.Max(values))}
	return strings.Join(slices.Compact(ends), " to ")
}

// held returns a cell that says whether a group's forecasts held, of those that had a clear test.
func (g Group) held() any {
	switch held, tested := countHeld(g.Contests); {
	case tested == 0:
		return nil
	case g.Only() == nil:
		return OutOf(held, tested)
	case held == 1:
		return "yes"
	}
	return "no"
}

func countHeld(contests []*analysis.Contest) (held, tested int) {
	for _, c := range contests {
		if f, _ := c.Forecast(); f.Held != nil {
			tested++
			if *f.Held {
				held++
			}
		}
	}
	return held, tested
}

// ForecastNotes says why a task's forecast is untested, and which GA it is about if that is not plain.
func ForecastNotes(c *analysis.Contest) (notes []string) {
	subject, baseline := c.WithRole(record.Subject), c.WithRole(record.Baseline)
	if subject == nil {
		return []string{"Where no GA ran, the forecast is untested."}
	}
	if label := subject.Algorithm.Label; !strings.EqualFold(label, subject.Algorithm.Name) {
		notes = append(notes, "The GA here is "+label+".")
	}
	if Crashed(subject) || baseline != nil && Crashed(baseline) {
		notes = append(notes, "Where the GA or random search crashed, the forecast is untested.")
	}
	return notes
}

// Forecast is a task's row of Forecasts as a sentence. It is empty if there were no walks.
func Forecast(c *analysis.Contest) string {
	f, made := c.Forecast()
	if !made {
		return ""
	}
	expected := "no gain of the GA over random search"
	if f.Expected == measures.Beats {
		expected = "that the GA beats random search"
	}
	outcome := "This study does not tell whether that held."
	if f.Held != nil && *f.Held {
		outcome = "That held."
	} else if f.Held != nil {
		outcome = "That did not hold."
	}
	return fmt.Sprintf("Random walks find the fitness %s%s, and so forecast %s. %s", measures.ClassWord(c.Landscape.Class),
		About(autocorrelations([]*analysis.Contest{c}), " (autocorrelation %s)"), expected, outcome)
}
