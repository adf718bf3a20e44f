package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/textfile"
)

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval TASK [FILE]",
		Short: "Print the fitness of genomes",
		Long: `Read one genome a line, {"reals":[…],"bits":"0110…"}, from FILE or standard input, and print
one fitness a line in full precision. Other keys are ignored.

A task that draws its instances is evaluated on the one that --run meets in a study with --seed.
With --study, the genome is the best of a stored run, on that run's instance.`,
		Example: `  echo '{"reals":[1,2]}' | peakbench eval sphere:n=2
  peakbench eval henon:net=snn genomes.jsonl
  peakbench eval pendulum:seconds=60 --study my-study -a ga --run 3 --plot pole.svg`,
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return offer("tasks")(cmd, args, typed)
		},
	}
	e := &evaluation{seed: addSeed(cmd), plot: addPlot(cmd, "what the best of the genomes does")}
	addCount(cmd, &e.run, "run", 1, "the run's number (default 1, or with --study the best run)")
	cmd.Flags().StringVar(&e.study, "study", "", "take the genome from the study in `DIR`")
	cmd.Flags().StringVarP(&e.algorithm, "algorithm", "a", "", "with --study, the `ALGORITHM` whose run to take (default the best)")
	cmd.MarkFlagsMutuallyExclusive("study", "seed")
	addTimeout(cmd, &e.harness.Timeout)
	cmd.RunE = e.do
	return cmd
}

type evaluation struct {
	harness          bench.Harness
	seed             *uint64
	run              int
	study, algorithm string
	plot             *figurePath
}

func (e *evaluation) do(cmd *cobra.Command, args []string) error {
	task, err := e.harness.Task(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	portray, err := task.Portraitist()
	if err != nil && *e.plot != "" {
		return err
	}
	genomes, instance, err := e.genomes(cmd, task, args[1:])
	if err != nil {
		return wrongCall{err}
	}
	fitness, err := task.Evaluate(cmd.Context(), instance, genomes)
	best, sign, out := 0, task.Goal().Direction.Sign(), bufio.NewWriter(cmd.OutOrStdout())
	for i, f := range fitness {
		if fmt.Fprintln(out, f); sign*f > sign*fitness[best] {
			best = i
		}
	}
	if err = errors.Join(err, out.Flush()); err != nil || *e.plot == "" {
		return err
	}
	portrait, err := portray(instance, genomes.At(best))
	if err != nil {
		return err
	}
	return save(cmd, portrait, string(*e.plot))
}

func (e *evaluation) genomes(cmd *cobra.Command, task *bench.Task, file []string) (_ functions.Batch, instanceSeed uint64, _ error) {
	switch {
	case e.study == "" && e.algorithm != "":
		return functions.Batch{}, 0, errors.New("--algorithm picks a stored run; name its folder with --study")
	case e.study == "":
		genomes, err := readGenomes(cmd, task.Space(), file)
		return genomes, task.InstanceSeed(*e.seed, max(e.run, 1)), err
	case len(file) > 0:
		return functions.Batch{}, 0, errors.New("the genome comes from either FILE or --study; remove one")
	}
	find, err := bench.Found(e.study, task, e.algorithm, e.run)
	if err == nil {
		cmd.PrintErrf("The best genome of run %d of %s:\n", find.Run, find.Algorithm)
	}
	return find.Genome, find.InstanceSeed, err
}

// readGenomes reads them all, so that a malformed one is refused before any work.
func readGenomes(cmd *cobra.Command, space *functions.Space, file []string) (functions.Batch, error) {
	const lineMiB, totalMiB, overhead = 64, 512, 128
	in, name := cmd.InOrStdin(), "standard input"
	if len(file) > 0 && file[0] != "-" {
		opened, err := os.Open(file[0])
		if err != nil {
			return functions.Batch{}, err
		}
		defer opened.Close()
		in, name = opened, file[0]
	}
	var read []functions.Batch
	err := textfile.Lines(interruptible(cmd.Context(), in), name, lineMiB, func(line []byte) error {
		if len(read)*(space.Bytes()+overhead) > totalMiB<<20 {
			return fmt.Errorf("the genomes pass the limit of %d MiB; split the file", totalMiB)
		}
		genome, err := space.Decode(line)
		read = append(read, genome)
		return err
	})
	if err == nil && len(read) == 0 {
		err = errors.New(name + ` has no genome; write one a line, as {"reals":[…],"bits":"0110…"}`)
	}
	if err != nil {
		return functions.Batch{}, err
	}
	genomes := space.NewBatch(len(read))
	for i, genome := range read {
		genomes.At(i).Set(genome.At(0))
	}
	return genomes, nil
}

// interruptible returns a reader that ends with the context, even while it waits for a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	pipe, feed := io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(feed, r)
		feed.CloseWithError(err)
	}()
	return pipe
}
