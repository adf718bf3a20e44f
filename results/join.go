package results

import (
	"fmt"
	"maps"
	"slices"
)

// join returns the plan that holds both plans, or the difference that keeps their
// records from being compared.
func (m *Manifest) join(other *Manifest) (Manifest, error) {
	joined := *m
	joined.Tasks, joined.Algorithms = slices.Clone(m.Tasks), slices.Clone(m.Algorithms)
	switch {
	case m.Seed != other.Seed:
		return joined, fmt.Errorf("the seed has changed from %d to %d", m.Seed, other.Seed)
	case m.Walks == 0:
		joined.Walks, joined.Steps, joined.Epsilon = other.Walks, other.Steps, other.Epsilon
	case other.Walks > 0 && m.sampling() != other.sampling():
		return joined, fmt.Errorf("the landscapes have changed from %s to %s", m.sampling(), other.sampling())
	}

	for _, task := range other.Tasks {
		i, err := find(joined.Tasks, "task", task.Identity)
		if err != nil {
			return joined, err
		}
		if i < 0 {
			joined.Tasks = append(joined.Tasks, task)
			continue
		}
		known := &joined.Tasks[i]
		if known.Budget != task.Budget {
			return joined, fmt.Errorf("the budget of task %s has changed from %d to %d", task.Label, known.Budget, task.Budget)
		}
		known.Runs = max(known.Runs, task.Runs)
		if len(task.Unsuited) > 0 {
			unsuited := maps.Clone(task.Unsuited)
			maps.Copy(unsuited, known.Unsuited)
			known.Unsuited = unsuited
		}
	}
	for _, algorithm := range other.Algorithms {
		i, err := find(joined.Algorithms, "algorithm", algorithm.Identity)
		if err != nil {
			return joined, err
		}
		if i < 0 {
			joined.Algorithms = append(joined.Algorithms, algorithm)
		}
	}
	return joined, nil
}

func (m *Manifest) sampling() string {
	return fmt.Sprintf("%d walks of %d genomes at epsilon %v", m.Walks, m.Steps, m.Epsilon)
}

func (id Identity) identity() Identity { return id }

// find returns the index of an identity in a list, or -1. It is an error if the list
// means something else by the same name.
func find[T interface{ identity() Identity }](list []T, kind string, wanted Identity) (int, error) {
	i := slices.IndexFunc(list, func(item T) bool { return item.identity().Label == wanted.Label })
	if i < 0 {
		i = slices.IndexFunc(list, func(item T) bool { return item.identity().ID == wanted.ID })
	}
	if i < 0 {
		return i, nil
	}
	changed := fmt.Sprintf("the definition of %s %s has changed", kind, wanted.Label)
	switch known := list[i].identity(); {
	case known.ID != wanted.ID:
		return i, fmt.Errorf("%s from %s to %s", changed, known.ID, wanted.ID)
	case known.Revision != wanted.Revision:
		return i, fmt.Errorf("%s from revision %d to %d", changed, known.Revision, wanted.Revision)
	case known.Digest != wanted.Digest:
		return i, fmt.Errorf("%s: its script, bounds or goal differ", changed)
	}
	return i, nil
}
