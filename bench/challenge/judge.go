package challenge

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
)

// A Judge scores entries and algorithms, all on the same islands.
type Judge struct {
	// Seed draws the islands. One that an entrant knew in advance could be aimed at.
	Seed uint64
	// Workers changes no result. Zero means one for each core.
	Workers int
}

// A Card has an entry's scores.
type Card struct {
	Label
	// Scores has the tiers by name. A tier on which an algorithm cannot work is left out.
	Scores map[string]Score
	Notes  []string

	builtin bool
}

// A Score is the result on one tier.
type Score struct {
	stats.Estimate
	// Curve has the share of targets found at even steps from 0 to 2/p queries.
	Curve []float64
}

func around(value, margin float64) stats.Estimate {
	return stats.Estimate{Value: value, Low: value - margin, High: value + margin}
}

// Mean returns the mean over the ranked tiers, which is undefined unless it has them all.
func (c *Card) Mean() stats.Estimate {
	var sum, margin float64
	for _, tier := range Ranked() {
		score, ok := c.Scores[tier.Name]
		if !ok {
			return stats.Point(math.NaN())
		}
		sum, margin = sum+score.Value, math.Hypot(margin, score.High-score.Value)
	}
	n := float64(len(Ranked()))
	return around(sum/n, margin/n)
}

// Score scores an entry on the tiers that it has: bit tiers exactly, and island tiers
// on a million islands.
func (j Judge) Score(ctx context.Context, entry *Entry) (*Card, error) {
	card := &Card{Label: entry.Label, Scores: map[string]Score{}, Notes: entry.Notes}
	for _, tier := range entry.Tiers() {
		list := entry.Lists[tier.Name]
		if err := tier.space().Check(list); err != nil || list.Len() < 1 || list.Len() > tier.Points {
			return nil, fmt.Errorf("the list for %s must have from 1 to %d points of that tier", tier.Name, tier.Points)
		}
		if tier.Bits > 0 {
			sum := tier.tallyStrings(list)
			card.Scores[tier.Name] = Score{around(sum.score(), 0), sum.curve()}
			continue
		}
		index := cover.New(list.Reals(), tier.N)
		sum, _, err := j.eachLot(ctx, func(_ context.Context, lot int) (*tally, error) {
			return tier.tallyIslands(firstHit(index, tier.N), j.Seed, lot), nil
		})
		if err != nil {
			return nil, err
		}
		card.Scores[tier.Name] = Score{around(sum.score(), distuv.UnitNormal.Quantile(0.975)*sum.standardError()), sum.curve()}
	}
	return card, nil
}

// ScoreAlgorithm scores the queries that an algorithm makes while every answer is 0.
// It takes the mean of 20 runs, each on its own share of the islands.
func (j Judge) ScoreAlgorithm(ctx context.Context, name string, algorithm algorithms.Algorithm, tiers []Tier) (*Card, error) {
	card := &Card{Label: Label{Name: name, Author: "built in"}, Scores: map[string]Score{}, builtin: true}
	for _, tier := range tiers {
		if specialist, ok := algorithm.(algorithms.Specialist); ok {
			if err := specialist.Suits(tier.space(), tier.hint()); err != nil {
				card.Notes = append(card.Notes, fmt.Sprintf("%s is not applicable to %s: %v.", name, tier.Name, err))
				continue
			}
		}
		var short atomic.Bool
		sum, scores, err := j.eachLot(ctx, func(ctx context.Context, lot int) (*tally, error) {
			list, err := tier.record(ctx, algorithm, draw.Seed(j.Seed, "queries", name, tier.Name, lot))
			if err != nil {
				return nil, fmt.Errorf("%s on %s: %w", name, tier.Name, err)
			}
			short.CompareAndSwap(false, list.Len() < tier.Points)
			if tier.Bits > 0 {
				return tier.tallyStrings(list), nil
			}
			return tier.tallyIslands(firstHit(cover.New(list.Reals(), tier.N), tier.N), j.Seed, lot), nil
		})
		if err != nil {
			return nil, err
		}
		if short.Load() {
			card.Notes = append(card.Notes, fmt.Sprintf("%s stopped before its %d queries on %s, and is scored as it stands.", name, tier.Points, tier.Name))
		}
		mean, deviation := stat.MeanStdDev(scores, nil)
		student := distuv.StudentsT{Sigma: stat.StdErr(deviation, lots), Nu: lots - 1}
		card.Scores[tier.Name] = Score{around(mean, student.Quantile(0.975)), sum.curve()}
	}
	return card, nil
}

// eachLot returns the sum of the lots' tallies, and their scores.
func (j Judge) eachLot(ctx context.Context, score func(context.Context, int) (*tally, error)) (*tally, []float64, error) {
	tallies := make([]*tally, lots)
	err := parallel.Do(ctx, j.Workers, lots, func(ctx context.Context, lot int) (err error) {
		tallies[lot], err = score(ctx, lot)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	sum, scores := new(tally), make([]float64, lots)
	for lot, t := range tallies {
		sum.merge(t)
		scores[lot] = t.score()
	}
	return sum, scores, nil
}

// FromAlgorithm makes an entry of one run of an algorithm on each tier.
func FromAlgorithm(ctx context.Context, algorithm algorithms.Algorithm, tiers []Tier, seed uint64) (*Entry, error) {
	entry := &Entry{Lists: map[string]functions.Batch{}}
	for _, tier := range tiers {
		list, err := tier.record(ctx, algorithm, seed)
		if err != nil {
			return nil, fmt.Errorf("on %s: %w", tier.Name, err)
		}
		entry.Lists[tier.Name] = list
	}
	return entry, nil
}

func (t Tier) record(ctx context.Context, algorithm algorithms.Algorithm, seed uint64) (functions.Batch, error) {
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
	rest := r.queries.Slice(r.n, r.queries.Len())
	copy(rest.Words(), genomes.Words())
	copy(rest.Reals(), genomes.Reals())
	r.n += genomes.Len()
	clear(fitness)
	return nil
}
