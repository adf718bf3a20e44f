package stats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/internal/draw"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-12) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestAgreesWithSciPy(t *testing.T) {
	var vectors struct {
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
	text, err := os.ReadFile("testdata/statistics.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &vectors); err != nil || len(vectors.MannWhitney) == 0 {
		t.Fatal(err)
	}
	for _, v := range vectors.MannWhitney {
		near(t, "A12", A12(v.A, v.B, 1).Value, v.A12)
		near(t, "normal p", normalP(Ranks(slices.Concat(v.A, v.B), cmp.Compare), len(v.A)), v.Normal)
		want := *cmp.Or(v.Exact, &v.Normal)
		near(t, "p", MannWhitney(v.A, v.B), want)
		near(t, "p the other way", MannWhitney(v.B, v.A), want)
	}
	for _, v := range vectors.Spearman {
		near(t, "rho", Spearman(v.X, v.Y), v.Rho)
	}
	for _, v := range vectors.Holm {
		for i, p := range Holm(v.P) {
			near(t, "Holm", p, v.Adjusted[i])
		}
	}
}

func TestAllTiedGivesOne(t *testing.T) {
	for _, n := range []int{1, 5, 200} {
		near(t, "p", MannWhitney(make([]float64, n), make([]float64, n)), 1)
	}
}

func TestLeastP(t *testing.T) {
	near(t, "3 and 3", LeastP(3, 3), MannWhitney([]float64{1, 2, 3}, []float64{4, 5, 6}))
	near(t, "2 and 4", LeastP(2, 4), MannWhitney([]float64{1, 1}, []float64{2, 2, 2, 2}))
}

func TestFewRunsLeaveA12InDoubt(t *testing.T) {
	for n := 1; n <= 4; n++ {
		zeros, ones := make([]float64, n), slices.Repeat([]float64{1}, n)
		if e := A12(ones, zeros, 1); e.Low > 0.5 {
			t.Errorf("%d runs apart give %v", n, e)
		}
		if e := A12(zeros, zeros, 1); e.High < 0.64 {
			t.Errorf("%d tied runs give %v", n, e)
		}
	}
}

func TestIntervalsCoverAndTestsKeepTheirLevel(t *testing.T) {
	const trials = 300
	rng, misses := draw.New(1), map[string]float64{}
	miss := func(name string, e Estimate, truth float64) {
		if !(e.Low <= truth && truth <= e.High) {
			misses[name]++
		}
	}
	for trial := range uint64(trials) {
		a, b := make([]float64, 25), make([]float64, 25)
		for i := range a {
			a[i], b[i] = rng.Float64(), rng.Float64()
		}
		miss("mean", Mean(a, trial), 0.5)
		miss("median", Median(a, trial), 0.5)
		miss("A12", A12(a, b, trial), 0.5)
		miss("Mann-Whitney", Estimate{High: MannWhitney(a, b)}, Alpha)
	}
	for _, name := range []string{"mean", "median", "A12", "Mann-Whitney"} {
		if share := misses[name] / trials; share < 0.015 || share > 0.1 {
			t.Errorf("%s misses in a share %v of the trials", name, share)
		}
	}
}

func TestMedian(t *testing.T) {
	near(t, "odd", Median([]float64{9, 1, 4}, 1).Value, 4)
	near(t, "even", Median([]float64{9, 1, 4, 2}, 1).Value, 3)
}

func TestEstimatesSurviveJSON(t *testing.T) {
	want, got := Estimate{math.Inf(1), 0.1, math.NaN()}, Estimate{}
	text, err := json.Marshal(want)
	if err == nil {
		err = json.Unmarshal(text, &got)
	}
	if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBoundedMeanOfEqualValues(t *testing.T) {
	e, p := BoundedMean(slices.Repeat([]float64{1}, 100), 0.95)
	near(t, "low", e.Low, math.Pow(0.025, 0.01)) // as Clopper and Pearson have it
	near(t, "high", e.High, 1)
	near(t, "p", p, 2*math.Pow(0.95, 100))
}

func TestShare(t *testing.T) {
	if got := fmt.Sprintf("%.4f", Share(81, 263)); got != "{0.3080 0.2553 0.3662}" {
		t.Errorf("got %s", got)
	}
}
