package draw

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestSubsetIsIndependentAndFair(t *testing.T) {
	const trials = 40000
	for _, c := range []struct {
		n int
		p float64
	}{{1, 1}, {5, 0.2}, {100, 0.01}, {100, 0.5}, {40, 0}, {40, 1}} {
		rng := New(1)
		chosen := make([]float64, c.n)
		empty := 0.0
		for range trials {
			subset := slices.Collect(Subset(rng, c.n, c.p))
			for _, i := range subset {
				chosen[i]++
			}
			if len(subset) == 0 {
				empty++
			}
		}
		check := func(what string, count, chance float64) {
			if math.Abs(count/trials-chance) > 4.5*math.Sqrt(chance*(1-chance)/trials) {
				t.Errorf("%+v: %s has share %v, want %v", c, what, count/trials, chance)
			}
		}
		check("the empty set", empty, math.Pow(1-c.p, float64(c.n)))
		for _, count := range chosen {
			check("a number", count, c.p)
		}
	}
}

func TestNormalFollowsItsDistribution(t *testing.T) {
	rng := New(1)
	sample := make([]float64, 50000)
	for i := range sample {
		sample[i] = Normal(rng)
	}
	slices.Sort(sample)
	for i, x := range sample {
		if d := distuv.UnitNormal.CDF(x) - float64(i)/float64(len(sample)); math.Abs(d) > 0.009 {
			t.Fatalf("the distribution is off by %v at %v", d, x)
		}
	}
}

func TestSeedSeparatesIdentities(t *testing.T) {
	seeds := []uint64{Seed(1), Seed(2), Seed(1, "a", "b"), Seed(1, "a b"), Seed(1, "a", 1), Seed(1, "a1")}
	slices.Sort(seeds)
	if len(slices.Compact(seeds)) != 6 {
		t.Errorf("seeds collide: %v", seeds)
	}
}
