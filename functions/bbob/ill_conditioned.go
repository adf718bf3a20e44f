package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// rotatedEllipsoid is f10: Σ 10^(6 t_i) z_i², with z = osz(A d).
func rotatedEllipsoid(p problem) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	weights := p.powers(1e6)
	return func(x []float64) float64 {
		z := rotate(x)
		oscillate(z)
		return weightedSquares(weights, z)
	}
}

// discus is f11: 10⁶ z_0² + Σ_{i>0} z_i², with z = osz(A d).
func discus(p problem) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	return func(x []float64) float64 {
		z := rotate(x)
		oscillate(z)
		return math.FMA(1e6, square(z[0]), squares(z[1:]))
	}
}

// bentCigar is f12: z_0² + 10⁶ Σ_{i>0} z_i², with z = A asy_0.5(A d).
func bentCigar(p problem) formula {
	a := p.rotationA()
	rotate := centred(a, p.xOpt())
	beta := p.ramp(0.5)
	z := p.vector()
	return func(x []float64) float64 {
		v := rotate(x)
		skew(v, beta)
		a.apply(z, v)
		return math.FMA(1e6, squares(z[1:]), square(z[0]))
	}
}

// sharpRidge is f13: z_0² + 100 √(Σ_{i>0} z_i²), with z = A Λ(10) B d.
func sharpRidge(p problem) formula {
	transform := centred(p.conditioned(10), p.xOpt())
	return func(x []float64) float64 {
		z := transform(x)
		return math.FMA(100, math.Sqrt(squares(z[1:])), square(z[0]))
	}
}

// differentPowers is f14: √(Σ |z_i|^(2 + 4 t_i)), with z = A d.
func differentPowers(p problem) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	ramp := p.ramp(4)
	return func(x []float64) float64 {
		sum := 0.0
		for i, z := range rotate(x) {
			sum += portable.PowReal(math.Abs(z), 2+ramp[i])
		}
		return math.Sqrt(sum)
	}
}
