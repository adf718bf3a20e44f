package linkage

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

func countsOf(n int, members []uint64) *Counts {
	counts := NewCounts(n)
	for _, member := range members {
		counts.Add(functions.Bits{member})
	}
	return counts
}

// sortedNames writes clusters in a form that does not depend on any order.
func sortedNames(clusters [][]int) (names []string) {
	for _, cluster := range clusters {
		names = append(names, fmt.Sprint(slices.Sorted(slices.Values(cluster))))
	}
	slices.Sort(names)
	return names
}

func entropy(members []uint64, i, j int) float64 {
	shares := make([]float64, 4)
	for _, member := range members {
		shares[2*(member>>i&1)+member>>j&1] += 1 / float64(len(members))
	}
	return stat.Entropy(shares)
}

// plainTree merges the two clusters whose bits have the least mean distance, until one is left.
func plainTree(n int, members []uint64) (nodes [][]int) {
	var open [][]int
	for i := range n {
		open = append(open, []int{i})
	}
	for len(open) > 1 {
		least, first, second := math.Inf(1), 0, 0
		for b := range open {
			for a := range b {
				var distances []float64
				for _, i := range open[a] {
					for _, j := range open[b] {
						apart := entropy(members, i, i) + entropy(members, j, j)
						distances = append(distances, 2-apart/entropy(members, i, j))
					}
				}
				if mean := stat.Mean(distances, nil); mean < least {
					least, first, second = mean, a, b
				}
			}
		}
		nodes = append(nodes, open[first], open[second])
		open[first] = slices.Concat(open[first], open[second])
		open = slices.Delete(open, second, second+1)
	}
	return nodes
}

func TestClustersAreThoseOfPlainAverageLinkage(t *testing.T) {
	const n = 14
	rng, learner := draw.New(1), NewLearner(n)
	for range 5 {
		members := make([]uint64, 200)
		for k := range members {
			word := rng.Uint64()
			members[k] = (word ^ word>>1&rng.Uint64()) & (1<<n - 1)
		}
		clusters := learner.Clusters(countsOf(n, members), rng)
		if diff := cmp.Diff(sortedNames(plainTree(n, members)), sortedNames(clusters)); diff != "" {
			t.Error(diff)
		}
		if !slices.IsSortedFunc(clusters, func(a, b []int) int { return len(a) - len(b) }) {
			t.Errorf("the smallest do not come first: %v", clusters)
		}
	}
}

func TestBitsThatDecideEachOtherAreNeverParted(t *testing.T) {
	// Bits 0 and 2 are equal and 4 is their opposite, 1 and 3 are equal, and 5 and 6 never change.
	members := []uint64{0b0100101, 0b0110000, 0b0101111, 0b0111010, 0b0111010, 0b0101111, 0b0111010}
	got := sortedNames(NewLearner(7).Clusters(countsOf(7, members), draw.New(1)))
	if diff := cmp.Diff([]string{"[0 1 2 3 4]", "[0 2 4]", "[1 3]", "[5 6]"}, got); diff != "" {
		t.Error(diff)
	}
}
