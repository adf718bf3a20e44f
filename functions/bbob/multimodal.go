package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// rotatedRastrigin is f15: Rastrigin's function of z = A Λ(10) B asy_0.2(osz(A d)).
func rotatedRastrigin(p problem) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	beta := p.ramp(0.2)
	conditioned := p.conditioned(10)
	z := p.vector()
	return func(x []float64) float64 {
		v := rotate(x)
		oscillate(v)
		skew(v, beta)
		conditioned.apply(z, v)
		return rastrigin(z)
	}
}

// weierstrass is f16: 10 (mean of W(z_i) - W(0))³, with z = A Λ(0.01) B osz(A d).
func weierstrass(p problem) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	conditioned := p.conditioned(0.01)
	n := float64(p.n)
	z := p.vector()
	return func(x []float64) float64 {
		v := rotate(x)
		oscillate(v)
		conditioned.apply(z, v)
		sum := 0.0
		for i := range z {
			sum += weierstrassSeries(z[i])
		}
		return math.FMA(10, portable.Pow(sum/n, 3), penalty(10/n, x))
	}
}

// weierstrassSeries returns W(v) - W(0), where W(v) = Σ_{k=0..11} 2^-k cos(2π 3^k (v + ½)).
// Since 3^k is odd, that is Σ 2^-k (1 - cos(2π 3^k v)).
func weierstrassSeries(v float64) float64 {
	sum := 0.0
	amplitude, frequency := 1.0, 1.0
	for range 12 {
		sum += float64(amplitude * versine(float64(frequency*v)))
		amplitude /= 2
		frequency *= 3
	}
	return sum
}

// schaffer10 is f17, and schaffer1000 is f18.
func schaffer10(p problem) formula   { return schaffer(p, 10) }
func schaffer1000(p problem) formula { return schaffer(p, 1000) }

// schaffer is Schaffer's F7: (mean of q_i^0.25 (1 + sin²(50 q_i^0.1)))², with
// q_i = z_i² + z_{i+1}² and z = Λ(α) B asy_0.5(A d).
func schaffer(p problem, alpha float64) formula {
	rotate := centred(p.rotationA(), p.xOpt())
	beta := p.ramp(0.5)
	conditioned := p.rotationB().scaleRows(p.lambda(alpha))
	pairs := p.n - 1
	z := p.vector()
	return func(x []float64) float64 {
		v := rotate(x)
		skew(v, beta)
		conditioned.apply(z, v)
		sum := 0.0
		for i := range pairs {
			q := square(z[i]) + square(z[i+1])
			ripple := square(portable.Sin(50 * portable.PowReal(q, 0.1)))
			sum += float64(math.Sqrt(math.Sqrt(q)) * (1 + ripple))
		}
		return square(sum/float64(pairs)) + penalty(10, x)
	}
}

// griewankRosenbrock is f19: 10 times the mean of s_i/4000 + 1 - cos s_i, where the
// s_i are the terms of Rosenbrock's function of z = c B x + 0.5.
func griewankRosenbrock(p problem) formula {
	transform := rosenbrockRotation(p)
	pairs := p.n - 1
	return func(x []float64) float64 {
		z := transform(x)
		sum := 0.0
		for i := range pairs {
			s := valley(z[i], z[i+1])
			sum += math.FMA(2, square(portable.Sin(s/2)), s/4000) // 1 - cos s = 2 sin²(s/2)
		}
		return 10 * sum / float64(pairs)
	}
}
