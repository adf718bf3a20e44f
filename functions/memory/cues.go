package memory

import (
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/internal/draw"
)

// testCuesEach is the number of cues for each pattern in the held-out test.
const testCuesEach = 20

// testCues returns the patterns with the cues of the test. They depend on the seed
// and the first cues alone, so an answer has one test however many cues it trained on.
func testCues(m model, first Patterns, seed uint64) Patterns {
	return freshCues(m, first, testCuesEach, first, draw.New(draw.Seed(seed, "test cues")))
}

// trainingCues returns the patterns with n cues each: the first cues, and then others
// that the test does not use.
func trainingCues(m model, first Patterns, n int, seed uint64) Patterns {
	if n <= 1 {
		return first
	}
	more := freshCues(m, first, n-1, testCues(m, first, seed), draw.New(draw.Seed(seed, "training cues")))
	return Patterns{Stored: slices.Concat(first.Stored, more.Stored), Cues: slices.Concat(first.Cues, more.Cues)}
}

// freshCues draws n cues for each pattern, as noisy as its first cue and not among those
// to avoid. A pattern that has no such cue, as when its first has no noise, gets its
// first again.
func freshCues(m model, first Patterns, n int, avoid Patterns, rng *rand.Rand) Patterns {
	const attempts = 100 // after so many, all equally noisy cues are taken to be among those to avoid
	avoided := map[string]bool{}
	for i, cue := range avoid.Cues {
		avoided[cueKey(avoid.Stored[i], cue)] = true
	}
	drawCue := func(pattern, firstCue []bool) []bool {
		if slices.Equal(pattern, firstCue) {
			return firstCue
		}
		for range attempts {
			cue := shuffleErrors(pattern, firstCue, m.noiseGroups(pattern), rng)
			if !avoided[cueKey(pattern, cue)] {
				return cue
			}
		}
		return firstCue
	}

	var fresh Patterns
	for range n {
		for i, pattern := range first.Stored {
			fresh.Stored = append(fresh.Stored, pattern)
			fresh.Cues = append(fresh.Cues, drawCue(pattern, first.Cues[i]))
		}
	}
	return fresh
}

// shuffleErrors returns a cue that has as many wrong cells in each group of cells as
// the given cue has, in random places.
func shuffleErrors(pattern, cue []bool, groups [][]int, rng *rand.Rand) []bool {
	shuffled := make([]bool, len(cue))
	for _, cells := range groups {
		for i, j := range rng.Perm(len(cells)) {
			from, to := cells[i], cells[j]
			wrong := cue[from] != pattern[from]
			shuffled[to] = pattern[to] != wrong
		}
	}
	return shuffled
}

// cueKey identifies a cue for a pattern.
func cueKey(pattern, cue []bool) string {
	key := make([]byte, len(cue))
	for i := range key {
		if pattern[i] {
			key[i] |= 1
		}
		if cue[i] {
			key[i] |= 2
		}
	}
	return string(key)
}
