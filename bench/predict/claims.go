package predict

import (
	"fmt"
	"strings"

	"github.com/peakbench/peakbench/bench/challenge"
	"github.com/peakbench/peakbench/bench/internal/experiment"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results"
)

type claim struct {
	id           string
	source       source
	text, effect string
	test         func(*lab) ([]evidence, error)
}

// A source starts with its kind. Only what is stated is an author's claim.
type source string

const (
	ventresca source = "stated by Ventresca and Ombuki"
	imada     source = "stated by Imada"
	hinton    source = "stated by Hinton and Nowlan"
	question  source = "asked by Imada"
	ours      source = "ours"
)

func (s source) kind() string { return strings.Fields(string(s))[0] }

func claims() []claim {
	const rho = "the rank correlation across the panel's tasks"
	return []claim{
		{"ctrnn-smoother", ventresca, "The CTRNN has the smoother landscape", "its r(1) less the SNN's", ctrnnSmoother},
		{"adaptive-flatter", ventresca, "Adaptive Henon landscapes have under half the information content of fixed ones", "the ratio", adaptiveFlatter},
		{"ctrnn-better-henon", ventresca, "Search reaches a lower Henon error with the CTRNN", "A12 against the SNN", easier("henon", "henon", "henon:net=snn")},
		{"snn-easier-pendulum", ventresca, "The 60 s pendulum is easier with the SNN", "A12 against the CTRNN",
			easier("pendulum", "pendulum:net=snn,seconds=60", "pendulum:seconds=60")},
		{"correlation-predicts", ventresca, "The GA's speed-up rises with the correlation length", rho, predicts(landscapes.CorrelationLength)},
		{"basins-predict", ventresca, "The GA's speed-up rises with the density-basin information", rho, predicts(landscapes.DensityBasin)},
		{"hebbian-island", imada, "The Hebbian peak of the full CA3 is a flat island in a lake", "the mean fitness", hebbianIsland},
		{"ga-blind-on-needle", ours, "The GA gains nothing on a hit-or-miss task", "A12 against random search", gaBlind},
		{"learning-guides-evolution", hinton, "Learning drives out wrong alleles", "their share at generation 50, with learning less without", learningGuides},
		{"learning-finds-sooner", ours, "Learning finds the needle in fewer queries than random search", "the speed-up", learningFindsSooner},
		{"immune-finds-needle", question, "An artificial immune system beats chance at finding a needle", "its score in the challenge", immuneFindsNeedle},
	}
}

func ctrnnSmoother(l *lab) (cases []evidence, err error) {
	networks, err := l.networks()
	if err != nil {
		return nil, err
	}
	for _, task := range []string{"henon", "pendulum"} {
		for _, arch := range []string{"fixed", "adaptive"} {
			ctrnn := networks[experiment.Network{Task: task, Net: "ctrnn", Arch: arch}.String()].Measures
			snn := networks[experiment.Network{Task: task, Net: "snn", Arch: arch}.String()].Measures
			for _, c := range [][2]string{
				{landscapes.PaperAutocorrelation, "flat walks as 1"}, {landscapes.WalkAutocorrelation, "no flat walks"}, {landscapes.Autocorrelation, "pooled"},
			} {
				cases = append(cases, normal(fmt.Sprintf("%s %s, %s", task, arch, c[1]), difference(ctrnn[c[0]], snn[c[0]]), above, 0))
			}
		}
	}
	return cases, nil
}

func adaptiveFlatter(l *lab) (cases []evidence, err error) {
	networks, err := l.networks()
	if err != nil {
		return nil, err
	}
	for _, net := range []string{"ctrnn", "snn"} {
		content := func(arch string) stats.Estimate {
			return networks[experiment.Network{Task: "henon", Net: net, Arch: arch}.String()].Measures[landscapes.InformationContent]
		}
		cases = append(cases, normal(net, ratio(content("adaptive"), content("fixed")), below, 0.5))
	}
	return cases, nil
}

