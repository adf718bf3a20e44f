package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// subtract sets d to x - y.
func subtract(d, x, y []float64) {
	d, y = d[:len(x)], y[:len(x)]
	for i, v := range x {
		d[i] = v - y[i]
	}
}

// scale multiplies z_i by factors[i].
func scale(z, factors []float64) {
	for i, factor := range factors {
		z[i] *= factor
	}
}

// centred returns a function that computes m (x - xOpt). Each call overwrites the last result.
func centred(m matrix, xOpt []float64) func(x []float64) []float64 {
	d := make([]float64, len(xOpt))
	z := make([]float64, len(xOpt))
	return func(x []float64) []float64 {
		subtract(d, x, xOpt)
		m.apply(z, d)
		return z
	}
}

// oscillate is the report's T_osz, or osz, which puts smooth ripples on the identity.
// A z_i other than 0 becomes z_i exp(0.049 (sin ph + sin qh)), where h = ln|z_i| and
// the sign of z_i picks p and q.
func oscillate(z []float64) {
	frequencies := [2]struct{ p, q float64 }{{10, 7.9}, {5.5, 3.1}}
	// A loop for each step lets the processor work on several coordinates at once.
	var h [16]float64
	for start := 0; start < len(z); start += len(h) {
		part := z[start:min(start+len(h), len(z))]
		for i, v := range part {
			h[i] = portable.Log(math.Abs(v))
		}
		for i, v := range part {
			f := frequencies[math.Float64bits(v)>>63]
			h[i] = portable.Sin(f.p*h[i]) + portable.Sin(f.q*h[i])
		}
		for i, v := range part {
			if v != 0 {
				part[i] = v * portable.Exp(0.049*h[i])
			}
		}
	}
}

// osz is oscillate for one number.
func osz(v float64) float64 {
	z := [1]float64{v}
	oscillate(z[:])
	return z[0]
}

// skew is the report's T_asy, or asy_β, which breaks the symmetry about 0: a positive
// z_i becomes z_i^(1 + β t_i √z_i). It takes the β t_i.
func skew(z, beta []float64) {
	for i, v := range z {
		if v > 0 {
			z[i] = portable.PowReal(v, math.FMA(beta[i], math.Sqrt(v), 1))
		}
	}
}

// round takes halves upwards, as COCO does.
func round(v float64) float64 { return math.Floor(v + 0.5) }
