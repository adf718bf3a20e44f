package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
)

// Format is the version of the stored form.
const Format = 3

// A Manifest is the resolved plan of a study: every algorithm on every task.
type Manifest struct {
	Format  int    `json:"format"`
	Program string `json:"program"`
	Seed    uint64 `json:"seed"`
	Sampling
	// Size is what the plan asked of every task, and so of one that is added later.
	Size       Size        `json:"size,omitzero"`
	Tasks      []Task      `json:"tasks"`
	Algorithms []Algorithm `json:"algorithms"`
	// Folders are those that hold the records, and with them the genomes.
	Folders []string `json:"-"`
	// Selection says in a sentence that a report is of some tasks and algorithms only. It is never stored.
	Selection string `json:"-"`
}

// Sampling says how landscapes are measured. Walks is 0 in a study without landscapes.
type Sampling struct {
	Walks   int     `json:"walks"`
	Steps   int     `json:"steps"`
	Epsilon float64 `json:"epsilon"`
}

// String describes the sampling in words.
func (s Sampling) String() string {
	return fmt.Sprintf("%d %s of %d genomes at epsilon %v", s.Walks, words.Plural(s.Walks, "walk"), s.Steps, s.Epsilon)
}

// A Size is a number of runs, and a budget that is either fixed or for each gene.
// What is zero is left to a default.
type Size struct {
	Runs          int `json:"runs,omitempty"`
	Budget        int `json:"budget,omitempty"`
	BudgetPerGene int `json:"budget_per_gene,omitempty"`
}

// Or returns the size with what it leaves out taken from another.
func (s Size) Or(other Size) Size {
	if s.Runs == 0 {
		s.Runs = other.Runs
	}
	if s.Budget == 0 && s.BudgetPerGene == 0 {
		s.Budget, s.BudgetPerGene = other.Budget, other.BudgetPerGene
	}
	return s
}

// BudgetFor returns the budget of a task with some genes.
func (s Size) BudgetFor(genes int) int {
	if s.BudgetPerGene != 0 {
		return int(min(float64(s.BudgetPerGene)*float64(genes), 1<<62))
	}
	return s.Budget
}

// A Task is a task's goal and its part in the plan. Every fitness in a study is in
// the task's Unit.
type Task struct {
	Identity
	// Summary says in a few words what a built-in task is, and Scoring in a sentence what its fitness is, if
	// that is not plain. They are not stored: bench.Summarize adds them.
	Summary, Scoring string `json:"-"`

	Bits     int      `json:"bits"`
	Reals    int      `json:"reals"`
	Minimize bool     `json:"minimize"`
	Target   *float64 `json:"target"`
	// A task with no bits or reals has a Permutation of so many items, or else an Opaque genome.
	Permutation int  `json:"permutation,omitempty"`
	Opaque      bool `json:"opaque,omitempty"`
	// Move is the step of a task on permutations, unless it has one of its own.
	Move string `json:"move,omitempty"`
	// Constraints and Equalities count the values that must be at most 0, and within the Tolerance of 0.
	Constraints int     `json:"constraints,omitempty"`
	Equalities  int     `json:"equalities,omitempty"`
	Tolerance   float64 `json:"tolerance,omitempty"`
	// Variables are the names of the real genes, if they have any.
	Variables []string `json:"variables,omitempty"`
	// Space has the variables of an outside task in full, as its first line does, so that its stored
	// evaluations can be read without it.
	Space json.RawMessage `json:"space,omitempty"`
	// Optimum is the best fitness of every instance, where that is known.
	Optimum *float64 `json:"optimum,omitempty"`
	// Unit is empty for fitness as the task returns it.
	Unit string `json:"unit,omitempty"`
	// Chance is the chance of a random hit on a hit-or-miss task, and else 0.
	Chance         float64     `json:"chance,omitempty"`
	Yardsticks     []Yardstick `json:"yardsticks,omitempty"`
	TestYardsticks []Yardstick `json:"test_yardsticks,omitempty"`
	// AlikeInstances says that runs can be compared across instances.
	AlikeInstances bool `json:"alike_instances,omitempty"`
	// Foreign marks a task that only imported data describe. They give its dimension, as Reals, but not its genes' kind.
	Foreign bool `json:"-"`
	// Function is set for a task of a published suite, whose instances are the suite's own.
	Function *Function `json:"function,omitempty"`

	Budget int `json:"budget"`
	Runs   int `json:"runs"`
	// Sampling, if not nil, takes the place of the study's.
	Sampling *Sampling `json:"sampling,omitempty"`
	// Unsuited has the reason for each algorithm, by ID, that cannot work on the task.
	Unsuited map[string]string `json:"unsuited,omitempty"`

	Fingerprint fingerprint.Behaviour `json:"fingerprint,omitzero"`
}

