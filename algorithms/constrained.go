package algorithms

import (
	"errors"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/share"
	"github.com/peakbench/peakbench/internal/stats"
)

// The scale of the one number that Evaluate gives on a task with constraints.
const (
	worstFeasible  = -1e99
	bestInfeasible = -1e100
	mostViolation  = 1e100
)

// debScore returns the one number for a fitness, of which higher is better, and a violation. Its order is that
// of Deb (2000): feasible genomes by fitness, then the others by violation. It depends on no other genome, so
// an algorithm may keep it.
func debScore(fitness, violation float64) float64 {
	if violation == 0 {
		return max(fitness, worstFeasible)
	}
	return bestInfeasible * (1 + min(violation, mostViolation))
}

// ErrNoValues is the error of [EvaluateConstrained] on a wrapper that hides the values of the constraints.
var ErrNoValues = errors.New("the objective's wrapper changes or stores fitness, so the constraints cannot be read")

// EvaluateConstrained is Evaluate for an algorithm that reads the constraints, at the same cost. It gives each
// genome its own fitness, feasible or not, with higher being better. To values it writes a row for each
// genome, as a [functions.Constrained] does. A failed evaluation has the fitness -Inf and a row of NaN.
//
// Its genomes are evaluated as they are, even under [PollDiscrete]. A wrapper of your own sees them in its
// Evaluate, one at a time. It must pass each on and return the run's answer unchanged, with no other call
// in between, or the error is ErrNoValues.
func EvaluateConstrained(objective Objective, genomes functions.Batch, fitness, values []float64) (int, error) {
	length := objective.rowLength()
	if length == 0 {
		return objective.Evaluate(genomes, fitness)
	}
	if len(fitness) < genomes.Len() || len(values) < genomes.Len()*length {
		return 0, share.Errorf(
			"the algorithm gave room for %d fitness values and %d of constraints, but %d genomes with %d each",
			len(fitness), len(values), genomes.Len(), length)
	}
	return evaluateReadings(objective, genomes, make([]float64, genomes.Len()), readings{fitness, values})
}

// evaluateInequalities is EvaluateConstrained that returns the constraints of each genome as values that must be at
// most 0. Each equality becomes two, h - tolerance and -h - tolerance. A failed evaluation has none.
func evaluateInequalities(
	objective Objective, space *functions.Space, genomes functions.Batch, fitness []float64,
) ([][]float64, error) {
	length, tolerance := space.RowLength(), space.EqualityTolerance()
	values := make([]float64, genomes.Len()*length)
	n, err := EvaluateConstrained(objective, genomes, fitness, values)
	inequalities := make([][]float64, n)
	for i, f := range fitness[:n] {
		if !stats.IsFinite(f) {
			continue
		}
		row := values[i*length:][:length]
		inequalities[i] = slices.Clip(row[:space.Constraints])
		for _, h := range row[space.Constraints:] {
			inequalities[i] = append(inequalities[i], h-tolerance, -h-tolerance)
		}
	}
	return inequalities, err
}

// Readings are what the one number is made from: for some genomes, the true fitness and the rows of values.
type readings struct{ fitness, values []float64 }

// A readableObjective can give readings beside the one number. No wrapper inherits that, since it would
// bypass the wrapper's own Evaluate.
type readableObjective interface {
	evaluateReadings(genomes functions.Batch, scores []float64, out readings) (n int, err error)
}

// evaluateReadings is Evaluate that also writes the readings.
func evaluateReadings(objective Objective, genomes functions.Batch, scores []float64, out readings) (int, error) {
	if readable, ok := objective.(readableObjective); ok {
		return readable.evaluateReadings(genomes, scores, out)
	}
	length := objective.rowLength()
	for i := range genomes.Len() {
		row := out.values[i*length:][:length]
		before := objective.lastReading(row)
		n, err := objective.Evaluate(genomes.Slice(i, i+1), scores[i:])
		if n == 0 {
			return i, err
		}
		last := objective.lastReading(row)
		if last.evaluation == before.evaluation || last.score != scores[i] {
			return i, errors.Join(err, ErrNoValues)
		}
		out.fitness[i] = last.fitness
		if err != nil {
			return i + 1, err
		}
	}
	return genomes.Len(), nil
}

// A reading is what a run made of one evaluation.
type reading struct {
	evaluation     int
	fitness, score float64
}

func (c *countingObjective) rowLength() int { return c.space.RowLength() }

func (c *countingObjective) lastReading(row []float64) reading {
	c.mu.Lock()
	defer c.mu.Unlock()
	copy(row, c.lastRow)
	return c.last
}

func (c *countingObjective) evaluateReadings(genomes functions.Batch, scores []float64, out readings) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := c.spend(math.Inf(1), genomes, scores)
	copy(out.fitness, c.readings.fitness[:n])
	copy(out.values, c.readings.values[:n*c.rowLength()])
	return n, err
}

// scoreConstrained is the end of score on a task with constraints. It leaves the batch's readings in c.
func (c *countingObjective) scoreConstrained(
	threshold float64, genomes functions.Batch, scores []float64,
) (int, error) {
	length := c.rowLength()
	if len(c.readings.fitness) < len(scores) {
		c.readings = readings{make([]float64, len(scores)), make([]float64, len(scores)*length)}
	}
	fitness, values := c.readings.fitness[:len(scores)], c.readings.values[:len(scores)*length]
	fillNaN(values) // a value that the task leaves unwritten must not pass for a met constraint
	if err := c.constrained.EvaluateConstrained(genomes, fitness, values); err != nil {
		return 0, err
	}
	for i := range scores {
		evaluation := c.outcome.Evaluations + i + 1
		row := values[i*length:][:length]
		f := float64(c.sign * fitness[i])
		violation := c.space.Violation(row)
		scores[i] = debScore(f, violation)
		switch {
		case math.IsNaN(violation) || !stats.IsFinite(f):
			f, scores[i] = math.Inf(-1), math.Inf(-1)
			fillNaN(row)
			c.outcome.Failed++
		case violation > 0:
			c.comeCloser(violation, evaluation, genomes.At(i), row)
		case f > c.best:
			c.outcome.Violation, c.outcome.Closest = 0, functions.Genome{}
			c.outcome.Values = append(c.outcome.Values[:0], row...)
			c.improve(f, evaluation, genomes.At(i))
		}
		fitness[i] = f
		c.last, c.lastRow = reading{evaluation, f, scores[i]}, append(c.lastRow[:0], row...)
		if scores[i] >= threshold || c.outcome.Solved {
			return i + 1, nil
		}
	}
	return len(scores), nil
}

// comeCloser records an infeasible genome if it is the closest so far, and none has been feasible.
func (c *countingObjective) comeCloser(violation float64, evaluation int, genome functions.Genome, row []float64) {
	if math.IsInf(c.best, -1) && (c.outcome.Violation == 0 || violation < c.outcome.Violation) {
		c.outcome.Violation = violation
		c.outcome.Closest = genome.Clone()
		c.outcome.Values = append(c.outcome.Values[:0], row...)
		c.approach.add(Improvement{evaluation, violation})
	}
}

func fillNaN(values []float64) {
	for i := range values {
		values[i] = math.NaN()
	}
}
