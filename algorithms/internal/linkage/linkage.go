// Package linkage finds the groups of bits that vary together in a population. It builds the linkage tree of
// Thierens (2010), by average-linkage clustering on an entropy distance, as Goldman and Punch's P3 does.
package linkage

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/portable"
)

// Counts sum up a population of bit strings.
type Counts struct {
	members int32
	// both[i][j], for j ≤ i, counts the members in which bits i and j are 1.
	both [][]int32
}

// NewCounts returns the counts of an empty population of strings of n bits.
func NewCounts(n int) *Counts {
	c := &Counts{both: make([][]int32, n)}
	for i := range c.both {
		c.both[i] = make([]int32, i+1)
	}
	return c
}

// Add counts one more member.
func (c *Counts) Add(bits functions.Bits) {
	c.members++
	var ones []int
	for i, row := range c.both {
		if !bits.Has(i) {
			continue
		}
		ones = append(ones, i)
		for _, j := range ones {
			row[j]++
		}
	}
}

// A Learner builds linkage trees. It holds their scratch space, and so serves one goroutine.
type Learner struct {
	distances [][]float64 // between clusters, each of which has the row of one of its bits
	entropies []float64   // of each bit, times the members
	xLogX     []float64   // of 0, 1, 2, …
}

// NewLearner returns a Learner for strings of n bits.
func NewLearner(n int) *Learner {
	l := &Learner{distances: make([][]float64, n), entropies: make([]float64, n), xLogX: []float64{0}}
	for i := range l.distances {
		l.distances[i] = make([]float64, n)
	}
	return l
}

// Clusters returns the nodes of a population's linkage tree, the smallest first, with ties in random order. It
// leaves out the root, and any two clusters at distance 0, since no member shows that they can be parted.
func (l *Learner) Clusters(counts *Counts, rng *rand.Rand) [][]int {
	l.measure(counts)
	n := len(l.distances)
	open := rng.Perm(n) // the rows of the clusters that have no parent yet; their order breaks ties
	bitsOf := make([][]int, n)
	singles := slices.Clone(open)
	for k, i := range singles {
		bitsOf[i] = singles[k : k+1]
	}

	// Follow a chain of nearest neighbours until two are each other's, and merge those. That takes time n².
	clusters := make([][]int, 0, 2*n)
	var chain []int
	for len(open) > 1 {
		if len(chain) == 0 {
			chain = append(chain, open[0])
		}
		last := len(chain) - 1
		a := chain[last]
		b := l.nearest(a, open)
		if last == 0 || l.distances[a][b] < l.distances[a][chain[last-1]] {
			chain = append(chain, b)
			continue
		}
		b = chain[last-1]
		chain = chain[:last-1]
		if l.distances[a][b] > 0 {
			clusters = append(clusters, bitsOf[a], bitsOf[b])
		}
		open = slices.DeleteFunc(open, func(i int) bool { return i == b })
		l.merge(a, b, float64(len(bitsOf[a])), float64(len(bitsOf[b])), open)
		bitsOf[a] = slices.Concat(bitsOf[a], bitsOf[b])
	}

	rng.Shuffle(len(clusters), func(i, j int) { clusters[i], clusters[j] = clusters[j], clusters[i] })
	slices.SortStableFunc(clusters, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	return clusters
}

// measure sets the distance of each two bits to 2 - (H(i) + H(j)) / H(i,j), where H is entropy. That is 0 if each
// decides the other, and 1 if they are independent.
func (l *Learner) measure(counts *Counts) {
	members := counts.members
	for len(l.xLogX) <= int(members) {
		x := float64(len(l.xLogX))
		l.xLogX = append(l.xLogX, float64(x*portable.Log(x)))
	}
	xLogX := l.xLogX
	for i, row := range counts.both {
		onesI := row[i]
		l.entropies[i] = xLogX[members] - (xLogX[onesI] + xLogX[members-onesI])
		l.distances[i][i] = math.Inf(1) // no cluster is its own neighbour
		for j, both := range row[:i] {
			onesJ := counts.both[j][j]
			// Added in this order, bits that are equal or opposite get a distance of exactly 0.
			agree := xLogX[both] + xLogX[members-onesI-onesJ+both]
			differ := xLogX[onesI-both] + xLogX[onesJ-both]
			joint := xLogX[members] - (agree + differ)
			distance := 0.0
			if joint > 0 {
				distance = 2 - (l.entropies[i]+l.entropies[j])/joint
			}
			l.distances[i][j], l.distances[j][i] = distance, distance
		}
	}
}

// nearest returns the first of the open clusters that are nearest to cluster a.
func (l *Learner) nearest(a int, open []int) int {
	row, nearest := l.distances[a], a
	for _, i := range open {
		if row[i] < row[nearest] {
			nearest = i
		}
	}
	return nearest
}

// merge gives cluster a the mean distances of the bits of a and b together.
func (l *Learner) merge(a, b int, sizeA, sizeB float64, open []int) {
	shareB := sizeB / (sizeA + sizeB)
	rowA, rowB := l.distances[a], l.distances[b]
	for _, i := range open {
		if i != a {
			// In this form the mean of equal distances is exact, so rounding never makes a tie a gain.
			rowA[i] += float64(shareB * (rowB[i] - rowA[i]))
			l.distances[i][a] = rowA[i]
		}
	}
}
