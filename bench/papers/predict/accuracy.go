package predict

import (
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/resample"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/table"
)

// accuracyTable sets the forecast beside the rule that always guesses the commoner outcome.
func (p *panel) accuracyTable() table.Table {
	decided, total := p.count(func(c configuration) bool { return c.observed != measures.Unclear })
	_, unclear := p.count(func(c configuration) bool { return c.observed == measures.Unclear })
	_, beats := p.count(func(c configuration) bool { return c.observed == measures.Beats })
	commoner := measures.Beats
	if 2*beats < total {
		commoner = measures.NoGain
	}
	held, heldTotal := p.count(func(c configuration) bool { return c.observed == c.forecast })
	guessed, guessedTotal := p.count(func(c configuration) bool { return c.observed == commoner })

	// A few families that all agree show no spread, so the binomial interval is the least.
	share := func(right []float64, count int) stats.Estimate {
		e, binomial := stats.Ratio(right, decided).Within(0, 1), stats.Share(count, total)
		if !(e.Low <= e.High) {
			return binomial
		}
		return stats.Estimate{Value: e.Value, Low: min(e.Low, binomial.Low), High: max(e.High, binomial.High)}
	}
	advantage, _ := stats.Clustered(p.seed, func(counts []int) float64 {
		return (resample.Sum(held, counts) - resample.Sum(guessed, counts)) / resample.Sum(decided, counts)
	}, len(p.families))

	t := table.Table{
		Name: "accuracy", Title: "How often the forecast held",
		Columns: []table.Column{table.Words("rule"), table.Count("right"), table.Count("of"), table.Interval("share")},
	}
	t.Add("the forecast", heldTotal, total, share(held, heldTotal))
	t.Add(`always "`+commoner+`"`, guessedTotal, total, share(guessed, guessedTotal))
	t.Add("the forecast's advantage", heldTotal-guessedTotal, total, advantage.Within(-1, 1))
	t.Note("Tasks whose outcome is unclear are left out: %d here. Intervals take each of the %d families as a whole.",
		unclear, len(p.families))
	return t
}
