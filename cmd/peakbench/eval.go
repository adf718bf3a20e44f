package main

import (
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

A task that draws its instances is evaluated on the one that --run meets in a study with --seed.`,
		Example: `  echo '{"reals":[1,2]}' | peakbench eval sphere:n=2
  peakbench eval henon:net=snn genomes.jsonl`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: offer("tasks"),
	}
	seed, run := addSeed(cmd), 1
	addCount(cmd, &run, "run", 1, "the run whose instance to use")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		task, err := bench.Harness{}.Task(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		genomes, err := readGenomes(task.Space(), cmd.InOrStdin(), args[1:])
		if err != nil {
			return wrongCall{err}
		}
		fitness, err := task.Evaluate(cmd.Context(), task.InstanceSeed(*seed, run), genomes)
		for _, f := range fitness {
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), f); err != nil {
				return err
			}
		}
		return err
	}
	return cmd
}

// readGenomes reads them all, so that a malformed one is refused before any work.
func readGenomes(space *functions.Space, in io.Reader, file []string) (functions.Batch, error) {
	const lineMiB, totalMiB, overhead = 64, 512, 128
	name := "standard input"
	if len(file) > 0 && file[0] != "-" {
		opened, err := os.Open(file[0])
		if err != nil {
			return functions.Batch{}, err
		}
		defer opened.Close()
		in, name = opened, file[0]
	}
	var read []functions.Batch
	err := textfile.Lines(in, name, lineMiB, func(line []byte) error {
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
