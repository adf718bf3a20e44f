package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

const (
	// schwefelOptimum is K: z sin √|z| peaks at z = 100 K, with the value schwefelPeak.
	// The report has ...633, but COCO computes with this.
	schwefelOptimum = 4.2096874637
	schwefelPeak    = 418.9828872724339
	// lunacekOptimum is the centre of the better of f24's two funnels.
	lunacekOptimum = 2.5
)

// schwefel is f20: 0.01 (418.98… - mean of z_i sin √|z_i|), with a penalty past |z_i| = 500.
// Here v_i = 2 sign(x_opt_i) x_i - K, w_i = v_i + v_{i-1}/4 and z = 100 (Λ(10) w + K).
func schwefel(p problem) formula {
	mirror := doubledSigns(p.xOpt())
	lambda := p.lambda(10)
	z := p.vector()
	return func(x []float64) float64 {
		previous := 0.0
		for i := range z {
			v := float64(mirror[i]*x[i]) - schwefelOptimum
			w := v + float64(0.25*previous)
			z[i] = 100 * (float64(lambda[i]*w) + schwefelOptimum)
			previous = v
		}
		sum := 0.0
		for _, v := range z {
			sum += float64(v * portable.Sin(math.Sqrt(math.Abs(v))))
		}
		return 0.01 * (schwefelPeak - sum/float64(p.n) + squaredExcess(z, 500))
	}
}

// katsuura is f23: 10/n² (Π (1 + (i+1) D(z_i))^(10/n^1.2) - 1), with z = A Λ(100) B d.
func katsuura(p problem) formula {
	transform := centred(p.conditioned(100), p.xOpt())
	n := float64(p.n)
	exponent := 10 / portable.PowReal(n, 1.2)
	return func(x []float64) float64 {
		logProduct := 0.0 // the product itself overflows at large n
		for i, z := range transform(x) {
			logProduct += portable.Log(math.FMA(float64(i+1), katsuuraSeries(z), 1))
		}
		return math.FMA(10/(n*n), portable.Exp(exponent*logProduct)-1, penalty(1, x))
	}
}

// katsuuraSeries returns D(v) = Σ_{j=1..32} |2^j v - round(2^j v)| / 2^j.
func katsuuraSeries(v float64) float64 {
	sum := 0.0
	weight := 1.0
	for range 32 {
		v += v
		weight /= 2
		sum += float64(weight * math.Abs(v-math.RoundToEven(v)))
	}
	return sum
}

// lunacek is f24: the lower of two funnels in v_i = 2 sign(x_opt_i) x_i, under the
// ripples of Rastrigin's function in z = A Λ(100) B (v - 2.5).
func lunacek(p problem) formula {
	mirror := doubledSigns(p.xOpt())
	conditioned := p.conditioned(100)
	n := float64(p.n)
	// The wrong funnel is wider by 1/σ, higher by n, and centred on μ.
	sigma := 1 - 1/math.FMA(2, math.Sqrt(n+20), -8.2)
	mu := -math.Sqrt((lunacekOptimum*lunacekOptimum - 1) / sigma)
	d := p.vector()
	z := p.vector()
	return func(x []float64) float64 {
		wrongSquares := 0.0
		for i := range d {
			v := float64(mirror[i] * x[i])
			d[i] = v - lunacekOptimum
			wrongSquares += square(v - mu)
		}
		funnel := min(squares(d), math.FMA(sigma, wrongSquares, n))
		conditioned.apply(z, d)
		return funnel + ripples(z) + penalty(1e4, x)
	}
}

// doubledSigns returns 2 sign(x_i).
func doubledSigns(x []float64) []float64 {
	signs := make([]float64, len(x))
	for i, v := range x {
		signs[i] = math.Copysign(2, v)
	}
	return signs
}
