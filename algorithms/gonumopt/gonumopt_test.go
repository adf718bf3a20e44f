package gonumopt

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/optimize"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
)

func methods() map[string]algorithms.Starter {
	return map[string]algorithms.Starter{
		"BFGS":       New(func(*rand.Rand) optimize.Method { return &optimize.BFGS{} }),
		"LBFGS":      New(func(*rand.Rand) optimize.Method { return &optimize.LBFGS{} }),
		"CG":         New(func(*rand.Rand) optimize.Method { return &optimize.CG{} }),
		"NelderMead": New(func(*rand.Rand) optimize.Method { return &optimize.NelderMead{} }),
		"CmaEsChol":  New(func(*rand.Rand) optimize.Method { return &optimize.CmaEsChol{} }),
	}
}

// bowl is 0 at (1, 5, 2), which is on a bound of box.
func bowl(x []float64) float64 { return (x[0]-1)*(x[0]-1) + 3*((x[1]-6)*(x[1]-6)-1) + x[2] - 2 }

func box() []functions.Range {
	return append(functions.Box(2, -5, 5), functions.Range{Low: 2, High: 2})
}

func run(
	t *testing.T, a algorithms.Algorithm, f func([]float64) float64, target float64, budget int,
) algorithms.Outcome {
	t.Helper()
	task := functions.FromFunc(f, box(), functions.Goal{Direction: functions.Minimize, Target: &target})
	outcome, err := algorithms.Run(t.Context(), a, task, algorithms.Settings{Budget: budget})
	if err != nil {
		t.Error(err)
	}
	return outcome
}

func TestMethodsFindAnOptimumOnABoundAmongFailuresAndPenalties(t *testing.T) {
	for name, algorithm := range methods() {
		for _, bad := range []float64{math.NaN(), 1e20, 1e308} {
			outcome := run(t, algorithm, func(x []float64) float64 {
				if x[0] < 0 || x[1] < -2 {
					return bad
				}
				return bowl(x)
			}, 1e-6, 20_000)
			if !outcome.Solved {
				t.Errorf("%s with %v ends at %v", name, bad, outcome.BestFitness)
			}
		}
	}
}

func TestTheMethodAsksWhatItAsksOfMinimize(t *testing.T) {
	var asked []float64
	rosenbrock := func(x []float64) float64 {
		asked = append(asked, x[0], x[1])
		return (1-x[0])*(1-x[0]) + 100*(x[1]-x[0]*x[0])*(x[1]-x[0]*x[0])
	}
	run(t, methods()["NelderMead"], rosenbrock, -1, 30)
	got := asked
	asked = nil
	settings := &optimize.Settings{FuncEvaluations: 30}
	_, err := optimize.Minimize(optimize.Problem{Func: rosenbrock}, got[:2], settings, &optimize.NelderMead{})
	if err != nil || !slices.Equal(got, asked) {
		t.Errorf("got %v, want %v: %v", got, asked, err)
	}
}

func TestConcurrentRunsAgreeSpendTheirBudgetAndLeaveNoGoroutine(t *testing.T) {
	for name, algorithm := range methods() {
		for _, budget := range []int{1, 2, 3, 7, 1500} {
			var outcomes [2]algorithms.Outcome
			var group sync.WaitGroup
			for i := range outcomes {
				group.Go(func() { outcomes[i] = run(t, algorithm, bowl, -1, budget) })
			}
			group.Wait()
			if outcomes[0].Evaluations != budget || !reflect.DeepEqual(outcomes[0], outcomes[1]) {
				t.Errorf("%s with a budget of %d: %+v", name, budget, outcomes)
			}
		}
	}
	stacks := make([]byte, 1<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	if strings.Contains(string(stacks), "gonum/optimize.") {
		t.Errorf("a method still runs:\n%s", stacks)
	}
}

type panickingMethod struct{ optimize.NelderMead }

func (*panickingMethod) Run(chan<- optimize.Task, <-chan optimize.Task, []optimize.Task) {
	panic("boom")
}

func TestARunFailsWithItsCause(t *testing.T) {
	for want, method := range map[string]optimize.Method{
		"boom":                 &panickingMethod{},
		"values and gradients": &optimize.Newton{},
		"returned no method":   nil,
	} {
		algorithm := New(func(*rand.Rand) optimize.Method { return method })
		task := functions.FromFunc(bowl, box(), functions.Goal{})
		_, err := algorithms.Run(t.Context(), algorithm, task, algorithms.Settings{Budget: 100})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
