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

// Grace is how long a program gets to end by itself once it has nothing more to do.
const Grace = time.Second

// A Process is a running program, in a process group of its own.
type Process struct {
	// In is the program's standard input, and Out its standard output.
	In, Out *os.File

	cmd    *exec.Cmd
	stderr tail
	// ended is closed when the program has ended, and exit then says how.
	ended chan struct{}
	exit  error
	// ctx ends with the caller's context, or by cancel. Its end kills the program.
	ctx, caller context.Context
	cancel      context.CancelCauseFunc
}

// Start runs a command with no shell, and with more variables in its environment.
// The caller must Stop it. If the context ends, so does the program.
func Start(ctx context.Context, command []string, env ...string) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the command is empty; name a program")
	}
	p := &Process{cmd: exec.Command(command[0], command[1:]...), ended: make(chan struct{}), caller: ctx}
	p.cmd.Env = append(os.Environ(), env...)
	if err := p.start(); err != nil {
		p.closePipes()
		return nil, fmt.Errorf("cannot start the program: %w", withoutPath(err))
	}
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	go p.supervise(killWhenWeDie(p.cmd.Process.Pid))
	return p, nil
}

func (p *Process) start() error {
	stdin, in, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stdin.Close()
	p.In = in

	out, stdout, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stdout.Close()
	p.Out = out

	p.cmd.Stdin = stdin
	p.cmd.Stdout = stdout
	p.cmd.Stderr = &p.stderr
	// A child of the program may hold its standard error open after it has ended.
	p.cmd.WaitDelay = Grace / 10
	isolate(p.cmd)
	return p.cmd.Start()
}

// supervise waits for the program to end, kills what it left behind, and calls release.
func (p *Process) supervise(release func()) {
	stopWatching := context.AfterFunc(p.ctx, func() { killGroup(p.cmd.Process) })
	if err := p.cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		p.exit = err
	}
	stopWatching()
	killGroup(p.cmd.Process)
	release()
	close(p.ended)
	// Closing wakes a reader even if some child has left the group and keeps the pipe.
	<-p.ctx.Done()
	p.closePipes()
}

func (p *Process) closePipes() {
	// Either may be closed already.
	_ = p.In.Close()
	_ = p.Out.Close()
}

// Wait waits for the program to end, and returns why, unless that was its own choice
// and its status is 0.
func (p *Process) Wait() error {
	<-p.ended
	if cause := p.Cancelled(); cause != nil {
		return cause
	}
	if terminated(p.cmd.ProcessState) {
		// A scheduler or a shutdown signals us too, but perhaps a moment later. The
		// program is not to blame then, and its run must not be kept as a crash.
		select {
		case <-p.caller.Done():
			return context.Cause(p.caller)
		case <-time.After(2 * Grace):
		}
	}
	if p.exit != nil {
		return fmt.Errorf("the program ended with %w", p.exit)
	}
	return nil
}

// Cancelled returns the cause if a time limit, Stop or the context has ended the program.
func (p *Process) Cancelled() error { return context.Cause(p.ctx) }

// Finish closes the program's input, gives it a moment to end, and returns what Wait does.
func (p *Process) Finish() error {
	_ = p.In.Close() // it may be closed already
	done := p.Within(Grace, errors.New("the program stopped answering, but did not end"))
	defer done()
	return p.Wait()
}

// Blame returns what to report of a program that sent something malformed. One that is
// cut off or crashes may leave half a line, and then that is the cause.
func (p *Process) Blame(malformed error) error {
	select {
	case <-p.ended:
		return cmp.Or(p.Wait(), malformed)
	case <-time.After(Grace / 5):
		return cmp.Or(p.Cancelled(), malformed)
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
