package main

import (
	"context"
	"math"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// A comparison runs the portfolio, the rule, auto and the probes on the same instances.
type comparison struct {
	seed uint64
	runs int
}

// A scoredSuite is what a comparison found on a suite.
type scoredSuite struct {
	name      string
	portfolio []string
	families  []*scoredFamily
}

// A scoredFamily is what a comparison found on the tasks of a family, one of each size.
type scoredFamily struct {
	name  string
	tasks []scores
	// probes has one for each instance, and known says whether the family has a property, where that is clear.
	probes []*record.Probe
	known  map[string]bool
}

func (c comparison) scoreSuite(ctx context.Context, s suite) (scoredSuite, error) {
	scored := scoredSuite{name: s.name}
	for _, size := range s.sizes {
		h, plan := s.study(size)
		portfolio := len(plan.Algorithms)
		plan.Algorithms = append(plan.Algorithms, "rule", "auto")
		plan.Runs = c.runs
		contests, err := experiment.Lab{Harness: h, Seed: c.seed}.Study(ctx, s.name, plan)
		if err != nil {
			return scored, err
		}
		scored.portfolio = nil
		for _, e := range contests[0].Entries[:portfolio] {
			scored.portfolio = append(scored.portfolio, e.Algorithm.Label)
		}
		for _, contest := range contests {
			task, err := h.Task(ctx, contest.Task.Label)
			if err != nil {
				return scored, err
			}
			if err := c.addTask(ctx, &scored, task, contest); err != nil {
				return scored, err
			}
		}
	}
	return scored, nil
}

// addTask scores the runs on a task and probes its instances.
func (c comparison) addTask(
	ctx context.Context, s *scoredSuite, task *bench.ResolvedTask, contest *analysis.Contest,
) error {
	instances, probes := make([]scores, c.runs), make([]*record.Probe, c.runs)
	err := parallel.Do(ctx, 0, c.runs, func(ctx context.Context, i int) error {
		median, err := medianMerit(task, task.InstanceSeed(c.seed, i+1))
		if err != nil {
			return err
		}
		instances[i] = scoreInstance(contest, i, len(s.portfolio), median)
		probes[i], err = task.Probe(ctx, c.seed, i+1, true)
		return err
	})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(s.families, func(f *scoredFamily) bool { return f.name == familyOf(task) })
	if i < 0 {
		i = len(s.families)
		s.families = append(s.families, &scoredFamily{name: familyOf(task), known: knownProperties(task)})
	}
	family := s.families[i]
	family.tasks = append(family.tasks, taskScores(instances))
	family.probes = append(family.probes, probes...)
	return nil
}

// scoreInstance scores every algorithm's run with an index, from 0. The contest's first entries are the portfolio.
func scoreInstance(c *analysis.Contest, run, portfolio int, median float64) scores {
	by := scoring{task: c.Task, best: math.Inf(-1), median: median}
	for _, e := range c.Entries {
		by.best = max(by.best, by.finalMerit(e.Runs[run]))
	}
	s := scores{rule: by.score(c.Named("rule").Runs[run]), auto: by.score(c.Named("auto").Runs[run])}
	for _, e := range c.Entries[:portfolio] {
		s.portfolio = append(s.portfolio, by.score(e.Runs[run]))
	}
	return s
}

// medianMerit returns that of uniform genomes on an instance, in the task's unit.
func medianMerit(task *bench.ResolvedTask, instanceSeed uint64) (float64, error) {
	const count = 101
	instance, err := task.Instance(instanceSeed)
	if err != nil {
		return 0, err
	}
	genomes, fitness := task.Space().NewBatch(count), make([]float64, count)
	task.Space().Randomize(genomes, draw.New(draw.Seed(instanceSeed, "median")))
	if err := instance.Evaluate(genomes, fitness); err != nil {
		return 0, err
	}
	median := stats.Median(fitness).Value
	if normalizer, ok := instance.(functions.Normalizer); ok {
		median = normalizer.Normalize(median)
	}
	return task.Goal().Direction.Sign() * median, nil
}
