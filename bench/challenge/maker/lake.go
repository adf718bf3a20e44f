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

type candidate struct {
	family string
	points []float64
	gain   float64
}

// cover holds a knock-out among structured lists. Each round climbs the gradient of
// the score for longer, with fewer lists.
func (l *lake) cover(effort float64) []float64 {
	var field []candidate
	for _, f := range families() {
		for range 2 {
			field = append(field, candidate{family: f.String(), points: l.bestOf(f, int(500*effort))})
		}
	}
	for _, round := range []struct{ lists, steps int }{{len(field), 300}, {4, 1500}, {1, 12000}} {
		field = field[:round.lists]
		judges := l.rng.Uint64()
		for i := range field {
			c := &field[i]
			l.climb(c.points, int(float64(round.steps)*effort))
			c.gain = l.gain(cover.New(c.points, l.N), judges, 1_000_000)
		}
		slices.SortStableFunc(field, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
		for _, c := range field {
			log.Printf("%s, %d steps: %s gains %.4f", l.Tier, round.steps, c.family, c.gain)
		}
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
