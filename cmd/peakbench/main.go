// Peakbench measures a fitness landscape, forecasts how search will fare there, runs
// the searches, and says whether the forecast held. Run "peakbench help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(peakbench(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// endingSignals leaves out those that we were started to ignore, as by nohup.
func endingSignals() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}

// peakbench runs a command line, and returns the exit status.
func peakbench(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	refuseUnknownTopics(root)

	cmd, _, _ := root.Find(args) // execute reports any error
	err := interruptibly(ctx, timeToStop(cmd), func() error { return execute(ctx, root) })
	if err == nil {
		return 0
	}
	message := words.PrintableLines(err.Error())
	if failure, ok := errors.AsType[child.Failure](err); ok && failure.Stderr != "" {
		message += "; its standard error ends:\n" + failure.Stderr
	}
	fmt.Fprintf(stderr, "peakbench: %s\n", message)
	if ctx.Err() == nil && errors.As(err, new(usage.Error)) {
		return exitUsage
	}
	return exitFailure
}

// execute runs the command. Whatever fails before it starts is a mistake in its flags or arguments.
func execute(ctx context.Context, root *cobra.Command) error {
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		oneLine := strings.Join(strings.Fields(err.Error()), " ")
		return usage.Errorf(`%s; see "%s --help"`, oneLine, cmd.CommandPath())
	}
	return err
}

// timeToStop is how long a command may go on after a signal, to print what has finished.
func timeToStop(cmd *cobra.Command) time.Duration {
	if cmd.Name() == "run" || cmd.Name() == "optimize" {
		return time.Minute // its runs stop at once, but the tables of a large study take a while
	}
	return time.Second
}

// interruptibly calls work. Once the context has ended the result is an error, and it
// comes within the given time even if work pays no heed to the context.
func interruptibly(ctx context.Context, timeToStop time.Duration, work func() error) error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	var err error
	select {
	case err = <-result:
	case <-ctx.Done():
		select {
		case err = <-result:
		case <-time.After(timeToStop):
		}
	}
	return cmp.Or(err, context.Cause(ctx))
}

// refuseUnknownTopics makes "help foo" and "completion foo" wrong calls. Cobra's own
// commands would print some help and succeed.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				if _, rest, err := root.Find(topic); err != nil || len(rest) > 0 {
					return fmt.Errorf("there is no command %q", strings.Join(topic, " "))
				}
				return nil
			}
		case "completion":
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func newRoot() *cobra.Command {
	var kernels string
	if set, err := kernel.Select(); err != nil {
		kernels = err.Error()
	} else {
		kernels = set.Name
	}
	root := &cobra.Command{
		Use:   "peakbench",
		Short: "A benchmark harness for evolutionary search",
		Long: `Peakbench compares optimisation algorithms. A study runs each algorithm several times on each
task (a problem to optimise), stores the runs in a folder, and tests which algorithm is better.
It also measures each task's fitness landscape, and advises which algorithm to use there.

Start with "run", and read a stored study with "report". The manual begins in README.md.`,
		Example: `  peakbench run                                         # the default study
  peakbench run -t onemax -a ga -a climb --out my-study # two algorithms on one task
  peakbench report my-study --format html > report.html # its web page
  peakbench list                                        # the tasks, algorithms and parameters`,
		Version:       fmt.Sprintf("%s, kernels: %s", bench.Version(), kernels),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newRun(), newOptimize(), newLandscape(), newEval(), newList(), newPredict(), newReproduce(),
		newReport(), newExport(), newSlurm(), newChallenge(),
	)
	return root
}

// group makes a command that only holds others refuse anything but their names.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		typed := strings.Join(append([]string{cmd.Name()}, args...), " ")
		return usage.Errorf("%q is not a whole command; follow %s with %s", typed, cmd.Name(), words.Or(names))
	}
	return cmd
}
