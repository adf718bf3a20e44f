// Peakbench measures a fitness landscape, forecasts how search will fare there, runs
// the searches, and says whether the forecast held. Run "peakbench help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
)

const (
	exitFailure   = 1
	exitWrongCall = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(peakbench(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func peakbench(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever fails before a command starts is a mistake in its flags or arguments.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !started {
		fmt.Fprintf(stderr, "peakbench: %s; see \"%s --help\"\n", strings.Join(strings.Fields(err.Error()), " "), cmd.CommandPath())
		return exitWrongCall
	}
	message := err.Error()
	if failure, ok := errors.AsType[child.Failure](err); ok && failure.Stderr != "" {
		message += "; its standard error ends:\n" + failure.Stderr
	}
	fmt.Fprintf(stderr, "peakbench: %s\n", message)
	if errors.As(err, new(usage.Error)) || errors.As(err, new(wrongCall)) || errors.As(err, new(bench.Refusal)) {
		return exitWrongCall
	}
	return exitFailure
}

func newRoot() *cobra.Command {
	kernels, err := functions.Kernels()
	if err != nil {
		kernels = err.Error()
	}
	root := &cobra.Command{
		Use:   "peakbench",
		Short: "A benchmark harness for evolutionary search",
		Long: `Peakbench measures a fitness landscape, forecasts how search will fare there, runs the
searches, and says whether the forecast held.`,
		Example: `  peakbench run                          the default study
  peakbench run -t onemax -a ga -a walk  a study of your own
  peakbench list                         the tasks, algorithms and parameters`,
		Version:       fmt.Sprintf("%s, kernels: %s", bench.Version(), kernels),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newRun(), newLandscape(), newEval(), newList(), newPredict(), newReproduce(), newReport(), newExport(), newSlurm(), newChallenge())
	return root
}

// group makes a command that only holds others refuse anything but their names.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		return wrongCall{fmt.Errorf("%q is not a whole command; follow %s with %s", strings.Join(append([]string{cmd.Name()}, args...), " "), cmd.Name(), words.Or(names))}
	}
	return cmd
}

// A wrongCall is a mistake in what the user asked for or handed in.
type wrongCall struct{ error }
