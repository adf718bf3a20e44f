package bbob

import (
	"math"

	"github.com/peakbench/peakbench/internal/portable"
)

// secondSeed is what COCO adds to a problem's seed for its second rotation.
const secondSeed = 1_000_000

// A problem is a function, a dimension and an instance. Its methods draw the parts
// from which the function's formula is built, as COCO does.
type problem struct {
	f, n int
	seed int64
}

func newProblem(f, n, instance int) problem {
	source := f
	switch f {
	case 4, 18: // variants, which share the draws of the function before them
		source = f - 1
	}
	return problem{f: f, n: n, seed: int64(source + 10_000*instance)}
}

// fOpt returns the optimal value: a Cauchy number with two decimals, in [-1000, 1000].
func (p problem) fOpt() float64 {
	hundredths := round(10_000 * normal(1, p.seed)[0] / normal(1, p.seed+1)[0])
	return min(max(hundredths/100, -1000), 1000)
}

// xOpt returns the optimal point of a function that is placed by it. The others are
// f9 and f19, which a rotation places, and f21 and f22, which have their peaks.
func (p problem) xOpt() []float64 {
	x := gridPoint(p.n, p.seed)
	switch p.f {
	case 4:
		for i := 0; i < p.n; i += 2 {
			x[i] = math.Abs(x[i])
		}
	case 5:
		for i := range x {
			x[i] = math.Copysign(bound, x[i])
		}
	case 8:
		for i := range x {
			x[i] *= 0.75
		}
	case 12:
		x = gridPoint(p.n, p.seed+secondSeed)
	case 20:
		for i, u := range uniform(p.n, p.seed) {
			x[i] = math.Copysign(schwefelOptimum/2, u-0.5)
		}
	case 24:
		for i, g := range normal(p.n, p.seed) {
			x[i] = math.Copysign(lunacekOptimum/2, g)
		}
	}
	return x
}

// gridPoint returns a random point of a grid in [-4,4)ⁿ. No coordinate is 0.
func gridPoint(n int, seed int64) []float64 {
	x := uniform(n, seed)
	for i, u := range x {
		x[i] = 8*math.Floor(10_000*u)/10_000 - 4
		if x[i] == 0 {
			x[i] = -0.00001
		}
	}
	return x
}

// rotationA and rotationB return the rotations A and B. The report calls them R and Q,
// but which is which differs from function to function.
func (p problem) rotationA() matrix { return rotation(p.n, p.seed+secondSeed) }
func (p problem) rotationB() matrix { return rotation(p.n, p.seed) }

// conditioned returns A Λ(α) B, which gives a sum of squares the condition number α.
func (p problem) conditioned(alpha float64) matrix {
	return p.rotationA().times(p.rotationB().scaleRows(p.lambda(alpha)))
}

// lambda returns the diagonal of Λ(α), which is α^(t_i/2).
func (p problem) lambda(alpha float64) []float64 { return p.powers(math.Sqrt(alpha)) }

// powers returns base^t_i.
func (p problem) powers(base float64) []float64 {
	powers := p.ramp(1)
	for i, t := range powers {
		powers[i] = portable.PowReal(base, t)
	}
	return powers
}

// ramp returns top·t_i, where t_i = i/(n-1) rises from 0 to 1.
func (p problem) ramp(top float64) []float64 {
	ramp := p.vector()
	for i := range ramp {
		ramp[i] = top * float64(i) / float64(p.n-1)
	}
	return ramp
}

// vector returns n zeros.
func (p problem) vector() []float64 { return make([]float64, p.n) }
