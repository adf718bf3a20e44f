package gonumopt

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
)

// minimize does the work of optimize.Minimize for one descent, and returns nil if the search
// should restart. That function cannot serve, because it evaluates on goroutines of its own,
// and a panic in its method ends the process.
func minimize(ctx context.Context, method optimize.Method, problem *problem, start functions.Genome) (err error) {
	if _, err := method.Uses(optimize.Available{Grad: true}); err != nil {
		return fmt.Errorf("the method needs more than values and gradients: %w", err)
	}
	first, err := problem.locate(start)
	if err != nil {
		return err
	}
	method.Init(len(first.X), 1)
	converger := optimize.FunctionConverge{Absolute: 1e-10, Iterations: 100}
	converger.Init(len(first.X))

	running := startMethod(method, optimize.Task{Op: optimize.FuncEvaluation, Location: first})
	defer func() { err = cmp.Or(running.stop(), err) }()
	for {
		task, ok := running.next()
		switch {
		case !ok || task.Op == optimize.MethodDone:
			return nil
		case task.Op == optimize.NoOperation:
		case task.Op == optimize.MajorIteration:
			if converger.Converged(task.Location) != optimize.NotTerminated {
				return nil
			}
		case slices.ContainsFunc(task.X, math.IsNaN):
			return nil
		default:
			if err := problem.evaluate(task.Op, task.Location); err != nil {
				return err
			}
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		running.reply()
	}
}

// A runningMethod is a method on its own goroutine, under the protocol of optimize.Method.
type runningMethod struct {
	operations, results chan optimize.Task
	unanswered          *optimize.Task
	finished            chan struct{}
	err                 error // its panic, to be read once it has finished
}

func startMethod(method optimize.Method, first optimize.Task) *runningMethod {
	m := &runningMethod{
		operations: make(chan optimize.Task, 1),
		results:    make(chan optimize.Task, 1),
		finished:   make(chan struct{}),
	}
	go func() {
		defer close(m.finished)
		defer guard.Recover(&m.err)
		method.Run(m.operations, m.results, []optimize.Task{first})
	}()
	return m
}

// next returns the method's next request, unless the method has ended.
func (m *runningMethod) next() (task optimize.Task, ok bool) {
	select {
	case task, ok = <-m.operations:
	case <-m.finished:
	}
	if ok && task.Op != optimize.MethodDone {
		m.unanswered = &task
	}
	return task, ok
}

// reply returns the last request, if it awaits an answer.
func (m *runningMethod) reply() {
	if m.unanswered != nil {
		m.send(*m.unanswered)
		m.unanswered = nil
	}
}

func (m *runningMethod) send(task optimize.Task) {
	select {
	case m.results <- task:
	case <-m.finished:
	}
}

// stop tells the method to end, waits until it has, and returns its panic if it had one.
func (m *runningMethod) stop() error {
	m.send(optimize.Task{Op: optimize.PostIteration})
	m.reply()
	close(m.results)
	for ok := true; ok; {
		_, ok = m.next()
	}
	<-m.finished
	return m.err
}
