package needle

import (
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/portable"
)

// Island is the continuous needle of Imada's slides: a hidden box in [-1,1]ⁿ. The space
// is a torus and the box wraps around it, so that no point is a better guess than
// another.
type Island struct {
	N         int     `param:"n" in:"1..64" help:"dimensions"`
	Side      float64 `param:"a" in:"0.0001..2" help:"side of the box"`
	Placement string  `param:"placement" in:"random|origin" help:"where the box has its corner"`
}

// NewIsland returns an island of side 0.25 in five dimensions.
func NewIsland() Island { return Island{N: 5, Side: 0.25, Placement: "random"} }

// Space implements functions.Task.
func (t Island) Space() *functions.Space {
	return &functions.Space{Bounds: functions.Box(t.N, -1, 1), Torus: true}
}

// Goal implements functions.Task.
func (t Island) Goal() functions.Goal {
	hint := functions.Hint{Chance: portable.Pow(t.Side/2, t.N), MinSide: t.Side, MaxSide: t.Side}
	return functions.Goal{Target: new(1.0), Optimum: new(1.0), Hint: hint, AlikeInstances: true}
}

// Instance implements functions.Task.
func (t Island) Instance(seed uint64) (functions.Instance, error) {
	if err := param.Check(t); err != nil {
		return nil, err
	}
	corner := make([]float64, t.N)
	if t.Placement != "origin" {
		rng := draw.New(seed)
		for i := range corner {
			corner[i] = draw.Uniform(rng, -1, 1)
		}
	}
	return box{corner, t.Side}, nil
}

// A box is an instance of Island.
type box struct {
	corner []float64
	side   float64
}

func (b box) Evaluate(genomes functions.Batch, fitness []float64) error {
	points := genomes.Reals()
	for i := range genomes.Len() {
		hit := 1
		for axis, x := range points[i*len(b.corner):][:len(b.corner)] {
			// Arithmetic is quicker than branching on comparisons that are random.
			offset := x - b.corner[axis]
			inside := indicator(offset >= 0) & indicator(offset < b.side)
			insideWrapped := indicator(offset+2 < b.side)
			hit &= inside | insideWrapped
		}
		fitness[i] = float64(hit)
	}
	return nil
}

func indicator(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
