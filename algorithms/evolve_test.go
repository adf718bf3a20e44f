package algorithms

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/draw"
)

func run(tb testing.TB, algorithm Algorithm, task functions.Task, budget int, seed uint64) Outcome {
	tb.Helper()
	outcome, err := Run(tb.Context(), algorithm, task, Settings{Budget: budget, InstanceSeed: seed, SearchSeed: seed})
	if err != nil {
		tb.Fatal(err)
	}
	return outcome
}

// endless is a task whose runs go on past the target.
type endless struct{ functions.Task }

func (e endless) Goal() functions.Goal {
	goal := e.Task.Goal()
	goal.Target = nil
	return goal
}

func TestGAKeepsItsBestAndNeverCarriesStaleFitness(t *testing.T) {
	task, ga, best := endless{calibration.NewOneMax()}, NewGA(), 0.0
	instance, err := task.Instance(3)
	if err != nil {
		t.Fatal(err)
	}
	ga.Observe = func(g Generation) bool {
		truth := make([]float64, g.Genomes.Len())
		if err := instance.Evaluate(g.Genomes, truth); err != nil || !slices.Equal(truth, g.Fitness) {
			t.Errorf("generation %d carries wrong fitness", g.Number)
		}
		if slices.Max(truth) < best {
			t.Errorf("generation %d lost the best", g.Number)
		}
		best = slices.Max(truth)
		return g.Number < 60
	}
	if outcome := run(t, ga, task, 1e6, 3); outcome.Evaluations != 100+60*98 || best != 100 {
		t.Errorf("%d evaluations reached %v", outcome.Evaluations, best)
	}
}

func TestChildrenWinTiesForTheElitePlaces(t *testing.T) {
	p := gaPopulation{GA: GA{Elites: 2}, fitness: []float64{5, 5, 1, 5, 7, 5, 0}}
	if got := p.chooseElites(); !slices.Equal(got, []int{4, 5}) {
		t.Errorf("got %v", got)
	}
}

func TestTournamentOdds(t *testing.T) {
	const draws = 60000
	for _, c := range []struct{ fitness, want []float64 }{
		{[]float64{0, 0, 0, 0}, []float64{16, 16, 16, 16}},
		{[]float64{3, 1, 4, 2}, []float64{19, 1, 37, 7}}, // differences of cubes
	} {
		p := gaPopulation{GA: GA{Tournament: 3}, fitness: c.fitness, rng: draw.New(1), rivals: make([]int, draws)}
		got, winners := make([]float64, 4), make([]int, draws)
		p.holdTournaments(winners)
		for _, winner := range winners {
			got[winner] += 64.0 / draws
		}
		if floats.Distance(got, c.want, math.Inf(1)) > 0.5 {
			t.Errorf("got %v in 64, want %v", got, c.want)
		}
	}
}

func TestOnePointCrossover(t *testing.T) {
	space := &functions.Space{Bits: 70, Bounds: functions.Box(3, 0, 1)}
	parents, children, c := space.NewBatch(2), space.NewBatch(1000), newCrossover(space, 1000)
	parents.At(1).Set(functions.Genome{Bits: functions.Bits{math.MaxUint64, 63}, Reals: []float64{1, 1, 1}})
	c.parents = slices.Repeat([]int{0, 1}, 1000)
	c.onePoint(draw.New(1))
	c.mix(children, parents)
	cuts := map[int]bool{}
	for i := range children.Len() {
		child := children.At(i)
		genes := strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprint(child.Reals)) + child.Bits.Format(70)
		if cuts[strings.Index(genes, "1")] = true; strings.Contains(genes, "10") {
			t.Fatalf("%s has more than one cut", genes)
		}
	}
	if len(cuts) != 72 || cuts[0] || cuts[-1] {
		t.Errorf("the cuts are %v, want 1 to 72", cuts)
	}
}

// With half of 20 genes plastic and no wrong allele, a lifetime is 1000 guesses at 10 bits.
func TestBaldwinLifetimeHasItsExactOdds(t *testing.T) {
	baldwin, weights := Baldwin{Population: 4000, Lifetime: 1000, Plastic: 1}, []float64(nil)
	baldwin.Observe = func(g Generation) bool {
		weights = slices.Clone(g.Fitness)
		return false
	}
	outcome := run(t, baldwin, endless{needle.Needle{Bits: 10}}, 1e9, 1)
	var hit, mean, trials float64
	for _, w := range weights {
		hit, mean, trials = hit+min(math.Ceil(w-1), 1)/4000, mean+w/4000, trials+1000-(w-1)*1000/19
	}
	if math.Abs(hit-0.623576) > 0.025 || math.Abs(mean-7.867701) > 0.35 {
		t.Errorf("a share %v hit, and the mean weight is %v", hit, mean)
	}
	if math.Round(trials) != float64(outcome.Evaluations) {
		t.Errorf("the lifetimes had %v trials, but cost %d", trials, outcome.Evaluations)
	}
}

func TestBaldwinFirstGenerationHitsAsOftenAsItShould(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 100 million trials")
	}
	const seeds = 150
	share := 0.0
	for seed := range uint64(seeds) {
		if run(t, NewBaldwin(), needle.NewNeedle(), 1000*1000, seed).Solved {
			share += 1.0 / seeds
		}
	}
	if math.Abs(share-0.427506) > 0.11 {
		t.Errorf("got %v, want 0.427506", share)
	}
}

func TestHintonNowlanKeepsAQuarterPlasticAtGeneration50(t *testing.T) {
	const seeds = 4
	share, baldwin := 0.0, NewBaldwin()
	baldwin.Observe = func(g Generation) bool {
		if g.Number < 50 {
			return true
		}
		for _, word := range g.Plastic.Words() {
			share += float64(bits.OnesCount64(word)) / (20 * 1000 * seeds)
		}
		return false
	}
	for seed := range uint64(seeds) {
		run(t, baldwin, endless{needle.NewNeedle()}, 1e9, seed)
	}
	if math.Abs(share-0.235) > 0.04 {
		t.Errorf("got %v, want 0.235", share)
	}
}

func TestBaldwinLearnsAlikeThroughAWrappedObjective(t *testing.T) {
	task, _ := scripted(functions.Goal{}, 0, 0, 1, 0)
	outcome := run(t, searchFunc(func(o Objective) error {
		_, err := evaluateUntil(struct{ Objective }{o}, 1, o.Space().NewBatch(9), make([]float64, 9))
		return err
	}), task, 100, 0)
	if outcome.Evaluations != 3 {
		t.Errorf("%d evaluations, want 3", outcome.Evaluations)
	}
}
