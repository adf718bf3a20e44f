package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
)

// SQP is sequential quadratic programming (Powell 1978), with gradients by finite differences, and restarts.
// It reads the values of the constraints: see [EvaluateConstrained].
type SQP struct{}

// Suits implements Specialist.
func (SQP) Suits(space *functions.Space, _ functions.Hint) error {
	const mostGenes = 100 // a step takes time in the cube of their number
	return cmp.Or(onlyReals(space), limitGenes("its quadratic programs are", mostGenes, space.FreeGenes()))
}

// Search implements Algorithm.
func (s SQP) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return s.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first descent begins at start.
func (s SQP) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(s, objective, &start); err != nil {
		return err
	}
	series := newSQPSeries(newIncumbent(objective, start))
	for ; ; start = series.space.Random(rng) {
		if err := series.restart(start); err != nil {
			return err
		}
	}
}

// The lengths of differences, as shares of a range. Short ones are the more exact, and long ones work on values
// that have few digits.
const shortDifference, longDifference = 1e-7, 1e-4

// An sqpSeries is descents of SQP.
type sqpSeries struct {
	best     *incumbent
	space    *functions.Space
	polled   float64 // the fitness of the best genome after the last poll
	descents int
}

func newSQPSeries(best *incumbent) *sqpSeries {
	return &sqpSeries{best: best, space: best.Space(), polled: math.Inf(-1)}
}

// restart makes the next descent. Short and long differences take turns.
func (s *sqpSeries) restart(start functions.Genome) error {
	s.descents++
	if s.descents%2 == 0 {
		return s.descend(start, longDifference)
	}
	return s.descend(start, shortDifference)
}

// descend makes one descent, and a poll if the best genome has improved since the last.
func (s *sqpSeries) descend(start functions.Genome, difference float64) error {
	isChoice := func(v functions.Variable) bool { return v.Choices != nil }
	err := s.descendHolding(isChoice, start, difference)
	if err == nil && s.best.fitness > s.polled {
		err = s.poll()
		s.polled = s.best.fitness
	}
	return err
}

// poll moves one discrete variable of the best genome at a time, and lets a descent adapt the reals, until that
// gains no more. At an active constraint, few such moves gain by themselves. It is the extended poll of Audet and
// Dennis (2001).
func (s *sqpSeries) poll() error {
	variables, best := s.space.Variables, s.best.genome
	for gene, idle := 0, 0; idle < len(variables); gene = (gene + 1) % len(variables) {
		v, from := variables[gene], best.Reals[gene]
		for _, other := range neighbouringGenes(v, from) {
			start := best.Clone()
			start.Reals[gene] = other
			if err := s.descendHolding(functions.Variable.Discrete, start, shortDifference); err != nil {
				return err
			}
		}
		idle++
		if v.Discrete() && v.Number(best.Reals[gene]) != v.Number(from) {
			idle = 0
		}
	}
	return nil
}

// neighbouringGenes returns those of the next integers, or of the nearest choices in the list. A real has none.
// Each costs a descent, and a long list of choices is usually a catalogue of sizes in order.
func neighbouringGenes(v functions.Variable, gene float64) (others []float64) {
	var shifts []int
	switch {
	case v.Integer:
		shifts = []int{-1, 1}
	case v.Choices != nil:
		shifts = []int{-1, 1, -2, 2, -3, 3}
	}
	for _, shift := range shifts {
		if other := v.Shift(gene, shift); v.Number(other) != v.Number(gene) && !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	return others
}

// descendHolding makes a descent in which some variables keep the values that they have at its start.
func (s *sqpSeries) descendHolding(
	held func(functions.Variable) bool, start functions.Genome, difference float64,
) error {
	evaluate := func(genomes functions.Batch, fitness []float64) ([][]float64, error) {
		return evaluateInequalities(s.best, s.space, genomes, fitness)
	}
	return descent.RunSQP(holding(s.best, held, start), evaluate, start, difference)
}
