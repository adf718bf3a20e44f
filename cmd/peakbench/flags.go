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

// A count is a flag for a whole number, which may be written 20000, 20_000 or 2e4.
type count struct {
	value *int
	least int
}

func (c count) String() string { return strconv.Itoa(*c.value) }
func (c count) Type() string   { return "N" }

func (c count) Set(text string) error {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	switch {
	case err != nil || x != math.Trunc(x) || x < float64(c.least):
		return fmt.Errorf("it must be a whole number of at least %d", c.least)
	case x > 1<<53:
		return errors.New("it is far too large")
	}
	*c.value = int(x)
	return nil
}

func addCount(cmd *cobra.Command, value *int, name string, least int, usage string) {
	cmd.Flags().Var(count{value, least}, name, usage)
}

type seed uint64

func (s *seed) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (s *seed) Type() string   { return "N" }

func (s *seed) Set(text string) error {
	x, err := strconv.ParseUint(text, 10, 63) // a plan in TOML can hold no more
	if *s = seed(x); err != nil {
		return fmt.Errorf("it must be a whole number from 0 to %d", math.MaxInt64)
	}
	return nil
}

func addSeed(cmd *cobra.Command) *uint64 {
	value := new(uint64(bench.DefaultSeed))
	cmd.Flags().Var((*seed)(value), "seed", "seed of all random draws")
	return value
}

func addWorkers(cmd *cobra.Command, workers *int) {
	addCount(cmd, workers, "workers", 1, "cores to use, which changes no result (default all)")
}

func addTasks(cmd *cobra.Command, tasks *[]string) {
	cmd.Flags().StringArrayVarP(tasks, "task", "t", nil, "a `TASK`, as name or name:key=value,key=value; repeat for more")
	complete(cmd, "task", offer("tasks"))
}

func addAlgorithms(cmd *cobra.Command, algorithms *[]string) {
	cmd.Flags().StringArrayVarP(algorithms, "algorithm", "a", nil, "an `ALGORITHM`, as name or name:key=value,key=value; repeat for more")
	complete(cmd, "algorithm", offer("algorithms"))
}

// offer completes the names in a table of "peakbench list", and after a colon their parameters.
func offer(kind string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		tables, _ := bench.Harness{}.List(cmd.Context())
		name, _, inParameters := strings.Cut(typed, ":")
		for _, t := range tables {
			for i, row := range t.Rows {
				if !inParameters && t.Name == kind {
					offers = append(offers, fmt.Sprintf("%s\t%s", row[0], t.Cell(i, "description")))
				} else if inParameters && t.Name == "parameters" && row[0] == name {
					offers = append(offers, fmt.Sprintf("%s%s=\t%s", typed[:strings.LastIndexAny(typed, ":,")+1], row[1], t.Cell(i, "meaning")))
				}
			}
		}
		if inParameters {
			return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

type timeout time.Duration

func (t *timeout) String() string { return time.Duration(*t).String() }
func (t *timeout) Type() string   { return "TIME" }

func (t *timeout) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if *t = timeout(duration); err != nil || duration <= 0 {
		return errors.New("it must be a time such as 30s or 1h")
	}
	return nil
}

func addTimeout(cmd *cobra.Command, limit *time.Duration) {
	*limit = bench.DefaultTimeout
	cmd.Flags().Var((*timeout)(limit), "timeout", "how long an outside program may take over one answer")
}

// A figurePath is a flag that refuses an unknown format before any work.
type figurePath string

func (p *figurePath) String() string { return string(*p) }
func (p *figurePath) Type() string   { return "FILE" }

func (p *figurePath) Set(path string) error {
	*p = figurePath(path)
	_, err := figure.FormatOf(path)
	return err
}

func addPlot(cmd *cobra.Command, what string) *figurePath {
	path := new(figurePath)
	cmd.Flags().Var(path, "plot", "the .svg, .pdf or .png file for "+what)
	return path
}

func addResume(cmd *cobra.Command, resume *bool) {
	cmd.Flags().BoolVar(resume, "resume", false, "go on with what --out holds, running only what is missing")
}

// readPlan reads the plan that a command's arguments name, if they name one.
func readPlan(args []string) (bench.Plan, error) {
	if len(args) == 0 {
		return bench.Plan{}, nil
	}
	return bench.ReadPlan(args[0])
}

func addOut(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "out", "", "the `DIR` that keeps what was run (default a new one under peakbench-runs)")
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
	if c.value = strings.ToLower(word); !slices.Contains(c.among, c.value) {
		return fmt.Errorf("choose %s", words.Or(c.among))
	}
	return nil
}

func addChoice(cmd *cobra.Command, name, initial, usage string, among ...string) *choice {
	c := &choice{initial, among}
	cmd.Flags().Var(c, name, usage+": "+words.Or(among))
	complete(cmd, name, cobra.FixedCompletions(among, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func complete(cmd *cobra.Command, flag string, offer cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, offer))
}
