package algorithms

import (
	"errors"
	"math"
	"sync"

	"github.com/peakbench/peakbench/functions"
)

// An Objective is all that an algorithm sees of a task.
//
// It is safe for concurrent use: calls of Evaluate take turns. Each runs the task's
// instance on its caller's goroutine. The built-in algorithms evaluate only on the
// goroutine that called Search, and so must any that is to work on an instance tied
// to its thread.
//
// Only a run makes an Objective. To watch or change what another algorithm does, embed it in
// a struct and override some methods: decisions reach the run through any such wrapper, and answers
// as [Recommend] describes.
type Objective interface {
	Space() *functions.Space
	Hint() functions.Hint
	// Remaining returns the evaluations that are left: 0 once the run has ended. A search that
	// asks may plan by the answer, so its Outcome is Planned. [PeekRemaining] avoids that.
	Remaining() int
	// Evaluate scores the first n genomes, each at the cost of one evaluation.
	// Higher is better on every task, and a NaN or infinite fitness becomes -Inf.
	// When the run ends, at its budget or its target, the error is ErrDone and n
	// may be less than the batch. A genome outside the space fails the run.
	//
	// On a task with constraints, a feasible genome has its fitness, but at least -1e99, and
	// one with the violation v has -1e100·(1 + v). [EvaluateConstrained] gives the parts.
	Evaluate(genomes functions.Batch, fitness []float64) (n int, err error)

	runLink
}

// A runLink is the way to the run. Being part of Objective, it is inherited by every wrapper.
type runLink interface {
	peekRemaining() int
	// recommend takes an answer that is in the space which the search was shown.
	recommend(shown *functions.Space, answer functions.Genome, proposed bool)
	// beginSearch is called by a search that may propose answers. It calls end as it returns, to confirm the last.
	beginSearch() (end func())
	// received returns the checksum of the genomes that have come out of the wrappers since its first call.
	received() uint64
	decide(choice, reason string)
	// rowLength is that of the task's space.
	rowLength() int
	// lastReading returns the last evaluation of a task with constraints, and copies its values to row.
	lastReading(row []float64) reading
}

// ErrDone is the error with which an Objective ends a run in the normal way.
var ErrDone = errors.New("the run has reached its budget or its target")

// PeekRemaining returns the evaluations that are left, without making the Outcome Planned. It is
// for a caller whose queries do not depend on the answer, such as one that only counts them.
func PeekRemaining(objective Objective) int { return objective.peekRemaining() }

// evaluateOne pays for a genome that is in no batch.
func evaluateOne(objective Objective, g functions.Genome) error {
	_, err := objective.Evaluate(batchOfOne(objective.Space(), g), make([]float64, 1))
	return err
}

// batchOfOne returns a batch with a copy of one genome.
func batchOfOne(space *functions.Space, g functions.Genome) functions.Batch {
	one := space.NewBatch(1)
	one.At(0).Set(g)
	return one
}

// A stoppingObjective can stop within a batch. No wrapper inherits that, since it would
// bypass the wrapper's own Evaluate.
type stoppingObjective interface {
	// evaluateUntil is Evaluate that also stops after the first fitness to reach a threshold.
	evaluateUntil(threshold float64, genomes functions.Batch, fitness []float64) (n int, err error)
}

// evaluateUntil evaluates genomes in order, and spends nothing on those after the
// first whose fitness reaches a threshold.
func evaluateUntil(objective Objective, threshold float64, genomes functions.Batch, fitness []float64) (int, error) {
	if stopping, ok := objective.(stoppingObjective); ok {
		return stopping.evaluateUntil(threshold, genomes, fitness)
	}
	if math.IsInf(threshold, 1) {
		return objective.Evaluate(genomes, fitness)
	}
	for i := range genomes.Len() {
		n, err := objective.Evaluate(genomes.Slice(i, i+1), fitness[i:])
		if err != nil || fitness[i] >= threshold {
			return i + n, err
		}
	}
	return genomes.Len(), nil
}

// Limit returns an objective that spends at most some evaluations of another, and
// then ends with ErrDone. The run goes on if the other's Remaining is still above 0.
func Limit(objective Objective, evaluations int) Objective {
	return &limitedObjective{Objective: objective, left: max(evaluations, 0)}
}

type limitedObjective struct {
	Objective
	mu   sync.Mutex
	left int
}

func (l *limitedObjective) Remaining() int { return l.limit(l.Objective.Remaining()) }

func (l *limitedObjective) peekRemaining() int { return l.limit(l.Objective.peekRemaining()) }

func (l *limitedObjective) limit(remaining int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return min(l.left, remaining)
}

func (l *limitedObjective) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	return l.evaluateUntil(math.Inf(1), genomes, fitness)
}

func (l *limitedObjective) evaluateUntil(threshold float64, genomes functions.Batch, fitness []float64) (int, error) {
	return l.spend(genomes, func(allowed functions.Batch) (int, error) {
		return evaluateUntil(l.Objective, threshold, allowed, fitness)
	})
}

func (l *limitedObjective) evaluateReadings(genomes functions.Batch, scores []float64, out readings) (int, error) {
	return l.spend(genomes, func(allowed functions.Batch) (int, error) {
		return evaluateReadings(l.Objective, allowed, scores, out)
	})
}

// spend evaluates as many of some genomes as the limit allows.
func (l *limitedObjective) spend(genomes functions.Batch, evaluate func(functions.Batch) (int, error)) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n, err := evaluate(genomes.Slice(0, min(genomes.Len(), l.left)))
	l.left -= n
	if err == nil && l.left == 0 {
		err = ErrDone
	}
	return n, err
}
