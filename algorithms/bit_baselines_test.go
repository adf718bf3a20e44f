package algorithms

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/internal/draw"
)

// A watchedTask is a function to maximise, which may also keep what it is asked.
type watchedTask struct {
	space   functions.Space
	fitness functions.Func
}

func (w watchedTask) Space() *functions.Space { return &w.space }

func (w watchedTask) Goal() functions.Goal { return functions.Goal{} }

func (w watchedTask) Instance(uint64) (functions.Instance, error) { return w.fitness, nil }

// genomesAsked returns the genomes of a run, in order.
func genomesAsked(t *testing.T, a Algorithm, space functions.Space, budget int, f functions.Func) []functions.Genome {
	t.Helper()
	var asked []functions.Genome
	run(t, a, watchedTask{space, func(g functions.Genome) float64 {
		asked = append(asked, g.Clone())
		return f(g)
	}}, budget, 1)
	return asked
}

func oneMaxOf(n int) functions.Task {
	return calibration.OneMax{Matching: calibration.Matching{Bits: n}}
}

func leadingOnesOf(n int) functions.Task {
	return calibration.LeadingOnes{Matching: calibration.Matching{Bits: n}}
}

// expectMeanTime checks the mean evaluations to the target, to within four standard errors.
func expectMeanTime(t *testing.T, algorithm Algorithm, task functions.Task, want float64) {
	t.Helper()
	var times []float64
	for _, spent := range costs(t, algorithm, task, 400, 100_000) {
		times = append(times, float64(spent))
	}
	mean, deviation := stat.MeanStdDev(times, nil)
	if math.Abs(mean-want) > 4*stat.StdErr(deviation, float64(len(times))) {
		t.Errorf("%+v on %+v takes %.1f evaluations, want %.1f", algorithm, task, mean, want)
	}
}

func TestEATakesItsKnownTimes(t *testing.T) {
	const n = 30.0
	textbook := NewEA()
	textbook.Copies = "evaluate"

	// The expansion of Hwang, Panholzer, Rolin, Tsai and Chen (2018).
	oneMax := math.E*n*math.Log(n) - 1.89254*n + math.E/2*math.Log(n) + 0.5979
	expectMeanTime(t, textbook, oneMaxOf(n), 1+oneMax)
	// Drawing copies again saves just their share of the evaluations.
	expectMeanTime(t, NewEA(), oneMaxOf(n), 1+oneMax*(1-math.Pow(1-1/n, n)))

	// The exact formula of Böttcher, Doerr and Neumann (2010).
	for _, p := range []float64{1 / n, 4 / n} {
		textbook.Rate = p
		expectMeanTime(t, textbook, leadingOnesOf(n), 1+(math.Pow(1-p, 1-n)-(1-p))/(2*p*p))
	}
}

func TestRandomisedLocalSearchTakesItsKnownTimes(t *testing.T) {
	const n = 30
	expectMeanTime(t, Climb{}, leadingOnesOf(n), 1+n*n/2)

	// A start with k wrong bits takes n times the k-th harmonic number.
	oneMax, harmonic := 1.0, 0.0
	for k := 1.0; k <= n; k++ {
		harmonic += 1 / k
		oneMax += distuv.Binomial{N: n, P: 0.5}.Prob(k) * n * harmonic
	}
	expectMeanTime(t, Climb{}, oneMaxOf(n), oneMax)
}

// On a flat task every mutant replaces its parent, so the steps between queries are the mutations.
func TestEAFlipsAsManyBitsAsItShould(t *testing.T) {
	const n, steps = 12, 10_000
	binomial := func(p float64, least int) func(int) float64 {
		return func(k int) float64 {
			if k < least {
				return 0
			}
			return distuv.Binomial{N: n, P: p}.Prob(float64(k))
		}
	}
	exactly := func(want int) func(int) float64 {
		return func(k int) float64 { return map[int]float64{want: 1}[k] }
	}
	power := func(exponent float64) func(int) float64 {
		return func(k int) float64 {
			if k < 1 || k > n/2 {
				return 0
			}
			return math.Pow(float64(k), -exponent)
		}
	}
	for ea, weight := range map[EA]func(flips int) float64{
		NewEA(): binomial(1.0/n, 1),
		{Offspring: 1, Mutation: "standard", Copies: "evaluate", Rate: 0.3}: binomial(0.3, 0),
		{Offspring: 1, Mutation: "standard", Copies: "redraw", Rate: 1e-9}:  exactly(1),
		{Offspring: 1, Mutation: "standard", Copies: "redraw", Rate: 1}:     exactly(n),
		{Offspring: 1, Mutation: "heavy", Copies: "redraw"}:                 power(1.5),
		{Offspring: 1, Mutation: "heavy", Copies: "redraw", Exponent: 3}:    power(3),
	} {
		asked := genomesAsked(t, ea, functions.Space{Bits: n}, steps+1, func(functions.Genome) float64 { return 0 })
		var counts [n + 1]float64
		for i := range steps {
			counts[asked[i].Bits.Distance(asked[i+1].Bits)]++
		}
		total := 0.0
		for k := range counts {
			total += weight(k)
		}
		for k, count := range counts {
			if want := steps * weight(k) / total; math.Abs(count-want) > 4*math.Sqrt(want) {
				t.Errorf("%+v flips %d bits %v times, want %.0f", ea, k, count, want)
			}
		}
	}
}

