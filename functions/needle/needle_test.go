package needle

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
)

func hits(t *testing.T, task functions.Task, seed uint64, genomes functions.Batch) float64 {
	t.Helper()
	instance, err := task.Instance(seed)
	if err != nil {
		t.Fatal(err)
	}
	return floats.Sum(tasktest.Fitness(t, instance, genomes))
}

func TestNeedleHitsExactlyItsBall(t *testing.T) {
	for radius, want := range []float64{1, 11, 56, 176} {
		task := Needle{Bits: 10, Radius: radius}
		all := task.Space().NewBatch(1024)
		for i := range all.Words() {
			all.Words()[i] = uint64(i)
		}
		if got, chance := hits(t, task, 7, all), task.Goal().Hint.Chance; got != want || chance != want/1024 {
			t.Errorf("radius %d: %v hits and chance %v, want %v of 1024", radius, got, chance, want)
		}
	}
}

func TestNoPointIsABetterGuessAtTheIsland(t *testing.T) {
	const instances = 6000
	task := Island{N: 2, Side: 0.8, Placement: "random"}
	point := task.Space().NewBatch(1)
	for _, x := range [][]float64{{0, 0}, {1, 1}, {-1, -1}, {0.9, -0.3}} {
		copy(point.Reals(), x)
		share := 0.0
		for seed := range uint64(instances) {
			share += hits(t, task, seed, point) / instances
		}
		if want := task.Goal().Hint.Chance; math.Abs(want-0.16) > 1e-15 || math.Abs(share-want) > 0.016 {
			t.Errorf("%v hits a share %v of the islands, want %v", x, share, want)
		}
	}
}

func TestIslandAtTheOrigin(t *testing.T) {
	point := Island{N: 1}.Space().NewBatch(1)
	for _, c := range []struct{ side, x, want float64 }{
		{0.25, 0, 1}, {0.25, 0.2, 1}, {0.25, 0.25, 0}, {0.25, -0.01, 0}, {1.5, -0.6, 1}, {1.5, -0.4, 0},
	} {
		point.Reals()[0] = c.x
		if got := hits(t, Island{1, c.side, "origin"}, 0, point); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func BenchmarkHitOrMiss(b *testing.B) {
	tasktest.TimeEach(b, map[string]functions.Task{"needle": NewNeedle(), "island": NewIsland()})
}
