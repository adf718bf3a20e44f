package algorithms

import (
	"errors"
	"math/rand/v2"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/landscapes"
)

// FullProbe runs the quick and the full probe on an objective, with BFGS for the descents. It may
// take some spare evaluations beyond landscapes.ProbeCost, to look further for a second optimum.
func FullProbe(objective Objective, rng *rand.Rand, spare int) (*landscapes.Probe, error) {
	probe, err := landscapes.QuickProbe(objective.Space(), objective, rng)
	if err != nil {
		return nil, err
	}
	descend := func(box []functions.Range, start landscapes.Sample, most int) (landscapes.Descent, error) {
		part := &functions.Space{Bounds: box, Torus: objective.Space().Torus && probe.Region == nil}
		return probeDescent(reshapedObjective{Limit(objective, most), part}, objective, start)
	}
	return probe, probe.Complete(descend, spare)
}

// probeDescent descends on a part of an objective, until it settles or that part is spent.
func probeDescent(part, whole Objective, start landscapes.Sample) (landscapes.Descent, error) {
	before := whole.peekRemaining()
	d := descent.NewWatched(descent.NewProblem(part.Space(), part), start.Genome, start.Fitness, descent.Parabolic{})
	err := converge(d.Step)
	settled := err == nil
	if errors.Is(err, ErrDone) && whole.peekRemaining() > 0 {
		err = nil
	}
	return landscapes.Descent{
		End:         landscapes.Sample{Genome: d.Genome(), Fitness: d.Fitness()},
		Evaluations: before - whole.peekRemaining(), Settled: settled, InverseHessian: d.Shape,
		Kinked: d.Kinked(),
	}, err
}
