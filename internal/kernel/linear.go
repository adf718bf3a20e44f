package kernel

import (
	"math"
)

// The kernels of this file and of elementwise.go work on rows of numbers that lie one
// after another, so that a single row fills the lanes as well as many rows do. The vector
// code reads, and unless a comment says otherwise overwrites, up to Width numbers past
// the end of a slice. Padded makes slices with room for that.

// Padded returns n zeros that start on a cache line, with room for the vector code to run past them.
func Padded(n int) []float64 { return Floats(n + Tile)[:n] }

// RoundUp returns the least multiple of Width that is not below n.
func RoundUp(n int) int { return (n + Width - 1) / Width * Width }

// A Shape lays out the three matrices of a product.
type Shape struct {
	// There are Height sums of Width numbers, a multiple of the constant Width. Each adds Terms rows.
	Height, Width, Terms int
	// Stride is the distance from one sum to the next, and from one row to the next.
	Stride int
	// The weight of row k in sum i is at i·PerSum + k·PerTerm.
	PerSum, PerTerm int
}

// combine multiplies each sum by keep, and adds the weighted rows to it in their order. It touches nothing
// past a sum.
func combine(sums, weights, rows []float64, shape *Shape, keep float64) {
	for i := range shape.Height {
		sum := sums[i*shape.Stride:][:shape.Width]
		for j := range sum {
			sum[j] *= keep
		}
		if shape.Terms > 0 {
			addRows(sum, weights[i*shape.PerSum:], rows, shape)
		}
	}
}

// addRows is combine's work on one sum.
func addRows(sum, weights, rows []float64, shape *Shape) {
	weight := func(k int) float64 { return weights[k*shape.PerTerm] }
	row := func(k int) []float64 { return rows[k*shape.Stride:][:len(sum)] }
	k := 0
	for ; k+4 <= shape.Terms; k += 4 {
		w := [4]float64{weight(k), weight(k + 1), weight(k + 2), weight(k + 3)}
		addFourRows(sum, &w, rows[k*shape.Stride:], shape.Stride)
	}
	for ; k < shape.Terms; k++ {
		w := weight(k)
		for i, v := range row(k) {
			sum[i] = math.FMA(w, v, sum[i])
		}
	}
}

// addFourRows saves most loads and stores of the sum. The loop is a fifth quicker in a function of its own.
func addFourRows(sum []float64, w *[4]float64, rows []float64, stride int) {
	row := func(k int) []float64 { return rows[k*stride:][:len(sum)] }
	row0, row1, row2, row3 := row(0), row(1), row(2), row(3)
	w0, w1, w2, w3 := w[0], w[1], w[2], w[3]
	for i, v := range sum {
		v = math.FMA(w0, row0[i], v)
		v = math.FMA(w1, row1[i], v)
		v = math.FMA(w2, row2[i], v)
		sum[i] = math.FMA(w3, row3[i], v)
	}
}

// rescale multiplies entry i, j of a square matrix by factors_i·factors_j, and writes its negative to another. It
// does so in each row from the vector that holds the diagonal to the end of the last, and reads as many factors.
func rescale(upper, negated, factors []float64, stride int) {
	columns := factors[:RoundUp(len(factors))]
	for i, own := range factors {
		for j := i - i%Width; j < len(columns); j++ {
			upper[i*stride+j] *= own * columns[j]
			negated[i*stride+j] = -upper[i*stride+j]
		}
	}
}

// eliminate is Cholesky's method on a band of up to Width rows, one for each pivot, which begins on the diagonal.
// It turns those rows of -UᵀU into the rows of U, and gives the square of each diagonal entry as its pivot. The rows
// after a pivot that is not positive mean nothing. The width is a multiple of Width, and nothing past it is touched.
func eliminate(band, pivots []float64, width, stride int) {
	for i := range pivots {
		row := band[i*stride:][:width]
		addRows(row, band[i:], band, &Shape{Terms: i, Stride: stride, PerTerm: stride})
		pivots[i] = -row[i]
		factor := -1 / math.Sqrt(pivots[i])
		for j := range row {
			row[j] *= factor
		}
	}
	for i := range pivots {
		clear(band[i*stride:][:i])
	}
}

// place sets x_i to centre_i + scales_i·y_i, and bit i of the result if that is below low_i or above high_i.
// The length is a multiple of Width up to 64, and nothing past it is touched.
func place(x, centre, scales, y, low, high []float64) (beyond uint64) {
	for i := range x {
		x[i] = float64(scales[i]*y[i]) + centre[i]
		if x[i] < low[i] || x[i] > high[i] {
			beyond |= 1 << i
		}
	}
	return beyond
}

// transform sets each row of z to the product of a square matrix and that row of x. The
// matrix is given as its n columns, each filled up with zeros to RoundUp(n) numbers.
func transform(z, x, columns []float64, n int) {
	clear(z)
	for row := 0; row < len(z); row += n {
		addRows(z[row:row+n], x[row:], columns, &Shape{Terms: n, Stride: RoundUp(n), PerTerm: 1})
	}
}

// addSums adds Σ w_i z_i over row p of z to sums[p], and touches nothing past the sums. The
// n weights are followed by zeros up to RoundUp(n). A term of weight 0 is left out, even if it is NaN.
func addSums(sums, z, weights []float64, n int) {
	for p := range sums {
		var partial Vec
		for i, v := range z[p*n:][:n] {
			if w := weights[i]; w != 0 {
				partial[i%Width] = math.FMA(w, v, partial[i%Width])
			}
		}
		sums[p] += total(&partial)
	}
}

// addSquares is addSums for Σ w_i z_i².
func addSquares(sums, z, weights []float64, n int) {
	for p := range sums {
		var partial Vec
		for i, v := range z[p*n:][:n] {
			if w := weights[i]; w != 0 {
				partial[i%Width] = math.FMA(w, v*v, partial[i%Width])
			}
		}
		sums[p] += total(&partial)
	}
}

// addExcesses is addSums for Σ w_i max(0, |z_i| - limit)².
func addExcesses(sums, z, weights []float64, n int, limit float64) {
	for p := range sums {
		var partial Vec
		for i, v := range z[p*n:][:n] {
			if w, excess := weights[i], math.Abs(v)-limit; w != 0 && excess > 0 {
				partial[i%Width] = math.FMA(w, excess*excess, partial[i%Width])
			}
		}
		sums[p] += total(&partial)
	}
}

// total adds the upper half of the lanes to the lower until one is left.
func total(v *Vec) float64 {
	return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]))
}

// WellsAtOnce is the number of wells in a group.
const WellsAtOnce = 3 * Width

// A WellAxis has one axis of a group of quadratic wells. Well k adds (Scale[k]·z + Offset[k])²
// for the coordinate z on that axis.
type WellAxis struct {
	Scale, Offset [WellsAtOnce]float64
}

// lowestWell lowers lowest[p] to the least value of a group of wells at row p of z, and touches
// nothing past lowest. A well's value is its floor plus what it adds on each axis.
func lowestWell(lowest, z []float64, floors *[WellsAtOnce]float64, axes []WellAxis) {
	for p := range lowest {
		values := *floors
		for i, v := range z[p*len(axes):][:len(axes)] {
			axis := &axes[i]
			for k := range values {
				distance := math.FMA(axis.Scale[k], v, axis.Offset[k])
				values[k] = math.FMA(distance, distance, values[k])
			}
		}
		for _, value := range values {
			if value < lowest[p] {
				lowest[p] = value
			}
		}
	}
}
