package portable

import "math"

// π in two parts: the nearest float64, and what that lacks.
const (
	piHigh = 0x1.921fb54442d18p+1
	piLow  = math.Pi - piHigh
)

// The Taylor coefficients of sin r, by power. Those after them are negligible for |r| <= π/2.
const (
	sin3  = -1.0 / 6
	sin5  = 1.0 / 120
	sin7  = -1.0 / 5040
	sin9  = 1.0 / 362880
	sin11 = -1.0 / 39916800
	sin13 = 1.0 / 6227020800
	sin15 = -1.0 / 1307674368000
	sin17 = 1.0 / 355687428096000
	sin19 = -1.0 / 121645100408832000
	sin21 = 1.0 / 51090942171709440000
)

// Sin returns the sine of x radians, with an absolute error below 1e-15. Past
// |x| = 2**40 it is the sine of a number that is less than x's last bit from x.
func Sin(x float64) float64 {
	if math.Abs(x) > 0x1p40 {
		x = math.Mod(x, 2*math.Pi)
	}
	// x = nπ + r, so sin x = (-1)**n sin r. Adding wholeShift rounds x/π to n, and
	// leaves the parity of n in the last bit.
	const wholeShift = 0x1.8p52
	shifted := mulAdd(x, 1/math.Pi, wholeShift)
	n := shifted - wholeShift
	r := mulAdd(n, -piLow, math.FMA(n, -piHigh, x))
	r = math.Float64frombits(math.Float64bits(r) ^ math.Float64bits(shifted)<<63)

	// Estrin's scheme, whose steps need not wait for one another as Horner's do.
	r2 := r * r
	r4 := r2 * r2
	r8 := r4 * r4
	low := mulAdd(mulAdd(sin9, r2, sin7), r4, mulAdd(sin5, r2, sin3))
	middle := mulAdd(mulAdd(sin17, r2, sin15), r4, mulAdd(sin13, r2, sin11))
	high := mulAdd(sin21, r2, sin19)
	series := mulAdd(mulAdd(high, r8, middle), r8, low)
	return mulAdd(r*r2, series, r)
}

// mulAdd returns a*b + c with two roundings. It is faster than math.FMA wherever
// that must first ask whether the processor has the instruction.
func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// SinPi returns sin(πx).
func SinPi(x float64) float64 {
	// x = n + r/π, so sin πx = (-1)**n sin r.
	n := math.RoundToEven(x)
	half := float64(n / 2)
	sign := mulAdd(-4, half-math.Floor(half), 1)
	r := sign * (math.Pi * (x - n))

	z := r * r
	series := math.FMA(sin21, z, sin19)
	series = math.FMA(series, z, sin17)
	series = math.FMA(series, z, sin15)
	series = math.FMA(series, z, sin13)
	series = math.FMA(series, z, sin11)
	series = math.FMA(series, z, sin9)
	series = math.FMA(series, z, sin7)
	series = math.FMA(series, z, sin5)
	series = math.FMA(series, z, sin3)
	series = math.FMA(series, z, 1)
	return float64(r * series)
}
