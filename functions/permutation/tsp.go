// Package permutation has the two classic problems on orders, the travelling salesman and the
// quadratic assignment, with random instances or from the files of TSPLIB and QAPLIB.
package permutation

import (
	"cmp"
	"fmt"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/sketch"
)

// TSP is the travelling salesman problem: the cost of an order is the length of the closed tour. Without a
// File, each instance draws whole points in a square of side 10,000, whose distances are rounded.
// File.Set reads the file at a path.
type TSP struct {
	N    int     `param:"n" in:"auto|3..1000000" help:"cities; auto is those of the file, or else 50"`
	File tspFile `param:"file" help:"a TSPLIB file to use instead of drawn cities"`
	Move string  `param:"move" in:"swap|insert|reverse" help:"the mutation step"`
}

// NewTSP returns the problem on 50 random cities, whose step reverses a part of the tour.
func NewTSP() TSP { return TSP{Move: string(functions.Reverse)} }

// Validate returns an error for the first parameter that is not valid.
func (t TSP) Validate() error { return cmp.Or(param.Check(t), checkSize(t.N, t.File.size())) }

// checkSize returns an error if a task asks for another size than its file has. Either may be 0 for none.
func checkSize(asked, inFile int) error {
	if asked != 0 && inFile != 0 && asked != inFile {
		return fmt.Errorf("n is %d, but the file's is %d; remove n", asked, inFile)
	}
	return nil
}

// Space implements functions.Task.
func (t TSP) Space() *functions.Space {
	return &functions.Space{Permutation: cmp.Or(t.File.size(), t.N, 50), Move: functions.Move(t.Move)}
}

// Goal implements functions.Task.
func (t TSP) Goal() functions.Goal {
	return functions.Goal{Direction: functions.Minimize, AlikeInstances: t.File.cities != nil}
}

// Instance implements functions.Task.
func (t TSP) Instance(seed uint64) (functions.Instance, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	return t.cities(seed), nil
}

func (t TSP) cities(seed uint64) *cities {
	if t.File.cities != nil {
		return t.File.cities
	}
	const side = 10_000
	rng := draw.New(seed)
	points := make([]point, t.Space().Permutation)
	for i := range points {
		points[i] = point{float64(rng.IntN(side)), float64(rng.IntN(side))}
	}
	return newCities(points, euclidean)
}

// Sketch draws a tour. If the cities have no positions, it shows the length of each leg.
func (t TSP) Sketch(instanceSeed uint64, g functions.Genome) (sketch.Sketch, error) {
	if err := cmp.Or(t.Validate(), t.Space().CheckGenome(g)); err != nil {
		return sketch.Sketch{}, err
	}
	c, order := t.cities(instanceSeed), g.Order()
	panel := sketch.Panel{Title: fmt.Sprintf("A tour of %d cities, of length %d", c.n, c.length(order))}
	var tour sketch.Series
	if c.shown == nil {
		panel.X, panel.Y, tour.Dots = "leg of the tour", "length", true
		for i, from := range order {
			tour.Add(float64(i+1), float64(c.distance(from, order[(i+1)%c.n])))
		}
		panel.Series = []sketch.Series{tour}
	} else {
		for i := range c.n + 1 {
			p := c.shown[order[i%c.n]]
			tour.Add(p.x, p.y)
		}
		panel.X, panel.Y = c.axes[0], c.axes[1]
		panel.Series = []sketch.Series{tour, {X: tour.X[1:], Y: tour.Y[1:], Dots: true}}
	}
	return sketch.Sketch{Columns: 1, Panels: []sketch.Panel{panel}}, nil
}
