package bench

import (
	"errors"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/MaxHalford/eaopt"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
)

// A design makes genomes for eaopt, which are right unless it gives them some trait.
type design struct {
	shallow, noisy, caching, unseeded, failing bool
	// swaps is for Mutate, and cross takes the place of PMX.
	swaps int
	cross func(a, b []int)
}

type ownGenome struct {
	*design
	order []int
	cost  float64
}

func (d *design) task() functions.Task {
	return algorithms.EAOptTask(func(rng *rand.Rand) eaopt.Genome {
		if d.unseeded {
			return &ownGenome{design: d, order: rand.Perm(20)}
		}
		return &ownGenome{design: d, order: rng.Perm(20)}
	}, functions.Goal{})
}

func (g *ownGenome) Evaluate() (float64, error) {
	switch {
	case g.failing:
		return 0, errors.New("out of licences")
	case g.noisy:
		return displacement(g.order) + rand.Float64(), nil
	case g.cost == 0 || !g.caching:
		g.cost = displacement(g.order)
	}
	return g.cost, nil
}

func (g *ownGenome) Mutate(rng *rand.Rand) {
	eaopt.MutPermuteInt(g.order, max(g.swaps, 1), rng)
	g.cost = 0
}

func (g *ownGenome) Crossover(other eaopt.Genome, rng *rand.Rand) {
	mate := other.(*ownGenome)
	if g.cost, mate.cost = 0, 0; g.cross != nil {
		g.cross(g.order, mate.order)
	} else {
		eaopt.CrossPMXInt(g.order, mate.order, rng)
	}
}

func (g *ownGenome) Clone() eaopt.Genome {
	clone := *g
	if !g.shallow {
		clone.order = slices.Clone(g.order)
	}
	return &clone
}

func (g *ownGenome) String() string { return fmt.Sprint(g.order) }

func (d design) harness(dir string) Harness {
	return Harness{
		Dir: dir, Tasks: map[string]functions.Task{"mine": d.task()},
		Algorithms: map[string]algorithms.Algorithm{"myga": algorithms.FromEAOpt(eaopt.NewDefaultGAConfig())},
	}
}

func TestAnEAOptGenomeGetsAWholeStudy(t *testing.T) {
	plan := Plan{Tasks: []string{"mine"}, Runs: 2, Budget: 1500, Walks: new(30)}
	plan.Algorithms = append(BuiltinAlgorithms(), "myga")
	study := mustRun(t, design{}.harness(t.TempDir()), plan)
	c := study.Contests()[0]
	var ran []string
	for _, e := range c.Ran() {
		ran = append(ran, e.Algorithm.Label)
		// A random order costs 133 on average, and the best of 1500 about 70.
		blind := e.Algorithm.Label == "random" || e.Algorithm.Label == "walk"
		if best := c.BestMedian(e).Value; (best > 55) != blind || e.Crashes > 0 {
			t.Errorf("%s ends at %v, with %d crashes", e.Algorithm.Label, best, e.Crashes)
		}
	}
	slices.Sort(ran)
	if want := []string{"anneal", "climb", "clonal", "eaopt", "ga", "myga", "random", "walk"}; !slices.Equal(ran, want) {
		t.Errorf("%v ran, want %v", ran, want)
	}
	if c.Landscape.Forecast != measures.Beats || !strings.Contains(printed(t, study), `{\"text\": \"[`) {
		t.Errorf("the walks gave %+v, or no answer is shown", c.Landscape)
	}
}

func TestTheGAsUseTheGenomesOwnCrossover(t *testing.T) {
	d := design{cross: func(a, _ []int) { slices.Sort(a) }}
	ga := algorithms.NewGA()
	ga.Mutation = 0
	for _, algorithm := range []algorithms.Algorithm{ga, algorithms.NewEAOpt()} {
		outcome, err := algorithms.Run(t.Context(), algorithm, d.task(), algorithms.Settings{Budget: 150})
		if err != nil || !slices.IsSorted(algorithms.EAOptValue(outcome.Best).(*ownGenome).order) {
			t.Errorf("%T ends at %v, %v", algorithm, outcome.BestFitness, err)
		}
	}
}

func TestOnlyAShallowCloneIsRefused(t *testing.T) {
	for _, d := range []design{{}, {noisy: true}, {caching: true}, {unseeded: true}} {
		for _, d.shallow = range []bool{false, true} {
			_, err := d.harness("").Task(t.Context(), "mine")
			_, direct := algorithms.Run(t.Context(), algorithms.Climb{}, d.task(), algorithms.Settings{Budget: 9})
			for _, err := range []error{err, direct} {
				if (err != nil) != d.shallow || err != nil && !strings.Contains(err.Error(), "Clone is shallow") {
					t.Errorf("%+v gives %v", d, err)
				}
			}
		}
	}
}

func TestAnErrorOfEvaluateFailsTheRun(t *testing.T) {
	d := design{failing: true}
	_, err := algorithms.Run(t.Context(), algorithms.NewGA(), d.task(), algorithms.Settings{Budget: 9})
	if err == nil || !strings.Contains(err.Error(), "out of licences") {
		t.Errorf("got %v", err)
	}
}

func TestResumingSeesAnEditedOperatorAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		before, after design
		changed       bool
	}{
		{design{}, design{}, false},
		{design{}, design{swaps: 2}, true},
		{design{}, design{cross: eaopt.CrossCXInt}, true},
		{design{cross: eaopt.CrossERXInt}, design{cross: eaopt.CrossERXInt}, false}, // it iterates over maps
		{design{unseeded: true}, design{unseeded: true}, false},
		{design{noisy: true}, design{noisy: true}, false},
	} {
		dir := t.TempDir()
		plan := Plan{Tasks: []string{"mine"}, Algorithms: []string{"ga"}, Runs: 1, Budget: 200, Walks: new(0)}
		mustRun(t, c.before.harness(dir), plan)
		h := c.after.harness(dir)
		h.Resume, plan.Runs = true, 2
		_, err := h.Run(t.Context(), plan)
		if (err != nil) != c.changed || err != nil && !strings.Contains(err.Error(), "changed") {
			t.Errorf("from %+v to %+v gives %v", c.before, c.after, err)
		}
	}
}
