package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/challenge"
)

func newChallengeScore() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score DIR | -a ALGORITHM | -- COMMAND...",
		Short: "Score a folder of lists, an algorithm or a program",
		Example: `  peakbench challenge score my-lists
  peakbench challenge score -a kronecker -a negsel --tier tile
  peakbench challenge score -- python3 mine/main.py`,
	}
	var judge challenge.Judge
	from, seed, out := addSource(cmd), addFreshSeed(cmd), addOutput(cmd, []string{"scores"})
	names := cmd.Flags().StringSlice("tier", nil, "a tier's `NAME`; repeat for more (default the ranked ones, or those that a folder has)")
	complete(cmd, "tier", cobra.FixedCompletions(challenge.Names(challenge.Tiers()), cobra.ShellCompDirectiveNoFileComp))
	addWorkers(cmd, &judge.Workers)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		tiers, err := challenge.Select(*names...)
		if err != nil {
			return wrongCall{err}
		}
		if len(tiers) == 0 && from.dir == "" {
			tiers = challenge.Ranked()
		}
		judge.Seed = seed()
		cards, err := from.score(cmd, judge, tiers)
		if err != nil {
			return err
		}
		return out.print(judge.ScoreTable(cards...))
	}
	return cmd
}

func (s *source) score(cmd *cobra.Command, judge challenge.Judge, tiers []challenge.Tier) ([]*challenge.Card, error) {
	if len(s.algorithms) == 0 {
		entry, err := s.entry(cmd, tiers, judge.Seed)
		if err != nil {
			return nil, err
		}
		entry.Name = cmp.Or(entry.Name, s.dir, strings.Join(s.command, " "))
		card, err := judge.Score(cmd.Context(), entry)
		return []*challenge.Card{card}, err
	}

	algorithms, cards := make([]*bench.Algorithm, len(s.algorithms)), make([]*challenge.Card, len(s.algorithms))
	var err error
	for i, name := range s.algorithms {
		if algorithms[i], err = (bench.Harness{Timeout: s.timeout}).Algorithm(name); err != nil {
			return nil, err
		}
	}
	for i, algorithm := range algorithms {
		if cards[i], err = judge.ScoreAlgorithm(cmd.Context(), algorithm.Label, algorithm.Source, tiers); err != nil {
			return nil, err
		}
	}
	return cards, nil
}