// easier tests, for each of several searches, that it does better on one task than on another.
func easier(study, easy, hard string) func(*lab) ([]evidence, error) {
	return func(l *lab) (cases []evidence, err error) {
		contests, err := l.contests(study, []string{easy, hard}, "ga", "baldwin", "climb", "cmaes", "random")
		if err != nil {
			return nil, err
		}
		for i, e := range contests[0].Entries {
			cases = append(cases, superior(e.Algorithm.Label, contests[0].Task, e.Runs, contests[1].Entries[i].Runs, l.seed))
		}
		return cases, nil
	}
}

func predicts(measure string) func(*lab) ([]evidence, error) {
	return func(l *lab) ([]evidence, error) {
		p, err := l.runPanel()
		if err != nil {
			return nil, err
		}
		return p.predicts(measure), nil
	}
}

func hebbianIsland(l *lab) ([]evidence, error) {
	const walks, genomes = 200, 1000
	near, err := experiment.Downhill(l.ctx, l.harness, l.seed, memory.Memory{Model: "ca3", Size: "full"}, walks, 0.05)
	if err != nil {
		return nil, err
	}
	task, err := l.harness.Task(l.ctx, "memory:size=full")
	if err != nil {
		return nil, err
	}
	random := task.Space().NewBatch(genomes)
	task.Space().Randomize(random, draw.New(draw.Seed(l.seed, "lake")))
	far, err := task.Evaluate(l.ctx, task.InstanceSeed(l.seed, 1), random)

	cases := []evidence{{name: "5% of the zeros set", side: above, threshold: 0.95}, {name: "random weights", side: below, threshold: 0.01}}
	for i, fitness := range [][]float64{near[0], far} {
		cases[i].effect, cases[i].p = stats.BoundedMean(fitness, cases[i].threshold)
	}
	return cases, err
}

func (l *lab) needles() ([]*results.Contest, error) {
	return l.contests("needles", []string{"needle", "island"}, "ga", "baldwin", "random")
}

func gaBlind(l *lab) (cases []evidence, err error) {
	contests, err := l.needles()
	for _, c := range contests {
		cases = append(cases, normal(c.Task.Label, c.Gain(), below, results.GainMargin))
	}
	return cases, err
}

func learningFindsSooner(l *lab) ([]evidence, error) {
	contests, err := l.needles()
	if err != nil {
		return nil, err
	}
	c, baldwin := contests[0], contests[0].Entries[1]
	return []evidence{{"20 bits", c.Speedup(baldwin), above, 1, stats.MannWhitney(baldwin.Ranks, c.WithRole(results.Baseline).Ranks)}}, nil
}

func learningGuides(l *lab) ([]evidence, error) {
	const runs, generation = 50, 50
	var wrong [2][]float64
	for i, learning := range []bool{true, false} {
		histories, err := experiment.HintonNowlan(l.ctx, l.harness, l.seed, learning, runs, generation)
		if err != nil {
			return nil, err
		}
		for _, history := range histories {
			wrong[i] = append(wrong[i], history.Generations[generation].Wrong)
		}
	}
	effect := difference(stats.Mean(wrong[0], l.seed), stats.Mean(wrong[1], l.seed))
	return []evidence{{"20 bits", effect, below, 0, stats.MannWhitney(wrong[0], wrong[1])}}, nil
}

func immuneFindsNeedle(l *lab) (cases []evidence, err error) {
	for _, name := range []string{"clonal", "negsel"} {
		algorithm, err := l.harness.Algorithm(name)
		if err != nil {
			return nil, err
		}
		card, err := challenge.Judge{Seed: l.seed, Workers: l.harness.Workers}.ScoreAlgorithm(l.ctx, name, algorithm.Source, challenge.Ranked())
		if err != nil {
			return nil, err
		}
		cases = append(cases, normal(name, card.Mean(), above, 0))
	}
	return cases, nil
}
