package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
)

// The referee is the one Objective. It trusts neither algorithm nor task.
type referee struct {
	ctx      context.Context
	instance functions.Instance
	space    *functions.Space
	hint     functions.Hint
	sign     float64
	target   float64
	budget   int

	mu      sync.Mutex
	best    float64
	outcome Outcome
	ended   error // why; it stands even if the algorithm ignores it
}

// Space returns a copy, so that an algorithm cannot widen the bounds.
func (r *referee) Space() *functions.Space {
	space := *r.space
	space.Bounds = slices.Clone(space.Bounds)
	return &space
}

func (r *referee) Hint() functions.Hint { return r.hint }

func (r *referee) Remaining() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended != nil {
		return 0
	}
	return r.budget - r.outcome.Evaluations
}

func (r *referee) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	return r.evaluateUntil(math.Inf(1), genomes, fitness)
}

// evaluateUntil is Evaluate that also stops after the first fitness to reach a level.
func (r *referee) evaluateUntil(level float64, genomes functions.Batch, fitness []float64) (n int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended == nil {
		r.ended = context.Cause(r.ctx)
	}
	if r.ended != nil || genomes.Len() == 0 {
		return 0, r.ended
	}
	genomes = genomes.Slice(0, min(genomes.Len(), r.budget-r.outcome.Evaluations))
	if r.ended = r.score(genomes, fitness); r.ended != nil {
		return 0, r.ended
	}

	n = r.judge(min(level, r.target), genomes, fitness[:genomes.Len()])
	r.outcome.Evaluations += n
	r.outcome.Solved = r.best >= r.target
	if r.outcome.Solved || r.outcome.Evaluations == r.budget {
		r.ended = ErrDone
	}
	return n, r.ended
}

func (r *referee) score(genomes functions.Batch, fitness []float64) (err error) {
	defer guard.Recover(&err)
	if len(fitness) < genomes.Len() {
		return fmt.Errorf("the algorithm gave room for %d fitness values, but %d genomes", len(fitness), genomes.Len())
	}
	if err := r.space.Check(genomes); err != nil {
		return fmt.Errorf("the algorithm left the space: %w", err)
	}
	return r.instance.Evaluate(genomes, fitness[:genomes.Len()])
}

// judge turns fitness into "higher is better" and notes improvements. It returns
// how many genomes count: all, or those up to the first that reaches the level.
func (r *referee) judge(level float64, genomes functions.Batch, fitness []float64) int {
	for i := 0; ; i++ {
		i += orient(fitness[i:], r.sign, min(math.Nextafter(r.best, math.Inf(1)), level))
		if i == len(fitness) {
			return i
		}
		if fitness[i] > r.best {
			r.improve(fitness[i], r.outcome.Evaluations+i+1, genomes.At(i))
		}
		if fitness[i] >= level {
			return i + 1
		}
	}
}

// orient multiplies fitness by a sign, up to the first value that reaches a level.
// It returns the index of that value, or else the length.
//
//go:noinline
func orient(fitness []float64, sign, level float64) int { // inlined, its loop is spilled to memory
	for i, raw := range fitness {
		f := float64(sign * raw)
		if !(math.Abs(f) <= math.MaxFloat64) {
			f = math.Inf(-1)
		}
		if fitness[i] = f; f >= level {
			return i
		}
	}
	return len(fitness)
}

func (r *referee) improve(f float64, evaluation int, g functions.Genome) {
	if len(r.outcome.Trace) == 0 {
		r.outcome.Best = g.Clone()
	}
	r.best = f
	r.outcome.Best.Set(g)
	r.outcome.Trace = append(r.outcome.Trace, Improvement{evaluation, r.sign * f})
}

// finish ends the run, given what Search returned.
func (r *referee) finish(err error) (Outcome, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended == nil {
		// An algorithm that watches the context itself has not given up of its own accord.
		r.ended = context.Cause(r.ctx)
	}
	if r.ended != nil && !errors.Is(r.ended, ErrDone) {
		return r.outcome, r.ended
	}
	r.ended = ErrDone
	if errors.Is(err, ErrDone) {
		err = nil
	}
	return r.outcome, err
}
