package bbob

import "math"

// In the formulas of this and the other groups, d = x - x_opt and t_i = i/(n-1).

// sphere is f1: Σ d_i².
func sphere(p problem) formula {
	xOpt := p.xOpt()
	return func(x []float64) float64 {
		sum := 0.0
		for i, v := range x {
			sum += square(v - xOpt[i])
		}
		return sum
	}
}

// separableEllipsoid is f2: Σ 10^(6 t_i) z_i², with z = osz(d).
func separableEllipsoid(p problem) formula {
	xOpt := p.xOpt()
	weights := p.powers(1e6)
	z := p.vector()
	return func(x []float64) float64 {
		subtract(z, x, xOpt)
		oscillate(z)
		return weightedSquares(weights, z)
	}
}

// separableRastrigin is f3: Rastrigin's function of z = Λ(10) asy_0.2(osz(d)).
func separableRastrigin(p problem) formula {
	xOpt := p.xOpt()
	beta := p.ramp(0.2)
	lambda := p.lambda(10)
	z := p.vector()
	return func(x []float64) float64 {
		subtract(z, x, xOpt)
		oscillate(z)
		skew(z, beta)
		scale(z, lambda)
		return rastrigin(z)
	}
}

// buecheRastrigin is f4: Rastrigin's function of z = Λ(10) osz(d), in which the
// positive z_i at even i are stretched tenfold.
func buecheRastrigin(p problem) formula {
	xOpt := p.xOpt()
	lambda := p.lambda(10)
	z := p.vector()
	return func(x []float64) float64 {
		subtract(z, x, xOpt)
		oscillate(z)
		scale(z, lambda)
		for i := 0; i < len(z); i += 2 {
			if z[i] > 0 {
				z[i] *= 10
			}
		}
		return rastrigin(z) + penalty(100, x)
	}
}

// linearSlope is f5: Σ 10^t_i (5 - z_i), with z_i = sign(x_opt_i) x_i. It is flat past z_i = 5.
func linearSlope(p problem) formula {
	xOpt := p.xOpt()
	slopes := p.powers(10)
	for i := range slopes {
		slopes[i] = math.Copysign(slopes[i], xOpt[i])
	}
	return func(x []float64) float64 {
		sum := 0.0
		for i, v := range x {
			term := float64(slopes[i] * (xOpt[i] - v))
			if term < 0 { // past the optimum
				continue
			}
			sum += term
		}
		return sum
	}
}
