package main

import (
	"fmt"
	"math"
	"slices"

"github.com/peakbench/peakbench/bench/challenge/internal/cover"
)

// A family is a kind of nested list: point k is the sum of a generator for each digit
// of k, times that digit. Every prefix of whole digits is a group, so it is evenly spread.
type family struct {
	base int
	// A code's generators are multiples of 1/base. A lattice's are one vector over
	// rising powers of the base.
	lattice bool
}

func families() []family {
	return []family{{2, false}, {3, false}, {5, false}, {7, false}, {2, true}, {3, true}, {5, true}}
}

func (f family) String() string {
	if f.lattice {
		return fmt.Sprint("the lattice in base ", f.base)
	}
	return fmt.Sprint("the code in base ", f.base)
}

// list returns the member of a family that has the given digits, n for each generator.
func (l *lake) list(f family, digits []int) []float64 {
	generators := make([]float64, len(digits))
	for i, digit := range digits {
		turns := float64(digit)
		if f.lattice && i >= l.N {
			turns += generators[i-l.N]
		}
		generators[i] = turns / float64(f.base)
	}
	points := make([]float64, 0, l.Points*l.N)
	for k := range l.Points {
		for axis := range l.N {
			turns := 0.0
			for rest, i := k, axis; rest > 0; rest, i = rest/f.base, i+l.N {
				turns += float64(rest%f.base) * generators[i]
			}
			// Rounding makes equal coordinates equal, which keeps the index small.
			points = append(points, wrap(math.Round(2e9*turns)/1e9))
		}
	}
	return points
}

// bestOf climbs through a family, changing a few digits at a time. A challenger meets
// ever more islands, and is dropped as soon as it is clearly behind.
func (l *lake) bestOf(f family, tries int) []float64 {
	places := int(math.Ceil(math.Log(float64(l.Points)) / math.Log(float64(f.base))))
	best, judges := make([]int, places*l.N), l.rng.Uint64()
	var bestGains [4]float64
	for try := range max(tries, 1) {
		digits, changes := slices.Clone(best), 1+l.rng.IntN(4)
		if try < tries/10 {
			changes = 3 * len(digits)
		}
		for range changes {
			digits[l.rng.IntN(len(digits))] = l.rng.IntN(f.base)
		}
		index, gains, ahead := cover.New(l.list(f, digits), l.N), bestGains, !slices.Equal(digits, best)
		for stage, islands := 0, 4000; ahead && stage < len(gains); stage, islands = stage+1, 4*islands {
			gains[stage] = l.gain(index, judges, islands)
			ahead = gains[stage] > bestGains[stage]-0.25*float64(min(len(gains)-1-stage, 1))/math.Sqrt(float64(islands))
		}
		if ahead {
			best, bestGains = digits, gains
		}
	}
	return l.list(f, best)
}
