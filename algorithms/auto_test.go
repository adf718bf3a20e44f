package algorithms

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

func choices(outcome Outcome) (names []string) {
	for _, d := range outcome.Decisions {
		names = append(names, d.Choice)
	}
	return names
}

func TestAutoPaysForItsProbeAndOpensWithTheAdvice(t *testing.T) {
	trapTask := costTask(&functions.Space{Bits: 40}, traps)
	trapTask.goal.Target = new(0.0)
	for _, c := range []struct {
		task          functions.Task
		budget, probe int
		opener        string
	}{
		{minimising(8, -80+1e-8, waves), 8000, 248, "coordinate"},
		{minimising(8, 1e-8, tiltedBowl(1e5)), 2480, 248, "bfgs"},
		{minimising(8, 1e-8, tiltedBowl(1e5)), 600, 2, "bfgs"},
		{trapTask, 20_000, 328, "p3"},
	} {
		outcome := run(t, Auto{}, c.task, c.budget, 1)
		if first := outcome.Decisions[0]; !outcome.Solved || first.Choice != c.opener || first.Evaluation != c.probe {
			t.Errorf("want %s after %d, got %v with %+v", c.opener, c.probe, outcome.BestFitness, outcome.Decisions)
		}
	}
}

func TestAutoLeavesAKinkOnWhichBFGSCrawls(t *testing.T) {
	// Five constraints, none along an axis, are active at the optimum.
	kinked := minimising(10, 1e-10, func(x []float64) float64 {
		sum := bowlAt(1)(x)
		for i := range 5 {
			z := x[i] + x[i+1] - x[i+5] - 1
			sum += 20*max(z, 0) - 2*z
		}
		return sum
	})
	mentionsKink := func(o Outcome) bool { return strings.Contains(fmt.Sprint(o.Decisions), "kink") }
	const runs = 8
	digitsAhead := 0.0
	for seed := range uint64(runs) {
		auto, bfgs := run(t, Auto{}, kinked, 10_000, seed), run(t, BFGS{}, kinked, 10_000, seed)
		digitsAhead += math.Log10(bfgs.BestFitness/auto.BestFitness) / runs
		smooth := run(t, Auto{}, minimising(10, -1, tiltedBowl(1e6)), 4000, seed)
		if !mentionsKink(auto) && auto.BestFitness > 1e-4 || mentionsKink(smooth) {
			t.Errorf("the kink gave %+v, and a smooth bowl %+v", auto.Decisions, smooth.Decisions)
		}
	}
	if digitsAhead < 1 {
		t.Errorf("auto ends %v digits ahead of bfgs", digitsAhead)
	}
}

func TestAutoRecoversFromWrongAdvice(t *testing.T) {
	// The probe sees a smooth bowl, and BFGS falls into the nearest of the dips around its bottom.
	hidden := minimising(6, 1e-6, func(x []float64) float64 {
		sum := tiltedBowl(1)(x)
		for _, v := range x {
			sum += 0.2 * (1 - math.Cos(4*math.Pi*(v-1)))
		}
		return sum
	})
	solved := 0
	for seed := range uint64(6) {
		if outcome := run(t, Auto{}, hidden, 6000, seed); outcome.Solved && choices(outcome)[0] == "bfgs" {
			solved++
		}
	}
	if solved < 5 {
		t.Errorf("it solved %d of 6", solved)
	}

	// Every pair of bits interacts, so the GA opens. It soon converges.
	scrambled := costTask(&functions.Space{Bits: 32}, func(g functions.Genome) float64 {
		return float64(bits.OnesCount64(g.Bits[0] * 0x9e3779b97f4a7c15))
	})
	if got := choices(run(t, Auto{}, scrambled, 16_000, 1)); len(got) < 2 || got[0] != "ga" || got[1] != "p3" {
		t.Errorf("got %v", got)
	}
}

func TestAutoNeverLooksTwiceOnAFlatLandscape(t *testing.T) {
	const n = 13
	for _, hint := range []functions.Hint{{}, {Chance: 1.0 / (1 << n)}} {
		var order []uint64
		task := costTask(&functions.Space{Bits: n}, func(g functions.Genome) float64 {
			order = append(order, g.Bits[0])
			return 0
		})
		task.goal.Hint = hint
		outcome := run(t, Auto{}, task, 100_000, 1)
		probe := outcome.Decisions[0].Evaluation
		probed := slices.Compact(slices.Sorted(slices.Values(order[:probe])))
		distinct := slices.Compact(slices.Sorted(slices.Values(order)))
		if len(distinct) != 1<<n || len(order)-probe != 1<<n-len(probed) || hint.HitOrMiss() != (probe == 0) {
			t.Errorf("%d evaluations, %d of them the probe's, met %d strings", len(order), probe, len(distinct))
		}
	}
}

func TestAutoClimbsWhatItFindsOnAFlatLandscape(t *testing.T) {
	well := minimising(3, 1e-8, func(x []float64) float64 { return min(bowlAt(3)(x), 0.2) })
	outcome := run(t, Auto{}, well, 20_000, 1)
	if got := choices(outcome); !outcome.Solved || got[0] != "kronecker" || got[1] != "cmaes" {
		t.Errorf("got %v with %v", outcome.BestFitness, got)
	}
}

func TestAutoAnswersWithItsMeanUnderNoise(t *testing.T) {
	rng := draw.New(1)
	noisy := minimising(5, math.Inf(-1), func(x []float64) float64 { return bowlAt(1)(x) + draw.Normal(rng) })
	for budget, within := range map[int]float64{1000: 2, 5000: 0.5} {
		outcome := run(t, Auto{}, noisy, budget, 1)
		if got := choices(outcome); len(got) != 1 || !strings.HasPrefix(got[0], "cmaes") ||
			slices.Equal(outcome.Answer.Reals, outcome.Best.Reals) || bowlAt(1)(outcome.Answer.Reals) > within {
			t.Errorf("got %v with %v", outcome.Answer, got)
		}
	}
}

func TestAutoSpendsAnyBudgetAndAlwaysSaysWhy(t *testing.T) {
	mixed := &functions.Space{Bits: 3, Bounds: functions.Box(2, 0, 1)}
	spaces := []*functions.Space{
		{Bits: 2}, {Bits: 70}, {Bounds: functions.Box(1, 0, 1)}, {Bounds: functions.Box(2, 1, 1)}, mixed,
	}
	for _, space := range spaces {
		task := costTask(space, func(g functions.Genome) float64 {
			return bowlAt(0)(g.Reals) + float64(g.Bits.Distance(make(functions.Bits, len(g.Bits))))
		})
		for _, budget := range []int{1, 2, 3, 300, 5000} {
			if outcome := run(t, Auto{}, task, budget, 1); outcome.Evaluations != budget || len(outcome.Decisions) == 0 {
				t.Errorf("%+v: %d of %d evaluations, and %v", space, outcome.Evaluations, budget, outcome.Decisions)
			}
		}
	}
	if (Auto{}).Suits(&functions.Space{Bounds: functions.Box(1025, 0, 1)}, functions.Hint{}) == nil {
		t.Error("it takes more reals than CMA-ES does")
	}
}
