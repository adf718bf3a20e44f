package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// An optimizeCommand is the flags of "peakbench optimize".
type optimizeCommand struct {
	harness      bench.Harness
	optimization bench.Optimization
	size         bench.Size
	out          *output
}

func newOptimize() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "optimize TASK",
		Short: "Find a good answer to one task, in one run",
		Long: `Make one run of the algorithm auto, or of another, and print the best answer that it found. There is
no baseline and no landscape analysis, so this suits a function that is expensive.

Every evaluation is stored as it ends. After Ctrl-C, an exception or a kill, --resume goes on without
paying for any of them again, and it may be given a larger budget. report, eval and export read the folder.`,
		Example: `  peakbench optimize py:sim.py --budget 200 --out best
  peakbench optimize py:sim.py --budget 500 --out best --resume
  peakbench optimize 'exec:./simulator' -a cmaes --workers 8 --time 2h
  peakbench export best --to evaluations`,
		Args: cobra.ExactArgs(1),
	}
	o := &optimizeCommand{optimization: bench.Optimization{Seed: addSeed(cmd)}}
	cmd.Flags().StringVarP(&o.optimization.Algorithm, "algorithm", "a", "", "the `NAME` of the algorithm (default auto)")
	addBudget(cmd, &o.size, "evaluations, such as 200, or 50n for each gene (default the task's)")
	addTime(cmd, &o.optimization.Time, "time", "begin no evaluation after this time, such as 30m")
	addCount(cmd, &o.harness.Workers, "workers", 1, "evaluations to make at once; results do not depend on it (default 1)")
	addTime(cmd, &o.harness.Timeout, "timeout", "how long one evaluation may take (default no limit)")
	addStore(cmd, &o.harness)
	o.out = addOutput(cmd, studyTables())
	cmd.RunE = o.run
	return cmd
}

func (o *optimizeCommand) run(cmd *cobra.Command, args []string) error {
	h, asked := o.harness, o.optimization
	asked.Task, asked.Budget, asked.BudgetPerGene = args[0], o.size.Budget, o.size.BudgetPerGene
	if !cmd.Flags().Changed("seed") {
		asked.Seed = nil
	}
	status := &optimizeStatus{cmd: cmd, bar: newProgress(cmd), shown: time.Now()}
	asked.Progress = status.update

	study, err := h.Optimize(cmd.Context(), asked)
	status.bar.clear()
	if study == nil {
		return err
	}
	if len(study.Runs) > 0 {
		err = errors.Join(err, o.print(cmd, study, h.Dir))
	}
	if err == nil && study.Failures() > 0 {
		return errors.New(failureSummary(&study.Study, h.Dir))
	}
	cmd.PrintErrf("The run is in %s\n", h.Dir)
	if err != nil {
		cmd.PrintErrf("To go on: %s\n", resumption(cmd, args, h.Dir))
	}
	return err
}

func (o *optimizeCommand) print(cmd *cobra.Command, study *results.Study, dir string) error {
	a := study.Analysis()
	if o.out.table.value != "" || o.out.format.value != string(table.Text) {
		o.out.table.value = cmp.Or(o.out.table.value, "best")
		return o.out.printStudy(a, dir)
	}
	return report.WriteAnswer(cmd.OutOrStdout(), a, o.out.width())
}

// An optimizeStatus shows the progress and the best fitness so far: in a bar on a terminal, and
// elsewhere in a line now and then.
type optimizeStatus struct {
	cmd   *cobra.Command
	bar   *progress
	shown time.Time
}

func (s *optimizeStatus) update(evaluations, budget int, best float64) {
	interval := 5 * time.Second
	if s.bar.w != nil {
		interval = 100 * time.Millisecond
	}
	if time.Since(s.shown) < interval {
		return
	}
	s.shown = time.Now()
	text := fmt.Sprintf("best %.6g", best)
	if math.IsNaN(best) {
		text = "no fitness yet"
	}
	if s.bar.w == nil {
		s.cmd.PrintErrf("%d of %d evaluations, %s\n", evaluations, budget, text)
		return
	}
	if s.bar.bar == nil {
		s.bar.update(text, 0, budget)
	}
	s.bar.bar.Describe(text)
	s.bar.update(text, evaluations, budget)
}
