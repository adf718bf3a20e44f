package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/reproduce"
	"github.com/peakbench/peakbench/results"
)

func newReproduce() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:   "reproduce",
		Short: "Repeat the experiments of the sources",
		Example: `  peakbench reproduce ventresca
  peakbench reproduce hinton-nowlan --runs 20 --figures pdf`,
	})
	for _, source := range reproduce.Sources() {
		sub := &cobra.Command{Use: source.Name, Short: source.Summary, Example: "  peakbench reproduce " + source.Name, Args: cobra.NoArgs}
		e, seed, runs := addExperiment(sub, source.Tables), addSeed(sub), 0
		if source.Name == "ventresca" {
			addCount(sub, &runs, "walks", 1, "walks on each landscape (default the paper's 1000)")
		} else {
			addCount(sub, &runs, "runs", 1, "runs behind each figure (default 200)")
		}
		sub.RunE = func(cmd *cobra.Command, _ []string) error {
			if most := 10_000; runs > most {
				return wrongCall{fmt.Errorf("a reproduction takes at most %d runs or walks, not %d", most, runs)}
			}
			return e.conduct(cmd, func(h bench.Harness) (results.Findings, error) { return source.Run(cmd.Context(), h, *seed, runs) })
		}
		cmd.AddCommand(sub)
	}
	return cmd
}
