package main

import (
	"cmp"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/internal/draw"
)

// A lake is an island tier.
type lake struct {
	request
	rng *rand.Rand
}

// A recipe is the family and the reach that did best on a tier's training islands, and
// how much climbing pays there.
type recipe struct {
	family
	reach, climbing float64
}

func (l *lake) recipe() recipe {
	switch l.Tier {
	case "unknown":
		return recipe{family{base: 2, lattice: true}, 0.3, 2}
	case "wide":
		return recipe{family{base: 2}, 0.018, 1.5}
	}
	return recipe{family{base: 5}, 0.03, 0.05}
}

// cover holds a knock-out among structured lists. Each round climbs the gradient of
// the score for longer, with fewer lists.
func (l *lake) cover(effort float64) []float64 {
	type candidate struct {
		points []float64
		gain   float64
	}
	recipe := l.recipe()
	field := make([]candidate, max(int(400*effort), 1))
	var grid *cells
	if l.MinSide == 4/float64(recipe.base) {
		grid = newCells(l, recipe.base)
	}
	for i := range field {
		if grid != nil {
			field[i].points = l.start(recipe.family, grid.cost)
			continue
		}
		horizon := draw.Uniform(l.rng, 0.3, 1)
		field[i].points = l.start(recipe.family, func(points []float64) float64 { return l.crowding(points, horizon) })
	}
	for n, round := range []struct{ lists, work, islands int }{
		{len(field), 0, 100_000}, {12, 500_000, 2_000_000}, {3, 3_000_000, 4_000_000}, {1, 60_000_000, 4_000_000},
	} {
		field = field[:min(round.lists, len(field))]
		judges := l.rng.Uint64()
		for i := range field {
			c := &field[i]
			if grid != nil && n == 1 {
				grid.relocate(c.points, 4)
			}
			l.climb(c.points, int(effort*recipe.climbing*float64(round.work))/l.Points, recipe.reach)
			c.gain = l.gain(cover.New(c.points, l.N), judges, round.islands)
		}
		slices.SortStableFunc(field, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
		log.Printf("%s: the best of %d lists gains %.4f", l.Tier, len(field), field[0].gain)
	}
	return field[0].points
}

// island draws an island, and returns its side and the queries that count on it.
func (l *lake) island(corner []float64, rng *rand.Rand) (side float64, budget int) {
	for k := range corner {
		corner[k] = draw.Uniform(rng, -1, 1)
	}
	if l.MinSide == l.MaxSide {
		return l.MinSide, l.Points
	}
	side = l.MinSide * math.Pow(l.MaxSide/l.MinSide, rng.Float64())
	return side, int(math.Round(2 / math.Pow(side/2, float64(l.N))))
}

// gain returns the mean gain on the islands of a seed. The score rises with it.
func (l *lake) gain(index *cover.Index, seed uint64, islands int) (sum float64) {
	rng := draw.New(seed)
	corner, spans := make([]float64, l.N), make([]cover.Span, l.N)
	for range islands {
		side, budget := l.island(corner, rng)
		index.Spans(spans, corner, side)
		if hit := index.First(spans); hit > 0 && hit <= budget {
			sum += 1 - float64(hit-1)/float64(budget)
		}
	}
	return sum / float64(islands)
}

// wrap brings x into [-1,1).
func wrap(x float64) float64 { return x - 2*math.Floor((x+1)/2) }
