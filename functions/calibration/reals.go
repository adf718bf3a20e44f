package calibration

import (
	"math"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/portable"
)

// Separable is the part that the sums over [-5,5]ⁿ share. Each is minimised, and
// centred on a point uniform in [-4,4]ⁿ.
type Separable struct {
	N int `param:"n" in:"1..1048576" help:"dimensions"`
}

// Space implements functions.Task.
func (s Separable) Space() *functions.Space {
	return &functions.Space{Bounds: functions.Box(s.N, -5, 5)}
}

// Goal implements functions.Task.
func (Separable) Goal() functions.Goal {
	return functions.Goal{Direction: functions.Minimize, Target: new(0.01), Optimum: new(0.0), AlikeInstances: true}
}

func (s Separable) instance(seed uint64, term func(z float64) float64) (functions.Instance, error) {
	if err := param.Check(s); err != nil {
		return nil, err
	}
	rng := draw.New(seed)
	centre := make([]float64, s.N)
	for i := range centre {
		centre[i] = draw.Uniform(rng, -4, 4)
	}
	return functions.Func(func(g functions.Genome) float64 {
		sum := 0.0
		for i, x := range g.Reals {
			sum += term(x - centre[i])
		}
		return sum
	}), nil
}

// Sphere is Σ z², a single bowl.
type Sphere struct{ Separable }

// NewSphere returns the sphere in ten dimensions.
func NewSphere() Sphere { return Sphere{Separable{10}} }

// Instance implements functions.Task.
func (t Sphere) Instance(seed uint64) (functions.Instance, error) {
	return t.instance(seed, func(z float64) float64 { return float64(z * z) })
}

// Rastrigin is Σ z² + 10 (1 - cos 2πz), a bowl with a dip at every whole number.
type Rastrigin struct{ Separable }

// NewRastrigin returns Rastrigin's function in ten dimensions.
func NewRastrigin() Rastrigin { return Rastrigin{Separable{10}} }

// Instance implements functions.Task.
func (t Rastrigin) Instance(seed uint64) (functions.Instance, error) {
	return t.instance(seed, func(z float64) float64 {
		// 1 - cos 2πz = 2 sin² πz, which keeps its digits near the optimum.
		sine := portable.SinPi(z)
		return math.FMA(20*sine, sine, z*z)
	})
}
