package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/child"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/record"
)

// A runCommand is the flags of "peakbench run".
type runCommand struct {
	harness bench.Harness
	plan    bench.Plan
	size    bench.Size
	out     *output
}

func newRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PLAN.toml]",
		Short: "Run a study: compare algorithms on tasks",
		Long: `Run every algorithm several times on every task, and compare them with each other and with
random search. Before that, measure each task's landscape and forecast whether a genetic algorithm
will beat random search there. With no arguments this runs the default study.

Name tasks with -t and algorithms with -a, or in a plan file, which the flags override.
"peakbench list" shows the built-in ones. Name your own as py:FILE or exec:COMMAND.

It prints an overview of at most 80 lines; --table all prints every table.
Every study is kept, in --out or in a new folder under peakbench-runs.`,
		Example: `  peakbench run
  peakbench run -t onemax -t sphere:n=5 -a ga:population=20,100 --runs 30 --out my-study
  peakbench run --out my-study --resume -a cmaes
  peakbench run -t bbob:n=2,5,10 -a cmaes -a 'ours=exec:python3 my_search.py' --budget 1000n
  peakbench run -t py:sim.py -a cmaes -a py:mine.py,sigma=0.1,0.3 --budget 500
  peakbench run plan.toml --table summary --format csv`,
		Args: cobra.MaximumNArgs(1),
	}
	r := &runCommand{plan: bench.Plan{Seed: addSeed(cmd), Walks: new(bench.DefaultWalks)}}
	addTasks(cmd, &r.plan.Tasks)
	addAlgorithms(cmd, &r.plan.Algorithms)
	addCount(cmd, &r.size.Runs, "runs", 1, "runs of each algorithm on each task (default the task's)")
	addBudget(cmd, &r.size, "evaluations in each run, such as 20000, or 1000n for each gene (default the task's)")
	addCount(cmd, r.plan.Walks, "walks", 0, "random walks on each landscape, fewer for py: and exec:; 0 skips them")
	addWorkers(cmd, &r.harness.Workers)
	addTimeout(cmd, &r.harness.Timeout)
	addStore(cmd, &r.harness)
	cmd.Flags().Var((*shard)(&r.harness.Shard), "shard", "run only part I of N, counting from 0, and store it in --out")
	r.out = addOutput(cmd, studyTables())
	cmd.RunE = r.run
	return cmd
}

func (r *runCommand) run(cmd *cobra.Command, args []string) error {
	plan, err := readPlan(args)
	if err != nil {
		return err
	}
	h := r.harness
	if h.Resume && h.Dir != "" && len(args)+len(r.plan.Tasks) == 0 {
		if _, err := store.ReadManifest(h.Dir); errors.Is(err, store.ErrNoStudy) {
			return err // a mistyped folder must not start the default study
		}
	}
	bar := newProgress(cmd)
	h.Progress = bar.update
	h.Estimate = func(e bench.Estimate) { cmd.PrintErrln(estimateText(e)) }
	study, err := h.Run(cmd.Context(), r.override(plan, cmd.Flags()))
	bar.clear()
	if study == nil {
		return err
	}
	return r.conclude(cmd, args, study, err)
}

// conclude prints what there is, and returns all that went wrong.
func (r *runCommand) conclude(cmd *cobra.Command, args []string, study *results.Study, err error) error {
	h := r.harness
	switch {
	case errors.As(err, new(store.Change)):
		err = fmt.Errorf("the study stopped: %w\nNo run of the new version is kept. Undo the change to go on with "+
			"the old one, add --retry to make all its runs again, or --accept-change if it is harmless: %s",
			err, resumption(cmd, args, h.Dir))
	case err != nil:
		err = fmt.Errorf("the study stopped: %w\nWhat has finished is kept. To go on: %s", err, resumption(cmd, args, h.Dir))
	case len(store.Pending(&study.Study, h.Shard)) > 0:
		err = bench.ErrProgramNotNamed
	}
	if h.Shard.Count > 0 {
		cmd.PrintErrf("When all shards have run, see: %s\n", reportCommand([]string{h.Dir}))
	} else {
		err = errors.Join(r.out.printStudy(study.Analysis(), h.Dir), err)
		tellCaveats(cmd, &study.Study)
		cmd.PrintErrf("The study is in %s\n", h.Dir)
	}
	if study.Failures() > 0 {
		err = errors.Join(errors.New(failureSummary(&study.Study, h.Dir)), err, firstPythonFailure(&study.Study))
	}
	return err
}

// firstPythonFailure returns that of the first run in Python that crashed, or nil. A table would
// break the lines of its traceback.
func firstPythonFailure(study *record.Study) error {
	for _, run := range study.Runs {
		task, algorithm := study.Task(run.Task), study.Algorithm(run.Algorithm)
		if run.Crashed() && (task.Name == record.PythonName || algorithm.Name == record.PythonName) {
			cause := fmt.Errorf("run %d of %s on %s: %s", run.Number, algorithm.Label, task.Label, run.Error)
			return child.Failure{Cause: cause, Stderr: run.Stderr}
		}
	}
	return nil
}

// override returns a plan in which the flags that were given have their way.
func (r *runCommand) override(plan bench.Plan, given *pflag.FlagSet) bench.Plan {
	if given.Changed("task") {
		plan = plan.WithTasks(r.plan.Tasks)
	}
	if given.Changed("algorithm") {
		plan.Algorithms = r.plan.Algorithms
	}
	if given.Changed("seed") {
		plan.Seed = r.plan.Seed
	}
	if given.Changed("walks") {
		plan.Walks = r.plan.Walks
	}
	for key, size := range plan.Task {
		plan.Task[key] = r.size.Or(size)
	}
	return plan.WithSize(r.size.Or(plan.Size()))
}

// readPlan reads the plan that a command's arguments name, if they name one.
func readPlan(args []string) (bench.Plan, error) {
	if len(args) == 0 {
		return bench.Plan{}, nil
	}
	plan, err := bench.ReadPlan(args[0])
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(args[0]) != ".toml" {
		return plan, usage.Errorf("there is no plan file %s; to name a task, use: run -t %s",
			args[0], shellquote.Join(args[0]))
	}
	return plan, err
}

type shard record.Shard

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s *shard) Set(text string) error {
	indexText, countText, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return errors.New("it must be I/N with I from 0 to N-1, such as 0/4")
	}
	*s = shard{Index: index, Count: count}
	return nil
}
