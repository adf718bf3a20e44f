package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
)

func newLandscape() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "landscape",
		Short: "Measure landscapes from random walks",
		Long: `Measure each task's landscape from random walks that use the task's own mutation step.
With no tasks it measures those of the default study.`,
		Example: `  peakbench landscape -t onemax -t nk:k=16
  peakbench landscape -t henon:net=snn --walks 200 --epsilon 10`,
		Args: cobra.NoArgs,
	}
	var harness bench.Harness
	plan := bench.Plan{Seed: addSeed(cmd), Walks: new(bench.DefaultWalks), Steps: bench.DefaultSteps}
	addTasks(cmd, &plan.Tasks)
	addCount(cmd, plan.Walks, "walks", 1, "walks on each landscape")
	addCount(cmd, &plan.Steps, "steps", 3, "genomes in each walk")
	cmd.Flags().Float64Var(&plan.Epsilon, "epsilon", 0, "the largest change `E` of fitness that counts as level")
	addWorkers(cmd, &harness.Workers)
	addTimeout(cmd, &harness.Timeout)
	out := addOutput(cmd, []string{"landscapes"})

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		bar := newProgress(cmd)
		harness.Progress = bar.update
		study, err := harness.Survey(cmd.Context(), plan, nil)
		bar.clear()
		if study == nil {
			return err
		}
		for i, landscape := range study.Landscapes {
			if landscape.Error != "" {
				err = errors.Join(err, fmt.Errorf("task %s: %s", study.Tasks[i].Label, landscape.Error))
			}
		}
		return errors.Join(err, out.print(study.LandscapeTable()))
	}
	return cmd
}
