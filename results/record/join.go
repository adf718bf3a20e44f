package record

import (
	"fmt"
	"iter"
	"maps"
	"slices"
)

// A Change is the error for a task or algorithm that is no longer the one that a
// study ran.
type Change struct {
	// Kind is "task" or "algorithm".
	Kind string
	// Stored is the identity in the study.
	Stored Identity
	// How completes the sentence "… has changed".
	How string
}

// Error implements error.
func (c Change) Error() string {
	return fmt.Sprintf("the definition of %s %s has changed%s", c.Kind, c.Stored.Label, c.How)
}

// The kinds of Change.
const (
	TaskKind      = "task"
	AlgorithmKind = "algorithm"
)

// Join returns the plan that holds both plans, or the difference that keeps their records
// from being compared. Where both have a task or algorithm, it keeps this plan's identity.
func (m *Manifest) Join(other *Manifest) (*Manifest, error) {
	joined := m.clone()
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
		if err := joined.addAlgorithm(algorithm); err != nil {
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
		if err := joined.addTask(task); err != nil {
			return nil, err
		}
		if err := joined.joinSampling(m, other, task); err != nil {
			return nil, err
		}
	}
	return joined, nil
}

// joinSampling settles how a task of the second of two joined plans is walked on.
func (m *Manifest) joinSampling(first, second *Manifest, task Task) error {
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

func (m *Manifest) addAlgorithm(algorithm Algorithm) error {
	i := Find(m.Algorithms, algorithm.Identity)
	if i < 0 {
		m.Algorithms = append(m.Algorithms, algorithm)
		return nil
	}
	known := &m.Algorithms[i]
	if how := known.changeTo(algorithm.Identity); how != "" {
		return Change{AlgorithmKind, known.Identity, how}
	}
	known.learn(algorithm.Identity)
	known.Repeats = max(known.Repeats, algorithm.Repeats)
	known.MayPlan = known.MayPlan || algorithm.MayPlan
	return nil
}

func (m *Manifest) addTask(task Task) error {
	i := Find(m.Tasks, task.Identity)
	if i < 0 {
		m.Tasks = append(m.Tasks, task)
		return nil
	}
	known := &m.Tasks[i]
	how := known.changeTo(task.Identity)
	switch {
	case how != "":
		return Change{TaskKind, known.Identity, how}
	case known.SeedKey != task.SeedKey:
		return fmt.Errorf("the instances of task %s were drawn in two ways, by different releases", task.Label)
	case known.Fingerprint.differs(task.Fingerprint):
		return Change{TaskKind, known.Identity, ": it gives the same genomes another fitness"}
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
	known.learn(task.Identity)
	return nil
}

// learn adds what another plan knows of the same task or algorithm.
func (id *Identity) learn(other Identity) {
	id.Code = id.Code.Join(other.Code)
	id.Accepted = max(id.Accepted, other.Accepted)
}

// changeTo returns how another identity differs, for a Change, or "" if it does not.
func (id Identity) changeTo(other Identity) string {
	switch {
	case !id.Same(other):
		return fmt.Sprintf(" from %s to %s", id.ID, other.ID)
	case id.Revision != other.Revision:
		return fmt.Sprintf(" from revision %d to %d", id.Revision, other.Revision)
	case id.Code != nil && other.Code != nil:
		return id.Code.ChangeTo(other.Code)
	case id.Digest != other.Digest:
		return ": its script, bounds or goal differ"
	}
	return ""
}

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

// identified is a Task or an Algorithm.
type identified interface{ identity() Identity }

func (id Identity) identity() Identity { return id }

// Find returns the index of the task or algorithm that has an identity's label, or else
// of one that is the same, or else -1.
func Find[T identified](list []T, wanted Identity) int {
	if i := slices.IndexFunc(list, func(item T) bool { return item.identity().Label == wanted.Label }); i >= 0 {
		return i
	}
	return slices.IndexFunc(list, func(item T) bool { return item.identity().Same(wanted) })
}

// keysFrom returns a function that gives the keys of a part of a joined plan the IDs of the whole.
func (m *Manifest) keysFrom(part *Manifest) func(Key) Key {
	taskIDs, algorithmIDs := idsIn(m.Tasks, part.Tasks), idsIn(m.Algorithms, part.Algorithms)
	return func(key Key) Key { return Key{taskIDs[key.Task], algorithmIDs[key.Algorithm], key.Number} }
}

// idsIn maps the IDs of some tasks or algorithms to those that a joined list gives them.
// They differ if a release between the two added a parameter.
func idsIn[T identified](joined, part []T) map[string]string {
	ids := map[string]string{}
	for _, item := range part {
		if i := Find(joined, item.identity()); i >= 0 { // a report may have left it out
			ids[item.identity().ID] = joined[i].identity().ID
		}
	}
	return ids
}
