package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
)

func newRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Measure landscapes, forecast, run the searches and compare them",
		Long: `Run a study: measure each task's landscape, forecast whether a GA will beat random search
there, run every algorithm on every task, and compare. With no arguments it runs the default study.

Every study is kept, in --out or in a new folder under peakbench-runs.`,
		Example: `  peakbench run
  peakbench run -t onemax -t sphere:n=5 -a ga -a ga:population=20 --runs 30
  peakbench run -t henon --budget 2000 --walks 0 --table summary --format csv`,
		Args: cobra.NoArgs,
	}
	var harness bench.Harness
	plan := bench.Plan{Seed: addSeed(cmd), Walks: new(bench.DefaultWalks)}
	addTasks(cmd, &plan.Tasks)
	addAlgorithms(cmd, &plan.Algorithms)
	addCount(cmd, &plan.Runs, "runs", 1, "runs of each algorithm on each task (default the task's)")
	addCount(cmd, &plan.Budget, "budget", 1, "evaluations in each run (default the task's)")
	addCount(cmd, plan.Walks, "walks", 0, "walks on each landscape; 0 skips the landscapes")
	addWorkers(cmd, &harness.Workers)
	addTimeout(cmd, &harness.Timeout)
	addOut(cmd, &harness.Dir)
	out := addOutput(cmd, namesOf(new(results.Study).Tables()))

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		bar := newProgress(cmd)
		harness.Dir, harness.Progress = folder(harness.Dir), bar.update
		harness.Started = func(m *results.Manifest) { warnOfUnsuited(cmd, m) }
		study, err := harness.Run(cmd.Context(), plan)
		bar.clear()
		if study == nil {
			return err
		}
		err = errors.Join(err, out.print(study.Tables()...))
		cmd.PrintErrf("The study is in %s\n", harness.Dir)
		return errors.Join(err, crashes(study))
	}
	return cmd
}

func warnOfUnsuited(cmd *cobra.Command, m *results.Manifest) {
	for _, task := range m.Tasks {
		for _, algorithm := range m.Algorithms {
			if reason := task.Unsuited[algorithm.ID]; reason != "" {
				cmd.PrintErrf("%s is not applicable to %s: %s\n", algorithm.Label, task.Label, reason)
			}
		}
	}
}

func crashes(study *results.Study) error {
	if n := study.Failures(); n > 0 {
		return fmt.Errorf("%d of the study's runs or landscapes crashed; the failures table has the causes", n)
	}
	return nil
}

func addOut(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "out", "", "the `DIR` that keeps what was run (default a new one under peakbench-runs)")
}

// folder returns the folder that the user named, or else a name that is new.
func folder(named string) string {
	if named != "" {
		return named
	}
	return filepath.Join("peakbench-runs", fmt.Sprintf("%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
}
