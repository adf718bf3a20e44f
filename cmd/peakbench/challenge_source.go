package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/challenge"
	"github.com/peakbench/peakbench/internal/usage"
)

// An entrySource is where an entry comes from: a folder, algorithms or a command.
type entrySource struct {
	dir        string
	algorithms []string
	command    []string
	timeout    time.Duration
}

func addEntrySource(cmd *cobra.Command) *entrySource {
	s := new(entrySource)
	addAlgorithms(cmd, &s.algorithms)
	addTimeout(cmd, &s.timeout)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			s.command = args[dash:]
			args = args[:dash]
		}
		sources := len(args) + min(len(s.algorithms), 1) + min(len(s.command), 1)
		if sources != 1 {
			return errors.New(`give one folder of lists, or -a ALGORITHM, or a command after "--"`)
		}
		if len(args) == 1 {
			s.dir = args[0]
		}
		return nil
	}
	return s
}

func (s *entrySource) resolveAlgorithms() ([]*bench.ResolvedAlgorithm, error) {
	var resolved []*bench.ResolvedAlgorithm
	for _, name := range s.algorithms {
		algorithm, err := bench.Harness{Timeout: s.timeout}.Algorithm(name)
		if err != nil {
			return nil, err
		}
		resolved = append(resolved, algorithm)
	}
	return resolved, nil
}

// entry reads the folder, or runs the command or the one algorithm.
func (s *entrySource) entry(ctx context.Context, tiers []challenge.Tier, seed uint64) (*challenge.Entry, error) {
	if len(s.command) > 0 {
		return challenge.FromProgram(ctx, s.command, tiers, seed, s.timeout)
	}
	if len(s.algorithms) == 0 {
		return challenge.FromFolder(s.dir, tiers)
	}
	resolved, err := s.resolveAlgorithms()
	if err != nil {
		return nil, err
	}
	if len(resolved) > 1 {
		return nil, usage.Errorf("an entry is one algorithm; submit them one at a time")
	}
	entry, err := challenge.FromAlgorithm(ctx, resolved[0].Source, tiers, seed)
	if err != nil {
		return nil, err
	}
	// The label of a program that was given none is its command, which may hold a secret.
	name, _, hasSettings := strings.Cut(resolved[0].Label, ":")
	if !hasSettings || slices.Contains(bench.BuiltinAlgorithms(), name) {
		entry.Method = resolved[0].Label
	}
	return entry, nil
}

// score scores the folder, the command or each algorithm.
func (s *entrySource) score(
	ctx context.Context, judge challenge.Judge, tiers []challenge.Tier,
) ([]*challenge.Result, error) {
	if len(s.algorithms) == 0 {
		entry, err := s.entry(ctx, tiers, judge.Seed)
		if err != nil {
			return nil, err
		}
		entry.Name = cmp.Or(entry.Name, s.dir, strings.Join(s.command, " "))
		result, err := judge.Score(ctx, entry)
		return []*challenge.Result{result}, err
	}

	resolved, err := s.resolveAlgorithms()
	if err != nil {
		return nil, err
	}
	results := make([]*challenge.Result, len(resolved))
	for i, algorithm := range resolved {
		results[i], err = judge.ScoreAlgorithm(ctx, algorithm.Label, algorithm.Source, tiers)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
