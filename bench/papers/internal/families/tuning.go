package families

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
)

// TuningReals returns what BBOB is short of: kinks and noise.
func TuningReals() []Family {
	const kinked = "noisy,plateaus,separable,multimodal"
	return []Family{
		{Name: "manhattan", Lacks: kinked, reals: manhattan},
		{Name: "maxnorm", Lacks: kinked, reals: maxNorm},
		{Name: "constrained", Lacks: kinked, reals: constrained},
		{Name: "cusps", Lacks: "noisy,plateaus,separable", reals: cusps},
		{Name: "noisyellipsoid", Has: "noisy", reals: noisyEllipsoid},
	}
}

// TuningBits returns what PBO is short of: dense interactions with a slope, and noise.
func TuningBits() []Family {
	return []Family{
		{Name: "spinglass", Has: "multimodal", Lacks: "noisy,plateaus,separable,linked blocks", bits: spinGlass},
		{Name: "noisyonemax", Has: "noisy", bits: noisyOneMax},
	}
}

func manhattan(n int, rng *rand.Rand) func([]float64) float64 {
	return rotated(n, rng, func(z []float64) (sum float64) {
		for _, x := range z {
			sum += math.Abs(x)
		}
		return sum
	})
}

func maxNorm(n int, rng *rand.Rand) func([]float64) float64 {
	return rotated(n, rng, func(z []float64) (largest float64) {
		for _, x := range z {
			largest = max(largest, math.Abs(x))
		}
		return largest
	})
}

// constrained is a bowl with an exact penalty for linear constraints, all active at the optimum.
func constrained(n int, rng *rand.Rand) func([]float64) float64 {
	return rotated(n, rng, func(z []float64) float64 {
		sum := dot(z, z)
		for _, x := range z[:n/2] {
			sum += float64(20*max(x, 0)) - float64(2*x)
		}
		return sum
	})
}

func cusps(n int, rng *rand.Rand) func([]float64) float64 {
	return rotated(n, rng, func(z []float64) (sum float64) {
		for _, x := range z {
			sum += math.Sqrt(math.Abs(x))
		}
		return square(sum)
	})
}

func noisyEllipsoid(n int, rng *rand.Rand) func([]float64) float64 {
	return rotated(n, rng, func(z []float64) (sum float64) {
		for i, x := range z {
			sum += square(float64(i+1) * x)
		}
		return sum * portable.Exp(0.3*draw.Normal(rng))
	})
}

// spinGlass is Sherrington and Kirkpatrick's, in which every pair of spins interacts.
func spinGlass(n int, rng *rand.Rand) func([]int) float64 {
	couplings := normalMatrix(n, n, rng)
	spins := make([]float64, n)
	return func(x []int) (energy float64) {
		for i, bit := range x {
			spins[i] = float64(2*bit - 1)
			energy += float64(spins[i] * dot(spins[:i], couplings[i]))
		}
		return energy
	}
}

func noisyOneMax(_ int, rng *rand.Rand) func([]int) float64 {
	return func(x []int) float64 { return math.FMA(2, draw.Normal(rng), float64(count(x))) }
}
