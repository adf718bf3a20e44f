package portable

import "math"

// π in two parts: the nearest float64, and what that lacks.
const (
	piHigh = 0x1.921fb54442d18p+1
	piLow  = math.Pi - piHigh
)

// Sin returns the sine of x radians, with an absolute error below 1e-15. Past
// |x| = 2**40 it is the sine of a number that is less than x's last bit from x.
func Sin(x float64) float64 {
	if math.Abs(x) > 0x1p40 {
		x = math.Mod(x, 2*math.Pi)
	}
	// x = nπ + r, so sin x = (-1)**n sin r.
	n := math.RoundToEven(x * (1 / math.Pi))
	r := math.FMA(n, -piHigh, x)
	r = math.FMA(n, -piLow, r)
	return sinSeries(r * minusOneToThe(n))
}

// SinPi returns sin(πx).
func SinPi(x float64) float64 {
	n := math.RoundToEven(x)
	r := math.Pi * (x - n)
	return sinSeries(r * minusOneToThe(n))
}

// minusOneToThe returns (-1)**n for a whole n. It has no branch, since a
// processor cannot predict the parity of n.
func minusOneToThe(n float64) float64 {
	half := float64(n / 2)
	return math.FMA(-4, half-math.Floor(half), 1)
}

// sinSeries returns sin r for |r| <= π/2, by its Taylor series.
func sinSeries(r float64) float64 {
	z := r * r
	series := math.FMA(1.0/51090942171709440000, z, -1.0/121645100408832000)
	series = math.FMA(series, z, 1.0/355687428096000)
	series = math.FMA(series, z, -1.0/1307674368000)
	series = math.FMA(series, z, 1.0/6227020800)
	series = math.FMA(series, z, -1.0/39916800)
	series = math.FMA(series, z, 1.0/362880)
	series = math.FMA(series, z, -1.0/5040)
	series = math.FMA(series, z, 1.0/120)
	series = math.FMA(series, z, -1.0/6)
	series = math.FMA(series, z, 1)
	return float64(r * series)
}
