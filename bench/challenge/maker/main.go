// Maker makes the lists of "annealed cosets", peakbench's own entry to the needle challenge:
//
//	peakbench challenge submit --name NAME --timeout 1h -- go run ./bench/challenge/maker
//
// It ignores the request's seed and draws from a fixed one, which no score uses. Its lists are the
// same on every processor and with any number of cores.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

// A request is the line that the challenge sends.
type request struct {
	Tier         string
	Bits, Radius int
	N, Points    int
	MinSide      float64 `json:"a_min"`
	MaxSide      float64 `json:"a_max"`
}

// An effort scales the moves and steps of every search.
type effort float64

func (e effort) of(count int) int { return max(int(float64(e)*float64(count)), 1) }

func main() {
	scale := flag.Float64("effort", 1, "scales the work; 1 takes about ten minutes of one core")
	flag.Parse()
	log.SetFlags(0)
	var r request
	if err := json.NewDecoder(os.Stdin).Decode(&r); err != nil {
		log.Fatal(err)
	}
	if err := writeList(os.Stdout, r, effort(*scale)); err != nil {
		log.Fatal(err)
	}
}

func writeList(w io.Writer, r request, e effort) error {
	out := bufio.NewWriter(w)
	switch r.Tier {
	case "blunt":
		for _, word := range coverStrings(r) {
			fmt.Fprintf(out, "%0*b\n", r.Bits, word)
		}
	case "misfit":
		writePoints(out, r, makeMisfit(r, e))
	case "unknown":
		writePoints(out, r, makeUnknown(r, e))
	case "wide":
		writePoints(out, r, makeWide(r, e))
	default:
		return fmt.Errorf("the maker has methods for the ranked tiers only, and none for %q", r.Tier)
	}
	return out.Flush()
}

// writePoints writes as many points as were requested, scaled to [-1,1].
func writePoints(w io.Writer, r request, points []point) {
	fields := make([]string, r.N)
	for _, p := range points[:r.Points] {
		for axis := range fields {
			fields[axis] = fmt.Sprintf("%.6f", float64(int32(p[axis]))/half)
		}
		fmt.Fprintln(w, strings.Join(fields, " "))
	}
}
