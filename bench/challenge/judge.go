package challenge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/stats"
)

// A tier is scored in replicates, each with islands from a seed of its own.
const (
	replicates          = 20
	islandsPerReplicate = 50_000
)

// A Judge scores entries and algorithms, all on the same islands.
type Judge struct {
	// Seed draws the islands. One that an entrant knew in advance could be aimed at.
	Seed uint64
	// Workers changes no result. Zero means one for each core.
	Workers int

	islands int // in a replicate, if not islandsPerReplicate
}

// A Result is the scores of an entry or an algorithm.
type Result struct {
	Metadata
	// scores has the tiers by name. A tier on which an algorithm cannot work is left out.
	scores map[string]score
	notes  []string
	// isAlgorithm tells the mean of an algorithm's runs from the score of one entry.
	isAlgorithm bool
}

// A score is the result on one tier.
type score struct {
	stats.Estimate
	// curve has the share of targets found at even steps from 0 to 2/p queries.
	curve []float64
}

func withMargin(value, margin float64) stats.Estimate {
	return stats.Estimate{Value: value, Low: value - margin, High: value + margin}
}

// Mean returns the mean over the ranked tiers, which is undefined unless it has them all.
// The tiers' errors are independent, so their margins add in quadrature.
func (r *Result) Mean() stats.Estimate {
	var sum, margin float64
	for _, tier := range Ranked() {
		s, ok := r.scores[tier.Name]
		if !ok {
			return stats.Point(math.NaN())
		}
		sum += s.Value
		margin = math.Hypot(margin, s.High-s.Value)
	}
	n := float64(len(Ranked()))
	return withMargin(sum/n, margin/n)
}

// Score scores an entry on the tiers that it has: bit tiers exactly, and island tiers
// on a million islands.
func (j Judge) Score(ctx context.Context, entry *Entry) (*Result, error) {
	result := &Result{Metadata: entry.Metadata, scores: map[string]score{}, notes: entry.notes}
	for _, tier := range Tiers() {
		list, ok := entry.lists[tier.Name]
		if !ok {
			continue
		}
		s, err := j.scoreList(ctx, tier, list)
		if err != nil {
			return nil, err
		}
		result.scores[tier.Name] = s
	}
	return result, nil
}

// scoreList gives a normal interval, for the chance in drawing the islands.
func (j Judge) scoreList(ctx context.Context, tier Tier, list functions.Batch) (score, error) {
	if tier.space().Check(list) != nil || list.Len() < 1 || list.Len() > tier.Points {
		return score{}, fmt.Errorf("the list for %s must have from 1 to %d points of that tier", tier.Name, tier.Points)
	}
	if tier.Bits > 0 {
		exact := tier.gainsOnStrings(list)
		return score{withMargin(exact.score(), 0), exact.curve()}, nil
	}
	index := cover.New(list.Reals(), tier.N)
	parts := make([]*gains, replicates)
	err := parallel.Do(ctx, j.Workers, replicates, func(_ context.Context, i int) error {
		parts[i] = j.gainsOnReplicate(tier, index, i)
		return nil
	})
	if err != nil {
		return score{}, err
	}
	sum := sumGains(parts)
	margin := distuv.UnitNormal.Quantile(1-stats.Alpha/2) * sum.standardError()
	return score{withMargin(sum.score(), margin), sum.curve()}, nil
}

func (j Judge) gainsOnReplicate(tier Tier, index *cover.Index, replicate int) *gains {
	seed := draw.Seed(j.Seed, "islands", tier.Name, replicate)
	return tier.gainsOnIslands(newHitFinder(index, tier.N), seed, cmp.Or(j.islands, islandsPerReplicate))
}

// ScoreAlgorithm scores the queries that an algorithm makes while every answer is 0. It takes
// the mean of 20 runs, each on its own share of the islands, with Student's interval across them.
func (j Judge) ScoreAlgorithm(
	ctx context.Context, name string, algorithm algorithms.Algorithm, tiers []Tier,
) (*Result, error) {
	result := &Result{Metadata: Metadata{Name: name, Author: "built in"}, scores: map[string]score{}, isAlgorithm: true}
	for _, tier := range tiers {
		if err := tier.checkSuits(algorithm); err != nil {
			result.notes = append(result.notes, fmt.Sprintf("%s is not applicable to %s: %v.", name, tier.Name, err))
			continue
		}
		runs := make([]*gains, replicates)
		var stoppedEarly atomic.Bool
		err := parallel.Do(ctx, j.Workers, replicates, func(ctx context.Context, i int) error {
			list, err := tier.recordQueries(ctx, algorithm, draw.Seed(j.Seed, "queries", name, tier.Name, i))
			if err != nil {
				return fmt.Errorf("%s on %s: %w", name, tier.Name, err)
			}
			if list.Len() < tier.Points {
				stoppedEarly.Store(true)
			}
			if tier.Bits > 0 {
				runs[i] = tier.gainsOnStrings(list)
			} else {
				runs[i] = j.gainsOnReplicate(tier, cover.New(list.Reals(), tier.N), i)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if stoppedEarly.Load() {
			result.notes = append(result.notes,
				fmt.Sprintf("%s stopped before its %d queries on %s, and is scored as it stands.", name, tier.Points, tier.Name))
		}
		result.scores[tier.Name] = meanScore(runs)
	}
	return result, nil
}

func meanScore(runs []*gains) score {
	scores := make([]float64, len(runs))
	for i, run := range runs {
		scores[i] = run.score()
	}
	return score{stats.Mean(scores), sumGains(runs).curve()}
}
