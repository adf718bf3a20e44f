package store

import (
	"fmt"
	"maps"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// A Change is the error for a task or algorithm that is no longer the one that a
// study ran.
type Change struct {
	// Kind is "task" or "algorithm".
	Kind string
	// Stored is the identity in the study.
	Stored record.Identity
	// How completes the sentence "… has changed".
	How string
}

// Error implements error.
func (c Change) Error() string {
	return fmt.Sprintf("the definition of %s %s has changed%s", c.Kind, c.Stored.Label, c.How)
}

// Join returns the plan that holds both plans, or the difference that keeps their records
// from being compared. Where both have a task or algorithm, it keeps the first plan's identity.
func Join(m, other *record.Manifest) (*record.Manifest, error) {
	joined := clone(m)
	joined.Size = m.Size.Or(other.Size)
	if m.Size.Runs > 0 {
		joined.Size.Runs = max(m.Size.Runs, other.Size.Runs)
	}
	switch {
	case m.Seed != other.Seed:
		return nil, fmt.Errorf("the seed has changed from %d to %d", m.Seed, other.Seed)
	case m.Walks == 0:
		joined.Sampling = other.Sampling
	case other.Walks > 0 && m.Sampling != other.Sampling:
		return nil, fmt.Errorf("the landscapes have changed from %s to %s", m.Sampling, other.Sampling)
	}

	for _, algorithm := range other.Algorithms {
		if err := addAlgorithm(joined, algorithm); err != nil {
			return nil, err
		}
	}
	algorithmIDs := idsIn(joined.Algorithms, other.Algorithms)
	for _, task := range other.Tasks {
		unsuited := map[string]string{}
		for id, reason := range task.Unsuited {
			unsuited[algorithmIDs[id]] = reason
		}
		task.Unsuited = unsuited
		if err := addTask(joined, task); err != nil {
			return nil, err
		}
		if err := joinSampling(joined, m, other, task); err != nil {
			return nil, err
		}
	}
	return joined, nil
}

// joinSampling settles how a task of the second of two joined plans is walked on.
func joinSampling(m, first, second *record.Manifest, task record.Task) error {
	i := Find(first.Tasks, task.Identity)
	if i < 0 || second.Walks == 0 {
		return nil
	}
	known, wanted := first.SamplingOf(&first.Tasks[i]), second.SamplingOf(&task)
	if first.Walks > 0 && known != wanted {
		return fmt.Errorf("the landscape of task %s has changed from %s to %s", task.Label, known, wanted)
	}
	m.Tasks[i].Sampling = task.Sampling
	return nil
}

func addAlgorithm(m *record.Manifest, algorithm record.Algorithm) error {
	i := Find(m.Algorithms, algorithm.Identity)
	if i < 0 {
		m.Algorithms = append(m.Algorithms, algorithm)
		return nil
	}
	known := &m.Algorithms[i]
	if how := changeTo(known.Identity, algorithm.Identity); how != "" {
		return Change{record.AlgorithmKind, known.Identity, how}
	}
	learn(&known.Identity, algorithm.Identity)
	known.Repeats = max(known.Repeats, algorithm.Repeats)
	known.MayPlan = known.MayPlan || algorithm.MayPlan
	return nil
}

func addTask(m *record.Manifest, task record.Task) error {
	i := Find(m.Tasks, task.Identity)
	if i < 0 {
		m.Tasks = append(m.Tasks, task)
		return nil
	}
	known := &m.Tasks[i]
	how := changeTo(known.Identity, task.Identity)
	switch {
	case how != "":
		return Change{record.TaskKind, known.Identity, how}
	case known.SeedKey != task.SeedKey:
		return fmt.Errorf("the instances of task %s were drawn in two ways, by different releases", task.Label)
	case known.Fingerprint.Differs(task.Fingerprint):
		return Change{record.TaskKind, known.Identity, ": it gives the same genomes another fitness"}
	case known.Budget != task.Budget:
		return fmt.Errorf("the budget of task %s has changed from %d to %d", task.Label, known.Budget, task.Budget)
	}
	known.Runs = max(known.Runs, task.Runs)
	maps.Copy(task.Unsuited, known.Unsuited)
	known.Unsuited = task.Unsuited
	if len(known.Fingerprint.Values) == 0 { // the study was registered before any task ran
		known.Fingerprint.Values, known.Fingerprint.Constraints = task.Fingerprint.Values, task.Fingerprint.Constraints
	}
	known.Fingerprint.Noisy = known.Fingerprint.Noisy || task.Fingerprint.Noisy
	if known.Space == nil {
		known.Space = task.Space
	}
	known.AlikeInstances = known.AlikeInstances || task.AlikeInstances
	learn(&known.Identity, task.Identity)
	return nil
}

// learn adds what another plan knows of the same task or algorithm.
func learn(id *record.Identity, other record.Identity) {
	id.Code = id.Code.Join(other.Code)
	id.Accepted = max(id.Accepted, other.Accepted)
}

// changeTo returns how another identity differs, for a Change, or "" if it does not.
func changeTo(id, other record.Identity) string {
	switch {
	case !id.Same(other):
		return fmt.Sprintf(" from %s to %s", id.ID, other.ID)
	case id.Own && !other.Own:
		return " from your own to a built-in one"
	case !id.Own && other.Own:
		return " from a built-in one to your own"
	case id.Revision != other.Revision:
		return fmt.Sprintf(" from revision %d to %d", id.Revision, other.Revision)
	case id.Code != nil && other.Code != nil:
		return id.Code.ChangeTo(other.Code)
	case id.Digest != other.Digest:
		return ": its script, bounds or goal differ"
	}
	return ""
}

// identified is what has an identity, or is one.
type identified interface {
	record.Task | record.Algorithm | record.Identity
}

func identityOf[T identified](item T) record.Identity {
	switch item := any(item).(type) {
	case record.Task:
		return item.Identity
	case record.Algorithm:
		return item.Identity
	}
	return any(item).(record.Identity)
}

// Find returns the index of the task or algorithm that has an identity's label, or else
// of one that is the same, or else -1.
func Find[T identified](list []T, wanted record.Identity) int {
	if i := slices.IndexFunc(list, func(item T) bool { return identityOf(item).Label == wanted.Label }); i >= 0 {
		return i
	}
	return slices.IndexFunc(list, func(item T) bool { return identityOf(item).Same(wanted) })
}

// keysFrom returns a function that gives the keys of a part of a joined plan the IDs of the whole.
func keysFrom(m, part *record.Manifest) func(record.Key) record.Key {
	taskIDs, algorithmIDs := idsIn(m.Tasks, part.Tasks), idsIn(m.Algorithms, part.Algorithms)
	return func(key record.Key) record.Key {
		return record.Key{Task: taskIDs[key.Task], Algorithm: algorithmIDs[key.Algorithm], Number: key.Number}
	}
}

// idsIn maps the IDs of some tasks or algorithms to those that a joined list gives them.
// They differ if a release between the two added a parameter.
func idsIn[T identified](joined, part []T) map[string]string {
	ids := map[string]string{}
	for _, item := range part {
		// A report may have left it out, or given its label to another.
		id := identityOf(item)
		i := slices.IndexFunc(joined, func(other T) bool { return identityOf(other).ID == id.ID })
		if i < 0 {
			i = slices.IndexFunc(joined, func(other T) bool { return identityOf(other).Same(id) })
		}
		if i >= 0 {
			ids[id.ID] = identityOf(joined[i]).ID
		}
	}
	return ids
}

// clone returns a copy with lists of tasks and algorithms of its own.
func clone(m *record.Manifest) *record.Manifest {
	c := *m
	c.Tasks, c.Algorithms = slices.Clone(m.Tasks), slices.Clone(m.Algorithms)
	return &c
}
