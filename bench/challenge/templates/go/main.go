// An entry to the needle challenge. It is started once for each tier, reads one line
// that describes the tier, and prints its guesses in order, one a line.
//
// As it stands it guesses at random, which scores 0. A guess is wasted as far as it
// covers targets that an earlier one covered, so start by keeping guesses apart.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
)

// A tier has either Bits and Radius, or N and the range of the island's side.
type tier struct {
	Name         string `json:"tier"`
	Bits, Radius int
	N            int
	MinSide      float64 `json:"a_min"`
	MaxSide      float64 `json:"a_max"`
	Points       int
	Seed         uint64
}

// nextString guesses a hidden string. It hits if at most t.Radius bits are wrong.
func nextString(t tier, _ []uint64, rng *rand.Rand) uint64 {
	return rng.Uint64N(1 << t.Bits)
}

// nextPoint guesses a point in a hidden box. The space is [-1,1]ⁿ, and it wraps around.
func nextPoint(t tier, _ [][]float64, rng *rand.Rand) []float64 {
	point := make([]float64, t.N)
	for i := range point {
		point[i] = 2*rng.Float64() - 1
	}
	return point
}

func main() {
	var t tier
	if err := json.NewDecoder(os.Stdin).Decode(&t); err != nil {
		log.Fatal(err)
	}
	out, rng := bufio.NewWriter(os.Stdout), rand.New(rand.NewPCG(t.Seed, 0))
	var strings []uint64 // the guesses so far
	var points [][]float64
	for i := range t.Points {
		if t.Bits > 0 {
			strings = append(strings, nextString(t, strings, rng))
			fmt.Fprintf(out, "%0*b", t.Bits, strings[i])
		} else {
			points = append(points, nextPoint(t, points, rng))
			for _, x := range points[i] {
				fmt.Fprint(out, x, " ")
			}
		}
		fmt.Fprintln(out)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
