package stats

import (
	"testing"

	"github.com/peakbench/peakbench/internal/draw"
)

// A sweep of 1000 settings makes half a million tests of 15 runs against 15, most with ties.
func BenchmarkRankTestWithTies(b *testing.B) {
	rng := draw.New(1)
	block := Block{make([]float64, 15), make([]float64, 15)}
	var test RankTest
	for b.Loop() {
		for i := range block.A {
			block.A[i], block.B[i] = float64(rng.IntN(12)), float64(rng.IntN(12))
		}
		test.P(block)
	}
}
