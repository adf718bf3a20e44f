package main

import "github.com/peakbench/peakbench/internal/draw"

// makeWide starts from a chain of binary linear codes, with the coordinates 0 and ½. It moves whole
// cosets of the code of 8 words, at an eighth of the cost a step, and then single points.
func makeWide(r request, e effort) []point {
	rng := draw.New(draw.Seed(0, "maker", "wide"))
	chain := []string{ // each word doubles the code; they come from an earlier search
		"1001001111", "1111101011", "1000100101", "1100001010", "0010011100",
		"1101101001", "1011100011", "1010111111", "1010110011", "0111101000",
	}
	generators := make([]point, len(chain))
	for i, word := range chain {
		for axis, digit := range word {
			generators[i][axis] = uint32(digit-'0') * half
		}
	}
	points := span(2, generators...)
	for i := range points {
		for axis := range r.N {
			points[i][axis] += rng.Uint32N(turn / 256) // since the gradient is 0 at the code itself
		}
	}
	// The reach is short, since reordering without a limit spoils some lists on this tier.
	for _, a := range []ascent{
		{group: span(2, generators[:3]...), steps: e.of(2400), rate: 0.1, sides: 1, reorderEvery: 20, reach: 24},
		{group: []point{{}}, steps: e.of(3600), rate: 0.075, sides: 1, reorderEvery: 20, reach: 30},
	} {
		points = a.improve(r, points, rng)
	}
	return points
}
