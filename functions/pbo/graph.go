package pbo

import (
	"math/bits"
	"slices"
)

// A graph has the bits of a string as its vertices. Its edges are bundled by the
// distance between their ends, so that one operation on words tests 64 of them.
type graph struct {
	n       int
	bundles []bundle
}

// A bundle has an edge from i to i+distance wherever starts has a one.
type bundle struct {
	distance int
	starts   bitString
}

// join adds an edge. One that is added twice counts twice.
func (g *graph) join(i, j int) {
	start := min(i, j)
	distance := max(i, j) - start
	k := slices.IndexFunc(g.bundles, func(b bundle) bool { return b.distance == distance && b.starts.bit(start) == 0 })
	if k < 0 {
		k = len(g.bundles)
		g.bundles = append(g.bundles, bundle{distance, newBitString(g.n)})
	}
	g.bundles[k].starts.flip(start)
}

// edges returns the number of edges whose ends satisfy a test, which takes 64 pairs at a time.
func (g *graph) edges(y bitString, test func(start, end uint64) uint64) int {
	count := 0
	for _, b := range g.bundles {
		for i := 0; i+b.distance < g.n; i += 64 {
			count += bits.OnesCount64(test(y[i>>6], y.window(i+b.distance)) & b.starts[i>>6])
		}
	}
	return count
}

func equal(start, end uint64) uint64    { return ^(start ^ end) }
func bothOnes(start, end uint64) uint64 { return start & end }

// ising returns the Ising model on a graph: the number of edges whose ends are equal.
func ising(g *graph) formula {
	return func(y bitString) float64 { return float64(g.edges(y, equal)) }
}

// isingRing is f19: the Ising model on a ring.
func isingRing() problem {
	build := func(n int) formula {
		ring := &graph{n: n}
		for i := range n {
			ring.join(i, (i+1)%n)
		}
		return ising(ring)
	}
	return problem{build: build, optimum: length}
}

// isingGrid is the Ising model on a square grid that wraps round. A cell is joined to
// the next in two directions in f20, down and across, and in f21 diagonally too.
func isingGrid(directions int) problem {
	build := func(n int) formula {
		steps := []struct{ down, across int }{{1, 0}, {0, 1}, {1, 1}}
		l := side(n)
		grid := &graph{n: n}
		for i := range n {
			for _, step := range steps[:directions] {
				row := (i/l + step.down) % l
				column := (i%l + step.across) % l
				grid.join(i, l*row+column)
			}
		}
		return ising(grid)
	}
	return problem{build: build, optimum: func(n int) float64 { return float64(directions * n) }, onGrid: true}
}

// independentSet is f22: the chosen vertices, less 2h for each edge between two of them.
// The graph is two paths of h = ⌊n/2⌋ vertices, with a cross between each two steps.
func independentSet() problem {
	build := func(n int) formula {
		h := n / 2
		paths := &graph{n: n}
		for i := range h - 1 {
			paths.join(i, i+1)
			paths.join(h+i, h+i+1)
			paths.join(i, h+i+1)
			paths.join(i+1, h+i)
		}
		vertices := every(1, n)
		if n%2 == 1 {
			vertices.flip(n - 1)
		}
		return func(y bitString) float64 { return float64(ones(y, vertices) - 2*h*paths.edges(y, bothOnes)) }
	}
	optimum := func(n int) float64 {
		h := n / 2
		return float64(h + h%2)
	}
	return problem{build: build, optimum: optimum}
}
