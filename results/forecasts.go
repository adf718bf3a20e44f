package results

import (
	"math"
	"strings"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/table"
)

// GainMargin is the A12 below which a gain is too small to count.
const GainMargin = 0.64

// Observe says what the interval of an algorithm's A12 against the baseline shows.
func Observe(a12 stats.Estimate) string {
	switch {
	case a12.Low > 0.5:
		return Beats
	case a12.High < GainMargin:
		return NoGain
	}
	return Unclear
}

// Gain estimates the A12 of the Subject against the Baseline. It is undefined if
// either is missing or crashed, since a crash says nothing about a landscape.
func (c *Contest) Gain() stats.Estimate {
	subject, baseline := c.WithRole(Subject), c.WithRole(Baseline)
	if subject == nil || baseline == nil || subject.Crashes()+baseline.Crashes() > 0 {
		return stats.Point(math.NaN())
	}
	return c.A12(subject, baseline)
}

func (s *Study) forecasts(contests []*Contest) table.Table {
	t := table.Table{
		Name: "forecasts", Title: "Whether the forecasts held",
		Columns: table.Columns("task", "class", "forecast", "a12±", "observed", "held"),
		Notes: []string{
			"The forecast comes from the walks alone, before any search: the GA beats random search on smooth landscapes and on no others.",
			"observed is \"beats\" if the interval of a12, the GA against random search, lies above 0.5, and else \"no gain\" " +
				"if it lies below 0.64. An unclear result confirms nothing.",
		},
	}
	for _, c := range contests {
		l := s.Landscape(c.Task.ID)
		if l == nil || l.Class == "" {
			continue
		}
		var observed, held any
		gain := c.Gain()
		if subject := c.WithRole(Subject); subject == nil {
			t.Note("Where no GA ran, the forecast is untested.")
		} else if observed = Observe(gain); strings.Contains(subject.Algorithm.Label, ":") {
			t.Note("The GA here is %s.", subject.Algorithm.Label)
		}
		if observed != nil && observed != Unclear {
			held = observed == l.Forecast
		}
		t.Add(c.Task.Label, l.Class, l.Forecast, gain, observed, held)
	}
	return t
}

// LandscapeTable returns the table of the measures.
func (s *Study) LandscapeTable() table.Table {
	t := table.Table{
		Name: "landscapes", Title: "The landscapes",
		Columns: table.Columns("task", "class", "(forecast)", "(walks)", "autocorrelation±", "neutrality±",
			"correlation_length±", "walk_autocorrelation±", "flat_walks±", "mean±", "best±", "information_stability±",
			"information_content±", "density_basin±", "partial_information±", "expected_optima±"),
	}
	t.Note("From %s. Brackets hold 95%% intervals, from resampling whole walks.", s.sampling())
	t.Note("autocorrelation is how well a genome's fitness foretells its neighbour's, and neutrality the share of steps " +
		"that leave it level. A landscape is flat if neutrality is at least 0.99, else rugged if autocorrelation is below 0.3, else smooth.")
	for _, task := range s.Tasks {
		l := s.Landscape(task.ID)
		if l == nil || l.Error != "" {
			continue
		}
		row := []any{task.Label, nil, nil, l.Walks}
		if l.Class != "" {
			row[1], row[2] = l.Class, l.Forecast
		}
		for _, column := range t.Columns[len(row):] {
			var cell any
			if measure, ok := l.Measures[column.Name]; ok {
				cell = measure
			}
			row = append(row, cell)
		}
		t.Add(row...)

		if math.IsNaN(l.Measures["autocorrelation"].Value) {
			t.Note("Where fitness never varied, the correlations are undefined.")
		}
		if l.Walks < s.Walks {
			t.Note("On %s, %d walks met NaN or infinite fitness and are left out.", task.Label, s.Walks-l.Walks)
		}
	}
	return t
}
