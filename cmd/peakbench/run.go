package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
)

func newRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PLAN.toml]",
		Short: "Measure landscapes, forecast, run the searches and compare them",
		Long: `Run a study: measure each task's landscape, forecast whether a GA will beat random search
there, run every algorithm on every task, and compare. With no arguments it runs the default
study. Flags override the plan.

Every study is kept, in --out or in a new folder under peakbench-runs.`,
		Example: `  peakbench run
  peakbench run -t onemax -t sphere:n=5 -a ga -a ga:population=20 --runs 30 --out my-study
  peakbench run --out my-study --resume -a cmaes
  peakbench run -t sphere -a de -a 'exec:python3 my_search.py'
  peakbench run plan.toml --table summary --format csv`,
		Args: cobra.MaximumNArgs(1),
	}
	var harness bench.Harness
	flags := bench.Plan{Seed: addSeed(cmd), Walks: new(bench.DefaultWalks)}
	addTasks(cmd, &flags.Tasks)
	addAlgorithms(cmd, &flags.Algorithms)
	addCount(cmd, &flags.Runs, "runs", 1, "runs of each algorithm on each task (default the task's)")
	addCount(cmd, &flags.Budget, "budget", 1, "evaluations in each run (default the task's)")
	addCount(cmd, flags.Walks, "walks", 0, "walks on each landscape; 0 skips the landscapes")
	addWorkers(cmd, &harness.Workers)
	addTimeout(cmd, &harness.Timeout)
	addOut(cmd, &harness.Dir)
	addResume(cmd, &harness.Resume)
	cmd.Flags().BoolVar(&harness.Retry, "retry", false, "resume, and also run again what crashed")
	cmd.Flags().Var((*shard)(&harness.Shard), "shard", "run only part I, from 0, of N, into its own file in --out")
	out := addOutput(cmd, studyTables())

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		plan, err := readPlan(args)
		if err != nil {
			return err
		}
		if harness.Resume = harness.Resume || harness.Retry; !harness.Resume && harness.Shard.Count == 0 {
			harness.Dir = folder(harness.Dir)
		}
		if harness.Resume && harness.Dir != "" && len(args)+len(flags.Tasks) == 0 {
			if _, err := results.ReadManifest(harness.Dir); errors.Is(err, results.ErrNoStudy) {
				return wrongCall{err} // a mistyped folder must not start the default study
			}
		}
		bar := newProgress(cmd)
		harness.Progress, harness.Started = bar.update, func(m *results.Manifest) { warnOfUnsuited(cmd, m) }
		study, err := harness.Run(cmd.Context(), override(plan, flags, cmd.Flags()))
		if bar.clear(); study == nil {
			return err
		}
		if err != nil {
			err = fmt.Errorf("the study stopped: %w\nWhat has finished is kept. To go on: %s", err, resumption(cmd, args, harness.Dir))
		} else if len(study.Pending(harness.Shard)) > 0 {
			err = errors.New("runs are missing that need an outside program, and a stored study may not start one; name it with -t or -a")
		}
		if harness.Shard.Count > 0 {
			cmd.PrintErrf("When all shards have run, see: %s\n", shellquote.Join("peakbench", "report", harness.Dir))
		} else {
			err = errors.Join(out.print(study.Tables()...), err)
			cmd.PrintErrf("The study is in %s\n", harness.Dir)
		}
		if n := study.Failures(); n > 0 {
			err = errors.Join(fmt.Errorf("%d of the study's runs or landscapes crashed; the failures table has the causes", n), err)
		}
		return err
	}
	return cmd
}

// override returns a plan in which the flags that were given have their way.
func override(plan, flags bench.Plan, given *pflag.FlagSet) bench.Plan {
	if given.Changed("task") {
		plan.Tasks = flags.Tasks
		maps.DeleteFunc(plan.Task, func(label string, _ bench.Size) bool { return !slices.Contains(plan.Tasks, label) })
	}
	if given.Changed("algorithm") {
		plan.Algorithms = flags.Algorithms
	}
	if given.Changed("seed") {
		plan.Seed = flags.Seed
	}
	if given.Changed("walks") {
		plan.Walks = flags.Walks
	}
	plan.Runs, plan.Budget = cmp.Or(flags.Runs, plan.Runs), cmp.Or(flags.Budget, plan.Budget)
	for label, size := range plan.Task {
		plan.Task[label] = bench.Size{Runs: cmp.Or(flags.Runs, size.Runs), Budget: cmp.Or(flags.Budget, size.Budget)}
	}
	return plan
}

// resumption returns the command that goes on with this one.
func resumption(cmd *cobra.Command, args []string, dir string) string {
	words := slices.Concat([]string{"peakbench", "run"}, args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.Name == "retry" {
				words = append(words, "--retry="+value)
			} else if flag.Name != "out" && flag.Name != "resume" {
				words = append(words, "--"+flag.Name, value)
			}
		}
	})
	return shellquote.Join(append(words, "--out", dir, "--resume")...)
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

type shard results.Shard

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s *shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var errs [2]error
	s.Index, errs[0] = strconv.Atoi(index)
	s.Count, errs[1] = strconv.Atoi(count)
	if errors.Join(errs[:]...) != nil || s.Index < 0 || s.Index >= s.Count {
		return errors.New("it must be I/N with I from 0 to N-1, such as 0/4")
	}
	return nil
}
