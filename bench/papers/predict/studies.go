package predict

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

const panelBudget = 5000

// studies runs each study once, when a claim first needs it.
type studies struct {
	experiment.Lab
	ctx       context.Context
	panelPlan bench.Plan

	finished map[string][]*analysis.Contest
	panel    *panel
	networks *inspect.Survey
}

func newStudies(ctx context.Context, h bench.Harness, plan bench.Plan) (*studies, error) {
	plan.Seed = cmp.Or(plan.Seed, new(uint64(bench.DefaultSeed)))
	plan = plan.WithSize(plan.Size().Or(bench.Size{Budget: panelBudget}))
	if len(plan.Tasks) == 0 {
		plan = withOurPanel(plan)
	}
	if len(plan.Algorithms) == 0 {
		plan.Algorithms = []string{"ga"}
	}
	// A wrong plan is refused now, not after the other experiments.
	fresh := h
	fresh.Resume, fresh.Notify = false, nil
	m, err := fresh.Resolve(ctx, plan)
	switch {
	case err != nil:
		return nil, err
	case m.Walks == 0:
		return nil, usage.Errorf("a prediction needs landscapes; remove walks = 0")
	case slices.ContainsFunc(m.Tasks, func(t record.Task) bool { return t.Budget != m.Tasks[0].Budget }):
		return nil, usage.Errorf("speed-ups compare only at equal budgets; give all tasks the same")
	case !slices.ContainsFunc(m.Algorithms, func(a record.Algorithm) bool { return a.Role == record.Subject }):
		plan.Algorithms = slices.Concat([]string{"ga"}, plan.Algorithms)
	}
	lab := experiment.Lab{Harness: h, Seed: *plan.Seed}
	return &studies{Lab: lab, ctx: ctx, panelPlan: plan, finished: map[string][]*analysis.Contest{}}, nil
}

// withOurPanel spans our own families, and smooth, rugged, flat and deceptive landscapes.
// Cheap tasks get more runs, since it takes many to show that there is no gain.
func withOurPanel(plan bench.Plan) bench.Plan {
	sizes := map[string]bench.Size{}
	add := func(runs int, family, configurations string) {
		for configuration := range strings.FieldsSeq(configurations) {
			label := family + ":" + configuration
			plan.Tasks = append(plan.Tasks, label)
			sizes[label] = bench.Size{Runs: cmp.Or(plan.Task[label].Runs, plan.Runs, runs)}
		}
	}
	add(200, "needle", "bits=10 bits=12 bits=20,radius=3 bits=32,radius=7")
	add(200, "island", "n=2,a=0.05 n=3,a=0.2 n=5,a=0.5 n=8,a=0.8")
	add(60, "onemax", "bits=20 bits=50 bits=100 bits=400")
	add(60, "leadingones", "bits=20 bits=50 bits=150 bits=400")
	add(200, "trap", "bits=12,k=12 bits=16,k=8 bits=12,k=4")
	add(60, "trap", "bits=40,k=4 bits=60,k=10")
	add(60, "nk", "bits=32,k=0 bits=32,k=2 bits=32,k=8 bits=32,k=16")
	add(100, "nk", "bits=14,k=13 bits=17,k=14 bits=16,k=11")
	add(60, "sphere", "n=2 n=5 n=10 n=40")
	add(60, "rastrigin", "n=1 n=2 n=10 n=40")
	add(15, "henon", "net=ctrnn arch=adaptive mode=onestep net=snn")
	add(15, "pendulum", "seconds=10 arch=adaptive,seconds=10 net=snn,seconds=5 net=snn,arch=adaptive,seconds=5")
	add(15, "memory", "model=ca3 model=hopfield model=hopfield,size=full")
	plan.Task = sizes
	return plan
}

func (s *studies) contests(name string, plan bench.Plan) (_ []*analysis.Contest, err error) {
	if s.finished[name] == nil {
		s.finished[name], err = s.Study(s.ctx, name, plan)
	}
	return s.finished[name], err
}

// surveyNetworks measures the landscapes of the eight network tasks, which network then looks up.
func (s *studies) surveyNetworks() (err error) {
	if s.networks == nil {
		s.networks, err = s.Survey(s.ctx, bench.Plan{Tasks: experiment.Networks()}, inspect.SurveyOptions{})
	}
	return err
}

func (s *studies) network(task, net, arch string) map[string]stats.Estimate {
	i := slices.Index(experiment.Networks(), experiment.Network(task, net, arch))
	return s.networks.Landscapes[i].Measures
}
