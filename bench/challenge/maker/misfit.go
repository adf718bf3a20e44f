package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/parallel"
)

// makeMisfit anneals a random list of cosets of 25 points on the grid, and refines it in cosets of 5.
func makeMisfit(r request, e effort) []point {
	kept, dropped := cell{1, 1, 0, 0, 2, 1}, cell{0, 0, 1, 1, 1, 2}
	large := newQuotient(kept, dropped)
	coarse := bestOf(8, "coarse", func(rng *rand.Rand) *gridList {
		var cells []cell
		for len(cells) < r.Points {
			cells = append(cells, large.members[rng.IntN(len(large.members))]...)
		}
		l := newGridList(large, cells, r.Points)
		l.anneal(cooling{movesPerCoset: e.of(25_000), hot: 260, cold: 70}, rng)
		return l
	})
	small := newQuotient(kept)
	fine := bestOf(10, "fine", func(rng *rand.Rand) *gridList {
		l := newGridList(small, coarse.cells(), r.Points)
		l.anneal(cooling{movesPerCoset: e.of(5000), hot: 170, cold: 25}, rng)
		return l
	})
	return fine.points()
}

// bestOf runs a search several times in parallel, each from a seed of its own, and returns the best list.
func bestOf(runs int, name string, search func(*rand.Rand) *gridList) *gridList {
	lists := make([]*gridList, runs)
	// No job fails, and the context never ends.
	_ = parallel.Do(context.Background(), 0, runs, func(_ context.Context, run int) error {
		lists[run] = search(draw.New(draw.Seed(0, "maker", "misfit", name, run)))
		return nil
	})
	return slices.MinFunc(lists, func(a, b *gridList) int { return cmp.Compare(a.totalWait, b.totalWait) })
}
