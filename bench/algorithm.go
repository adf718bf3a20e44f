package bench

import (
	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/results"
)

// An Algorithm is an algorithm as a name asked for it.
type Algorithm struct {
	results.Identity
	Source algorithms.Algorithm
}

// Algorithm returns the algorithm that a name such as "ga:population=200" asks for.
func (h Harness) Algorithm(label string) (_ *Algorithm, err error) {
	defer refuse(&err)
	defer guard.Recover(&err)
	source, err := h.sourceAlgorithm(label)
	if err != nil {
		return nil, err
	}
	return &Algorithm{source.Identity, source.value}, nil
}

func (h Harness) sourceAlgorithm(label string) (named[algorithms.Algorithm], error) {
	if isProgram(label) {
		return h.programAlgorithm(label)
	}
	entries, err := catalogue(builtinAlgorithms(), h.Algorithms)
	if err != nil {
		return named[algorithms.Algorithm]{}, err
	}
	return parseName("algorithm", label, entries)
}

// Suits returns the reason why the algorithm cannot work on a task, or nil.
func (a *Algorithm) Suits(task *Task) (err error) {
	defer guard.Recover(&err)
	if specialist, ok := a.Source.(algorithms.Specialist); ok {
		return specialist.Suits(task.Space(), task.Goal().Hint)
	}
	return nil
}

func (a *Algorithm) describe() results.Algorithm {
	described := results.Algorithm{Identity: a.Identity}
	switch a.Source.(type) {
	case algorithms.Random:
		if a.ID == baseline {
			described.Role = results.Baseline
		}
	case algorithms.GA:
		described.Role = results.Subject
	case algorithms.Baldwin:
		described.Caveat = "On a hit-or-miss task a run ends at its first hit. Learning cannot help to find the needle, only to " +
			`keep it, so these tables do not show the Baldwin effect; "peakbench reproduce hinton-nowlan" does.`
	}
	return described
}
