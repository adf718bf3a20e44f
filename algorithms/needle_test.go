package algorithms

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/draw"
)

func TestGridCannotMiss(t *testing.T) {
	for task, points := range map[functions.Task]int{
		needle.Needle{Bits: 9}: 512, needle.Needle{Bits: 1}: 2,
		needle.Island{N: 3, Side: 0.4, Placement: "random"}: 125,
		needle.Island{N: 2, Side: 0.3, Placement: "random"}: 49,
		needle.Island{N: 2, Side: 2, Placement: "random"}:   1,
	} {
		for seed := range uint64(100) {
			if !run(t, Grid{}, task, points, seed).Solved {
				t.Fatalf("%+v is missed by %d points", task, points)
			}
		}
		if spent := run(t, Grid{}, endless{task}, 10000, 1).Evaluations; spent != points {
			t.Errorf("the grid on %+v has %d points, want %d", task, spent, points)
		}
	}
}

// queries returns an algorithm's first points in the unit cube, less the very first.
func queries(t *testing.T, algorithm Algorithm, n, count int) (points [][]float64) {
	t.Helper()
	run(t, algorithm, functions.FromFunc(func(x []float64) float64 {
		points = append(points, slices.Clone(x))
		return 0
	}, functions.Box(n, 0, 1), functions.Goal{}), count, 1)
	for _, point := range slices.Backward(points) {
		for axis := range point {
			point[axis] = math.Mod(point[axis]-points[0][axis]+1, 1)
		}
	}
	return points
}

func TestSequences(t *testing.T) {
	const plastic = 1.324717957244746 // g³ = g + 1
	for algorithm, want := range map[Algorithm][]float64{
		Halton{}:    {5.0 / 8, 7.0 / 9, 1.0 / 25, 5.0 / 7, 5.0 / 11},
		Kronecker{}: {math.Mod(5/plastic, 1), math.Mod(5/plastic/plastic, 1)},
	} {
		for axis, got := range queries(t, algorithm, len(want), 6)[5] {
			if math.Abs(got-want[axis]) > 1e-12 {
				t.Errorf("%T: point 5 has %v on axis %d, want %v", algorithm, got, axis, want[axis])
			}
		}
	}
}

func TestBallOverlaps(t *testing.T) {
	for distance, got := range ballOverlaps(10, 3) {
		want := 0.0
		for s := range uint(1024) {
			if bits.OnesCount(s) <= 3 && bits.OnesCount(s^(1<<distance-1)) <= 3 {
				want++
			}
		}
		if got != want {
			t.Errorf("balls %d apart share %v strings, want %v", distance, got, want)
		}
	}
}

func TestIndexedBoxesEqualAPlainSumOverTheLastMisses(t *testing.T) {
	const memory = 100
	for _, side := range []float64{0.25, 0.8, 1.1} {
		space, rng := needle.Island{N: 3}.Space(), draw.New(1)
		indexed, misses := newBoxes(space, side, memory), []functions.Genome(nil)
		for i := range 3 * memory {
			detector, want := space.Random(rng), 0.0
			for _, miss := range misses[max(i-memory, 0):] {
				shared := 1.0
				for axis, x := range miss.Reals {
					d := math.Abs(x - detector.Reals[axis])
					shared *= max(0, side-d) + max(0, side-2+d)
				}
				want += shared
			}
			if got := indexed.overlap(detector, math.Inf(1)); math.Abs(got-want) > 1e-12 {
				t.Fatalf("side %v, miss %d: got %v, want %v", side, i, got, want)
			}
			indexed.remember(i%memory, detector)
			misses = append(misses, detector)
		}
	}
}

func TestClonalClimbsGradedTasks(t *testing.T) {
	for _, task := range []functions.Task{calibration.NewOneMax(), calibration.NewSphere()} {
		if outcome := run(t, NewClonal(), task, 50000, 1); !outcome.Solved {
			t.Errorf("%T ends at %v", task, outcome.Trace[len(outcome.Trace)-1])
		}
	}
}
