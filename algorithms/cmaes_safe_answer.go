package algorithms

import (
	"math"

	"github.com/peakbench/peakbench/algorithms/internal/vector"
	"github.com/peakbench/peakbench/functions"
)

// A safeAnswer names the answer of CMA-ES on a noisy task with constraints. The final mean of a descent may have
// drifted over a boundary, so it judges each stretch of samples, and names the centre of the best that lay inside.
type safeAnswer struct {
	objective Objective
	space     *functions.Space
	fitness   float64 // a lower bound for the stretch that gave the answer

	// The present stretch: the sum of its genomes, and the values of its fitness and of each inequality.
	sum     []float64
	columns [][]float64
}

func newSafeAnswer(objective Objective) *safeAnswer {
	space := objective.Space()
	return &safeAnswer{
		objective: objective, space: space, fitness: math.Inf(-1),
		sum: make([]float64, len(space.Bounds)), columns: make([][]float64, 1+space.Constraints),
	}
}

// named reports whether there has been an answer. Without noise there is no safeAnswer, and it is nil.
func (s *safeAnswer) named() bool { return s != nil && !math.IsInf(s.fitness, -1) }

// add takes in a sample that succeeded.
func (s *safeAnswer) add(g functions.Genome, fitness float64, inequalities []float64) {
	vector.AddScaled(s.sum, 1, g.Reals)
	s.columns[0] = append(s.columns[0], fitness)
	for j, c := range inequalities[:s.space.Constraints] {
		s.columns[1+j] = append(s.columns[1+j], c)
	}
}

// judge ends the stretch if it is long enough.
func (s *safeAnswer) judge() error {
	const shortest = 30
	count := len(s.columns[0])
	if count < shortest {
		return nil
	}
	fitness, _ := boundsOfMean(s.columns[0])
	better := fitness > s.fitness
	for j, column := range s.columns {
		if _, high := boundsOfMean(column); j > 0 && high > 0 {
			better = false
		}
		s.columns[j] = column[:0]
	}
	centre := functions.Genome{Reals: make([]float64, len(s.sum))}
	for i, r := range s.space.Bounds {
		centre.Reals[i] = r.Clamp(s.sum[i] / float64(count))
	}
	clear(s.sum)
	if !better {
		return nil
	}
	s.fitness = fitness
	return propose(s.objective, centre)
}

// boundsOfMean returns those that lie three standard errors from it. A run has many stretches, and fewer would let
// one of them pass by luck.
func boundsOfMean(values []float64) (low, high float64) {
	const standardErrors = 3
	n := float64(len(values))
	mean := vector.Sum(values) / n
	deviations := make([]float64, len(values))
	for i, value := range values {
		deviations[i] = value - mean
	}
	margin := standardErrors * vector.Norm(deviations) / math.Sqrt(n*(n-1))
	return mean - margin, mean + margin
}
