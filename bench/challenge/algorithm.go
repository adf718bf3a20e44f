package challenge

import (
	"context"
	"fmt"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
)

// FromAlgorithm makes an entry of one run of an algorithm on each tier.
func FromAlgorithm(ctx context.Context, algorithm algorithms.Algorithm, tiers []Tier, seed uint64) (*Entry, error) {
	entry := newEntry()
	for _, tier := range tiers {
		if err := tier.checkSuits(algorithm); err != nil {
			return nil, usage.Errorf("the algorithm is not applicable to %s: %w", tier.Name, err)
		}
		list, err := tier.recordQueries(ctx, algorithm, seed)
		if err != nil {
			return nil, fmt.Errorf("on %s: %w", tier.Name, err)
		}
		entry.lists[tier.Name] = list
	}
	return entry, nil
}

// checkSuits returns why an algorithm cannot work on the tier, or nil.
func (t Tier) checkSuits(algorithm algorithms.Algorithm) error {
	if specialist, ok := algorithm.(algorithms.Specialist); ok {
		return specialist.Suits(t.space(), t.hint())
	}
	return nil
}

// recordQueries returns the points that an algorithm tries while every answer is 0.
func (t Tier) recordQueries(ctx context.Context, algorithm algorithms.Algorithm, seed uint64) (functions.Batch, error) {
	r := &recorder{tier: t, queries: t.space().NewBatch(t.Points)}
	_, err := algorithms.Run(ctx, algorithm, r, algorithms.Settings{Budget: t.Points, SearchSeed: seed})
	return r.queries.Slice(0, r.n), err
}

// A recorder is a task with no target in it, which keeps the queries.
type recorder struct {
	tier    Tier
	queries functions.Batch
	n       int
}

func (r *recorder) Space() *functions.Space { return r.tier.space() }
func (r *recorder) Goal() functions.Goal {
	return functions.Goal{Target: new(1.0), Hint: r.tier.hint()}
}
func (r *recorder) Instance(uint64) (functions.Instance, error) { return r, nil }

func (r *recorder) Evaluate(genomes functions.Batch, fitness []float64) error {
	r.queries.Slice(r.n, r.n+genomes.Len()).Set(genomes)
	r.n += genomes.Len()
	clear(fitness)
	return nil
}
