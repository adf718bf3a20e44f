//go:build unix

package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

// A heldEval is "peakbench eval" on a task behind a wrapper, which is in the middle of an
// evaluation and finishes it on release.
type heldEval struct {
	*exec.Cmd
	t      *testing.T
	output strings.Builder
	// task is the process that evaluates, which is a grandchild of peakbench.
	task int
}

func startHeldEval(t *testing.T, timeout string, launcher ...string) *heldEval {
	t.Helper()
	dir := t.TempDir()
	const script = `echo '{"protocol":1,"bits":1,"direction":"maximize"}'
		while read line; do echo $$ >pid; until test -e released; do sleep 0.05; done; echo [7]; done`
	if err := os.WriteFile(filepath.Join(dir, "task.sh"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	words := slices.Concat(launcher, []string{"peakbench", "eval", "exec:sh -c 'sh task.sh; exit'", "--timeout", timeout})
	e := &heldEval{Cmd: exec.CommandContext(t.Context(), words[0], words[1:]...), t: t}
	e.Dir = dir
	e.Stdin = strings.NewReader(`{"bits":"1"}`)
	e.Stdout = &e.output
	e.Stderr = &e.output
	if err := e.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the task has a genome", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "pid"))
		e.task, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return e.task > 0
	})
	return e
}

func (e *heldEval) signal(signal syscall.Signal, pids ...int) {
	e.t.Helper()
	for _, pid := range pids {
		if err := syscall.Kill(pid, signal); err != nil {
			e.t.Error(err)
		}
	}
}

func (e *heldEval) releaseAndWantFitness() {
	e.t.Helper()
	err := os.WriteFile(filepath.Join(e.Dir, "released"), nil, 0o666)
	if err := errors.Join(err, e.Wait()); err != nil || e.output.String() != "7\n" {
		e.t.Errorf("%v: %s", err, &e.output)
	}
}

func TestSuspendedTimeIsNoTimeout(t *testing.T) {
	t.Parallel()
	var all sync.WaitGroup // the cases only sleep, so they need not take turns
	for name, choose := range map[string]func(*heldEval) []int{
		"peakbench": func(e *heldEval) []int { return []int{e.Process.Pid} },
		"the task":  func(e *heldEval) []int { return []int{e.task} },
		"both":      func(e *heldEval) []int { return []int{e.Process.Pid, e.task} },
	} {
		all.Go(func() {
			t.Run(name, func(t *testing.T) {
				e := startHeldEval(t, "3s")
				e.signal(syscall.SIGSTOP, choose(e)...)
				time.Sleep(4 * time.Second)
				e.signal(syscall.SIGCONT, choose(e)...)
				time.Sleep(100 * time.Millisecond)
				e.releaseAndWantFitness()
			})
		})
	}
	all.Wait()
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	t.Parallel()
	e := startHeldEval(t, "1m", "sh", "-c", `trap '' HUP INT; exec "$@"`, "sh")
	e.signal(syscall.SIGHUP, e.Process.Pid, e.task)
	e.signal(syscall.SIGINT, e.Process.Pid, e.task)
	time.Sleep(100 * time.Millisecond)
	e.releaseAndWantFitness()
}

func TestGrandchildrenEndWithUs(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux acts on our being killed")
	}
	for signal, status := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGTERM: exitFailure} {
		e := startHeldEval(t, "1m")
		e.signal(signal, e.Process.Pid)
		_ = e.Wait()
		if e.ProcessState.ExitCode() != status {
			t.Errorf("after %v: %v", signal, e.ProcessState)
		}
		eventually(t, "the task has ended", func() bool {
			stat, err := os.ReadFile("/proc/" + strconv.Itoa(e.task) + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

// A stalled is a terminal or a pipe at which the user presses Ctrl-C.
type stalled struct {
	interrupt func()
	until     <-chan struct{}
}

func (s stalled) Write(text []byte) (int, error) {
	s.interrupt()
	<-s.until
	return len(text), nil
}

func (s stalled) Read(text []byte) (int, error) {
	_, _ = s.Write(text)
	return 0, io.EOF
}

func TestAnInterruptedCommandEndsWithStatus1(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		command string
		stalls  bool
	}{{"list", true}, {"list", false}, {"eval onemax", true}} {
		ctx, interrupt := context.WithCancel(t.Context())
		terminal := stalled{interrupt: interrupt, until: ctx.Done()}
		if c.stalls {
			terminal.until = t.Context().Done()
		}
		if status := peakbench(ctx, strings.Fields(c.command), terminal, terminal, io.Discard); status != exitFailure {
			t.Errorf("%+v has the status %d", c, status)
		}
	}
}
