package challenge

import (
	"math"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
)

const (
	// An island tier is scored on lots that are each drawn from their own seed.
	lots          = 20
	islandsPerLot = 50_000
	curveSteps    = 100
)

// A tally sums over targets what a list gains beyond random search, and what it could.
type tally struct {
	targets            float64
	gain, room         float64
	gain2, room2, both float64 // sums of products, for the standard error
	// hits counts the targets by the share of their budget at which they were hit.
	hits [curveSteps]float64
}

// add takes the query, from 1, that first hit a target, or 0.
func (t *tally) add(hit int, s scale) {
	gain, room := -s.random, s.ceiling-s.random
	if hit > 0 && float64(hit) <= s.budget {
		spent := float64(hit-1) / s.budget
		gain += 1 - spent
		t.hits[int(spent*curveSteps)]++
	}
	t.targets++
	t.gain, t.room = t.gain+gain, t.room+room
	t.gain2, t.room2, t.both = t.gain2+gain*gain, t.room2+room*room, t.both+gain*room
}

func (t *tally) merge(other *tally) {
	t.targets += other.targets
	t.gain, t.room = t.gain+other.gain, t.room+other.room
	t.gain2, t.room2, t.both = t.gain2+other.gain2, t.room2+other.room2, t.both+other.both
	for i, hits := range other.hits {
		t.hits[i] += hits
	}
}

func (t *tally) score() float64 { return t.gain / t.room }

// standardError is that of a ratio of two sums, to first order.
func (t *tally) standardError() float64 {
	s := t.score()
	return math.Sqrt(max(t.gain2-2*s*t.both+s*s*t.room2, 0)) / t.room
}

// curve returns the share of the targets that are hit within each step of the budget, from 0.
func (t *tally) curve() []float64 {
	shares := make([]float64, curveSteps+1)
	for i, hits := range t.hits {
		shares[i+1] = shares[i] + hits/t.targets
	}
	return shares
}

// tallyStrings scores a list against every possible target.
func (t Tier) tallyStrings(list functions.Batch) *tally {
	first, ball := make([]int32, 1<<t.Bits), cover.Ball(t.Bits, *t.Radius)
	for i, words := list.Len(), list.Words(); i > 0; i-- {
		for _, offset := range ball {
			first[uint32(words[i-1])^offset] = int32(i)
		}
	}
	sum, s := new(tally), scaleOf(t.hint().Chance)
	for _, hit := range first {
		sum.add(int(hit), s)
	}
	return sum
}

// tallyIslands scores a list, given its way to find the first hit, against one lot.
func (t Tier) tallyIslands(firstHit func(corner []float64, side float64) int, seed uint64, lot int) *tally {
	rng, corner := draw.New(draw.Seed(seed, "islands", t.Name, lot)), make([]float64, t.N)
	side, spread := t.MinSide, portable.Log(t.MaxSide/t.MinSide)
	sum, s := new(tally), scaleOf(portable.Pow(side/2, t.N))
	for range islandsPerLot {
		for k := range corner {
			corner[k] = draw.Uniform(rng, -1, 1)
		}
		if spread > 0 {
			side = t.MinSide * portable.Exp(float64(spread*rng.Float64()))
			s = scaleOf(portable.Pow(side/2, t.N))
		}
		sum.add(firstHit(corner, side), s)
	}
	return sum
}

// firstHit returns a function for one goroutine.
func firstHit(index *cover.Index, n int) func(corner []float64, side float64) int {
	spans := make([]cover.Span, n)
	return func(corner []float64, side float64) int {
		index.Spans(spans, corner, side)
		return index.First(spans)
	}
}
