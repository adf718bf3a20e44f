package predict

import (
	"math"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/results/analysis"
)

// Annealing by reversals is known to beat the other moves on a tour, and the GA's crossover undoes that.
func TestTheSmoothestMoveIsJudgedAgainstItsClosestRival(t *testing.T) {
	if testing.Short() {
		t.Skip("makes half a million evaluations")
	}
	plan := bench.Plan{Tasks: []string{"tsp:move=swap,insert,reverse"}, Algorithms: []string{"anneal", "ga"}, Budget: 5000}
	study, err := bench.Harness{}.Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range analysis.MoveTests(study.Contests()) {
		e := smoothestWins(test)
		got = append(got, e.name, e.verdict())
	}
	want := []string{"tsp, anneal: reverse over insert", "supported", "tsp, ga: reverse over swap", "refuted"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOrderFamiliesHaveTheirExpectedMeans(t *testing.T) {
	order := make(functions.Order, items)
	for i := range order {
		order[i] = uint64(i)
	}
	for _, c := range []struct {
		family orderFamily
		want   float64
	}{
		{linearOrdering, 49.5 * items * (items - 1) / 2},
		{linearArrangement, 3 * (items*items - 1) / 3.0}, // two uniform places are (n²-1)/3n apart
	} {
		const instances = 500
		mean := 0.0
		for seed := range uint64(instances) {
			mean += float64(c.family(draw.New(seed))(order)) / instances
		}
		if math.Abs(mean/c.want-1) > 0.01 {
			t.Errorf("the mean cost is %v, want %v", mean, c.want)
		}
	}
}
