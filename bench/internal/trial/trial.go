// Package trial opens the instances of a study's tasks, and evaluates single genomes on them outside
// any search: to judge an answer, or to check a task.
package trial

import (
	"errors"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/stats"
)

// An Instance is an open instance of a task.
type Instance struct {
	functions.Instance
	Space *functions.Space
}

// On opens an instance, works with it and closes it. An outside program's answers are known to be
// in step only once that has succeeded.
func On(task functions.Task, seed uint64, work func(Instance) error) error {
	return on(task, seed, 0, work)
}

func on(task functions.Task, seed uint64, replica int, work func(Instance) error) (err error) {
	defer guard.Recover(&err)
	var instance functions.Instance
	if seeded, ok := task.(replicator); ok {
		instance, err = seeded.Replica(seed, replica)
	} else {
		instance, err = task.Instance(seed)
	}
	if err != nil {
		return err
	}
	defer guard.Close(instance, &err)
	return work(Instance{instance, task.Space()})
}

type replicator interface {
	Replica(seed uint64, number int) (functions.Instance, error)
}

// EvaluateConstrained implements functions.Constrained, also for a task that has no constraints.
func (in Instance) EvaluateConstrained(genomes functions.Batch, fitness, values []float64) error {
	if !in.Space.Constrained() {
		return in.Evaluate(genomes, fitness)
	}
	constrained, ok := in.Instance.(functions.Constrained)
	if !ok {
		return errors.New("the task's space has constraints, but its instance has no method EvaluateConstrained")
	}
	for i := range genomes.Len() * in.Space.RowLength() {
		values[i] = math.NaN() // a value that the task leaves unwritten must not pass for a met constraint
	}
	return constrained.EvaluateConstrained(genomes, fitness, values)
}

// A Score is one evaluation: the fitness in the unit of a study's records, and then any constraints.
// All are NaN if it failed.
type Score []float64

// Failed reports whether the evaluation did.
func (s Score) Failed() bool { return math.IsNaN(s[0]) }

// Score evaluates a genome by itself, since a task may draw its noise once for a batch.
func (in Instance) Score(g functions.Genome) (Score, error) {
	one := in.Space.NewBatch(1)
	one.At(0).Set(g)
	raw := make([]float64, 1+in.Space.RowLength())
	err := in.EvaluateConstrained(one, raw[:1], raw[1:])
	return in.ScoreOf(raw[0], raw[1:]), err
}

// ScoreOf returns that of a fitness and a row of constraints as the task gave them.
func (in Instance) ScoreOf(fitness float64, values []float64) Score {
	if math.IsNaN(in.Recorded(fitness)) || math.IsNaN(in.Space.Violation(values)) {
		return slices.Repeat(Score{math.NaN()}, 1+len(values))
	}
	return slices.Concat(Score{in.Recorded(fitness)}, values)
}

// Recorded returns a fitness in the unit of a study's records, or NaN if it is not finite.
func (in Instance) Recorded(fitness float64) float64 {
	if !stats.IsFinite(fitness) {
		return math.NaN()
	}
	if normalizer, ok := in.Instance.(functions.Normalizer); ok {
		return normalizer.Normalize(fitness)
	}
	return fitness
}

// Sample evaluates a genome until it has some number of scores, or has failed as often as is allowed.
func (in Instance) Sample(g functions.Genome, wanted, mostFailures int) (scores []Score, err error) {
	for failures := 0; len(scores) < wanted && failures < mostFailures; {
		score, err := in.Score(g)
		switch {
		case err != nil:
			return nil, err
		case score.Failed():
			failures++
		default:
			scores = append(scores, score)
		}
	}
	return scores, nil
}

// HasTest reports whether the instance has a held-out test.
func (in Instance) HasTest() bool {
	_, has := in.Instance.(functions.Tester)
	return has
}

// Test returns the held-out score of a genome, or NaN if there is no finite one.
func (in Instance) Test(g functions.Genome) (float64, error) {
	if !in.HasTest() {
		return math.NaN(), nil
	}
	score, err := in.Instance.(functions.Tester).Test(g)
	if !stats.IsFinite(score) {
		score = math.NaN()
	}
	return score, err
}
