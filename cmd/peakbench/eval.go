package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
)

// An evalCommand is the flags of "peakbench eval".
type evalCommand struct {
	harness bench.Harness
	query   inspect.AnswerQuery
	seed    *uint64
	test    bool
	plot    *string
}

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval TASK [FILE]",
		Short: "Print the fitness of genomes",
		Long: `Read one genome a line, {"reals":[…],"bits":"0110…"}, from FILE or standard input, and print
one fitness a line in full precision. Other keys are ignored. A task with variables takes
{"values":{"NAME":VALUE,…}}, as the table "best" gives it. For a task with constraints a line is JSON,
with the fitness, the constraints, the equalities, the violation, and whether the genome is feasible.

A task that draws its instances is evaluated on the one that --run meets in a study with --seed.
With --study, the genome is the answer of a stored run, on that run's instance. TASK may then
also be a variant of the study's task, such as one with a longer episode.`,
		Example: `  echo '{"reals":[1,2]}' | peakbench eval sphere:n=2
  echo '{"values":{"gain":2.5,"taps":3,"mode":"leak"}}' | peakbench eval py:sim.py
  peakbench eval henon:net=snn genomes.jsonl
  peakbench eval pendulum:seconds=60 --study my-study -a ga --run 3 --plot pole.svg
  peakbench eval pendulum:seconds=400,angle=-5 --study my-study -a ga --all`,
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return completeTask(cmd, args, typed)
		},
	}
	e := &evalCommand{seed: addSeed(cmd), plot: addPlot(cmd, "what the best of the genomes does")}
	flags := cmd.Flags()
	addCount(cmd, &e.query.Run, "run", 1, "the run's number (default 1, or with --study the best run)")
	flags.BoolVar(&e.test, "test", false, "print the held-out score in place of the fitness")
	flags.StringVar(&e.harness.Dir, "study", "", "take the genome from the study in `DIR`")
	flags.StringVarP(&e.query.Algorithm, "algorithm", "a", "",
		"with --study, the `ALGORITHM` whose run to take (default the best)")
	flags.StringVar(&e.query.From, "from", "", "with --study, the `TASK` whose run to take (default the nearest)")
	flags.BoolVar(&e.query.All, "all", false, "with --study, take every run and not only the best")
	cmd.MarkFlagsMutuallyExclusive("study", "seed")
	addTimeout(cmd, &e.harness.Timeout)
	cmd.RunE = e.run
	return cmd
}

// A sample is some genomes on one instance.
type sample struct {
	genomes      functions.Batch
	instanceSeed uint64
}

func (e *evalCommand) run(cmd *cobra.Command, args []string) error {
	e.harness.Notify = notifier(cmd)
	e.query.Task = args[0]
	read := e.fromFile
	if e.harness.Dir != "" {
		read = e.fromStudy
	}
	task, samples, err := read(cmd, args[1:])
	if err != nil {
		return err
	}
	best, err := e.print(cmd, task, samples)
	if err != nil || *e.plot == "" {
		return err
	}
	drawn, err := inspect.Plot(task, best.instanceSeed, best.genomes.At(0))
	if err != nil {
		return err
	}
	return save(cmd, drawn, *e.plot)
}

// checkPlot refuses a plot that cannot be drawn, before any work.
func (e *evalCommand) checkPlot(task *bench.ResolvedTask) error {
	if *e.plot == "" {
		return nil
	}
	return inspect.CheckPlot(task)
}

func (e *evalCommand) fromFile(cmd *cobra.Command, file []string) (*bench.ResolvedTask, []sample, error) {
	if e.query.Algorithm != "" || e.query.From != "" || e.query.All {
		return nil, nil, usage.Errorf("--algorithm, --from and --all pick stored runs; name their folder with --study")
	}
	task, err := e.harness.Task(cmd.Context(), e.query.Task)
	if err != nil {
		return nil, nil, err
	}
	if err := e.checkPlot(task); err != nil {
		return nil, nil, err
	}
	genomes, err := readGenomes(cmd, inspect.Domain(task), file)
	return task, []sample{{genomes, task.InstanceSeed(*e.seed, max(e.query.Run, 1))}}, usage.Wrap(err)
}

func (e *evalCommand) fromStudy(cmd *cobra.Command, file []string) (*bench.ResolvedTask, []sample, error) {
	if len(file) > 0 {
		return nil, nil, usage.Errorf("the genome comes from either FILE or --study; remove one")
	}
	task, answers, err := inspect.StoredAnswers(cmd.Context(), e.harness, e.query)
	if err != nil {
		return nil, nil, err
	}
	if err := e.checkPlot(task); err != nil {
		return nil, nil, err
	}
	var samples []sample
	for _, answer := range answers {
		note := fmt.Sprintf("The best genome of run %d of %s on %s", answer.Run, answer.Algorithm, answer.Task)
		if answer.Infeasible {
			note = fmt.Sprintf("The closest genome of run %d of %s on %s, which found none that is feasible",
				answer.Run, answer.Algorithm, answer.Task)
		}
		if answer.Outdated {
			note += ", whose stored fitness was another, since the task has changed"
		}
		cmd.PrintErrln(words.Printable(note) + ":")
		samples = append(samples, sample{answer.Genome, answer.InstanceSeed})
	}
	return task, samples, nil
}

// print prints the score of every genome, and returns the best one.
func (e *evalCommand) print(cmd *cobra.Command, task *bench.ResolvedTask, samples []sample) (best sample, err error) {
	sign, top := task.Goal().Direction.Sign(), math.Inf(-1)
	best = samples[0]
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, s := range samples {
		var values, rows []float64
		if e.test {
			values, err = inspect.Test(cmd.Context(), task, s.instanceSeed, s.genomes)
		} else {
			values, rows, err = inspect.Evaluate(cmd.Context(), task, s.instanceSeed, s.genomes)
		}
		if err != nil {
			return best, err
		}
		for i, value := range values {
			length := len(rows) / len(values)
			row := rows[i*length:][:length]
			fmt.Fprintln(out, formatScore(task.Space(), value, row))
			if sign*value > top && task.Space().Violation(row) == 0 {
				top = sign * value
				best = sample{s.genomes.Slice(i, i+1), s.instanceSeed}
			}
		}
	}
	return best, out.Flush()
}

// formatScore writes a score alone, or as JSON with its row of constraints.
func formatScore(space *functions.Space, score float64, row []float64) string {
	if len(row) == 0 {
		return fmt.Sprint(score)
	}
	violation := space.Violation(row)
	if !stats.IsFinite(score) || math.IsNaN(violation) {
		return `{"fitness":null,"constraints":null,"equalities":null,"violation":null,"feasible":false}`
	}
	text, _ := json.Marshal(struct { // its numbers are finite
		Fitness     float64   `json:"fitness"`
		Constraints []float64 `json:"constraints"`
		Equalities  []float64 `json:"equalities"`
		Violation   float64   `json:"violation"`
		Feasible    bool      `json:"feasible"`
	}{score, row[:space.Constraints], row[space.Constraints:], violation, violation == 0})
	return string(text)
}
