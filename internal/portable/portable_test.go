package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithPackageMath(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want func(float64) float64
		low, high float64
		floor     float64 // errors are relative to at least this
	}{
		{"Exp", Exp, math.Exp, -700, 700, 0},
		{"Exp near 0", Exp, math.Exp, -2, 2, 0},
		{"Log", Log, math.Log, 0, 1e6, 0},
		{"Log near 1", Log, math.Log, 0, 2, 0},
		{"SinPi", SinPi, func(x float64) float64 { return math.Sin(math.Pi * x) }, -10, 10, 10},
		{"Pow", func(x float64) float64 { return Pow(x, 5) }, func(x float64) float64 { return math.Pow(x, 5) }, -3, 3, 0},
	} {
		rng := rand.New(rand.NewPCG(1, 2))
		for range 20000 {
			x := c.low + (c.high-c.low)*rng.Float64()
			got, want := c.got(x), c.want(x)
			if !(math.Abs(got-want) <= 1e-15*max(math.Abs(want), c.floor)) {
				t.Fatalf("%s(%v) = %v, want %v", c.name, x, got, want)
			}
		}
	}
}

func TestEdges(t *testing.T) {
	inf := math.Inf(1)
	got := [...]float64{Exp(0), Exp(-inf), Exp(inf), Log(1), Log(0), Log(inf), Pow(0, 0), SinPi(3)}
	if want := [...]float64{1, 0, inf, 0, -inf, inf, 1, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
