package functions

import (
	"math"
	"slices"
)

// Constraints says how many values a plain function writes beside its fitness. See [Space] for their meaning.
type Constraints struct {
	Inequalities, Equalities int
	Tolerance                float64
}

// FromConstrainedFunc is [FromFunc] for a function that also writes its inequalities to g and its
// equalities to h. A value that it leaves unwritten fails the evaluation.
func FromConstrainedFunc(f func(x, g, h []float64) float64, bounds []Range, c Constraints, goal Goal) Task {
	space := c.imposeOn(&Space{Bounds: slices.Clone(bounds)})
	newInstance := func() Instance {
		x := make([]float64, len(bounds))
		return constrainedInstance{space, func(genome Genome, g, h []float64) float64 {
			copy(x, genome.Reals)
			return f(x, g, h)
		}}
	}
	return funcTask{space: space, goal: goal, newInstance: newInstance}
}

// FromConstrainedVariables is [FromVariables] for a function like that of [FromConstrainedFunc].
func FromConstrainedVariables(
	f func(v Values, g, h []float64) float64, test func(Values) float64, variables []Variable, c Constraints, goal Goal,
) Task {
	space := c.imposeOn(NewSpace(variables...))
	fitness := func(genome Genome, g, h []float64) float64 { return f(space.Values(genome), g, h) }
	newInstance := func() Instance { return constrainedInstance{space, fitness} }
	return funcTask{space, goal, newInstance, heldOut(space.ofValues(test))}
}

// imposeOn gives a space the constraints, and returns it.
func (c Constraints) imposeOn(space *Space) *Space {
	space.Constraints = c.Inequalities
	space.Equalities = c.Equalities
	space.Tolerance = c.Tolerance
	return space
}

// A constrainedInstance is a Func that also writes a genome's constraints.
type constrainedInstance struct {
	space *Space
	f     func(genome Genome, g, h []float64) float64
}

func (in constrainedInstance) Evaluate(genomes Batch, fitness []float64) error {
	return in.EvaluateConstrained(genomes, fitness, make([]float64, genomes.Len()*in.space.RowLength()))
}

func (in constrainedInstance) EvaluateConstrained(genomes Batch, fitness, values []float64) error {
	length, inequalities := in.space.RowLength(), in.space.Constraints
	for i := range genomes.Len() {
		row := values[i*length:][:length:length]
		for j := range row {
			row[j] = math.NaN()
		}
		fitness[i] = in.f(genomes.At(i), row[:inequalities:inequalities], row[inequalities:])
	}
	return nil
}
