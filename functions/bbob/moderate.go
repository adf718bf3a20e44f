package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// attractiveSector is f6: osz(Σ z_i²)^0.9, with z = A Λ(10) B d, in which the z_i
// with the sign of x_opt_i are stretched a hundredfold.
func attractiveSector(p problem) formula {
	xOpt := p.xOpt()
	transform := centred(p.conditioned(10), xOpt)
	return func(x []float64) float64 {
		z := transform(x)
		for i, v := range z {
			if v*xOpt[i] > 0 {
				z[i] *= 100
			}
		}
		return portable.PowReal(osz(squares(z)), 0.9)
	}
}

// stepEllipsoid is f7: 0.1 max(|v_0|/10⁴, Σ 100^t_i z_i²), with v = Λ(10) B d and
// z = A round(v). Coordinates of v up to 0.5 are rounded to tenths.
func stepEllipsoid(p problem) formula {
	transform := centred(p.rotationB().scaleRows(p.lambda(10)), p.xOpt())
	a := p.rotationA()
	weights := p.powers(100)
	z := p.vector()
	return func(x []float64) float64 {
		v := transform(x)
		slope := math.Abs(v[0]) / 1e4 // leads across the central plateau
		for i := range v {
			if math.Abs(v[i]) > 0.5 {
				v[i] = round(v[i])
			} else {
				v[i] = round(float64(10*v[i])) / 10
			}
		}
		a.apply(z, v)
		return float64(0.1*max(slope, weightedSquares(weights, z))) + penalty(1, x)
	}
}

// rosenbrock is f8: Rosenbrock's function of z = c d + 1.
func rosenbrock(p problem) formula {
	xOpt := p.xOpt()
	c := rosenbrockScale(p.n)
	return func(x []float64) float64 {
		sum := 0.0
		z := float64(c*(x[0]-xOpt[0])) + 1
		for i := 1; i < len(x); i++ {
			next := float64(c*(x[i]-xOpt[i])) + 1
			sum += valley(z, next)
			z = next
		}
		return sum
	}
}

// rotatedRosenbrock is f9: Rosenbrock's function of z = c B x + 0.5.
func rotatedRosenbrock(p problem) formula {
	transform := rosenbrockRotation(p)
	return func(x []float64) float64 {
		z := transform(x)
		sum := 0.0
		for i := range len(z) - 1 {
			sum += valley(z[i], z[i+1])
		}
		return sum
	}
}

// rosenbrockScale returns c, which keeps the optimum in the box as n grows.
func rosenbrockScale(n int) float64 { return max(1, math.Sqrt(float64(n))/8) }

// rosenbrockRotation returns a function that computes c B x + 0.5. Each call
// overwrites the last result.
func rosenbrockRotation(p problem) func(x []float64) []float64 {
	b := p.rotationB()
	c := rosenbrockScale(p.n)
	z := p.vector()
	return func(x []float64) []float64 {
		b.apply(z, x)
		for i, v := range z {
			z[i] = float64(c*v) + 0.5
		}
		return z
	}
}
