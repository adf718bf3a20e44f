package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/landscapes"
	"github.com/peakbench/peakbench/results/record"
)

// A Plan asks for a study: every algorithm on every task. What it leaves out is
// taken from the study that is being resumed, or else from the defaults, so the zero
// Plan is the default study.
type Plan struct {
	// Tasks and Algorithms are names such as "ga:population=200", "ours=exec:./mine" or
	// "bbob:f=1..24,n=2,5". Random search is added if it is left out.
	Tasks, Algorithms []string
	// Runs and Budget are for each algorithm on each task. Zero means the task's default.
	Runs, Budget int
	// BudgetPerGene, in place of Budget, is multiplied by each task's dimension.
	BudgetPerGene int
	// Seed is DefaultSeed if nil.
	Seed *uint64
	// Walks of Steps genomes measure each landscape. Zero walks skip that, and the probes. If Walks
	// is nil, an outside program gets no more of them than two of its runs would cost.
	Walks   *int
	Steps   int
	Epsilon float64
	// Task gives some of the Tasks their own size, by their names or their labels.
	Task map[string]Size

	// epsilonGiven tells a file's "epsilon = 0" from none.
	epsilonGiven bool
	// tasksReplaced says that Task may name some that the plan no longer has.
	tasksReplaced bool
	// repeats is the folder of the study that the plan repeats, or empty.
	repeats string
	// optimization is set if the plan is that of one.
	optimization *Optimization
}

// A Size is one task's runs and budget. Zero leaves either to the Plan.
type Size = record.Size

// The defaults of a plan.
const (
	DefaultSeed  = 1
	DefaultWalks = 1000
	defaultSteps = 100
)

const (
	baseline  = "random"
	maxBudget = 1_000_000_000_000
	// A default budget that would take hours must be asked for.
	maxDefaultBudget = 1_000_000_000

	// A task that has no size of its own gets these.
	usualRuns   = 15
	usualBudget = 20_000
	// On a hit-or-miss task no search can do more than twice as well as chance, and it takes
	// this many runs to see that much.
	hitOrMissRuns = 200
	// expectedHits of random search are its budget there, so that 1 - exp(-4), or 98%, of its runs hit.
	expectedHits = 4
)

func defaultTasks() []string {
	return []string{
		"needle", "island",
		"henon-ctrnn=henon:mode=map", "henon-snn=henon:net=snn,mode=map,code=timing",
		"pendulum-ctrnn=pendulum:seconds=60", "pendulum-snn=pendulum:net=snn,seconds=60",
		"ca3=memory:score=graded,cues=5", "hopfield=memory:model=hopfield,cues=20",
	}
}

// defaultStudySize is that of one of the default study's networks and memories. Its five algorithms need 9
// paired runs for a verdict. To keep the study under a minute it has fewer than the usual 15, and two costly tasks
// have half their budgets. With half of its own, ca3 would barely beat the cue in the held-out test.
func defaultStudySize(label string) Size {
	halved := map[string]int{"henon-ctrnn": 5000, "pendulum-snn": 10_000}
	return Size{Runs: 10, Budget: halved[label]}
}

func defaultAlgorithms() []string { return []string{"ga", "baldwin", "walk", baseline, "auto"} }

// Size returns what the plan asks of every task.
func (p Plan) Size() Size {
	return Size{Runs: p.Runs, Budget: p.Budget, BudgetPerGene: p.BudgetPerGene}
}

// WithSize returns the plan with another Size.
func (p Plan) WithSize(s Size) Plan {
	p.Runs, p.Budget, p.BudgetPerGene = s.Runs, s.Budget, s.BudgetPerGene
	return p
}

// WithTasks returns the plan with other tasks. Those that it had keep their sizes.
func (p Plan) WithTasks(tasks []string) Plan {
	p.Tasks, p.tasksReplaced = tasks, true
	return p
}

// ParseBudget reads a number of evaluations such as 20000, 20_000 or 2e4, or a number
// for each gene such as 1000n.
func ParseBudget(text string) (Size, error) {
	number, perGene := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "n")
	x, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimRight(number, " *"), "_", ""), 64)
	switch {
	case err != nil || x != math.Trunc(x) || x < 1:
		return Size{}, errors.New("a budget must be a whole number of at least 1, or one for each gene, such as 1000n")
	case x > maxBudget:
		return Size{}, fmt.Errorf("the budget must be from 1 to %d", maxBudget)
	case perGene:
		return Size{BudgetPerGene: int(x)}, nil
	}
	return Size{Budget: int(x)}, nil
}

// sizeFor returns a task's runs and budget, with its defaults for what a size leaves out.
func sizeFor(task *ResolvedTask, s Size) (runs, budget int, err error) {
	goal := task.Goal()
	runs = s.Runs
	budget = cmp.Or(s.BudgetFor(task.space.Genes()), goal.Budget)
	if goal.Hint.HitOrMiss() {
		runs = cmp.Or(runs, hitOrMissRuns)
		usual := math.Round(expectedHits / goal.Hint.Chance)
		if budget == 0 && usual > maxDefaultBudget {
			return runs, 0, fmt.Errorf("task %s would take %.3g evaluations a run by default; "+
				"give a --budget, or make its target larger", task.Label, usual)
		}
		budget = cmp.Or(budget, int(min(usual, maxDefaultBudget)))
	}
	runs = cmp.Or(runs, usualRuns)
	budget = cmp.Or(budget, usualBudget)

	switch {
	case s.Budget != 0 && s.BudgetPerGene != 0:
		err = errors.New("a budget is either fixed or for each gene; remove one")
	case runs < 1 || runs > store.MaxRuns:
		err = fmt.Errorf("runs must be from 1 to %d, not %d", store.MaxRuns, runs)
	case budget < 1 || budget > maxBudget:
		err = fmt.Errorf("the budget must be from 1 to %d, not %d", maxBudget, budget)
	}
	return runs, budget, err
}

// settings returns a manifest with all but the plan's tasks and algorithms.
func (p Plan) settings(stored *record.Manifest) (record.Manifest, error) {
	m := record.Manifest{
		Format: record.Format, Program: "peakbench " + Version(), Seed: *cmp.Or(p.Seed, &stored.Seed),
		Sampling: stored.Sampling, Size: p.Size().Or(stored.Size),
	}
	m.Walks = *cmp.Or(p.Walks, &stored.Walks)
	m.Steps = cmp.Or(p.Steps, stored.Steps)
	if p.epsilonGiven || p.Epsilon != 0 {
		m.Epsilon = p.Epsilon
	}
	switch {
	case m.Seed > math.MaxInt64:
		return m, fmt.Errorf("the seed must be from 0 to %d, which a plan file can hold, not %d", math.MaxInt64, m.Seed)
	case m.Epsilon < 0 || !stats.IsFinite(m.Epsilon):
		return m, fmt.Errorf("epsilon must be a number of at least 0, not %v", m.Epsilon)
	case m.Walks == 0:
		return m, nil
	}
	return m, landscapes.Sampler{Walks: m.Walks, Steps: m.Steps}.Validate()
}
