package algorithms

import (
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/needle"
)

func TestGridCannotMiss(t *testing.T) {
	for task, points := range map[functions.Task]int{
		needle.Needle{Bits: 9}: 512, needle.Needle{Bits: 1}: 2,
		needle.Island{N: 3, Side: 0.4, Placement: "random"}: 125,
		needle.Island{N: 2, Side: 0.3, Placement: "random"}: 49,
		needle.Island{N: 2, Side: 2, Placement: "random"}:   1,
	} {
		for seed := range uint64(100) {
			if !run(t, Grid{}, task, points, seed).Solved {
				t.Fatalf("%+v is missed by %d points", task, points)
			}
		}
		if spent := run(t, Grid{}, endless{task}, 10000, 1).Evaluations; spent != points {
			t.Errorf("the grid on %+v has %d points, want %d", task, spent, points)
		}
	}
}
