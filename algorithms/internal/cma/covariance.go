package cma

import (
	"math"
	"math/bits"
	"slices"

	"github.com/peakbench/peakbench/internal/kernel"
)

// A matrix has its rows filled up with zeros to whole vectors of the kernels.
type matrix struct {
	entries         []float64
	columns, stride int
}

func newMatrix(rows, columns int) matrix {
	// With an odd number of cache lines in a row, a column is spread over all of the cache.
	stride := kernel.RoundUp(columns) | kernel.Width
	return matrix{kernel.Floats(rows * stride), columns, stride}
}

func (m *matrix) row(i int) []float64 { return m.entries[i*m.stride:][:m.columns] }

// from returns all entries from one on.
func (m *matrix) from(row, column int) []float64 { return m.entries[row*m.stride+column:] }

// tile is the most columns whose sums the kernel keeps in registers.
const tile = 4 * kernel.Width

// A covariance is a symmetric matrix C with its Cholesky factor U, so that C = UᵀU. Most
// of the work on them is products of matrices, which the kernels do.
type covariance struct {
	upper  matrix // C, on and above the diagonal
	factor matrix // U, as of the last factorisation

	kernels *kernel.Set
	shape   kernel.Shape // its Stride is that of every matrix with n columns
	width   int          // n, in whole vectors

	weighted           matrix // scratch space
	deviations, shrink []float64
	pivots             kernel.Vec
}

// newCovariance returns the identity, which is to be updated by some vectors at a time.
func newCovariance(n, vectors int) covariance {
	c := covariance{
		upper:      newMatrix(n, n),
		factor:     newMatrix(n, n),
		kernels:    kernel.Default(),
		width:      kernel.RoundUp(n),
		weighted:   newMatrix(vectors, n),
		deviations: make([]float64, n),
		shrink:     kernel.Padded(n),
	}
	c.shape.Stride = c.upper.stride
	for i := range n {
		c.upper.row(i)[i] = 1
		c.factor.row(i)[i] = 1
	}
	return c
}

// update sets C to decay·C + Σ weights[k]·v·vᵀ, where v is row k of the vectors.
func (c *covariance) update(decay float64, weights []float64, vectors matrix) {
	for k := range weights {
		c.weigh(c.weighted.from(k, 0), weights[k:k+1], vectors.from(k, 0))
	}
	c.addProduct(&c.upper, 0, c.upper.columns, decay, c.weighted.entries, vectors.entries, len(weights))
}

// factorise turns C into a matrix of correlations, finds its U, and returns the standard deviations
// that C had. It reports false if rounding has cost C its rank.
func (c *covariance) factorise() (deviations []float64, ok bool) {
	for i := range c.deviations {
		variance := c.upper.row(i)[i]
		if !(variance > 0) {
			return nil, false
		}
		c.deviations[i] = math.Sqrt(variance)
		c.shrink[i] = 1 / c.deviations[i]
	}
	c.kernels.Rescale(c.upper.entries, c.factor.entries, c.shrink, c.upper.stride)
	return c.deviations, c.eliminate(0, len(c.deviations))
}

// eliminate finishes rows first to end of U. They come as those of AᵀA - C, where A is the rows of U before them.
// Halving them leaves most of the work to products of large matrices.
func (c *covariance) eliminate(first, end int) bool {
	if end-first <= kernel.Width {
		const leastPivot = 1e-15 // of a matrix of correlations: anything smaller is rounding error
		pivots := c.pivots[:end-first]
		c.kernels.Eliminate(c.factor.from(first, first), pivots, c.width-first, c.factor.stride)
		return !slices.ContainsFunc(pivots, func(pivot float64) bool { return !(pivot > leastPivot) })
	}
	half := 1 << (bits.Len(uint(end-first-1)) - 1) // a power of 2, and so whole vectors
	if !c.eliminate(first, first+half) {
		return false
	}
	done := c.factor.from(first, 0)
	c.addProduct(&c.factor, first+half, end, 1, done, done, half)
	return c.eliminate(first+half, end)
}

// shapeSamples sets columns first to end of some rows of Y to those of Z·U. The rows of Z lie a distance apart.
// The first column is the start of a vector.
func (c *covariance) shapeSamples(y []float64, rows, first, end int, z []float64, distance int) {
	s := &c.shape
	s.Height, s.PerSum, s.PerTerm = rows, distance, 1
	for ; first < end; first += tile {
		s.Terms = min(first+tile, end) // the later rows of U have only zeros here
		s.Width = kernel.RoundUp(s.Terms) - first
		c.kernels.Combine(y[first:], z, c.factor.from(0, first), s, 0)
	}
}

// weigh sets a sum to the weighted sum of some rows.
func (c *covariance) weigh(sum, weights, rows []float64) {
	s := &c.shape
	s.Height, s.Width, s.Terms, s.PerTerm = 1, c.width, len(weights), 1
	c.kernels.Combine(sum, weights, rows, s, 0)
}

// addProduct sets rows first to end of a matrix to keep times themselves plus those of AᵀB, where A and B are
// some rows of other matrices. It takes each row from the vector that holds the diagonal, and leaves zeros
// before that. The first row is the start of a vector.
func (c *covariance) addProduct(sums *matrix, first, end int, keep float64, a, b []float64, rows int) {
	s := &c.shape
	s.Terms, s.PerSum, s.PerTerm = rows, 1, s.Stride
	for i := first; i < end; i += s.Height {
		s.Width = c.width - i
		// A taller band reads B less often, but does more in vain below the diagonal.
		s.Height = min(kernel.Width*(1+s.Width/128), end-i)
		c.kernels.Combine(sums.from(i, i), a[i:], b[i:], s, keep)
		for k := kernel.Width; k < s.Height; k++ {
			clear(sums.from(i+k, i)[:k-k%kernel.Width])
		}
	}
}