func TestEAKeepsTheBestOfItsOffspring(t *testing.T) {
	const offspring = 5
	ea := EA{Offspring: offspring, Mutation: "standard", Copies: "redraw", Rate: 1e-9}
	value := func(g functions.Genome) float64 { return float64(g.Bits[0]) }
	asked := genomesAsked(t, ea, functions.Space{Bits: 40}, 1+20*offspring, value)
	parent := asked[0].Bits[0]
	for generation := range slices.Chunk(asked[1:], offspring) {
		best := parent
		for _, mutant := range generation {
			if bits.OnesCount64(mutant.Bits[0]^parent) != 1 {
				t.Fatalf("%b is no mutant of %b", mutant.Bits[0], parent)
			}
			best = max(best, mutant.Bits[0])
		}
		parent = best
	}
}

func TestUMDANamesTheOptimumUnderNoise(t *testing.T) {
	const n = 40
	noise := draw.New(1)
	task := watchedTask{functions.Space{Bits: n}, func(g functions.Genome) float64 {
		return float64(bits.OnesCount64(g.Bits[0])) + 3*draw.Normal(noise)
	}}
	// Most of these runs end while a model is still learning after a restart.
	umda := NewUMDA()
	umda.Patience = 15
	for budget := 6000; budget <= 12_000; budget += 500 {
		if answer := run(t, umda, task, budget, 1).Answer; answer.Bits[0] != 1<<n-1 {
			t.Errorf("after %d evaluations its answer is %b", budget, answer.Bits[0])
		}
	}
}

func TestUMDAKeepsItsMarginsAndRestarts(t *testing.T) {
	const n, population, patience = 20, 500, 10
	ones := func(g functions.Genome) float64 { return float64(bits.OnesCount64(g.Bits[0])) }
	umda := UMDA{Population: population, Patience: patience}
	asked := genomesAsked(t, umda, functions.Space{Bits: n}, 20*population, ones)
	solved := slices.IndexFunc(asked, func(g functions.Genome) bool { return ones(g) == n }) / population
	for generation, want := range map[int]float64{0: n / 2, solved + patience: n - 1, solved + patience + 1: n / 2} {
		mean := 0.0
		for _, g := range asked[generation*population:][:population] {
			mean += ones(g) / population
		}
		if math.Abs(mean-want) > 0.4 {
			t.Errorf("generation %d has %.2f ones, want %v", generation, mean, want)
		}
	}
}

func TestP3SolvesDeceptiveTraps(t *testing.T) {
	costs(t, P3{}, calibration.Trap{Matching: calibration.Matching{Bits: 100}, K: 5}, 10, 50_000)
}

func TestP3KeepsADonationUnlessItIsWorse(t *testing.T) {
	// Bit 0 gains, bit 1 loses and bit 2 makes no difference.
	task := watchedTask{functions.Space{Bits: 3}, func(g functions.Genome) float64 {
		return float64(bitAt(g.Bits, 0) - bitAt(g.Bits, 1))
	}}
	withObjective(t, task, 10, func(objective Objective) error {
		p := &pyramid{localSearch: newLocalSearch(objective, draw.New(1))}
		err := p.mix(&pyramidLevel{members: []functions.Bits{{0b000}, {0b111}}, clusters: [][]int{{0}, {1}, {2}}})
		if got := p.current.At(0).Bits[0]; got != 0b101 || objective.Remaining() != 7 {
			t.Errorf("it ends at %03b, with %d of 10 evaluations left", got, objective.Remaining())
		}
		return err
	})
}

func TestBitBaselinesRefuseParametersThatDisagree(t *testing.T) {
	for _, algorithm := range []Algorithm{
		EA{Offspring: 1, Mutation: "heavy", Copies: "redraw", Rate: 0.1},
		EA{Offspring: 1, Mutation: "standard", Copies: "redraw", Exponent: 2},
		UMDA{Population: 10, Selected: 10, Patience: 1},
	} {
		if _, err := Run(t.Context(), algorithm, oneMaxOf(10), Settings{Budget: 10}); err == nil {
			t.Errorf("%+v ran", algorithm)
		}
	}
}
