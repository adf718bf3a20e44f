package challenge

import (
	"fmt"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/seeded"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tier(name string) Tier { return must(Select(name))[0] }

func randomList(t Tier, seed uint64) functions.Batch {
	list := t.space().NewBatch(t.Points)
	t.space().Randomize(list, draw.New(seed))
	return list
}

// plainFirstHit scans the list, as the rules read.
func plainFirstHit(points []float64) func(corner []float64, side float64) int {
	return func(corner []float64, side float64) int {
	scan:
		for i := range len(points) / len(corner) {
			for k, c := range corner {
				offset := points[i*len(corner)+k] - c
				if offset -= 2 * math.Floor(offset/2); offset >= side {
					continue scan
				}
			}
			return i + 1
		}
		return 0
	}
}

func TestFastScorerEqualsThePlainOne(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		n, count := rapid.IntRange(1, 6).Draw(t, "n"), rapid.IntRange(1, 200).Draw(t, "points")
		// On a coarse grid, points lie on each other, on the islands' edges and at ±1.
		lines := rapid.SampledFrom([]int{1, 4, 16, 1 << 40}).Draw(t, "lines")
		rng := draw.New(rapid.Uint64().Draw(t, "seed"))
		points, corner := make([]float64, n*count), make([]float64, n)
		for i := range points {
			points[i] = float64(rng.IntN(2*lines+1))/float64(lines) - 1
		}
		fast, plain := firstHit(cover.New(points, n), n), plainFirstHit(points)
		for range 200 {
			for k := range corner {
				corner[k] = float64(rng.IntN(2*lines))/float64(lines) - 1
			}
			side := float64(1+rng.IntN(2*lines)) / float64(lines)
			if got, want := fast(corner, side), plain(corner, side); got != want {
				t.Fatalf("corner %v, side %v: got %d, want %d", corner, side, got, want)
			}
		}
	})
}

func TestKnownScores(t *testing.T) {
	counting := func(name string) float64 {
		list := tier(name).space().NewBatch(min(tier(name).Points, 1<<20))
		for i := range list.Words() {
			list.Words()[i] = uint64(i)
		}
		return tier(name).tallyStrings(list).score()
	}
	s := scaleOf(tier("tile").hint().Chance)
	for _, c := range [][3]float64{
		{s.random, 0.568251, 1e-6}, {s.ceiling, 0.750400, 1e-6}, {counting("needle"), 1, 1e-9}, {counting("blunt"), -2.375520269, 1e-9},
	} {
		if math.Abs(c[0]-c[1]) > c[2] {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
	for _, tier := range Tiers() {
		least := tier.hint().Chance
		if tier.N > 0 {
			least = math.Pow(tier.MinSide/2, float64(tier.N))
		}
		if budget := scaleOf(least).budget; budget != float64(tier.Points) {
			t.Errorf("%s has %d points, but its hardest target has the budget %v", tier.Name, tier.Points, budget)
		}
	}
}

func TestBaselinesAgreeWithThePilot(t *testing.T) {
	if testing.Short() {
		t.Skip("scores 25 million islands")
	}
	for algorithm, want := range map[algorithms.Algorithm]map[string]float64{
		algorithms.Random{}:    {"needle": 0, "tile": 0, "blunt": 0, "misfit": 0, "unknown": 0, "wide": 0},
		algorithms.Kronecker{}: {"tile": 0.58, "misfit": 0.36, "unknown": 0.46, "wide": 0.12},
		algorithms.NewNegsel(): {"tile": 0.49, "misfit": 0.31, "unknown": 0.45, "wide": 0.13},
		algorithms.Halton{}:    {"tile": 0.25, "misfit": 0.18, "unknown": 0.25, "wide": 0.05},
		algorithms.Grid{}:      {"needle": 1, "tile": 1, "misfit": -0.10, "unknown": -0.03, "wide": -0.04},
		algorithms.NewClonal(): {"tile": -0.03, "misfit": 0, "unknown": -0.03, "wide": -0.01},
	} {
		for name, pilot := range want {
			got := must(Judge{Seed: 1}.ScoreAlgorithm(t.Context(), "a", algorithm, must(Select(name)))).Scores[name]
			// Thirty 95% intervals need some slack. The pilot has two digits and an error of its own.
			tolerance := 1.5*(got.High-got.Value) + 1e-9
			if algorithm != (algorithms.Random{}) && pilot != 1 {
				tolerance += 0.03
			}
			t.Logf("%T on %s: %.3f, pilot %v", algorithm, name, got.Estimate, pilot)
			if math.Abs(got.Value-pilot) > tolerance {
				t.Errorf("%T on %s: got %v, want %v", algorithm, name, got.Estimate, pilot)
			}
		}
	}
}

func TestStandardErrorIsTheSpreadBetweenLots(t *testing.T) {
	unknown := tier("unknown")
	hit := firstHit(cover.New(randomList(unknown, 1).Reals(), unknown.N), unknown.N)
	var sum, squares, claimed float64
	for lot := range lots {
		tally := unknown.tallyIslands(hit, 1, lot)
		sum, squares, claimed = sum+tally.score(), squares+tally.score()*tally.score(), tally.standardError()
	}
	if spread := math.Sqrt((squares - sum*sum/lots) / (lots - 1)); spread < 0.6*claimed || spread > 1.45*claimed {
		t.Errorf("the spread is %v, but the standard error %v", spread, claimed)
	}
}

func TestEntriesThatCannotBeToldApartShareARankTheEarlierFirst(t *testing.T) {
	card := func(name string, score float64, year int) *Card {
		c := &Card{Label: Label{Name: name, Submitted: time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)}, Scores: map[string]Score{}}
		for _, tier := range Ranked() {
			c.Scores[tier.Name] = Score{Estimate: around(score, 0.004)}
		}
		return c
	}
	got := ""
	for _, s := range rank([]*Card{
		{Label: Label{Name: "partial"}}, card("weak", 0.595, 2020), card("undated", 0.6, 1), card("copy", 0.602, 2028), card("leader", 0.6, 2027),
	}) {
		got += fmt.Sprint(" ", s.Rank, s.Name)
	}
	if want := " 1leader 1copy 1undated 4weak 0partial"; got != want {
		t.Errorf("got%s", got)
	}
}

func BenchmarkScore(b *testing.B) {
	for _, tier := range Ranked()[1:] {
		points := randomList(tier, 1).Reals()
		for _, scorer := range []string{"plain", "bitsets"} {
			b.Run("tier="+tier.Name+"/scorer="+scorer, func(b *testing.B) {
				for b.Loop() {
					hit := plainFirstHit(points)
					if scorer == "bitsets" {
						hit = firstHit(cover.New(points, tier.N), tier.N)
					}
					tier.tallyIslands(hit, 1, 0)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*islandsPerLot), "ns/island")
			})
		}
	}
}
