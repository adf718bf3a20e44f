package record

import (
	"github.com/peakbench/peakbench/internal/stats"
)

// A Probe is the record of the direct tests of a landscape's properties, and of the advice that follows.
type Probe struct {
	Evaluations int `json:"evaluations"`
	// Best is the best fitness that the probe met, if any was finite.
	Best       *float64           `json:"best,omitempty"`
	Measures   map[string]float64 `json:"measures,omitempty"`
	Properties []Property         `json:"properties,omitempty"`
	// Advice covers every budget, in rising order.
	Advice  []Advice `json:"advice"`
	Picture Picture  `json:"picture,omitzero"`
}

// A Property is one that a probe looked for.
type Property struct {
	Name     string `json:"name"`
	Found    bool   `json:"found"`
	Evidence string `json:"evidence"`
}

// Advice names the algorithm to use from some budget on. Where there is none to name, Reason says why.
type Advice struct {
	FromBudget int    `json:"from_budget"`
	Algorithm  string `json:"algorithm,omitempty"`
	Reason     string `json:"reason"`
	// Untried says how the task differs from those on which the rule was tried.
	Untried string `json:"untried,omitempty"`
}

// AdviceAt returns the advice for a budget.
func (p *Probe) AdviceAt(budget int) (advice Advice) {
	for _, a := range p.Advice {
		if a.FromBudget <= budget {
			advice = a
		}
	}
	return advice
}

// A Picture is what a probe saw of a landscape. Fitness is in the task's direction and unit.
type Picture struct {
	// Lines have the fitness at even points: on reals from wall to wall through a good genome, and on
	// bits along a path from the best genome to its complement.
	Lines []stats.Values `json:"lines,omitempty"`
	// Slice has the fitness on a square grid through the best genome, row after row from the lower
	// bounds. The first of Genes varies along a row, and the second between rows.
	Slice stats.Values `json:"slice,omitempty"`
	// Interactions says, row after row, how far the flips of each two of Genes are from adding up.
	Interactions stats.Values `json:"interactions,omitempty"`
	// Genes are names.
	Genes []string `json:"genes,omitempty"`
}

// A Decision is a run's choice of an algorithm, after some evaluations and at some best fitness.
type Decision struct {
	Evaluation int      `json:"evaluation"`
	Fitness    *float64 `json:"fitness,omitempty"`
	Choice     string   `json:"choice,omitempty"`
	Reason     string   `json:"reason"`
}
