package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
)

// A Task is a program that is started once for each instance.
type Task struct {
	program Program
	// ctx ends the programs, since an Instance is given no context of its own.
	ctx    context.Context
	header Header
	// endsWell says that the end of its input makes the program exit with status 0.
	endsWell bool
	// lingers says that the program was last seen to go on after the end of its input.
	lingers atomic.Bool
}

// NewTask starts a program once, with seed 0, to learn its space and goal, and how it ends.
func NewTask(ctx context.Context, program Program) (*Task, error) {
	t := &Task{program: program, ctx: ctx}
	c, h, err := t.start(0)
	if err != nil {
		return nil, err
	}
	defer c.process.Stop()
	c.slowest = 0 // the time that it took to start says nothing of its end
	exit, err := c.drain(child.Grace, func([]byte) error { return nil })
	if err != nil {
		return nil, c.process.Explain(err)
	}
	t.header = h
	t.endsWell = exit == nil
	t.lingers.Store(errors.Is(exit, errStillRunning))
	return t, nil
}

// Space implements functions.Task.
func (t *Task) Space() *functions.Space { return t.header.Space }

// Goal implements functions.Task.
func (t *Task) Goal() functions.Goal { return t.header.Goal }

// Notes returns what the user should know of the program's first line.
func (t *Task) Notes() []string {
	var notes []string
	for _, key := range t.header.unknownKeys {
		notes = append(notes, fmt.Sprintf("the key %.40q in the program's first line is unknown, and is ignored", key))
	}
	return notes
}

// Instance implements functions.Task. The instance is an io.Closer, and no fitness that
// it gave may be trusted unless Close returns nil.
func (t *Task) Instance(seed uint64) (functions.Instance, error) {
	c, h, err := t.start(seed)
	if err != nil {
		return nil, err
	}
	if !h.SameTask(t.header) {
		return nil, c.process.Explain(errors.New(
			"the program's first line has changed; all but the value of the optimum must be the same for every seed"))
	}
	in := &instance{connection: c, task: t}
	if h.Goal.Optimum != nil {
		return instanceWithOptimum{instance: in, optimum: h.Optimum}, nil
	}
	return in, nil
}

func (t *Task) start(seed uint64) (*connection, Header, error) {
	c, err := t.program.start(t.ctx, fmt.Sprint("PEAKBENCH_SEED=", seed%Seeds))
	if err != nil {
		return nil, Header{}, err
	}
	done := c.within(t.program.Timeout)
	line, err := c.receiveAnswer()
	done()
	if err != nil {
		return nil, Header{}, c.process.Explain(err)
	}
	h, err := ParseHeader(line)
	if err != nil {
		return nil, Header{}, c.process.Explain(malformed(line, "%w", err))
	}
	return c, h, nil
}

// receiveAnswer is receive where the program may not end.
func (c *connection) receiveAnswer() ([]byte, error) {
	line, err := c.receive()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the program ended without an answer")
	}
	return line, err
}
