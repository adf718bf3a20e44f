package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"testing"

	"github.com/peakbench/peakbench/bench/challenge"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// requestFor returns what the challenge sends for a tier.
func requestFor(t *testing.T, tier string) (r request) {
	t.Helper()
	if err := json.Unmarshal(must(json.Marshal(must(challenge.SelectTiers(tier))[0])), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func list(t *testing.T, tier string, e effort) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := writeList(&out, requestFor(t, tier), e); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// If a checksum changes, the maker no longer gives the lists on the board.
func TestSameBitsWithAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct {
		tier   string
		cores  int
		effort effort
		want   string
	}{
		{"misfit", 1, 0.002, "777bb4747105701f"},
		{"misfit", 3, 0.002, "777bb4747105701f"},
		{"unknown", 2, 0.001, "6a9359e7519959dd"},
		{"wide", 2, 0.0002, "51a5edcec243edd7"},
	} {
		runtime.GOMAXPROCS(c.cores)
		if got := fmt.Sprintf("%.8x", sha256.Sum256(list(t, c.tier, c.effort))); got != c.want {
			t.Errorf("%s on %d cores has the checksum %s, want %s", c.tier, c.cores, got, c.want)
		}
	}
}

func TestBluntIsTheListOnTheBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("covers a million strings")
	}
	if !bytes.Equal(bytes.Join(bytes.Fields(list(t, "blunt", 1)), nil),
		bytes.Join(bytes.Fields(must(os.ReadFile("../board/annealed-cosets/blunt.txt"))), nil)) {
		t.Error("the lists differ")
	}
}

func TestPracticeTiersAreRefused(t *testing.T) {
	if writeList(io.Discard, requestFor(t, "tile"), 1) == nil {
		t.Error("no error")
	}
}
