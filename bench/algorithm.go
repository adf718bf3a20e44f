package bench

import (
	"context"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/results/record"
)

// A ResolvedAlgorithm joins the identity of an algorithm to the code that it stands for.
type ResolvedAlgorithm struct {
	record.Identity
	Source algorithms.Algorithm

	origin
}

func (h Harness) algorithmCatalogue() (catalogue[algorithms.Algorithm], error) {
	return newCatalogue(record.AlgorithmKind, builtinAlgorithms(), h.Algorithms)
}

// Algorithm returns the algorithm that a name such as "ga:population=200" asks for.
func (h Harness) Algorithm(text string) (*ResolvedAlgorithm, error) {
	c, err := h.algorithmCatalogue()
	if err != nil {
		return nil, err
	}
	return resolveOne(context.Background(), c, h.resolveAlgorithm, text)
}

func (h Harness) resolveAlgorithm(
	ctx context.Context, c catalogue[algorithms.Algorithm], n name,
) (_ *ResolvedAlgorithm, err error) {
	defer guard.Recover(&err)
	var source configured[algorithms.Algorithm]
	if n.isProgram() {
		source, err = h.outsideAlgorithm(ctx, c.scripts, n)
	} else {
		source, err = c.configure(n)
	}
	if err != nil {
		return nil, err
	}
	source.Code = source.code()
	return &ResolvedAlgorithm{source.WithKeys(), source.value, source.origin}, nil
}

// suits returns the reason why the algorithm cannot work on a task, or nil.
func (a *ResolvedAlgorithm) suits(task *ResolvedTask) (err error) {
	defer guard.Recover(&err)
	if specialist, ok := a.Source.(algorithms.Specialist); ok {
		return specialist.Suits(task.Space(), task.Goal().Hint)
	}
	return nil
}

// describe returns the algorithm's part in a manifest.
func (a *ResolvedAlgorithm) describe() record.Algorithm {
	described := record.Algorithm{Identity: a.Identity}
	switch a.Source.(type) {
	case algorithms.Random:
		if a.Name == baseline {
			described.Role = record.Baseline
		}
	case algorithms.GA:
		described.Role = record.Subject
	case algorithms.Baldwin:
		described.Caveat = "On a hit-or-miss task a run ends at its first hit. Learning cannot help to find the needle, " +
			`only to keep it, so these tables do not show the Baldwin effect; "peakbench reproduce hinton-nowlan" does.`
	}
	return described
}
