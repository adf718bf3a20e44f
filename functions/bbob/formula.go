package bbob

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// A formula gives the precision of points.
type formula interface {
	// instance returns the formula in n dimensions, raised by an optimal value.
	instance(n int, fOpt optimalValue, kernels *kernel.Set) functions.Normalizer
}

// An optimalValue is f_opt, the fitness at which the precision is 0.
type optimalValue float64

// Normalize returns the precision. It is never negative, although rounding can
// put a fitness of f20 a last bit below f_opt.
func (fOpt optimalValue) Normalize(fitness float64) float64 { return max(0, fitness-float64(fOpt)) }

// A loop is a formula in Go. It suits the few functions that are so cheap that, for a
// single point, calling the kernels would take longer than the sum itself.
type loop func(x []float64) float64

func (l loop) instance(n int, fOpt optimalValue, _ *kernel.Set) functions.Normalizer {
	return &loopInstance{fOpt, l, n}
}

type loopInstance struct {
	optimalValue
	formula loop
	n       int
}

func (in *loopInstance) Evaluate(genomes functions.Batch, fitness []float64) error {
	reals := genomes.Reals()
	for i := range genomes.Len() {
		fitness[i] = in.formula(reals[i*in.n:][:in.n]) + float64(in.optimalValue)
	}
	return nil
}
