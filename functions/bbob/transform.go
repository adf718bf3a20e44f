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

// osz is the report's T_osz, which puts smooth ripples on the identity:
// v exp(0.049 (sin ph + sin qh)), where h = ln|v| and the sign of v picks p and q.
func osz(v float64) float64 {
	if v == 0 {
		return 0
	}
	frequencies := [2]struct{ p, q float64 }{{10, 7.9}, {5.5, 3.1}}
	f := frequencies[math.Float64bits(v)>>63]
	h := portable.Log(math.Abs(v))
	ripple := portable.Sin(f.p*h) + portable.Sin(f.q*h)
	return float64(v * portable.Exp(0.049*ripple))
}

// oscillate applies osz to each coordinate.
func oscillate(z []float64) {
	for i, v := range z {
		z[i] = osz(v)
	}
}

// skew is the report's T_asy(β), which breaks the symmetry about 0: a positive z_i
// becomes z_i^(1 + β t_i √z_i). It takes the β t_i.
func skew(z, beta []float64) {
	for i, v := range z {
		if v > 0 {
			z[i] = portable.PowReal(v, math.FMA(beta[i], math.Sqrt(v), 1))
		}
	}
}

// round takes halves upwards, as COCO does.
func round(v float64) float64 { return math.Floor(v + 0.5) }
