package algorithms

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/bbob"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/internal/draw"
)

func TestCMAESSolvesTheSphere(t *testing.T) {
	for _, centre := range []float64{0, 3.9} {
		t.Log(costs(t, NewCMAES(), minimising(10, 1e-8, sphereAround(centre)), 20, 2500))
	}
}

func TestCMAESLearnsARotatedIllConditionedEllipsoid(t *testing.T) {
	const n = 10
	rng := draw.New(1)
	random := mat.NewDense(n, n, nil)
	random.Apply(func(_, _ int, _ float64) float64 { return draw.Normal(rng) }, random)
	var qr mat.QR
	var rotation mat.Dense
	qr.Factorize(random)
	qr.QTo(&rotation)

	median := func(axes mat.Matrix) int {
		return costs(t, NewCMAES(), minimising(n, 1e-8, func(x []float64) (sum float64) {
			floats.AddConst(-1, x)
			for i := range n {
				z := floats.Dot(mat.Row(nil, i, axes), x)
				sum += math.Pow(1e6, float64(i)/(n-1)) * z * z
			}
			return sum
		}), 9, 8000)[4]
	}
	rotated, aligned := median(&rotation), median(mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)))
	if ratio := float64(rotated) / float64(aligned); ratio < 0.8 || ratio > 1.25 {
		t.Errorf("it takes %d evaluations rotated, but %d aligned", rotated, aligned)
	}
	t.Log(rotated, aligned)
}

func TestCMAESRestartsOutOfLocalOptima(t *testing.T) {
	costs(t, NewCMAES(), calibration.Rastrigin{Separable: calibration.Separable{N: 5}}, 5, 200_000)
}

// expectCost fails unless the mean evaluations that CMA-ES takes are within a limit.
func expectCost(t *testing.T, name string, task functions.Task, runs int, limit float64) {
	t.Helper()
	mean := 0.0
	for seed := range uint64(runs) {
		outcome := run(t, NewCMAES(), task, 10*int(limit), seed+1)
		mean += float64(outcome.Evaluations) / float64(runs)
	}
	if mean > limit {
		t.Errorf("%s takes %.0f evaluations, want at most %.0f", name, mean, limit)
	}
}

// The figures are the ERT of Hansen and Ros's IPOP-ACTCMA-ES (2010) at n = 5.
func TestCMAESIsNearItsPublishedResultsOnBBOB(t *testing.T) {
	for f, published := range map[int]float64{1: 701.7, 10: 1744, 11: 1615, 14: 1631} {
		expectCost(t, fmt.Sprint("f", f), bbob.Task{F: f, N: 5}, 15, 1.3*published)
	}
}

// The figures are those of pycma 4.0.
func TestCMAESIsFastAgainstABound(t *testing.T) {
	beyond := func(x []float64) (sum float64) {
		for i, v := range x {
			if i%2 == 0 {
				sum += (v-6)*(v-6) - 1
			} else {
				sum += v * v
			}
		}
		return sum
	}
	for n, pycma := range map[int]float64{5: 801, 10: 1618, 20: 3051} {
		expectCost(t, fmt.Sprint("a sphere beyond the bounds at n = ", n), minimising(n, 1e-8, beyond), 15, 1.3*pycma)
	}
	expectCost(t, "a slope", minimising(20, -100+1e-8, floats.Sum), 5, 1.3*3863)
	expectCost(t, "the exact corner", minimisingIn(functions.Box(3, 0, 1), 0, floats.Sum), 5, 2000)
}

func TestCMAESResolvesWideAndUnequalRanges(t *testing.T) {
	for _, bounds := range [][]functions.Range{
		functions.Box(2, -1e14, 1e14),
		functions.Box(2, -1e60, 1e60),
		functions.Box(2, 0, 1e60),
		{{Low: -1e20, High: 1e20}, {Low: 1, High: 1}, {Low: 0.999, High: 1.5}, {Low: 0, High: 1e6}},
	} {
		expectCost(t, fmt.Sprint(bounds), minimisingIn(bounds, 1e-8, sphereAround(1)), 10, 6000)
	}
}

func TestCMAESIgnoresAnOffset(t *testing.T) {
	for _, offset := range []float64{1e9, -1e12} {
		// Progress along this slope is slow for its size, so a relative tolerance would end it.
		task := minimising(8, offset+1e-15*math.Abs(offset), func(x []float64) float64 {
			return offset + 1e-13*math.Abs(offset)*math.Sqrt(math.Sqrt(sphereAround(1)(x)))
		})
		expectCost(t, fmt.Sprint("the offset ", offset), task, 5, 2500)
	}
}

// The clean function takes about 1300 evaluations.
func TestCMAESLosesOnlyTheEvaluationsThatFail(t *testing.T) {
	for _, bad := range []float64{math.NaN(), 1e9, 1e308} {
		for _, share := range []float64{0.1, 0.5, 0.8} {
			task := minimising(8, 1e-8, func(x []float64) float64 {
				if scatter(x) < share {
					return bad
				}
				return sphereAround(1)(x)
			})
			expectCost(t, fmt.Sprint(bad, " for a share of ", share), task, 5, 1.3*1300/(1-share))
		}
	}
}

func TestCMAESWrapsOnATorus(t *testing.T) {
	task := fixedTask{
		space: functions.Space{Bounds: functions.Box(4, 0, 1), Torus: true},
		goal:  functions.Goal{Direction: functions.Minimize, Target: new(1e-10)},
		instance: functions.Func(func(g functions.Genome) (sum float64) {
			for _, x := range g.Reals {
				sum += 1 - math.Cos(2*math.Pi*x)
			}
			return sum
		}),
	}
	expectCost(t, "an optimum on the seam", task, 5, 900)
}

// A descent on this function ends after about 1000 evaluations, so some of these budgets
// end just after a restart.
func TestCMAESAnswersWithAConvergedMeanUnderNoise(t *testing.T) {
	var answers, bests float64
	for budget := 1000; budget < 3000; budget += 25 {
		noise := draw.New(uint64(budget))
		task := minimising(2, math.Inf(-1), func(x []float64) float64 { return sphereAround(1)(x) + draw.Normal(noise) })
		outcome := run(t, NewCMAES(), task, budget, 1)
		miss := sphereAround(1)(outcome.Answer.Reals)
		if miss > 1 {
			t.Errorf("with a budget of %d the answer is %v from the optimum", budget, miss)
		}
		answers += miss
		bests += sphereAround(1)(outcome.Best.Reals)
	}
	if answers >= bests {
		t.Errorf("the answers miss by %v in all, and the best samples by %v", answers, bests)
	}
}

func TestCMAESLeavesAFarImageOfTheBox(t *testing.T) {
	task := minimisingIn(functions.Box(2, -1e14, 1e14), 1e-8, sphereAround(1.01))
	costs(t, searchFunc(func(o Objective) error {
		rng := draw.New(1)
		d := CMAES{Sigma: 0.01}.newDescent(o, o.Space().NewBatch(1).At(0), 6, rng)
		d.strategy.Move(0, 2.12e14, false) // the mirror image of 0, where floats are 0.03 apart
		return converge(d.Step)
	}), task, 1, 3000)
}
