// Package child runs a user's program so that it can neither hang us nor outlive us.
package child

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// How long a program gets to end by itself, and how much of its standard error is kept.
const (
	grace      = time.Second
	stderrSize = 2000
)

// A Process is a running program, in a process group of its own.
type Process struct {
	// In is the program's standard input, and Out its standard output.
	In, Out *os.File

	cmd    *exec.Cmd
	stderr tail
	ended  chan struct{}
	exit   error
	cancel context.CancelCauseFunc
	// ctx is the caller's, which cancel ends too.
	ctx, caller context.Context
}

// Start runs a command with no shell, and with more variables in its environment.
// The caller must Stop it. If the context ends, so does the program.
func Start(ctx context.Context, command []string, env ...string) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the command is empty; name a program")
	}
	p := &Process{cmd: exec.Command(command[0], command[1:]...), ended: make(chan struct{})}
	theirIn, in, inErr := os.Pipe()
	out, theirOut, outErr := os.Pipe()
	defer theirIn.Close()
	defer theirOut.Close()
	p.In, p.Out = in, out
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirIn, theirOut, &p.stderr
	p.cmd.Env = append(os.Environ(), env...)
	// A child of the program may hold its standard error open after it has ended.
	p.cmd.WaitDelay = grace / 10
	isolate(p.cmd)

	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.closePipes()
		return nil, fmt.Errorf("cannot start the program: %w", withoutPath(err))
	}
	p.caller = ctx
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	go p.supervise()
	return p, nil
}

func (p *Process) supervise() {
	release := context.AfterFunc(p.ctx, func() { killGroup(p.cmd.Process) })
	if p.exit = p.cmd.Wait(); errors.Is(p.exit, exec.ErrWaitDelay) {
		p.exit = nil
	}
	release()
	killGroup(p.cmd.Process)
	close(p.ended)
	// Closing wakes a reader even if some child has left the group and keeps the pipe.
	<-p.ctx.Done()
	p.closePipes()
}

func (p *Process) closePipes() {
	_, _ = p.In.Close(), p.Out.Close() // either may be closed already
}

// Within ends the program, for the given cause, unless done is called in time.
func (p *Process) Within(limit time.Duration, cause error) (done func() bool) {
	return time.AfterFunc(limit, func() { p.cancel(cause) }).Stop
}

// Wait waits for the program to end, and returns why, unless that was its own choice
// and its status is 0.
func (p *Process) Wait() error {
	<-p.ended
	if cause := p.Cut(); cause != nil {
		return cause
	}
	if terminated(p.cmd.ProcessState) {
		// A scheduler or a shutdown signals us too, but perhaps a moment later. The
		// program is not to blame then, and its run must not be kept as a crash.
		select {
		case <-p.caller.Done():
			return context.Cause(p.caller)
		case <-time.After(2 * grace):
		}
	}
	if p.exit != nil {
		return fmt.Errorf("the program ended with %w", p.exit)
	}
	return nil
}

// Cut returns why the program was ended from outside, or nil if it was not.
func (p *Process) Cut() error { return context.Cause(p.ctx) }

// Finish closes the program's input, gives it a moment to end, and returns what Wait does.
func (p *Process) Finish() error {
	_ = p.In.Close() // it may be closed already
	defer p.Within(grace, errors.New("the program stopped answering, but did not end"))()
	return p.Wait()
}

// Blame returns what to report of a program that sent something malformed. One that is
// cut off or crashes may leave half a line, and then that is the cause.
func (p *Process) Blame(malformed error) error {
	select {
	case <-p.ended:
		return cmp.Or(p.Wait(), malformed)
	case <-time.After(grace / 5):
		return cmp.Or(p.Cut(), malformed)
	}
}

// Stop ends the program and its children at once.
func (p *Process) Stop() {
	p.cancel(errors.New("the program was stopped"))
	<-p.ended
}

// Explain stops the program, and returns a Failure with the given cause.
func (p *Process) Explain(cause error) error {
	p.Stop()
	return Failure{Cause: cause, Stderr: p.stderr.String()}
}
