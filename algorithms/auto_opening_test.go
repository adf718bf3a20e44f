package algorithms

import (
	"math"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// medianEnd returns the median cost of the answers of five runs.
func medianEnd(t *testing.T, a Algorithm, task functions.Task, budget int, cost func([]float64) float64) float64 {
	t.Helper()
	var ends []float64
	for seed := range uint64(5) {
		ends = append(ends, cost(run(t, a, task, budget, seed).Answer.Reals))
	}
	slices.Sort(ends)
	return ends[2]
}

// staircase is a bowl that is rounded like an error rate.
func staircase(x []float64) float64 { return math.Round(20*(1-1/(1+bowlAt(1)(x)/10))) / 20 }

// mixedBowl has a real, a real on a logarithmic scale, an integer and a choice whose values have no order.
func mixedBowl() (functions.Task, func([]float64) float64) {
	space := functions.NewSpace(
		functions.Variable{Name: "bias", Low: -5, High: 5}, functions.Variable{Name: "gain", Low: 1e-4, High: 1e4, Log: true},
		functions.Variable{Name: "taps", High: 40, Integer: true},
		functions.Variable{Name: "mode", Choices: []any{0, 1, 2, 3}})
	cost := func(x []float64) float64 {
		number := func(i int) float64 { return space.Variables[i].Number(x[i]) }
		numbers := []float64{number(0) + 3, math.Log10(number(1)) - 1, number(2)/4 - 7}
		return bowlAt(1)(numbers) + []float64{4, 9, 0, 7}[int(number(3))]
	}
	return costTask(space, func(g functions.Genome) float64 { return cost(g.Reals) }), cost
}

func TestAModelGainsFromFewEvaluations(t *testing.T) {
	mixed, mixedCost := mixedBowl()
	rng := draw.New(1)
	noisy := minimising(4, math.Inf(-1), func(x []float64) float64 { return bowlAt(1)(x) + 2*draw.Normal(rng) })
	for _, c := range []struct {
		name      string
		algorithm Algorithm
		task      functions.Task
		cost      func([]float64) float64
		budget    int
		within    float64
	}{
		{"smooth, and polished", Auto{}, minimising(6, -1, tiltedBowl(10)), tiltedBowl(10), 200, 1e-9},
		{"smooth", Bayes{}, minimising(6, -1, bowlAt(1)), bowlAt(1), 60, 0.3},
		{"stairs", Auto{}, minimising(5, -1, staircase), staircase, 70, 0.05},
		{"mixed", Bayes{}, mixed, mixedCost, 50, 0.5},
		{"mixed, and polished", Auto{}, mixed, mixedCost, 130, 1e-12},
		{"noisy", Auto{}, noisy, bowlAt(1), 70, 1.5},
	} {
		got, random := medianEnd(t, c.algorithm, c.task, c.budget, c.cost), medianEnd(t, Random{}, c.task, c.budget, c.cost)
		if got > c.within || random < 2*c.within {
			t.Errorf("%s: %T ends at %v, and random search at %v", c.name, c.algorithm, got, random)
		}
	}
}

func TestTheOpeningHandsOverByNoiseAndBudget(t *testing.T) {
	rng := draw.New(1)
	noise := minimising(2, -1, func([]float64) float64 { return rng.Float64() })
	withBits := costTask(&functions.Space{Bits: 1, Bounds: functions.Box(1, 0, 1)}, func(g functions.Genome) float64 {
		return g.Reals[0]
	})
	noisyBits := costTask(withBits.Space(), func(functions.Genome) float64 { return rng.Float64() })
	for _, c := range []struct {
		task       functions.Task
		budget, at int
		last       string
	}{
		{noise, 200, 0, "bayes"},
		{noise, 201, 40, "cmaes"},
		{withBits, 201, 100, "ga"},
		{noisyBits, 201, 0, "bayes"},
	} {
		decisions := run(t, Auto{}, c.task, c.budget, 1).Decisions
		if last := decisions[len(decisions)-1]; last.Choice != c.last || last.Evaluation != c.at {
			t.Errorf("want %s at %d of %d, got %+v", c.last, c.at, c.budget, decisions)
		}
	}
}

func TestAModelGoesOnFromAllThatIsKnown(t *testing.T) {
	task := minimising(3, -1, bowlAt(1))
	known := task.Space().NewBatch(60)
	task.Space().Randomize(known, draw.New(1))
	without := medianEnd(t, After(known, NewCMAES()), task, 66, bowlAt(1))
	for _, algorithm := range []Algorithm{Auto{}, Bayes{}} {
		if got := medianEnd(t, After(known, algorithm), task, 66, bowlAt(1)); got > without/5 {
			t.Errorf("%T ends at %v, and a search from the best alone at %v", algorithm, got, without)
		}
	}
}
