package predict

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/internal/experiment"
	"github.com/peakbench/peakbench/results"
)

const panelBudget = 5000

// A lab runs each study once, when a claim first needs it.
type lab struct {
	ctx       context.Context
	harness   bench.Harness
	seed      uint64
	panelPlan bench.Plan
	studies   map[string]*results.Study
	panel     *panel
}

func newLab(ctx context.Context, h bench.Harness, plan bench.Plan) (*lab, error) {
	plan.Seed, plan.Budget = cmp.Or(plan.Seed, new(uint64(bench.DefaultSeed))), cmp.Or(plan.Budget, panelBudget)
	if len(plan.Tasks) == 0 {
		plan = withOurPanel(plan)
	}
	if len(plan.Algorithms) == 0 {
		plan.Algorithms = []string{"ga", "baldwin", "climb", "anneal"}
	}
	// A wrong plan is refused now, not after the other experiments.
	probe := h
	probe.Resume = false
	m, err := probe.Resolve(ctx, plan)
	switch {
	case err != nil:
		return nil, err
	case m.Walks == 0:
		return nil, bench.Refuse(errors.New("a prediction needs landscapes; remove walks = 0"))
	case slices.ContainsFunc(m.Tasks, func(t results.Task) bool { return t.Budget != m.Tasks[0].Budget }):
		return nil, bench.Refuse(errors.New("speed-ups compare only at equal budgets; remove the tasks' own"))
	case !slices.ContainsFunc(m.Algorithms, func(a results.Algorithm) bool { return a.Role == results.Subject }):
		plan.Algorithms = slices.Concat([]string{"ga"}, plan.Algorithms)
	}
	return &lab{ctx: ctx, harness: h, seed: *plan.Seed, panelPlan: plan, studies: map[string]*results.Study{}}, nil
}

// withOurPanel spans every family, and smooth, rugged, flat and deceptive landscapes.
// Cheap tasks get more runs, since it takes many to show that there is no gain.
func withOurPanel(plan bench.Plan) bench.Plan {
	sizes := map[string]bench.Size{}
	add := func(runs int, family, configurations string) {
		for configuration := range strings.FieldsSeq(configurations) {
			label := fmt.Sprintf("%s:%s", family, configuration)
			plan.Tasks, sizes[label] = append(plan.Tasks, label), bench.Size{Runs: cmp.Or(plan.Task[label].Runs, plan.Runs, runs)}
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

func (l *lab) study(name string, plan bench.Plan) (_ *results.Study, err error) {
	if l.studies[name] == nil {
		plan.Seed = &l.seed
		l.studies[name], err = experiment.Study(l.ctx, l.harness, name, plan)
	}
	return l.studies[name], err
}

func (l *lab) contests(name string, tasks []string, algorithms ...string) ([]*results.Contest, error) {
	study, err := l.study(name, bench.Plan{Tasks: tasks, Algorithms: algorithms, Walks: new(0)})
	if err != nil {
		return nil, err
	}
	return study.Contests(), nil
}

// networks returns the landscapes of the eight network tasks, by name.
func (l *lab) networks() (map[string]*results.Landscape, error) {
	// A study cannot do without runs, so it makes one of one evaluation.
	study, err := l.study("networks", bench.Plan{Tasks: experiment.Networks(), Algorithms: []string{"random"}, Runs: 1, Budget: 1})
	if err != nil {
		return nil, err
	}
	byLabel := map[string]*results.Landscape{}
	for _, task := range study.Tasks {
		byLabel[task.Label] = study.Landscape(task.ID)
	}
	return byLabel, nil
}

func (l *lab) runPanel() (*panel, error) {
	study, err := l.study("panel", l.panelPlan)
	if err == nil && l.panel == nil {
		l.panel = newPanel(study)
	}
	return l.panel, err
}
