package bbob

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/internal/portable"
)

// uniform returns the first m numbers in (0,1) of COCO's stream for a seed: Park
// and Miller's generator behind a Bays-Durham shuffle.
func uniform(m int, seed int64) []float64 {
	const modulus = 1<<31 - 1
	state := seed
	next := func() int64 {
		state = 16807 * state % modulus
		return state
	}
	for range 8 {
		next()
	}
	var table [32]int64
	for j := len(table) - 1; j >= 0; j-- {
		table[j] = next()
	}

	draws := make([]float64, m)
	last := table[0]
	for k := range draws {
		j := last / 67108865 // 2²⁶ + 1, which leaves a place in the table
		last = table[j]
		table[j] = next()
		draws[k] = float64(last) / modulus
	}
	return draws
}

// normal returns m normal numbers by the Box-Muller transform. Each depends on m.
func normal(m int, seed int64) []float64 {
	u := uniform(2*m, seed)
	draws := make([]float64, m)
	for k := range draws {
		radius := math.Sqrt(-2 * portable.Log(u[k]))
		cosine := portable.SinPi(math.FMA(-2, u[m+k], 0.5)) // cos 2πu
		draws[k] = radius * cosine
	}
	return draws
}

// rotation returns a random orthogonal matrix: normal columns, made orthonormal by
// the modified Gram-Schmidt process.
func rotation(n int, seed int64) matrix {
	columns := matrix(slices.Collect(slices.Chunk(normal(n*n, seed), n)))
	for c, column := range columns {
		for _, earlier := range columns[:c] {
			overlap := dot(column, earlier)
			for i, v := range earlier {
				column[i] = math.FMA(-overlap, v, column[i])
			}
		}
		length := math.Sqrt(dot(column, column))
		for i := range column {
			column[i] /= length
		}
	}
	return columns.transposed()
}

// order returns a random permutation of 0..m-1: the one that sorts m uniform numbers.
func order(m int, seed int64) []int {
	indices := make([]int, m)
	floats.Argsort(uniform(m, seed), indices) // no two are equal
	return indices
}
