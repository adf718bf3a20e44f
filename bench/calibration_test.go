package bench

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/results/analysis"
)

var simulatedStudies = flag.Int("studies", 400, "studies in each simulation of the statistics")

// A slope is maximised at the top of its one gene. Each instance adds a normal offset of its
// own, and each evaluation normal noise.
type slope struct {
	spread, noise float64
	target        *float64
}

func (slope) Space() *functions.Space { return &functions.Space{Bounds: functions.Box(1, 0, 1)} }

func (s slope) Goal() functions.Goal {
	return functions.Goal{Target: s.target, AlikeInstances: s.spread == 0}
}

func (s slope) Instance(seed uint64) (functions.Instance, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	offset := s.spread * draw.Normal(rng)
	return functions.Func(func(g functions.Genome) float64 {
		// Where the noise stands in its stream depends on the genomes, and so on the algorithm.
		for range math.Float64bits(g.Reals[0]) >> 8 % 3 {
			rng.Uint64()
		}
		return g.Reals[0] + offset + s.noise*draw.Normal(rng)
	}), nil
}

// A bestOf is random search on a slope that evaluates only the highest of some draws.
type bestOf int

func (draws bestOf) Search(_ context.Context, objective algorithms.Objective, rng *rand.Rand) error {
	genomes := objective.Space().NewBatch(objective.Remaining())
	for i := range genomes.Reals() {
		for range draws {
			genomes.Reals()[i] = max(genomes.Reals()[i], rng.Float64())
		}
	}
	_, err := objective.Evaluate(genomes, make([]float64, genomes.Len()))
	return err
}

const simulatedBudget = 60

func simulate(t *testing.T, task slope, seed uint64, runs int) *analysis.Contest {
	h := Harness{
		Workers: 1, Tasks: map[string]functions.Task{"slope": task},
		Algorithms: map[string]algorithms.Algorithm{"same": bestOf(1), "better": bestOf(3)},
	}
	plan := Plan{
		Tasks: []string{"slope"}, Algorithms: []string{"same", "better"},
		Runs: runs, Budget: simulatedBudget, Walks: new(0), Seed: &seed,
	}
	return mustRun(t, h, plan).Contests()[0]
}

// estimates returns every interval that the tables give of a contest, by name.
func estimates(c *analysis.Contest) map[string]analysis.Estimate {
	all := map[string]analysis.Estimate{}
	for _, e := range c.Entries[:2] {
		label := e.Algorithm.Label
		all[label+" A12"] = c.A12(e, c.Entries[2])
		all[label+" ERT"] = c.ERT(e)
		all[label+" speed-up"] = c.Speedup(e)
		all[label+" median"] = c.Result(e)
	}
	return all
}

// The truths come from one study of many runs, which closed forms check where there are any.
func TestVerdictsKeepTheirLevelAndIntervalsCover(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates thousands of studies")
	}
	for name, task := range map[string]slope{
		"alike":             {},
		"alike with target": {target: new(0.98)},
		"differing":         {spread: 3},
		"differing, target": {spread: 0.005, target: new(0.97)},
		"alike, noisy":      {noise: 0.1, target: new(0.9)},
		"differing, noisy":  {spread: 3, noise: 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			truths := estimates(simulate(t, task, 0, 6000))
			checkClosedForms(t, task, truths)
			falseVerdicts, misses := 0.0, map[string]float64{}
			for seed := range uint64(*simulatedStudies) {
				c := simulate(t, task, seed+1, 15)
				if sameAgainstRandom := c.Comparisons()[1]; sameAgainstRandom.Verdict() != analysis.Undecided {
					falseVerdicts++
				}
				for what, e := range estimates(c) {
					if truth := truths[what].Value; truth < e.Low || truth > e.High {
						misses[what]++
					}
				}
			}
			studies := float64(*simulatedStudies)
			t.Logf("in %v studies, %v false verdicts and the misses %v", studies, falseVerdicts, misses)
			if falseVerdicts > 0.06*studies {
				t.Error("too many false verdicts")
			}
			for what, n := range misses {
				if n > 0.08*studies {
					t.Errorf("the interval of %s covers too seldom", what)
				}
			}
		})
	}
}

func checkClosedForms(t *testing.T, task slope, got map[string]analysis.Estimate) {
	want := map[string]float64{"same A12": 0.5}
	switch {
	case task.noise > 0:
	case task.target == nil:
		want["same speed-up"] = 1
		want["better A12"] = 0.75
	case task.spread == 0:
		want["same speed-up"] = 1
		want["same ERT"] = 1 / (1 - *task.target)
		miss := *task.target
		want["better ERT"] = 1 / (1 - miss*miss*miss)
	}
	for what, x := range want {
		if !(math.Abs(got[what].Value/x-1) < 0.06) {
			t.Errorf("%s is %v, want %v", what, got[what], x)
		}
	}
}
