package algorithms

import (
	"context"
	"errors"
	"math"
	"sync"

	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/share"
)

// A countingObjective is the Objective of a run. It counts every evaluation and
// keeps the best so far, and trusts neither the algorithm nor the task.
type countingObjective struct {
	ctx         context.Context
	instance    functions.Instance
	normalizer  functions.Normalizer  // or nil
	constrained functions.Constrained // nil if the space has no constraints
	space       *functions.Space
	box         *bounds.Box // of the space
	hint        functions.Hint
	sign        float64 // turns fitness into "higher is better", and back
	target      float64 // normalised, times sign
	budget      int

	mu      sync.Mutex
	best    float64 // raw, times sign
	trace   trace
	outcome Outcome
	ended   error // why the run ended; it stands even if the algorithm ignores it

	// The last answers of Recommend and of propose, and the evaluations made when the proposal was confirmed.
	recommended, proposed namedAnswer
	confirmedAt           int
	inbox                 inbox

	// With constraints: the readings of the last batch, the falls in violation, and the last evaluation that counted.
	readings readings
	approach trace
	last     reading
	lastRow  []float64
}

func newCountingObjective(
	ctx context.Context, task functions.Task, instance functions.Instance, budget int,
) *countingObjective {
	goal := task.Goal()
	c := &countingObjective{
		ctx:      ctx,
		instance: instance,
		space:    task.Space(),
		hint:     goal.Hint,
		sign:     goal.Direction.Sign(),
		target:   math.Inf(1),
		budget:   budget,
		best:     math.Inf(-1),
	}
	c.box = bounds.NewBox(c.space)
	c.normalizer, _ = instance.(functions.Normalizer)
	if c.space.Constrained() {
		c.constrained, _ = instance.(functions.Constrained)
	}
	if goal.Target != nil {
		c.target = c.sign * *goal.Target
	}
	return c
}

// Space returns a copy, so that an algorithm cannot widen the bounds.
func (c *countingObjective) Space() *functions.Space { return c.space.Clone() }

func (c *countingObjective) Hint() functions.Hint { return c.hint }

func (c *countingObjective) Remaining() int {
	c.mu.Lock()
	c.outcome.Planned = true
	c.mu.Unlock()
	return c.peekRemaining()
}

func (c *countingObjective) peekRemaining() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended != nil {
		return 0
	}
	return c.budget - c.outcome.Evaluations
}

func (c *countingObjective) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	return c.evaluateUntil(math.Inf(1), genomes, fitness)
}

func (c *countingObjective) evaluateUntil(threshold float64, genomes functions.Batch, fitness []float64) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.spend(threshold, genomes, fitness)
}

// spend scores as many genomes as the budget allows. The caller holds the lock.
func (c *countingObjective) spend(threshold float64, genomes functions.Batch, fitness []float64) (int, error) {
	if c.ended == nil {
		c.ended = context.Cause(c.ctx)
	}
	if c.ended != nil || genomes.Len() == 0 {
		return 0, c.ended
	}
	c.inbox.add(genomes)
	genomes = genomes.Slice(0, min(genomes.Len(), c.budget-c.outcome.Evaluations))
	n, err := c.score(threshold, genomes, fitness)
	c.outcome.Evaluations += n
	if err != nil {
		c.ended = err
	} else if c.outcome.Solved || c.outcome.Evaluations == c.budget {
		c.ended = ErrDone
	}
	return n, c.ended
}

// score evaluates genomes, turns their fitness into "higher is better" and records
// improvements. It returns how many count: all, or those up to the first that
// reaches the threshold or the target.
func (c *countingObjective) score(threshold float64, genomes functions.Batch, fitness []float64) (n int, err error) {
	defer guard.Recover(&err)
	if len(fitness) < genomes.Len() {
		return 0, share.Errorf("the algorithm gave room for %d fitness values, but %d genomes", len(fitness), genomes.Len())
	}
	if err := c.box.Check(genomes); err != nil {
		return 0, share.Errorf("the algorithm left the space: %w", err)
	}
	fitness = fitness[:genomes.Len()]
	if c.constrained != nil {
		return c.scoreConstrained(threshold, genomes, fitness)
	}
	if err := c.instance.Evaluate(genomes, fitness); err != nil {
		return 0, err
	}
	for {
		n += c.orient(fitness[n:], min(math.Nextafter(c.best, math.Inf(1)), threshold))
		if n == len(fitness) {
			return n, nil
		}
		f := fitness[n]
		if f > c.best {
			c.improve(f, c.outcome.Evaluations+n+1, genomes.At(n))
		}
		n++
		if f >= threshold || c.outcome.Solved {
			return n, nil
		}
	}
}

// orient multiplies fitness by the sign and counts failures, up to the first value
// that reaches a threshold. It returns the index of that value, or else the length.
// Inlined, its loop would be spilled to memory.
//
//go:noinline
func (c *countingObjective) orient(fitness []float64, threshold float64) int {
	sign := c.sign
	for i, raw := range fitness {
		f := float64(sign * raw)
		if !(math.Abs(f) <= math.MaxFloat64) {
			f = math.Inf(-1)
			c.outcome.Failed++
		}
		fitness[i] = f
		if f >= threshold {
			return i
		}
	}
	return len(fitness)
}

// improve records a new best. Normalising never reverses an order, so only such
// an evaluation can extend the trace or reach the target.
func (c *countingObjective) improve(f float64, evaluation int, genome functions.Genome) {
	raw := c.sign * f
	normalised := raw
	if c.normalizer != nil {
		normalised = min(max(c.normalizer.Normalize(raw), -math.MaxFloat64), math.MaxFloat64)
	}
	if math.IsInf(c.best, -1) {
		c.outcome.Best = genome.Clone()
	}
	c.best = f
	c.outcome.Best.Set(genome)
	c.outcome.BestFitness = raw

	last, ok := c.trace.last()
	if math.IsNaN(normalised) || ok && c.sign*normalised <= c.sign*last.Fitness {
		return
	}
	c.trace.add(Improvement{evaluation, normalised})
	c.outcome.Solved = c.sign*normalised >= c.target
}

func (c *countingObjective) decide(choice, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	decision := Decision{Evaluation: c.outcome.Evaluations, Choice: choice, Reason: reason}
	if best, ok := c.trace.last(); ok {
		decision.Fitness = &best.Fitness
	}
	c.outcome.Decisions = append(c.outcome.Decisions, decision)
}

// finish ends the run, given what Search returned.
func (c *countingObjective) finish(err error) (Outcome, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	outcome := c.outcome
	outcome.Trace = c.trace.improvements
	outcome.Approach = c.approach.improvements
	outcome.Answer = c.answer()
	if c.ended == nil {
		// An algorithm that watches the context itself has not given up of its own accord.
		c.ended = context.Cause(c.ctx)
	}
	if c.ended != nil && !errors.Is(c.ended, ErrDone) {
		return outcome, c.ended
	}
	c.ended = ErrDone
	if errors.Is(err, ErrDone) {
		return outcome, nil
	}
	return outcome, err
}
