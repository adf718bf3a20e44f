package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench/challenge"
)

func newChallenge() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:   "challenge",
		Short: "Enter the needle challenge, and see its board",
		Long: `The challenge is to find a hidden target quickly, when a miss tells nothing about where it is.
There are several kinds of target, called tiers, and an entry is a list of points to try on each.
Random search scores 0, and the proved ceiling is 1. docs/challenge.md has the rules.`,
		Example: `  peakbench challenge new mine
  peakbench challenge submit --name mine -- go run mine/main.go
  peakbench challenge board`,
	})
	cmd.AddCommand(newChallengeNew(), newChallengeScore(), newChallengeSubmit(), newChallengeBoard())
	return cmd
}

func newChallengeNew() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a working entry program to start from",
		Example: "  peakbench challenge new mine --lang python",
		Args:    cobra.ExactArgs(1),
	}
	language := addChoice(cmd, "lang", "go", "the program's language", "go", "python")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		command, err := challenge.WriteTemplate(args[0], language.value)
		if err != nil {
			return err
		}
		submit := []string{"--name", filepath.Base(args[0])}
		if findBoard() == "" {
			submit = append(submit, "--board", "board")
		}
		cmd.PrintErrf("Wrote %s, which guesses at random. Improve it, then:\n", command[len(command)-1])
		cmd.PrintErrf("  peakbench challenge score -- %s\n", shellquote.Join(command...))
		cmd.PrintErrf("  peakbench challenge submit %s -- %s\n", shellquote.Join(submit...), shellquote.Join(command...))
		return nil
	}
	return cmd
}

// addFreshSeed returns a function that gives --seed, or else a seed that nobody knew.
func addFreshSeed(cmd *cobra.Command) func() uint64 {
	var seed uint64
	cmd.Flags().Var(parsed[uint64]{&seed, "N", parseSeed}, "seed",
		"seed of all random draws (default a fresh one, which is printed)")
	return func() uint64 {
		if cmd.Flags().Changed("seed") {
			return seed
		}
		return rand.Uint64N(1e15) // a spreadsheet keeps 15 digits
	}
}

func addBoard(cmd *cobra.Command) *string {
	return cmd.Flags().String("board", "", "the board's `DIR` (default the project's)")
}

// findBoard returns the board of the clone that holds the working folder, or "".
func findBoard() string {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	for up := "."; ; up = filepath.Join(up, "..") {
		path := filepath.Join(up, "bench", "challenge", "board")
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return path
		}
		if dir := filepath.Join(here, up); dir == filepath.Dir(dir) {
			return ""
		}
	}
}
