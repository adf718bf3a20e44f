package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench/challenge"
	"github.com/peakbench/peakbench/internal/usage"
)

func newChallengeBoard() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "board",
		Short: "Score every entry afresh, beside the built-in algorithms",
		Long: `Score every entry on fresh islands, beside the built-in algorithms, and rank them. No entrant's
code is run. In a clone this reads the board's folder, and elsewhere the copy in the program.
A board of your own, named by --board, is shown with the leader of the project's.`,
		Example: `  peakbench challenge board
  peakbench challenge board --seed 7 --plot curves.pdf --table scores`,
		Args: cobra.NoArgs,
	}
	var judge challenge.Judge
	seed := addFreshSeed(cmd)
	board := addBoard(cmd)
	out := addOutput(cmd, []string{"board", "scores"})
	plot := addPlot(cmd, "the success curves (default in a new folder under peakbench-runs)")
	addWorkers(cmd, &judge.Workers)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		entries, broken := challenge.ReadBoard(cmp.Or(*board, findBoard()))
		if errors.As(broken, new(usage.Error)) {
			return broken
		}
		var project []*challenge.Entry
		if *board != "" {
			project, _ = challenge.ReadBoard(findBoard()) // a broken entry there is no fault of this board
		}
		judge.Seed = seed()
		bar := newProgress(cmd)
		ranking, err := judge.Rank(cmd.Context(), entries, project, bar.update)
		bar.clear()
		if err != nil {
			return err
		}
		path := cmp.Or(*plot, filepath.Join(folder(""), "curves.svg"))
		return errors.Join(out.print(ranking.Tables()...), save(cmd, ranking.Curves(), path), broken)
	}
	return cmd
}
