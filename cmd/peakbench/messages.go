package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// notifier returns a function that prints a note on standard error.
func notifier(cmd *cobra.Command) func(note string) {
	return func(note string) { cmd.PrintErrln(words.Printable(note)) }
}

func tellCaveats(cmd *cobra.Command, study *record.Study) {
	for _, caveat := range study.Caveats() {
		notifier(cmd)(caveat)
	}
}

// resumption returns the command that goes on with this one.
func resumption(cmd *cobra.Command, args []string, dir string) string {
	command := slices.Concat(strings.Fields(cmd.CommandPath()), args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch {
			case flag.Name == "out" || flag.Name == "resume":
			case flag.Value.Type() == "bool":
				command = append(command, "--"+flag.Name+"="+value)
			default:
				command = append(command, "--"+flag.Name, value)
			}
		}
	})
	return shellquote.Join(append(command, "--out", dir, "--resume")...)
}

// failureSummary says what a single table or an export might not show.
func failureSummary(study *record.Study, dirs ...string) string {
	withoutFitness := len(study.TasksWithoutFitness())
	var parts []string
	if crashes := study.Failures() - withoutFitness; crashes > 0 {
		parts = append(parts, fmt.Sprintf("%d of the study's runs or landscapes crashed", crashes))
	}
	if withoutFitness > 0 {
		parts = append(parts, fmt.Sprintf("every evaluation failed on %d of the study's tasks", withoutFitness))
	}
	return strings.Join(parts, ", and ") + "; see: " + reportCommand(dirs, "--table", "failures")
}
