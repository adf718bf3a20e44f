package store

import (
	"encoding/json"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// This file migrates format 2 as it is read. The names in it are facts of the release that wrote
// that format, and never change.

func migrateFormat2(m *record.Manifest, text []byte) error {
	builtinTasks := []string{
		"needle", "island", "henon", "pendulum", "memory", "onemax", "leadingones", "trap", "nk", "sphere", "rastrigin",
		"bbob", "pbo",
	}
	builtinAlgorithms := []string{
		"ga", "baldwin", "walk", "random", "climb", "anneal", "de", "cmaes", "clonal", "negsel", "grid", "halton",
		"kronecker", "eaopt", "ea", "umda", "p3", "bfgs", "neldermead", "coordinate", "lshade", "pso", "auto",
	}
	// An algorithm had a checksum after 1, 2, 4, … evaluations, as far as its search repeated itself.
	var old struct {
		Algorithms []struct{ Fingerprint struct{ Checksums []string } }
	}
	if err := json.Unmarshal(text, &old); err != nil {
		return err
	}
	for i := range m.Tasks {
		m.Tasks[i].Own = !slices.Contains(builtinTasks, m.Tasks[i].Name)
	}
	for i := range m.Algorithms {
		a := &m.Algorithms[i]
		a.Own = !slices.Contains(builtinAlgorithms, a.Name)
		a.Repeats = 1 << min(len(old.Algorithms[i].Fingerprint.Checksums), 30) / 2
		a.MayPlan = a.Own || slices.Contains([]string{"anneal", "lshade", "auto"}, a.Name)
		if a.Revision == 1 && runsAsRevision2(a.Name, m) {
			a.Revision = 2
		}
	}
	m.Format = record.Format
	return nil
}

// runsAsRevision2 reports whether an algorithm changed only on tasks that a study cannot have, so that
// the study can go on with it.
func runsAsRevision2(algorithm string, m *record.Manifest) bool {
	const largestBatch = 256
	switch algorithm {
	case "ga", "climb": // on tasks with a start, which only a user's have, and none in format 1
		return m.Format == 1 || !slices.ContainsFunc(m.Tasks, func(t record.Task) bool { return t.Own })
	case "random": // on both bits and reals, if the budget is less than a batch
		return !slices.ContainsFunc(m.Tasks, func(t record.Task) bool {
			return t.Bits > 0 && t.Reals > 0 && t.Budget <= largestBatch
		})
	}
	return false
}
