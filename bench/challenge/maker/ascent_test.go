package main

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/draw"
)

// smallLists returns random lists that are short enough to score exactly.
func smallLists() map[string]*cosetList {
	rng := draw.New(1)
	lists := map[string]*cosetList{
		"wide boxes":     {request: request{N: 3, Points: 12, MinSide: 1.1, MaxSide: 1.1}, group: []point{{}}},
		"cosets":         {request: request{N: 2, Points: 32, MinSide: 0.5, MaxSide: 0.5}, group: span(2, point{half})},
		"range of sides": {request: request{N: 2, Points: 16, MinSide: 0.7, MaxSide: 1.1}, group: []point{{}}},
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		l := lists[name]
		l.leaders = make([]point, l.Points/len(l.group))
		for rank := range l.leaders {
			for axis := range l.N {
				l.leaders[rank][axis] = rng.Uint32()
			}
		}
	}
	return lists
}

// exactGain returns the mean gain, with time counted in cosets. The faces of the boxes cut the torus
// into blocks, and all the islands of a block are found by the same points.
func exactGain(l *cosetList) (gain float64) {
	type block struct {
		volume float64
		points uint64
	}
	sides := 1
	if l.MaxSide > l.MinSide {
		sides = 50
	}
	points := l.points()
	for i := range sides {
		side := l.MinSide / 2 * math.Pow(l.MaxSide/l.MinSide, (float64(i)+0.5)/float64(sides))
		blocks := []block{{1, 1<<len(points) - 1}}
		for axis := range l.N {
			var cuts []uint32
			for _, p := range points {
				cuts = append(cuts, p[axis], p[axis]+uint32(side*turn))
			}
			slices.Sort(cuts)
			var smaller []block
			for k, cut := range cuts {
				var spanning uint64
				for j, p := range points {
					if cut-p[axis] < uint32(side*turn) {
						spanning |= 1 << j
					}
				}
				width := float64(cuts[(k+1)%len(cuts)]-cut) / turn
				for _, b := range blocks {
					smaller = append(smaller, block{b.volume * width, b.points & spanning})
				}
			}
			blocks = smaller
		}
		budget := math.Round(2 / math.Pow(side, float64(l.N)) / float64(len(l.group)))
		for _, b := range blocks {
			rank := bits.TrailingZeros64(b.points) / len(l.group)
			gain += b.volume * max(1-float64(rank)/budget, 0)
		}
	}
	return gain / float64(sides)
}

func checkClose(t *testing.T, name string, got, want []float64) {
	t.Helper()
	if relative := floats.Distance(got, want, 2) / floats.Norm(want, 2); !(relative < 0.03) {
		t.Errorf("%s: the relative error is %.3f\n got %.5f\nwant %.5f", name, relative, got, want)
	}
}

func TestGradientEqualsAFiniteDifference(t *testing.T) {
	const step = 1 << 12
	for name, l := range smallLists() {
		var got, want []float64
		gain := exactGain(l)
		for rank, slopes := range newClimber(l, draw.New(1)).gradient(200) {
			for axis := range l.N {
				l.leaders[rank][axis] += step
				got = append(got, slopes[axis])
				want = append(want, (exactGain(l)-gain)*turn/step)
				l.leaders[rank][axis] -= step
			}
		}
		checkClose(t, name, got, want)
	}
}

func TestCoverageGivesTheGainOfASwap(t *testing.T) {
	for name, l := range smallLists() {
		var got, want []float64
		gain := exactGain(l)
		coverage := newClimber(l, draw.New(1)).coverage(200)
		for rank := range len(l.leaders) - 1 {
			pair := l.leaders[rank : rank+2]
			slices.Reverse(pair)
			got = append(got, coverage[rank+1][rank]-coverage[rank][rank])
			want = append(want, exactGain(l)-gain)
			slices.Reverse(pair)
		}
		checkClose(t, name, got, want)
	}
}

func TestBestPlaceIsTheBestOfAllWithinReach(t *testing.T) {
	const reach = 5
	l := smallLists()["cosets"]
	leaders := l.leaders
	gainAt := func(rank int, place float64) float64 {
		to := int(math.Ceil(place))
		if to > rank {
			to--
		}
		l.leaders = slices.Insert(slices.Delete(slices.Clone(leaders), rank, rank+1), to, leaders[rank])
		return exactGain(l)
	}
	coverage := newClimber(l, draw.New(1)).coverage(200)
	for rank := range leaders {
		best := 0.0
		for place := max(rank-reach, 0); place <= min(rank+reach+1, len(leaders)); place++ {
			best = max(best, gainAt(rank, float64(place)))
		}
		if got := gainAt(rank, bestPlace(coverage, rank, reach)); math.Abs(got-best) > 1e-4 {
			t.Errorf("rank %d: its place gains %.5f, and the best %.5f", rank, got, best)
		}
	}
}

// Boxes of side ¼ can tile the square, so the ceiling can be reached.
func TestAscentComesNearTheCeiling(t *testing.T) {
	const ceiling = 1 - 3.5/16
	l := smallLists()["cosets"]
	a := ascent{group: l.group, steps: 1000, rate: 0.6, sides: 1, reorderEvery: 5, reach: l.Points}
	improved := newCosetList(l.request, l.group, a.improve(l.request, l.points(), draw.New(1)))
	if gain := exactGain(improved); gain < ceiling-0.01 {
		t.Errorf("the gain rose from %.4f to %.4f, and the ceiling is %.4f", exactGain(l), gain, ceiling)
	}
}