// A Function is one of a suite's functions.
type Function struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Group  string `json:"group"`
}

// A Yardstick is the fitness of some trivial answer.
type Yardstick struct {
	Name    string  `json:"name"`
	Fitness float64 `json:"fitness"`
	// Reference marks a known good answer, which a search need not beat.
	Reference bool `json:"reference,omitempty"`
}

// Genes returns the task's dimension. That of an opaque genome is 1.
func (t *Task) Genes() int {
	if t.Opaque {
		return 1
	}
	return t.Bits + t.Reals + t.Permutation
}

// Constrained reports whether the task has inequalities or equalities.
func (t *Task) Constrained() bool { return t.Constraints+t.Equalities > 0 }

// Sign turns fitness into "higher is better", and back.
func (t *Task) Sign() float64 {
	if t.Minimize {
		return -1
	}
	return 1
}

// Reaches reports whether a fitness solves the task.
func (t *Task) Reaches(fitness float64) bool {
	return t.Target != nil && t.Sign()*fitness >= t.Sign()**t.Target
}

// An Algorithm is an algorithm's part in the plan.
type Algorithm struct {
	Identity
	Role Role `json:"role,omitempty"`
	// Caveat is shown with its results on hit-or-miss tasks.
	Caveat string `json:"caveat,omitempty"`
	// Repeats is the evaluations for which a user's algorithm has been seen to follow its seed.
	Repeats int `json:"repeats,omitempty"`
	// MayPlan says that all its runs count as Planned, since some are of a format that did not record that.
	MayPlan bool `json:"may_plan,omitempty"`
	// Imported marks runs that were read from another tool's files. They had instances
	// and budgets of their own, so the plan says nothing about them.
	Imported bool `json:"-"`
}

// A Role gives an algorithm a special place in the tables.
type Role string

// The roles.
const (
	Baseline Role = "baseline" // speed-ups and forecasts are relative to it
	Subject  Role = "subject"  // forecasts are about it
)

// Task returns the task with an ID, or nil.
func (m *Manifest) Task(id string) *Task {
	if i := slices.IndexFunc(m.Tasks, func(t Task) bool { return t.ID == id }); i >= 0 {
		return &m.Tasks[i]
	}
	return nil
}

// SamplingOf returns how the landscape of one of the study's tasks is measured.
func (m *Manifest) SamplingOf(task *Task) Sampling { return *cmp.Or(task.Sampling, &m.Sampling) }

// Algorithm returns the algorithm with an ID, or nil.
func (m *Manifest) Algorithm(id string) *Algorithm {
	if i := slices.IndexFunc(m.Algorithms, func(a Algorithm) bool { return a.ID == id }); i >= 0 {
		return &m.Algorithms[i]
	}
	return nil
}

// An Unsuited names, by their labels, an algorithm and the tasks that it declines for one reason.
type Unsuited struct {
	Algorithm, Reason string
	Tasks             []string
}

// Unsuited returns what the plan cannot run, in the order of the algorithms.
func (m *Manifest) Unsuited() (all []Unsuited) {
	for _, algorithm := range m.Algorithms {
		reason := func(task Task) string { return task.Unsuited[algorithm.ID] }
		declined := lists.Filter(m.Tasks, func(task Task) bool { return reason(task) != "" })
		for _, tasks := range lists.GroupBy(declined, reason) {
			labels := lists.Map(tasks, func(task Task) string { return task.Label })
			all = append(all, Unsuited{algorithm.Label, reason(tasks[0]), labels})
		}
	}
	return all
}

// Keys returns the runs that the plan calls for.
func (m *Manifest) Keys() (keys []Key) {
	for _, task := range m.Tasks {
		for _, algorithm := range m.Algorithms {
			if algorithm.Imported || task.Unsuited[algorithm.ID] != "" {
				continue
			}
			for number := range task.Runs {
				keys = append(keys, Key{task.ID, algorithm.ID, number + 1})
			}
		}
	}
	return keys
}

// The kinds of identity.
const (
	TaskKind      = "task"
	AlgorithmKind = "algorithm"
)

// Identities yields the kind and the identity of each task and algorithm.
func (m *Manifest) Identities() iter.Seq2[string, *Identity] {
	return func(yield func(string, *Identity) bool) {
		for i := range m.Tasks {
			if !yield(TaskKind, &m.Tasks[i].Identity) {
				return
			}
		}
		for i := range m.Algorithms {
			if !yield(AlgorithmKind, &m.Algorithms[i].Identity) {
				return
			}
		}
	}
}

// Identity returns that of the task or algorithm with an ID, or nil.
func (m *Manifest) Identity(kind, id string) *Identity {
	for its, identity := range m.Identities() {
		if its == kind && identity.ID == id {
			return identity
		}
	}
	return nil
}
