package algorithms

import (
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/bbob"
	"github.com/peakbench/peakbench/functions/pbo"
)

// meanTime returns the mean evaluations to the target on the instances from 1 on, all of which must be solved.
func meanTime(t *testing.T, algorithm Algorithm, task functions.Task, runs uint64, budget int) (mean float64) {
	t.Helper()
	for instance := range runs {
		outcome := run(t, algorithm, task, budget, instance+1)
		if !outcome.Solved {
			t.Errorf("%T does not solve instance %d of %+v", algorithm, instance+1, task)
		}
		mean += float64(outcome.Evaluations) / float64(runs)
	}
	return mean
}

// The figures are expected running times to a precision of 1e-8 from the BBOB workshop of 2009: those of Ros for
// BFGS, and those of Hansen for Nelder-Mead.
func TestDescentsAreNearTheirPublishedResultsOnBBOB(t *testing.T) {
	for _, c := range []struct {
		algorithm Algorithm
		task      bbob.Task
		published float64
	}{
		{BFGS{}, bbob.Task{F: 8, N: 10}, 1652},
		{BFGS{}, bbob.Task{F: 9, N: 10}, 1511},
		{NewNelderMead(), bbob.Task{F: 1, N: 5}, 235.5},
		{NewNelderMead(), bbob.Task{F: 2, N: 5}, 837.3},
		{NewNelderMead(), bbob.Task{F: 9, N: 5}, 2004},
		{NewNelderMead(), bbob.Task{F: 10, N: 5}, 1117},
	} {
		if got := meanTime(t, c.algorithm, c.task, 15, 20_000); got > 2*c.published {
			t.Errorf("%T on %+v takes %.0f evaluations; published: %v", c.algorithm, c.task, got, c.published)
		}
	}
}

// The figures are those of Doerr, Ye, Horesh, Wang, Shir and Bäck (2020) for RLS and the (1+1) EA>0 on 100 bits.
func TestClimbAndEAAreNearTheirPublishedResultsOnPBO(t *testing.T) {
	for _, c := range []struct {
		f       int
		rls, ea float64
	}{
		{1, 391.4, 628.5},
		{2, 4953.3, 5523.3},
		{3, 427.8, 778.9},
		{5, 468.7, 648.3},
		{11, 2014.1, 1807.7},
		{13, 1301.3, 1127},
	} {
		for algorithm, published := range map[Algorithm]float64{Climb{}: c.rls, NewEA(): c.ea} {
			got := meanTime(t, algorithm, pbo.Task{F: c.f, N: 100}, 40, 100_000)
			if got > 1.4*published || got < published/1.4 {
				t.Errorf("%T on f%d takes %.0f evaluations; published: %v", algorithm, c.f, got, published)
			}
		}
	}
}

func TestBFGSSolvesTheRotatedEllipsoid(t *testing.T) {
	meanTime(t, BFGS{}, bbob.Task{F: 10, N: 5}, 10, 2000)
}

func TestCoordinateSolvesSeparableRastrigin(t *testing.T) {
	meanTime(t, Coordinate{}, bbob.Task{F: 3, N: 20}, 10, 20_000)
}

func TestLSHADESolvesMultimodalAndIllConditionedFunctions(t *testing.T) {
	for _, f := range []int{3, 10} {
		meanTime(t, NewLSHADE(), bbob.Task{F: f, N: 5}, 5, 20_000)
	}
}
