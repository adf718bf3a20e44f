package stats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/peakbench/peakbench/internal/draw"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func pOf(blocks ...Block) float64 {
	p, _ := new(RankTest).P(blocks...)
	return p
}

// vectors reads the JSON values of a file in testdata.
func vectors[T any](t *testing.T, name string) (all []T) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var v T
		if err := decoder.Decode(&v); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	return all
}

func TestAgreesWithSciPy(t *testing.T) {
	type file struct {
		MannWhitney []struct {
			A, B   []float64
			A12    float64
			Normal float64  `json:"p_normal"`
			Exact  *float64 `json:"p_exact"`
		} `json:"mann_whitney"`
		Spearman []struct {
			X, Y []float64
			Rho  float64
		}
		Holm []struct{ P, Adjusted []float64 }
	}
	all := vectors[file](t, "statistics.json")[0]
	for _, v := range all.MannWhitney {
		near(t, "A12", A12(Block{v.A, v.B}).Value, v.A12)
		ranked, sum := rankBlocks([]Block{{v.A, v.B}})
		mean, variance := moments(ranked)
		near(t, "normal p", normalP(math.Abs(float64(sum)-mean), variance), v.Normal)
		if v.Exact != nil {
			near(t, "p", MannWhitney(v.A, v.B), *v.Exact)
		}
		near(t, "p the other way", MannWhitney(v.B, v.A), MannWhitney(v.A, v.B))
	}
	for _, v := range all.Spearman {
		near(t, "rho", Spearman(v.X, v.Y), v.Rho)
	}
	for _, v := range all.Holm {
		for i, p := range Holm(v.P) {
			near(t, "Holm", p, v.Adjusted[i])
		}
	}
}

func TestBlockedVectors(t *testing.T) {
	type vector struct {
		Case      string
		Instances []Block
		P, A12    float64
	}
	for _, v := range vectors[vector](t, "blocked.jsonl") {
		near(t, v.Case+": p", pOf(v.Instances...), v.P)
		near(t, v.Case+": A12", A12(v.Instances...).Value, v.A12)
	}
}

func TestHeavyTiesAreExactInLargeSamples(t *testing.T) {
	// Six distinct successes against none: all six fall into one given half, or the other.
	a := append(make([]float64, 1994), 1, 2, 3, 4, 5, 6)
	want := 2.0
	for i := range 6 {
		want *= float64(2000-i) / float64(4000-i)
	}
	near(t, "p", MannWhitney(a, make([]float64, 2000)), want)
	near(t, "all tied", MannWhitney(make([]float64, 200), make([]float64, 200)), 1)
}

// enumeratedP tries every way to choose sample A from a small block.
func enumeratedP(block Block) float64 {
	ranks := Ranks(slices.Concat(block.A, block.B), cmp.Compare)
	mean := float64(len(block.A)*(len(ranks)+1)) / 2
	observed := math.Abs(floats.Sum(ranks[:len(block.A)]) - mean)
	choices := combin.Combinations(len(ranks), len(block.A))
	extreme := 0.0
	for _, choice := range choices {
		sum := 0.0
		for _, i := range choice {
			sum += ranks[i]
		}
		if math.Abs(sum-mean) >= observed {
			extreme++
		}
	}
	return extreme / float64(len(choices))
}

func TestTiesOfEveryShapeAgreeWithEnumeration(t *testing.T) {
	rng := draw.New(1)
	var test RankTest
	for range 500 {
		block := Block{make([]float64, 1+rng.IntN(6)), make([]float64, 1+rng.IntN(6))}
		values := 1 + rng.IntN(8)
		for _, sample := range [][]float64{block.A, block.B} {
			for i := range sample {
				sample[i] = float64(rng.IntN(values))
			}
		}
		p, _ := test.P(block)
		near(t, fmt.Sprint(block), p, enumeratedP(block))
	}
}

func TestManyUntiedPairsTakeTheNormalApproximation(t *testing.T) {
	// Every pair has neighbouring ranks, so the rank sum counts wins: 230 of 400.
	var blocks []Block
	for i := range 400 {
		block := Block{[]float64{float64(10*i + 1)}, []float64{float64(10 * i)}}
		if i >= 230 {
			block.A, block.B = block.B, block.A
		}
		blocks = append(blocks, block)
	}
	near(t, "p", pOf(blocks...), math.Erfc(29.5/10/math.Sqrt2))
}

func TestLeastP(t *testing.T) {
	for _, blocks := range [][]Block{
		{{[]float64{4, 5, 6}, []float64{1, 2, 3}}},
		{{[]float64{2, 2}, []float64{1, 1, 1, 1}}},
		slices.Repeat([]Block{{[]float64{1}, []float64{0}}}, 5),
	} {
		near(t, "least p", LeastP(blocks...), pOf(blocks...))
	}
}

func TestFriedmanAndSignedRankAgreeWithSciPy(t *testing.T) {
	type vector struct {
		Scores  [][]float64
		Chi2, P float64
	}
	for _, v := range vectors[vector](t, "friedman.jsonl") {
		chiSquared, p := Friedman(v.Scores)
		near(t, "chi squared", chiSquared, v.Chi2)
		near(t, "p", p, v.P)
	}
	p, above := SignedRank([]float64{1.5, -0.5, 2.5, 3, 4, -2, 6, 7, 0.7, 9, 0})
	near(t, "signed-rank p", p, 0.01953125)
	if !above {
		t.Error("the positive differences weigh less")
	}
	p, _ = SignedRank([]float64{0, 0})
	near(t, "no differences", p, 1)
}
