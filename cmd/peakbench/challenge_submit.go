package main

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kballard/go-shellquote"

	"github.com/peakbench/peakbench/bench/challenge"
)

func newChallengeSubmit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit DIR | -a ALGORITHM | -- COMMAND...",
		Short: "Check an entry and add it to the board",
		Long: `Check an entry's lists for the four ranked tiers, and add them to the board's folder. To enter
the project's board, do this in a clone and open a pull request with the new folder.`,
		Example: `  peakbench challenge submit --name mine --author Ada -- python3 mine/main.py
  peakbench challenge submit my-lists --name "my lists" --board our-board`,
	}
	var label challenge.Label
	var judge challenge.Judge
	from, seed, board, out := addSource(cmd), addFreshSeed(cmd), addBoard(cmd), addOutput(cmd, []string{"scores"})
	cmd.Flags().StringVar(&label.Name, "name", "", "the entry's `NAME` (default that in its entry.toml)")
	cmd.Flags().StringVar(&label.Author, "author", "", "who made it, as `TEXT`")
	cmd.Flags().StringVar(&label.Description, "description", "", "its idea, as `TEXT`")
	cmd.Flags().StringVar(&label.Method, "method", "", "how it was made, as `TEXT` (default the command)")
	addWorkers(cmd, &judge.Workers)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir := cmp.Or(*board, findBoard())
		if dir == "" {
			return wrongCall{errors.New("the project's board is in a clone of it; run this there, or name a folder with --board")}
		} else if len(from.algorithms) > 1 {
			return wrongCall{errors.New("an entry is one algorithm; submit them one at a time")}
		}
		// A program may take long, so its name is checked first.
		if _, err := challenge.Vacancy(dir, label); err != nil && from.dir == "" {
			return wrongCall{err}
		}
		judge.Seed = seed()
		entry, err := from.entry(cmd, challenge.Ranked(), judge.Seed)
		if err != nil {
			return err
		}
		entry.Label = challenge.Label{
			Name: cmp.Or(label.Name, entry.Name), Author: cmp.Or(label.Author, entry.Author, "anonymous"),
			Description: cmp.Or(label.Description, entry.Description),
			Method:      cmp.Or(label.Method, entry.Method, shellquote.Join(from.command...), strings.Join(from.algorithms, "")),
		}
		if _, err := challenge.Vacancy(dir, entry.Label); err != nil {
			return wrongCall{err}
		}
		card, err := judge.Score(cmd.Context(), entry)
		if err != nil {
			return err
		}
		path, err := challenge.Submit(dir, entry, time.Now())
		if err != nil {
			return err
		}
		see := []string{"peakbench", "challenge", "board"}
		if *board != "" {
			see = append(see, "--board", *board)
		}
		defer cmd.PrintErrf("Added %s. See its place with: %s\n", path, shellquote.Join(see...))
		return out.print(judge.ScoreTable(card))
	}
	return cmd
}
