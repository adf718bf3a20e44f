// Package needle has the hit-or-miss tasks: fitness is 1 on a small hidden target
// and 0 everywhere else, so that no answer before the first hit tells anything.
package needle

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

// Needle is the needle in a haystack of Hinton and Nowlan (1987): a hidden bit string,
// uniform in each instance.
type Needle struct {
	Bits   int `param:"bits" in:"1..64" help:"length of the hidden string"`
	Radius int `param:"radius" in:"0..63" help:"wrong bits that still hit"`
}

// NewNeedle returns the sharp needle of 20 bits.
func NewNeedle() Needle { return Needle{Bits: 20} }

// Validate returns an error for the first parameter that is not valid.
func (n Needle) Validate() error {
	if err := param.Check(n); err != nil {
		return err
	}
	if n.Radius >= n.Bits {
		return fmt.Errorf("radius must be from 0 to %d with bits=%d, not %d", n.Bits-1, n.Bits, n.Radius)
	}
	return nil
}

// Space implements functions.Task.
func (n Needle) Space() *functions.Space { return &functions.Space{Bits: n.Bits} }

// Goal implements functions.Task.
func (n Needle) Goal() functions.Goal {
	var ball, shell big.Int
	for wrong := range n.Radius + 1 {
		ball.Add(&ball, shell.Binomial(int64(n.Bits), int64(wrong)))
	}
	size, _ := ball.Float64()
	hint := functions.Hint{Chance: math.Ldexp(size, -n.Bits), Radius: n.Radius}
	return functions.Goal{Target: new(1.0), Optimum: new(1.0), Hint: hint, AlikeInstances: true}
}

// Instance implements functions.Task.
func (n Needle) Instance(seed uint64) (functions.Instance, error) {
	if err := n.Validate(); err != nil {
		return nil, err
	}
	return ball{centre: draw.New(seed).Uint64() >> (64 - n.Bits), radius: n.Radius}, nil
}

// A ball is an instance of Needle: the strings within a Hamming distance of a centre.
type ball struct {
	centre uint64
	radius int
}

func (b ball) Evaluate(genomes functions.Batch, fitness []float64) error {
	words := genomes.Words()
	clear(fitness[:len(words)])
	if b.radius == 0 && !slices.Contains(words, b.centre) {
		return nil // the usual case, and quicker than counting bits
	}
	for i, word := range words {
		if bits.OnesCount64(word^b.centre) <= b.radius {
			fitness[i] = 1
		}
	}
	return nil
}
