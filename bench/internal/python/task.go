package python

import (
	"context"
	"errors"

	"github.com/peakbench/peakbench/bench/internal/external"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
)

// A Task is a file with a function fitness. Each instance has a process of its own.
type Task struct {
	script    *Script
	arguments Arguments
	// ctx ends the processes, since an Instance is given no context of its own.
	ctx    context.Context
	header external.Header
}

// NewTask opens the instance with seed 0, to learn the space and the goal.
func NewTask(ctx context.Context, script *Script, arguments Arguments) (*Task, error) {
	t := &Task{script: script, arguments: arguments, ctx: ctx}
	in, err := t.open(0)
	if err != nil {
		return nil, err
	}
	t.header = in.header
	return t, in.Close()
}

// Space implements functions.Task.
func (t *Task) Space() *functions.Space { return t.header.Space }

// Goal implements functions.Task.
func (t *Task) Goal() functions.Goal { return t.header.Goal }

// Instance implements functions.Task. The instance is an io.Closer.
func (t *Task) Instance(seed uint64) (functions.Instance, error) {
	in, err := t.open(seed)
	switch {
	case err != nil:
		return nil, err
	case !in.header.SameTask(t.header):
		return nil, in.process.Explain(errors.New(
			"the task's definition has changed; all but the value of the optimum must be the same for every seed"))
	case in.hasTest:
		return tester{in}, nil
	}
	return in, nil
}

func (t *Task) open(seed uint64) (*instance, error) {
	c, err := t.script.start(t.ctx)
	if err != nil {
		return nil, err
	}
	k, payload, err := c.exchangeJSON(open, map[string]any{"seed": seed % external.Seeds, "parameters": t.arguments})
	if err != nil {
		return nil, err
	}
	if k != header || len(payload) == 0 {
		return nil, c.outOfStep()
	}
	in := &instance{channel: c, script: t.script, hasTest: payload[0] == 1}
	if in.header, err = external.ParseHeader(payload[1:]); err != nil {
		c.process.Stop()
		return nil, usage.Wrap(err)
	}
	space := in.header.Space
	_, _, err = c.exchangeJSON(open, map[string]int{"genes": space.Genes(), "reals": len(space.Bounds)})
	return in, err
}

// An instance is one process of a task.
type instance struct {
	*channel
	// script keeps the forker alive, which tells how the process ends.
	script    *Script
	header    external.Header
	hasTest   bool
	evaluated int
	points    []byte
	// ended is why the process no longer runs, or nil.
	ended error
}

// Evaluate implements functions.Instance. Its messages grow as the lines of the exec: protocol do.
func (in *instance) Evaluate(genomes functions.Batch, fitness []float64) error {
	for from := 0; from < genomes.Len() && in.ended == nil; {
		to := from + in.header.LineSize(genomes.Len()-from, in.evaluated)
		in.points = in.points[:0]
		for i := from; i < to; i++ {
			in.appendPoint(genomes.At(i))
		}
		in.ended = in.score(evaluate, fitness[from:to])
		in.evaluated += to - from
		from = to
	}
	return in.ended
}

// appendPoint adds the reals, or the numbers of the variables, and then the bits.
func (in *instance) appendPoint(g functions.Genome) {
	space := in.header.Space
	for i, x := range g.Reals {
		if space.Variables != nil {
			x = space.Variables[i].Number(x)
		}
		in.points = appendNumber(in.points, x)
	}
	for i := range space.Bits {
		in.points = appendNumber(in.points, bitAsNumber(g.Bits.Has(i)))
	}
}

func (in *instance) score(request kind, scores []float64) error {
	k, reply, err := in.exchange(request, in.points, len(scores))
	if err != nil {
		return err
	}
	if k != values || len(reply) != len(scores)*numberSize {
		return in.outOfStep()
	}
	for i := range scores {
		scores[i] = numberAt(reply, i)
	}
	return nil
}

// Normalize implements functions.Normalizer. Without an optimum it changes nothing.
func (in *instance) Normalize(fitness float64) float64 { return fitness - in.header.Optimum }

// Close implements io.Closer.
func (in *instance) Close() error {
	in.ended = errors.New("the instance is closed")
	in.close()
	return nil
}

// A tester is the instance of a file that has a function test.
type tester struct{ *instance }

// Test implements functions.Tester.
func (t tester) Test(g functions.Genome) (float64, error) {
	var score [1]float64
	if t.ended == nil {
		t.points = t.points[:0]
		t.appendPoint(g)
		t.ended = t.score(test, score[:])
	}
	return score[0], t.ended
}
