package bbob

import "slices"

// A matrix is square, and held as its rows. The products are our own because
// gonum's give different last bits on different processors.
type matrix [][]float64

func newMatrix(n int) matrix {
	return slices.Collect(slices.Chunk(make([]float64, n*n), n))
}

func (m matrix) transposed() matrix {
	t := newMatrix(len(m))
	for i, row := range m {
		for j, entry := range row {
			t[j][i] = entry
		}
	}
	return t
}

// times returns the product m·right.
func (m matrix) times(right matrix) matrix {
	product := newMatrix(len(m))
	columns := right.transposed()
	for i, row := range m {
		columns.apply(product[i], row)
	}
	return product
}

// scaleRows multiplies row i by factors[i], and returns m.
func (m matrix) scaleRows(factors []float64) matrix {
	for i, row := range m {
		for j := range row {
			row[j] *= factors[i]
		}
	}
	return m
}

// apply sets z to m·x. The two must not overlap.
func (m matrix) apply(z, x []float64) {
	// Four rows at a time keep the processor busy while each sum waits for its last term.
	i := 0
	for ; i+4 <= len(m); i += 4 {
		row0, row1, row2, row3 := m[i][:len(x)], m[i+1][:len(x)], m[i+2][:len(x)], m[i+3][:len(x)]
		var sum0, sum1, sum2, sum3 float64
		for j, v := range x {
			sum0 += float64(row0[j] * v)
			sum1 += float64(row1[j] * v)
			sum2 += float64(row2[j] * v)
			sum3 += float64(row3[j] * v)
		}
		z[i], z[i+1], z[i+2], z[i+3] = sum0, sum1, sum2, sum3
	}
	for ; i < len(m); i++ {
		z[i] = dot(x, m[i])
	}
}

// dot returns Σ x_i y_i.
func dot(x, y []float64) float64 {
	y = y[:len(x)]
	sum := 0.0
	for i, v := range x {
		sum += float64(v * y[i])
	}
	return sum
}
