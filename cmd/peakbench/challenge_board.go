package main

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench/challenge"
)

func newChallengeBoard() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "board",
		Short: "Score every entry afresh, beside the built-in algorithms",
		Long: `Score every entry on fresh islands, beside the built-in algorithms, and rank them. No entrant's
code is run. In a clone this reads the board's folder, and elsewhere the copy in the program.`,
		Example: `  peakbench challenge board
  peakbench challenge board --seed 7 --plot curves.pdf --table scores`,
		Args: cobra.NoArgs,
	}
	var judge challenge.Judge
	seed, board, out := addFreshSeed(cmd), addBoard(cmd), addOutput(cmd, []string{"board", "scores"})
	plot := addPlot(cmd, "the success curves (default in a new folder under peakbench-runs)")
	addWorkers(cmd, &judge.Workers)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		entries, broken := challenge.ReadBoard(cmp.Or(*board, findBoard()))
		if len(entries) == 0 && errors.Is(broken, fs.ErrNotExist) {
			return wrongCall{broken}
		}
		judge.Seed = seed()
		bar := newProgress(cmd)
		standings, err := judge.Standings(cmd.Context(), entries, bar.update)
		if bar.clear(); err != nil {
			return err
		}
		path := cmp.Or(string(*plot), filepath.Join(folder(""), "curves.svg"))
		return errors.Join(out.print(judge.BoardTables(standings)...), save(cmd, challenge.Curves(standings), path), broken)
	}
	return cmd
}
