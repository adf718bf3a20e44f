package main

import (
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/internal/draw"
)

// ascend is stochastic gradient ascent on the score, in the manner of Adam but with one scale
// for each point. The step shrinks to nothing from stepSize, which is given in sides.
func (t *islandTier) ascend(points []float64, steps int, stepSize float64) {
	const linesPerPoint, momentum, decay = 3, 0.8, 0.98
	if steps == 0 {
		return
	}
	for i := range points {
		points[i] = wrap(points[i] + draw.Uniform(t.rng, -1e-3, 1e-3)) // off the ties of the start
	}
	gradient := make([]float64, len(points))
	velocity := make([]float64, len(points))
	meanSquare := make([]float64, t.Points)
	for step := range steps {
		clear(gradient)
		t.addGradient(gradient, points, linesPerPoint*t.Points)
		rate := stepSize * t.MinSide * (1 - float64(step)/float64(steps))
		for p := range meanSquare {
			squares := 0.0
			for _, g := range gradient[p*t.N:][:t.N] {
				squares += g * g / float64(t.N)
			}
			meanSquare[p] += (squares - meanSquare[p]) * max(1-decay, 1/float64(step+1))
			for i := p * t.N; i < (p+1)*t.N; i++ {
				velocity[i] += (gradient[i] - velocity[i]) * (1 - momentum)
				points[i] = wrap(points[i] + rate*velocity[i]/(math.Sqrt(meanSquare[p])+1e-12))
			}
		}
	}
}

// addGradient adds an estimate of the gradient from random islands.
//
// Slide an island along one axis. It meets only the few points that it spans on all
// the other axes, and the gain changes only where one of them enters or leaves. So
// one island gives the exact slope, along that line, of every point on it.
func (t *islandTier) addGradient(gradient, points []float64, islands int) {
	index := cover.New(points, t.N)
	corner := make([]float64, t.N)
	spans := make([]cover.Span, t.N)
	words := make([]uint64, t.N)
	lines := make([][]linePoint, t.N)
	for range islands {
		side, budget := t.drawIsland(corner, t.rng)
		index.Spans(spans, corner, side)
		for word := range min(index.Words(), (budget+63)/64) {
			var missedOnce, missedTwice uint64
			for k, span := range spans {
				words[k] = index.Word(span, word)
				missedTwice |= missedOnce &^ words[k]
				missedOnce |= ^words[k]
			}
			for k, inside := range words {
				onLine := ^missedTwice &^ (missedOnce & inside) // inside on every axis but perhaps k
				for on := onLine; on != 0; on &= on - 1 {
					if p := 64*word + bits.TrailingZeros64(on); p < min(budget, t.Points) {
						lines[k] = append(lines[k], linePoint{p, uint32(int64(points[p*t.N+k] * (1 << 31)))})
					}
				}
			}
		}
		for k, line := range lines {
			t.addLine(gradient[k:], line, side, budget)
			lines[k] = line[:0]
		}
	}
}

// A linePoint is a point on a line, with its place there as a fraction of 2³².
type linePoint struct {
	point int
	place uint32
}

// addLine takes the points in the order of the list. Moving a point up wins the islands
// at its upper edge from whoever finds them first, and loses those at its lower edge.
func (t *islandTier) addLine(gradient []float64, line []linePoint, side float64, budget int) {
	within := uint32(side / 2 * (1 << 32))
	for _, s := range line {
		above, below := budget, budget
		for i := len(line) - 1; i >= 0; i-- {
			other := line[i]
			if other.place-s.place-1 < within { // the 1 leaves out the point itself
				above = other.point
			}
			if s.place-other.place-1 < within {
				below = other.point
			}
		}
		gradient[s.point*t.N] += float64(max(above, s.point)-max(below, s.point)) / float64(budget)
	}
}
