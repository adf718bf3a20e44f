package algorithms

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/internal/draw"
)

func minimising(n int, target float64, f func([]float64) float64) functions.Task {
	return functions.FromFunc(f, functions.Box(n, -5, 5), functions.Goal{Direction: functions.Minimize, Target: &target})
}

// costs returns the evaluations to the target of several runs, in rising order.
func costs(t *testing.T, algorithm Algorithm, task functions.Task, runs, budget int) (spent []int) {
	t.Helper()
	for seed := range uint64(runs) {
		outcome := run(t, algorithm, task, budget, seed)
		if !outcome.Solved {
			t.Fatalf("%T, seed %d: %d evaluations end at %v", algorithm, seed, budget, outcome.Trace[len(outcome.Trace)-1])
		}
		spent = append(spent, outcome.Evaluations)
	}
	slices.Sort(spent)
	return spent
}

func sphereAround(centre float64) func([]float64) float64 {
	return func(x []float64) float64 {
		floats.AddConst(-centre, x)
		return floats.Dot(x, x)
	}
}

func TestCMAESSolvesTheSphere(t *testing.T) {
	for _, centre := range []float64{0, 3.9} {
		t.Log(costs(t, NewCMAES(), minimising(10, 1e-8, sphereAround(centre)), 20, 2500))
	}
}

func TestCMAESLearnsARotatedIllConditionedEllipsoid(t *testing.T) {
	const n = 10
	rng, random := draw.New(1), mat.NewDense(n, n, nil)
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

func TestRealSearchesReachAnOptimumInACorner(t *testing.T) {
	for _, algorithm := range []Algorithm{NewCMAES(), NewDE()} {
		costs(t, algorithm, minimising(5, 5+1e-6, sphereAround(6)), 3, 30_000)
	}
}

func TestDESolvesTheSphere(t *testing.T) {
	costs(t, NewDE(), minimising(10, 1e-8, sphereAround(2)), 3, 40_000)
}

// Flipping one bit at a time is collecting coupons: n(H(n/2) - 1/n) steps on average.
func TestClimbTakesItsKnownTimeOnOneMax(t *testing.T) {
	mean := 0.0
	for _, spent := range costs(t, Climb{}, calibration.NewOneMax(), 400, 10_000) {
		mean += float64(spent) / 400
	}
	if math.Abs(mean-450) > 20 {
		t.Errorf("got %v, want about 450", mean)
	}
}

func TestAnnealLeavesTrapsThatHoldAClimber(t *testing.T) {
	task := calibration.Trap{Matching: calibration.Matching{Bits: 20}, K: 2}
	costs(t, NewAnneal(), task, 5, 50_000)
	if run(t, Climb{}, task, 50_000, 0).Solved {
		t.Error("the traps do not hold a climber")
	}
}

func TestEverySearchSurvivesFitnessThatIsNotFinite(t *testing.T) {
	for name, f := range map[string]func(x []float64) float64{
		"always": func([]float64) float64 { return math.NaN() },
		"mostly": func(x []float64) float64 { return math.Sqrt(x[0]-2) / math.Floor(x[1]) },
		"huge":   func(x []float64) float64 { return x[0] / 5 * math.MaxFloat64 },
	} {
		for _, algorithm := range []Algorithm{NewGA(), NewBaldwin(), NewClonal(), Climb{}, NewAnneal(), NewDE(), NewCMAES()} {
			task := functions.FromFunc(f, functions.Box(2, -5, 5), functions.Goal{})
			if outcome := run(t, algorithm, task, 5000, 1); outcome.Evaluations != 5000 || name == "always" && outcome.Trace != nil {
				t.Errorf("%T, %s: %+v", algorithm, name, outcome)
			}
		}
	}
}
