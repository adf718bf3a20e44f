package main

import (
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
)

// A point is on the unit torus, in units of 2⁻³², so that sums wrap around. Spare axes are 0.
// Its box, which has the point as its lowest corner, stands for the islands that it hits.
type point [maxAxes]uint32

const (
	maxAxes = 10
	turn    = 1 << 32
	half    = turn / 2
	quarter = turn / 4
)

func (p point) plus(q point) point {
	for axis := range p {
		p[axis] += q[axis]
	}
	return p
}

// distance returns the fourth power of the distance in the 4-norm, whose balls are nearly boxes.
func (p point) distance(q point) (sum float64) {
	for axis := range p {
		sum += float64(portable.Pow(float64(int32(p[axis]-q[axis])), 4))
	}
	return sum
}

// A cosetList is a list of whole cosets of a group, each given by one point, its leader.
// The points of one coset must hardly overlap.
type cosetList struct {
	request
	group   []point
	leaders []point // by rank
}

// newCosetList takes a list that is in whole cosets of a group, and at least as long as the request.
func newCosetList(r request, group, points []point) *cosetList {
	l := &cosetList{request: r, group: group}
	for i := 0; i < r.Points; i += len(group) {
		l.leaders = append(l.leaders, points[i])
	}
	return l
}

func (l *cosetList) points() []point {
	points := make([]point, 0, len(l.leaders)*len(l.group))
	for _, leader := range l.leaders {
		for _, member := range l.group {
			points = append(points, leader.plus(member))
		}
	}
	return points
}

// An islandSize is a side, with what follows from it.
type islandSize struct {
	side   uint32
	budget int     // the cosets that count, rounded
	weight float64 // the gain from finding one sample of a box one rank sooner
}

// drawSizes draws a stratified sample of the tier's sides.
func (l *cosetList) drawSizes(count int, rng *rand.Rand) []islandSize {
	sizes := make([]islandSize, count)
	for i := range sizes {
		quantile := draw.Uniform(rng, float64(i), float64(i+1)) / float64(count)
		side := l.MinSide / 2 * portable.PowReal(l.MaxSide/l.MinSide, quantile)
		cosetVolume := portable.Pow(side, l.N) * float64(len(l.group))
		budget := min(int(math.Round(2/cosetVolume)), len(l.leaders))
		sizes[i] = islandSize{uint32(side * turn), budget, cosetVolume / float64(budget*samples*count)}
	}
	return sizes
}
