package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A distribution has the chances of the whole numbers from least up.
type distribution struct {
	least   int
	chances []float64
}

func certainly(value int) distribution { return distribution{value, []float64{1}} }

// add adds another distribution, shifted and weighted.
func (d *distribution) add(other distribution, shift int, weight float64) {
	first := other.least + shift
	if d.chances == nil {
		d.least = first
	}
	if first < d.least {
		d.chances = slices.Concat(make([]float64, d.least-first), d.chances)
		d.least = first
	}
	start := first - d.least
	if missing := start + len(other.chances) - len(d.chances); missing > 0 {
		d.chances = append(d.chances, make([]float64, missing)...)
	}
	floats.AddScaled(d.chances[start:][:len(other.chances)], weight, other.chances)
}

// convolve returns the distribution of the sum of two independent numbers.
func (d distribution) convolve(other distribution) (sum distribution) {
	if len(d.chances) == 1 {
		return distribution{d.least + other.least, other.chances}
	}
	for i, chance := range other.chances {
		if chance > 0 {
			sum.add(d, other.least+i, chance)
		}
	}
	return sum
}

// tails returns the chance of a number that lies at least some distance from a centre.
func (d distribution) tails(centre, distance float64) float64 {
	const rounding = 1e-6 // of the centre, lest the observed number miss its own tail
	var outside, inside float64
	for i, chance := range d.chances {
		if math.Abs(float64(d.least+i)-centre) >= distance-rounding {
			outside += chance
		} else {
			inside += chance
		}
	}
	return outside / (outside + inside)
}
