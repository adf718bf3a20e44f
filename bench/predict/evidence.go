package predict

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/table"
)

// A side is where a claim puts an effect, relative to a threshold.
type side string

const (
	above side = ">"
	below side = "<"
)

// evidence is the outcome of one case of a claim.
type evidence struct {
	name      string
	effect    stats.Estimate
	side      side
	threshold float64
	// p is two-sided, for the effect being at the threshold.
	p float64
}

// normal returns evidence whose p-value follows from its interval.
func normal(name string, effect stats.Estimate, side side, threshold float64) evidence {
	margin := effect.Value - effect.Low
	if threshold > effect.Value {
		margin = effect.High - effect.Value
	}
	z := math.Abs(effect.Value-threshold) / margin * distuv.UnitNormal.Quantile(1-stats.Alpha/2)
	return evidence{name, effect, side, threshold, 2 * distuv.UnitNormal.CDF(-z)}
}

// difference returns a - b for independent estimates.
func difference(a, b stats.Estimate) stats.Estimate {
	value := a.Value - b.Value
	return stats.Estimate{
		Value: value, Low: value - math.Hypot(a.Value-a.Low, b.High-b.Value), High: value + math.Hypot(a.High-a.Value, b.Value-b.Low),
	}
}

// ratio returns a / b for independent estimates that are positive.
func ratio(a, b stats.Estimate) stats.Estimate {
	return apply(math.Exp, difference(apply(math.Log, a), apply(math.Log, b)))
}

func apply(rising func(float64) float64, e stats.Estimate) stats.Estimate {
	return stats.Estimate{Value: rising(e.Value), Low: rising(e.Low), High: rising(e.High)}
}

// superior is the evidence that runs a are better than runs b, under a task's order.
func superior(name string, task *results.Task, a, b []*results.Run, seed uint64) evidence {
	ranks := stats.Ranks(slices.Concat(a, b), task.Compare)
	first, second := ranks[:len(a)], ranks[len(a):]
	return evidence{name, stats.A12(first, second, seed), above, 0.5, stats.MannWhitney(first, second)}
}

// verdict takes the p-value after correction.
func (e evidence) verdict(p float64) string {
	high, low := e.effect.Low > e.threshold, e.effect.High < e.threshold
	switch {
	case !(p <= stats.Alpha) || !high && !low:
		return "inconclusive"
	case high == (e.side == above):
		return "supported"
	}
	return "refuted"
}

type testedClaim struct {
	claim
	cases []evidence
}

func claimTable(tested []testedClaim) table.Table {
	t := table.Table{
		Name: "claims", Title: "The claims", Keys: 2, Captions: map[string]string{},
		Columns: table.Columns("id", "case", "effect±", "claimed", "p", "verdict", "(source)", "(claim)", "(effect_is)"),
		Notes: []string{"A case is supported or refuted if its 95% interval lies wholly on one side of the threshold, " +
			"and its p, with Holm's correction over the claim's cases, is at most 0.05."},
	}
	for _, c := range tested {
		t.Captions[c.id] = fmt.Sprintf("%s (%s). The effect is %s.", c.text, c.source, c.effect)
		var p []float64
		for _, e := range c.cases {
			p = append(p, e.p)
		}
		p = stats.Holm(p)
		verdicts := map[string]bool{}
		for i, e := range c.cases {
			verdicts[e.verdict(p[i])] = true
			t.Add(c.id, e.name, e.effect, fmt.Sprint(e.side, " ", e.threshold), p[i], e.verdict(p[i]), c.source.kind(), c.text, c.effect)
		}
		if len(verdicts) > 1 {
			t.Captions[c.id] += " The verdict depends on the case."
		}
	}
	return t
}
