package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/figure"
)

// Each flag that several commands share is defined here once, so that it means the
// same in all of them.

// A parsed is a flag whose text a function reads. The help shows its placeholder for the value.
type parsed[T any] struct {
	value       *T
	placeholder string
	parse       func(text string) (T, error)
}

func (p parsed[T]) String() string { return fmt.Sprint(*p.value) }
func (p parsed[T]) Type() string   { return p.placeholder }

func (p parsed[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

// addCount adds a flag for a whole number, which may be written 20000, 20_000 or 2e4.
func addCount(cmd *cobra.Command, value *int, name string, least int, help string) {
	parse := func(text string) (int, error) {
		x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		switch {
		case err != nil || x != math.Trunc(x) || x < float64(least):
			return 0, fmt.Errorf("it must be a whole number of at least %d", least)
		case x > 1<<53:
			return 0, errors.New("it is far too large")
		}
		return int(x), nil
	}
	cmd.Flags().Var(parsed[int]{value, "N", parse}, name, help)
}

// A budget is a flag for the budget of a size: a count, or one for each gene such as 1000n.
type budget struct{ size *bench.Size }

func (b budget) Type() string { return "N" }

func (b budget) String() string {
	if b.size.BudgetPerGene > 0 {
		return strconv.Itoa(b.size.BudgetPerGene) + "n"
	}
	return strconv.Itoa(b.size.Budget)
}

func (b budget) Set(text string) error {
	size, err := bench.ParseBudget(text)
	*b.size = size.Or(*b.size)
	return err
}

func addBudget(cmd *cobra.Command, size *bench.Size, help string) {
	cmd.Flags().Var(budget{size}, "budget", help)
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 63) // a plan in TOML can hold no more
	if err != nil {
		return 0, fmt.Errorf("it must be a whole number from 0 to %d", math.MaxInt64)
	}
	return seed, nil
}

func addSeed(cmd *cobra.Command) *uint64 {
	seed := new(uint64(bench.DefaultSeed))
	cmd.Flags().Var(parsed[uint64]{seed, "N", parseSeed}, "seed", "seed of all random draws")
	return seed
}

func addWorkers(cmd *cobra.Command, workers *int) {
	addCount(cmd, workers, "workers", 1, "cores to use; results do not depend on it (default all)")
}

func addTasks(cmd *cobra.Command, tasks *[]string) {
	cmd.Flags().StringArrayVarP(tasks, "task", "t", nil,
		"a `TASK`, as [label=]name[:key=values,key=values]; repeat for more")
	complete(cmd, "task", completeTask)
}

func addAlgorithms(cmd *cobra.Command, algorithms *[]string) {
	cmd.Flags().StringArrayVarP(algorithms, "algorithm", "a", nil,
		"an `ALGORITHM`, as [label=]name[:key=values,key=values]; repeat for more")
	complete(cmd, "algorithm", completeAlgorithm)
}

func addTime(cmd *cobra.Command, value *time.Duration, name, help string) {
	parse := func(text string) (time.Duration, error) {
		duration, err := time.ParseDuration(text)
		if err != nil || duration <= 0 {
			return 0, errors.New("it must be a time such as 30s or 1h")
		}
		return duration, nil
	}
	cmd.Flags().Var(parsed[time.Duration]{value, "TIME", parse}, name, help)
}

func addTimeout(cmd *cobra.Command, limit *time.Duration) {
	*limit = bench.DefaultTimeout
	addTime(cmd, limit, "timeout", "how long your program may take for one evaluation or message")
}

// addPlot adds a flag that refuses an unknown format before any work.
func addPlot(cmd *cobra.Command, what string) *string {
	parse := func(path string) (string, error) {
		_, err := figure.FormatOf(path)
		return path, err
	}
	path := new(string)
	cmd.Flags().Var(parsed[string]{path, "FILE", parse}, "plot", "the .svg, .pdf or .png file for "+what)
	return path
}

func addResume(cmd *cobra.Command, resume *bool) {
	cmd.Flags().BoolVar(resume, "resume", false, "continue the study in --out, running only what is missing")
}

// addStore adds the flags that say where runs are stored, and how they are resumed.
func addStore(cmd *cobra.Command, h *bench.Harness) {
	addOut(cmd, &h.Dir)
	addResume(cmd, &h.Resume)
	cmd.Flags().BoolVar(&h.Retry, "retry", false,
		"resume, and repeat crashed runs and all runs of a task or algorithm that has changed")
	cmd.Flags().BoolVar(&h.AcceptChange, "accept-change", false,
		"resume although your task or algorithm has changed, and keep the work of both versions")
	cmd.MarkFlagsMutuallyExclusive("retry", "accept-change")
	cmd.PreRun = func(*cobra.Command, []string) {
		h.Resume = h.Resume || h.Retry || h.AcceptChange
		if !h.Resume && h.Shard.Count == 0 {
			h.Dir = folder(h.Dir)
		}
		h.Notify = notifier(cmd)
	}
}

func addOut(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "out", "", "store the results in `DIR` (default a new one under peakbench-runs)")
}

// folder returns the folder that the user named, or else a name that is new.
func folder(named string) string {
	if named != "" {
		return named
	}
	return filepath.Join("peakbench-runs", fmt.Sprintf("%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
}

// A choice is a flag that takes one of a few words.
type choice struct {
	value string
	among []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(word string) error {
	c.value = strings.ToLower(word)
	if !slices.Contains(c.among, c.value) {
		return fmt.Errorf("choose %s", words.Or(c.among))
	}
	return nil
}

func addChoice(cmd *cobra.Command, name, initial, help string, among ...string) *choice {
	c := &choice{initial, among}
	cmd.Flags().Var(c, name, help+": "+words.Or(among))
	complete(cmd, name, cobra.FixedCompletions(among, cobra.ShellCompDirectiveNoFileComp))
	return c
}
