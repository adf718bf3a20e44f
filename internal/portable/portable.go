// Package portable has the elementary functions that a run may use.
//
// Package math gives different last bits on different processors, and a long
// simulation magnifies them. These functions use only operations that IEEE 754
// defines exactly. Go may fuse a*b + c, so here and wherever a result depends on
// it, a product is either inside math.FMA or rounded by float64(a*b).
package portable

import "math"

// Ln 2 in two parts; a small whole multiple of the first is exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e**x, or 0 where that is below the least normal number.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x < -708:
		return 0
	case x > 709:
		return math.Inf(1)
	}
	n := math.RoundToEven(x * math.Log2E)
	r := math.FMA(n, -ln2Low, math.FMA(n, -ln2High, x))

	// The [6/6] Padé approximant, as 1 + 2·odd/(even - odd).
	z := r * r
	even := math.FMA(math.FMA(math.FMA(1.0/665280, z, 1.0/792), z, 5.0/44), z, 1)
	odd := float64(r * math.FMA(math.FMA(1.0/15840, z, 1.0/66), z, 0.5))
	power := math.Float64frombits(uint64(int64(n)+1023) << 52)
	return float64(math.FMA(2, odd/(even-odd), 1) * power)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x)
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = float64(2*m), exponent-1
	}
	// log m = 2 artanh s, whose series is short because |s| < 0.18.
	s := (m - 1) / (m + 1)
	series := horner(s*s, 1.0/19, 1.0/17, 1.0/15, 1.0/13, 1.0/11, 1.0/9, 1.0/7, 1.0/5, 1.0/3, 1)
	n := float64(exponent)
	return math.FMA(n, ln2High, math.FMA(2*s, series, n*ln2Low))
}

// Pow returns x**n for n >= 0.
func Pow(x float64, n int) float64 {
	power := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			power = float64(power * x)
		}
		x = float64(x * x)
	}
	return power
}

// SinPi returns sin(πx).
func SinPi(x float64) float64 {
	n := math.RoundToEven(x)
	r := float64(math.Pi * (x - n))
	if math.Mod(n, 2) != 0 {
		r = -r
	}
	return float64(r * horner(r*r,
		1.0/51090942171709440000, -1.0/121645100408832000, 1.0/355687428096000, -1.0/1307674368000,
		1.0/6227020800, -1.0/39916800, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6, 1))
}

// horner evaluates a polynomial given from its highest coefficient down.
func horner(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = math.FMA(sum, x, c)
	}
	return sum
}
