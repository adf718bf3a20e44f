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

// An islandTier makes the list for a tier whose targets are islands.
type islandTier struct {
	request
	rng *rand.Rand
}

// settings are what did best on a tier's training islands.
type settings struct {
	family
	// stepSize is the first step of gradient ascent, in sides of an island.
	stepSize float64
	// ascent scales the work that goes into gradient ascent.
	ascent float64
}

func (t *islandTier) settings() settings {
	switch t.Tier {
	case "unknown":
		return settings{family: family{base: 2, lattice: true}, stepSize: 0.3, ascent: 2}
	case "wide":
		return settings{family: family{base: 2}, stepSize: 0.018, ascent: 1.5}
	}
	return settings{family: family{base: 5}, stepSize: 0.03, ascent: 0.05}
}

// makeList chooses among nested lists by successive elimination. Each round keeps fewer
// of them, and ascends the gradient of the score for longer.
func (t *islandTier) makeList(effort float64) []float64 {
	type candidate struct {
		points []float64
		gain   float64
	}
	settings := t.settings()
	var cells *grid
	if t.MinSide == 4/float64(settings.base) {
		cells = newGrid(t, settings.base)
	}
	candidates := make([]candidate, max(int(400*effort), 1))
	for i := range candidates {
		if cells != nil {
			candidates[i].points = t.searchFamily(settings.family, cells.cost)
			continue
		}
		horizon := draw.Uniform(t.rng, 0.3, 1)
		cost := func(points []float64) float64 { return t.overlap(points, horizon) }
		candidates[i].points = t.searchFamily(settings.family, cost)
	}

	rounds := []struct{ lists, work, islands int }{
		{lists: len(candidates), work: 0, islands: 100_000},
		{lists: 12, work: 500_000, islands: 2_000_000},
		{lists: 3, work: 3_000_000, islands: 4_000_000},
		{lists: 1, work: 60_000_000, islands: 4_000_000},
	}
	for n, round := range rounds {
		candidates = candidates[:min(round.lists, len(candidates))]
		islandSeed := t.rng.Uint64()
		steps := int(effort*settings.ascent*float64(round.work)) / t.Points
		for i := range candidates {
			c := &candidates[i]
			if cells != nil && n == 1 {
				cells.relocate(c.points, 4)
			}
			t.ascend(c.points, steps, settings.stepSize)
			c.gain = t.gain(cover.New(c.points, t.N), islandSeed, round.islands)
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
		log.Printf("%s: the best of %d lists gains %.4f", t.Tier, len(candidates), candidates[0].gain)
	}
	return candidates[0].points
}

// drawIsland draws an island, and returns its side and the queries that count on it.
func (t *islandTier) drawIsland(corner []float64, rng *rand.Rand) (side float64, budget int) {
	for k := range corner {
		corner[k] = draw.Uniform(rng, -1, 1)
	}
	if t.MinSide == t.MaxSide {
		return t.MinSide, t.Points
	}
	side = t.MinSide * math.Pow(t.MaxSide/t.MinSide, rng.Float64())
	return side, int(math.Round(2 / math.Pow(side/2, float64(t.N))))
}

// gain returns the mean gain on the islands of a seed. The score rises with it.
func (t *islandTier) gain(index *cover.Index, seed uint64, islands int) (sum float64) {
	rng := draw.New(seed)
	corner := make([]float64, t.N)
	spans := make([]cover.Span, t.N)
	for range islands {
		side, budget := t.drawIsland(corner, rng)
		index.Spans(spans, corner, side)
		if hit := index.First(spans); hit > 0 && hit <= budget {
			sum += 1 - float64(hit-1)/float64(budget)
		}
	}
	return sum / float64(islands)
}

// wrap brings x into [-1,1).
func wrap(x float64) float64 { return x - 2*math.Floor((x+1)/2) }
