package descent

import (
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
)

// A ConstrainedEvaluator gives each genome its fitness, of which higher is better and a failure is -Inf. It returns
// the inequalities of each, which are values that must be at most 0. A failure has none.
type ConstrainedEvaluator func(genomes functions.Batch, fitness []float64) (inequalities [][]float64, err error)

// A recorder is the objective of a Problem with constraints. It shows the problem the fitness, and keeps the
// inequalities of each evaluation until they are taken.
type recorder struct {
	evaluate ConstrainedEvaluator
	recorded [][]float64
}

func (r *recorder) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	inequalities, err := r.evaluate(genomes, fitness)
	r.recorded = append(r.recorded, inequalities...)
	return len(inequalities), err
}

func (r *recorder) take() [][]float64 {
	recorded := r.recorded
	r.recorded = nil
	return recorded
}

// A constrainedPoint is a candidate with its inequalities.
type constrainedPoint struct {
	Candidate
	c []float64
}

func (p constrainedPoint) feasible() bool {
	return !slices.ContainsFunc(p.c, func(c float64) bool { return c > 0 })
}

// A linearisation has the gradients of the cost and of each inequality at a point.
type linearisation struct {
	gradient []float64
	normals  [][]float64
}

// lagrangian returns the gradient of the cost plus multiples of the inequalities.
func (l linearisation) lagrangian(multipliers []float64) []float64 {
	gradient := slices.Clone(l.gradient)
	for j, normal := range l.normals {
		vector.AddScaled(gradient, multipliers[j], normal)
	}
	return gradient
}

// linearise takes one-sided differences here. It reports false if the steps to both sides of a variable fail.
func (d *sqp) linearise() (_ linearisation, ok bool) {
	f := d.differences
	f.evaluateNeighbours(d.here.Candidate)
	n := len(d.here.X)
	l := linearisation{make([]float64, n), newMatrix(len(d.here.c), n)}
	inequalities := d.recorder.take()
	known := make([]bool, n)
	for k, v := range slices.Concat(f.ahead, f.behind) {
		i := v.variable
		// A rise that looks like a penalty is believed if there is nothing else to go by.
		if !stats.IsFinite(v.cost) || known[i] && !f.usable(v, d.here.Cost) {
			continue
		}
		known[i] = true
		step := (v.value - d.here.X[i]) / f.units[i]
		l.gradient[i] = (v.cost - d.here.Cost) / step
		for j, c := range inequalities[k] {
			l.normals[j][i] = (c - d.here.c[j]) / step
		}
	}
	f.steepest = vector.Norm(l.gradient)
	return l, !slices.Contains(known, false) && stats.IsFinite(f.steepest)
}
