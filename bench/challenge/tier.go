package challenge

import (
	"slices"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/usage"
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

// TierNames returns the names of some tiers.
func TierNames(tiers []Tier) []string {
	names := make([]string, len(tiers))
	for i, t := range tiers {
		names[i] = t.Name
	}
	return names
}

// SelectTiers returns the named tiers, in their usual order.
func SelectTiers(names ...string) ([]Tier, error) {
	known := TierNames(Tiers())
	chosen := map[string]bool{}
	for _, name := range names {
		if !slices.Contains(known, strings.ToLower(name)) {
			return nil, usage.Errorf("there is no tier %q; choose %s", name, words.Or(known))
		}
		chosen[strings.ToLower(name)] = true
	}
	return slices.DeleteFunc(Tiers(), func(t Tier) bool { return !chosen[t.Name] }), nil
}

func (t Tier) fileName() string { return t.Name + ".txt" }

func (t Tier) space() *functions.Space {
	return &functions.Space{Bits: t.Bits, Bounds: functions.Box(t.N, -1, 1), Torus: true}
}

// hint is what an algorithm is told of the target. Its chance is the mean over the islands' sides.
func (t Tier) hint() functions.Hint {
	if t.Bits > 0 {
		return needle.Needle{Bits: t.Bits, Radius: *t.Radius}.Goal().Hint
	}
	least, most := t.chance(t.MinSide), t.chance(t.MaxSide)
	hint := functions.Hint{Chance: least, MinSide: t.MinSide, MaxSide: t.MaxSide}
	if most > least {
		hint.Chance = (most - least) / portable.Log(most/least)
	}
	return hint
}

// chance returns the probability that a random point hits an island with the given side.
func (t Tier) chance(side float64) float64 { return portable.Pow(side/2, t.N) }
