package main

import (
	"math"
	"math/rand/v2"
)

// An ascent is a schedule of stochastic gradient ascent, in the manner of Adam (Kingma and Ba, 2015) but
// with one scale for each rank. The first steps are long enough to shake the list, so it also anneals.
type ascent struct {
	// group has the points that move as one. The list must be in whole cosets of it.
	group []point
	steps int
	// rate is the length of the first step, in units of the smallest side. It falls linearly to 0.
	rate float64
	// sides is the number of island sides that are drawn for each gradient.
	sides int
	// Each time that reorderEvery steps have passed, a coset may move past as many as reach points.
	reorderEvery, reach int
}

// A climber is a list during an ascent.
type climber struct {
	*cosetList
	rng        *rand.Rand
	sampler    sampler
	neighbours neighbourFinder
	velocities []vector // by rank
}

func newClimber(l *cosetList, rng *rand.Rand) *climber {
	return &climber{cosetList: l, rng: rng, velocities: make([]vector, len(l.leaders))}
}

// improve returns the list that the ascent reaches from some points.
func (a ascent) improve(r request, points []point, rng *rand.Rand) []point {
	const momentum, decay = 0.7, 0.9 // of the running means of the slopes and of their squares
	c := newClimber(newCosetList(r, a.group, points), rng)
	meanSquares := make([]float64, len(c.leaders))
	for step := range a.steps {
		length := a.rate * r.MinSide / 2 * turn * float64(a.steps-step) / float64(a.steps)
		for rank, slopes := range c.gradient(a.sides) {
			squares := 0.0
			for _, slope := range slopes {
				squares += float64(slope * slope)
			}
			meanSquares[rank] += float64((squares/float64(r.N) - meanSquares[rank]) * max(1-decay, 1/float64(step+1)))
			rms := math.Sqrt(meanSquares[rank]) + 1e-100
			velocity := &c.velocities[rank]
			for axis := range r.N {
				velocity[axis] += float64((slopes[axis]/rms - velocity[axis]) * (1 - momentum))
				c.leaders[rank][axis] += uint32(int64(length * velocity[axis]))
			}
		}
		if (step+1)%a.reorderEvery == 0 {
			c.reorder(max(a.sides, 4), a.reach/len(a.group))
		}
	}
	return c.points()
}
