package predict

import (
	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/challenge"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// This file tests the claims about needles: Imada's, Hinton and Nowlan's, and ours.

func hebbianIsland(s *studies) ([]evidence, error) {
	const walks, genomes = 200, 1000
	near, err := s.Downhill(s.ctx, experiment.Memory("ca3", "full"), walks, 0.05)
	if err != nil {
		return nil, err
	}
	task, err := s.Harness.Task(s.ctx, "memory:size=full")
	if err != nil {
		return nil, err
	}
	random := task.Space().NewBatch(genomes)
	task.Space().Randomize(random, draw.New(draw.Seed(s.Seed, "lake")))
	far, _, err := inspect.Evaluate(s.ctx, task, task.InstanceSeed(s.Seed, 1), random)
	if err != nil {
		return nil, err
	}
	meanOf := func(name string, fitness []float64, side side, threshold float64) evidence {
		mean, p := stats.ChernoffMean(fitness, threshold)
		return evidence{name, mean, side, threshold, p}
	}
	return []evidence{meanOf("5% of the zeros set", near[0], above, 0.95), meanOf("random weights", far, below, 0.01)}, nil
}

func (s *studies) needles() ([]*analysis.Contest, error) {
	return s.contests("needles", bench.Plan{
		Tasks: []string{"needle", "island"}, Algorithms: []string{"ga", "baldwin", "random"}, Walks: new(0),
	})
}

func gaBlind(s *studies) (cases []evidence, err error) {
	contests, err := s.needles()
	for _, c := range contests {
		cases = append(cases, fromInterval(c.Task.Label, c.Gain(), below, measures.GainMargin))
	}
	return cases, err
}

func learningFindsSooner(s *studies) ([]evidence, error) {
	contests, err := s.needles()
	if err != nil {
		return nil, err
	}
	needle := contests[0]
	baldwin := needle.Entries[1]
	p := superior("", needle.Compare, baldwin.Runs, needle.WithRole(record.Baseline).Runs).p
	return []evidence{{"20 bits", needle.Speedup(baldwin), above, 1, p}}, nil
}

func learningGuides(s *studies) ([]evidence, error) {
	const runs, generation = 50, 50
	learning, control, err := s.HintonNowlan(s.ctx, runs, generation)
	if err != nil {
		return nil, err
	}
	wrong := func(h experiment.History) float64 { return h.Generations[generation].Wrong }
	with, without := learning.Each(wrong), control.Each(wrong)
	effect := difference(stats.Mean(with), stats.Mean(without))
	return []evidence{{"20 bits", effect, below, 0, stats.MannWhitney(with, without)}}, nil
}

func immuneFindsNeedle(s *studies) (cases []evidence, err error) {
	judge := challenge.Judge{Seed: s.Seed, Workers: s.Harness.Workers}
	for _, name := range []string{"clonal", "negsel"} {
		algorithm, err := s.Harness.Algorithm(name)
		if err != nil {
			return nil, err
		}
		scores, err := judge.ScoreAlgorithm(s.ctx, name, algorithm.Source, challenge.Ranked())
		if err != nil {
			return nil, err
		}
		cases = append(cases, fromInterval(name, scores.Mean(), above, 0))
	}
	return cases, nil
}
