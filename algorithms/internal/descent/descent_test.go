package descent

import (
	"errors"
	"io"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// A costFunc is an objective that ends after 10,000 evaluations.
type costFunc struct {
	cost        func([]float64) float64
	evaluations int
}

func (c *costFunc) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	for i := range genomes.Len() {
		fitness[i] = -c.cost(genomes.At(i).Reals)
		if math.IsNaN(fitness[i]) {
			fitness[i] = math.Inf(-1)
		}
	}
	c.evaluations += genomes.Len()
	if c.evaluations > 10_000 {
		return 0, errors.New("it does not stop")
	}
	return genomes.Len(), nil
}

func minimising(bounds []functions.Range, cost func([]float64) float64) *Problem {
	return NewProblem(&functions.Space{Bounds: bounds}, &costFunc{cost: cost})
}

func rosenbrockValley(x []float64) float64 {
	across, along := x[1]-x[0]*x[0], 1-x[0]
	return 100*across*across + along*along
}

// One descent, with no restart to cover for it, has to converge to the optimum and then stop.
func TestOneDescentConvergesAndStops(t *testing.T) {
	cusps := func(x []float64) float64 { return math.Sqrt(math.Abs(x[0]-1)) + math.Abs(x[1]-1) }
	// Each returns a descent, and its best candidate.
	begin := map[string]func(*Problem, Candidate) (Descent, *Candidate){
		"bfgs": func(p *Problem, c Candidate) (Descent, *Candidate) {
			d := NewBFGS(p, c, Parabolic{})
			return d, &d.here
		},
		"neldermead": func(p *Problem, c Candidate) (Descent, *Candidate) {
			d := NewSimplex(p, c, 0.25, true)
			return d, &d.vertices[0]
		},
		"coordinate": func(p *Problem, c Candidate) (Descent, *Candidate) {
			d := NewCoordinate(p, c, draw.New(1))
			return d, &d.here
		},
	}
	for name, cost := range map[string]func([]float64) float64{
		"bfgs": rosenbrockValley, "neldermead": rosenbrockValley, "coordinate": cusps,
	} {
		for _, c := range []struct {
			bounds            functions.Range
			offset, tolerance float64
		}{
			{functions.Range{Low: -5, High: 5}, 0, 1e-6},
			{functions.Range{Low: -5, High: 1}, 0, 1e-6},
			{functions.Range{Low: -5, High: 1.001}, 0, 1e-6},
			{functions.Range{Low: -1e14, High: 1e14}, 0, 1e-6},
			{functions.Range{Low: -5, High: 5}, 1e9, 1e-2},
		} {
			shifted := func(x []float64) float64 { return cost(x) + c.offset }
			problem := minimising([]functions.Range{c.bounds, c.bounds}, shifted)
			start := []float64{-1.2, 1}
			d, best := begin[name](problem, Candidate{start, shifted(start)})
			err := problem.Converge(d)
			if err != nil || !cmp.Equal(best.X, []float64{1, 1}, cmpopts.EquateApprox(0, c.tolerance)) {
				t.Errorf("%s, %+v: it ends at %v: %v", name, c, best, err)
			}
		}
	}
}

func TestFiniteDifferencesPassOverFailuresPenaltiesAndBounds(t *testing.T) {
	for bad, offset := range map[float64]float64{math.NaN(): 0, 1e20: 0, 1e6: 1000} {
		// Gene 0 has a wall above it, gene 1 is on its bound, and gene 2 has a wall on each side.
		differences := newFiniteDifferences(minimising(functions.Box(4, -5, 5), func(x []float64) float64 {
			if x[0] > 1 || x[2] != 1 {
				return bad
			}
			return 2*x[0] + 3*x[1] + 4*x[2] + 5*x[3] + offset
		}))
		differences.units = []float64{1, 1, 1, 10}
		for differences.scheme = range wideDifferences + 1 {
			d := make([]derivative, 4)
			differences.estimate(d, Candidate{[]float64{1, 5, 1, 1}, 26 + offset})
			err := differences.problem.Err()
			gradient := []float64{d[0].slope, d[1].slope, d[2].slope, d[3].slope}
			if err != nil || !cmp.Equal(gradient, []float64{2, 3, 0, 50}, cmpopts.EquateApprox(1e-5*(1+offset), 0)) {
				t.Errorf("scheme %d, beside %v: the gradient is %v: %v", differences.scheme, bad, gradient, err)
			}
		}
	}
}

func TestFiniteDifferencesForgetTheSlopeOffAPenalty(t *testing.T) {
	differences := newFiniteDifferences(minimising(functions.Box(1, -5, 5), func(x []float64) float64 {
		if x[0] > 1 && x[0] <= 2 {
			return 1e20
		}
		return 3 * x[0]
	}))
	differences.units = []float64{1}
	d := make([]derivative, 1)
	for _, at := range []Candidate{{[]float64{2}, 1e20}, {[]float64{1}, 3}} {
		differences.estimate(d, at)
		if err := differences.problem.Err(); err != nil {
			t.Fatal(err)
		}
	}
	if math.Abs(d[0].slope-3) > 1e-6 {
		t.Errorf("the slope is %v, want 3", d[0].slope)
	}
}

// An endingFunc ends at its limit, and counts the evaluations that are asked of it after that.
type endingFunc struct {
	costFunc
	limit, late int
}

func (e *endingFunc) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	if e.evaluations >= e.limit {
		e.late++
		return 0, io.EOF
	}
	return e.costFunc.Evaluate(genomes, fitness)
}

func TestTheFirstErrorEndsADescentWhereItWas(t *testing.T) {
	for limit := range 40 {
		objective := &endingFunc{costFunc: costFunc{cost: rosenbrockValley}, limit: limit}
		problem := NewProblem(&functions.Space{Bounds: functions.Box(2, -5, 5)}, objective)
		start := functions.Genome{Reals: []float64{-1.2, 1}}
		d := NewWatched(problem, start, -rosenbrockValley(start.Reals), Parabolic{})
		var before float64
		var err error
		for err == nil {
			before = d.Fitness()
			_, err = d.Step()
		}
		if !errors.Is(err, io.EOF) || objective.late != 1 || d.Fitness() != before {
			t.Errorf("limit %d: %v after %d late calls, at %v and not %v", limit, err, objective.late, d.Fitness(), before)
		}
	}
}
