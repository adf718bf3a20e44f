package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// square returns v², rounded so that it is never fused with a later sum.
func square(v float64) float64 { return float64(v * v) }

// squares returns Σ z_i².
func squares(z []float64) float64 { return dot(z, z) }

// weightedSquares returns Σ w_i z_i².
func weightedSquares(w, z []float64) float64 {
	sum := 0.0
	for i, v := range z {
		sum += float64(w[i] * square(v))
	}
	return sum
}

// squaredExcess returns Σ max(0, |x_i| - limit)².
func squaredExcess(x []float64, limit float64) float64 {
	sum := 0.0
	for _, v := range x {
		if excess := math.Abs(v) - limit; excess > 0 {
			sum += square(excess)
		}
	}
	return sum
}

// penalty returns weight times the squared distance from x to the box.
func penalty(weight float64, x []float64) float64 { return float64(weight * squaredExcess(x, bound)) }

// versine returns 1 - cos 2πv. It is computed as 2 sin² πv, which keeps its digits near 0.
func versine(v float64) float64 { return float64(2 * square(portable.Sin(math.Pi*v))) }

// ripples returns 10 Σ (1 - cos 2πz_i).
func ripples(z []float64) float64 {
	sum := 0.0
	for _, v := range z {
		sum += versine(v)
	}
	return float64(10 * sum)
}

// rastrigin returns Σ z_i² + 10 (1 - cos 2πz_i).
func rastrigin(z []float64) float64 { return squares(z) + ripples(z) }

// valley returns Rosenbrock's term for a coordinate and the next: 100 (v² - next)² + (v - 1)².
func valley(v, next float64) float64 { return float64(100*square(square(v)-next)) + square(v-1) }
