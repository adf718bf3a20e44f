package portable

import "math"

// Ln 2 in two parts; a small whole multiple of the first is exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = math.Ln2 - ln2High
)

// The layout of a float64.
const (
	fractionBits = 52
	exponentBias = 1023
)

// Exp returns e**x. It is 0 below -708 and +Inf above 709, which are about the
// limits of the normal numbers.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x < -708:
		return 0
	case x > 709:
		return math.Inf(1)
	}
	// x = n ln 2 + r, so e**x = 2**n e**r.
	n := math.RoundToEven(x * math.Log2E)
	r := math.FMA(n, -ln2High, x)
	r = math.FMA(n, -ln2Low, r)
	power := math.Float64frombits(uint64(int64(n)+exponentBias) << fractionBits)

	// The [6/6] Padé approximant of e**r, as 1 + 2·odd/(even - odd).
	z := r * r
	even := math.FMA(math.FMA(math.FMA(1.0/665280, z, 1.0/792), z, 5.0/44), z, 1)
	odd := float64(r * math.FMA(math.FMA(1.0/15840, z, 1.0/66), z, 0.5))
	return float64(math.FMA(2, odd/(even-odd), 1) * power)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x)
	}
	m, n := splitNearOne(x)

	// log m = 2 artanh s, whose series is short because |s| < 0.18.
	s := (m - 1) / (m + 1)
	z := s * s
	series := math.FMA(1.0/19, z, 1.0/17)
	series = math.FMA(series, z, 1.0/15)
	series = math.FMA(series, z, 1.0/13)
	series = math.FMA(series, z, 1.0/11)
	series = math.FMA(series, z, 1.0/9)
	series = math.FMA(series, z, 1.0/7)
	series = math.FMA(series, z, 1.0/5)
	series = math.FMA(series, z, 1.0/3)
	series = math.FMA(series, z, 1)
	return math.FMA(n, ln2High, math.FMA(2*s, series, n*ln2Low))
}

// splitNearOne writes a positive, finite x as m · 2**n with √½ <= m < √2.
func splitNearOne(x float64) (m, n float64) {
	if x < 0x1p-1022 { // subnormal
		x *= 0x1p52
		n = -52
	}
	// Positive numbers ascend with their bits, and each doubling adds 1 << fractionBits.
	bits := int64(math.Float64bits(x))
	doublings := (bits - int64(math.Float64bits(math.Sqrt2/2))) >> fractionBits
	return math.Float64frombits(uint64(bits - doublings<<fractionBits)), n + float64(doublings)
}

// Pow returns x**n for n >= 0, by repeated squaring. Its relative error is below
// n · 2e-16.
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

// PowReal returns x**y for x >= 0, as e**(y ln x). Its relative error is below
// 1e-15 · max(1, |y ln x|).
func PowReal(x, y float64) float64 {
	if y == 0 || x == 1 {
		return 1
	}
	return Exp(y * Log(x))
}
