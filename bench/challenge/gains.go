package challenge

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
)

// curveSteps is the number of steps in which a success curve crosses the budget.
const curveSteps = 100

// A baseline is the queries that count on one target, and the gains that random search
// and the proved ceiling expect there: B, R and U in the rules.
type baseline struct {
	budget          float64
	random, ceiling float64
}

// newBaseline takes the probability that a random query hits.
func newBaseline(p float64) baseline {
	budget := math.Round(2 / p)
	disjoint := math.Floor(1 / p) // the most queries that can each add the whole chance p
	return baseline{
		budget:  budget,
		random:  1 + (1-p)*math.Expm1(budget*math.Log1p(-p))/(p*budget),
		ceiling: (p*disjoint*(disjoint+1)/2 + budget - disjoint) / budget,
	}
}

// gains sums over targets what a list gains beyond random search, and what is possible.
// The score is the ratio of the two sums.
type gains struct {
	targets          float64
	actual, possible float64
	// The sums of squares and products give the standard error.
	actualSquares, possibleSquares, products float64
	// hits counts the targets by the share of their budget at which they were hit.
	hits [curveSteps]float64
}

// add takes the query, from 1, that first hit some targets, or 0 if none did.
func (g *gains) add(targets float64, hit int, b baseline) {
	actual := -b.random
	possible := b.ceiling - b.random
	if hit > 0 && float64(hit) <= b.budget {
		spent := float64(hit-1) / b.budget
		actual += 1 - spent
		g.hits[int(spent*curveSteps)] += targets
	}
	g.targets += targets
	g.actual += targets * actual
	g.possible += targets * possible
	g.actualSquares += targets * actual * actual
	g.possibleSquares += targets * possible * possible
	g.products += targets * actual * possible
}

func sumGains(parts []*gains) *gains {
	sum := new(gains)
	for _, g := range parts {
		sum.targets += g.targets
		sum.actual += g.actual
		sum.possible += g.possible
		sum.actualSquares += g.actualSquares
		sum.possibleSquares += g.possibleSquares
		sum.products += g.products
		for i, hits := range g.hits {
			sum.hits[i] += hits
		}
	}
	return sum
}

func (g *gains) score() float64 { return g.actual / g.possible }

// standardError is that of a ratio estimator, by the delta method.
func (g *gains) standardError() float64 {
	ratio := g.score()
	residualSquares := g.actualSquares - 2*ratio*g.products + ratio*ratio*g.possibleSquares
	return math.Sqrt(max(residualSquares, 0)) / g.possible
}

// curve returns the share of the targets that are hit within each step of the budget, from 0.
func (g *gains) curve() []float64 {
	shares := make([]float64, curveSteps+1)
	for i, hits := range g.hits {
		shares[i+1] = shares[i] + hits/g.targets
	}
	return shares
}

// gainsOnStrings scores a list of bit strings against every possible target.
func (t Tier) gainsOnStrings(list functions.Batch) *gains {
	ball := cover.Ball(t.Bits, *t.Radius)
	b := newBaseline(t.hint().Chance)
	sum := new(gains)
	targets := 1 << t.Bits
	missed := slices.Repeat([]uint64{math.MaxUint64}, targets/64)
	for query, word := range list.Words() {
		var hits uint64
		for _, offset := range ball {
			target := uint32(word) ^ offset
			hits += missed[target/64] >> (target % 64) & 1
			missed[target/64] &^= 1 << (target % 64)
		}
		sum.add(float64(hits), query+1, b)
	}
	sum.add(float64(targets)-sum.targets, 0, b)
	return sum
}

// A hitFinder returns the first point of a list, from 1, that lies in an island, or 0.
type hitFinder func(corner []float64, side float64) int

// newHitFinder returns a hitFinder for one goroutine.
func newHitFinder(index *cover.Index, n int) hitFinder {
	spans := make([]cover.Span, n)
	return func(corner []float64, side float64) int {
		index.Spans(spans, corner, side)
		return index.First(spans)
	}
}

// gainsOnIslands scores a list of points against some random islands.
func (t Tier) gainsOnIslands(firstHit hitFinder, seed uint64, islands int) *gains {
	rng := draw.New(seed)
	bounds := t.space().Bounds
	corner := make([]float64, t.N)
	side := t.MinSide
	logRange := portable.Log(t.MaxSide / t.MinSide)
	b := newBaseline(t.chance(side))
	sum := new(gains)
	for range islands {
		draw.Uniforms(rng, corner, bounds)
		if logRange > 0 {
			side = t.MinSide * portable.Exp(float64(logRange*rng.Float64()))
			b = newBaseline(t.chance(side))
		}
		sum.add(1, firstHit(corner, side), b)
	}
	return sum
}
