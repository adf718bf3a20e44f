package challenge

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/words"
)

// A Tier is one kind of target: a Hamming ball, or an island with a side that is
// log-uniform in a range. Its JSON is what an entrant's program is told.
type Tier struct {
	Name    string  `json:"tier"`
	Bits    int     `json:"bits,omitzero"`
	Radius  *int    `json:"radius,omitzero"`
	N       int     `json:"n,omitzero"`
	MinSide float64 `json:"a_min,omitzero"`
	MaxSide float64 `json:"a_max,omitzero"`
	Points  int     `json:"points"`
	Ranked  bool    `json:"-"`
}

// Tiers returns all the tiers.
func Tiers() []Tier {
	return []Tier{
		{Name: "needle", Bits: 20, Radius: new(0), Points: 2_097_152},
		{Name: "tile", N: 4, MinSide: 0.4, MaxSide: 0.4, Points: 1250},
		{Name: "blunt", Bits: 20, Radius: new(3), Points: 1552, Ranked: true},
		{Name: "misfit", N: 6, MinSide: 0.8, MaxSide: 0.8, Points: 488, Ranked: true},
		{Name: "unknown", N: 4, MinSide: 0.32, MaxSide: 0.64, Points: 3052, Ranked: true},
		{Name: "wide", N: 10, MinSide: 1.1, MaxSide: 1.1, Points: 790, Ranked: true},
	}
}

// Ranked returns the tiers whose mean score ranks an entry.
func Ranked() []Tier { return slices.DeleteFunc(Tiers(), func(t Tier) bool { return !t.Ranked }) }

// Names returns the names of some tiers.
func Names(tiers []Tier) (names []string) {
	for _, t := range tiers {
		names = append(names, t.Name)
	}
	return names
}

// Select returns the named tiers, in their usual order.
func Select(names ...string) ([]Tier, error) {
	chosen := map[string]bool{}
	for _, name := range names {
		if chosen[strings.ToLower(name)] = true; !slices.Contains(Names(Tiers()), strings.ToLower(name)) {
			return nil, fmt.Errorf("there is no tier %q; choose %s", name, words.Or(Names(Tiers())))
		}
	}
	return slices.DeleteFunc(Tiers(), func(t Tier) bool { return !chosen[t.Name] }), nil
}

func (t Tier) file() string { return t.Name + ".txt" }

func (t Tier) space() *functions.Space {
	return &functions.Space{Bits: t.Bits, Bounds: functions.Box(t.N, -1, 1), Torus: true}
}

func (t Tier) hint() functions.Hint {
	if t.Bits > 0 {
		return needle.Needle{Bits: t.Bits, Radius: *t.Radius}.Goal().Hint
	}
	least, most := portable.Pow(t.MinSide/2, t.N), portable.Pow(t.MaxSide/2, t.N)
	hint := functions.Hint{Chance: least, MinSide: t.MinSide, MaxSide: t.MaxSide}
	if most > least {
		hint.Chance = (most - least) / portable.Log(most/least)
	}
	return hint
}

// A scale turns the first hit on one target into a gain, and says what gain to expect.
type scale struct {
	budget          float64
	random, ceiling float64
}

// scaleOf takes the chance that a random query hits.
func scaleOf(p float64) scale {
	budget, disjoint := math.Round(2/p), math.Floor(1/p)
	return scale{
		budget:  budget,
		random:  1 + (1-p)*math.Expm1(budget*math.Log1p(-p))/(p*budget),
		ceiling: (p*disjoint*(disjoint+1)/2 + budget - disjoint) / budget,
	}
}
