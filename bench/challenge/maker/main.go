// Maker makes peakbench's own entry to the needle challenge:
//
//	peakbench challenge submit --name NAME --timeout 1h -- go run ./bench/challenge/maker
//
// It trains on islands of its own, drawn from a fixed seed, which no score uses.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/draw"
)

// A request is the line that the challenge sends.
type request struct {
	Tier         string
	Bits, Radius int
	N, Points    int
	MinSide      float64 `json:"a_min"`
	MaxSide      float64 `json:"a_max"`
}

func main() {
	effort := flag.Float64("effort", 1, "scales the work; 1 takes about half an hour in all")
	flag.Parse()
	log.SetFlags(0)
	var r request
	if err := json.NewDecoder(os.Stdin).Decode(&r); err != nil {
		log.Fatal(err)
	}

	out := bufio.NewWriter(os.Stdout)
	if r.Bits > 0 {
		for _, word := range coverStrings(r) {
			fmt.Fprintf(out, "%0*b\n", r.Bits, word)
		}
	} else {
		tier := &islandTier{request: r, rng: draw.New(draw.Seed(0, "maker", r.Tier))}
		for point := range slices.Chunk(tier.makeList(*effort), r.N) {
			fmt.Fprintln(out, strings.Trim(fmt.Sprintf("%.6f", point), "[]"))
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
