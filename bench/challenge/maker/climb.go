package main

import (
	"math"
	"math/bits"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
	"github.com/peakbench/peakbench/internal/draw"
)

// climb moves the points up the score's gradient, with momentum and a step that is
// scaled for each point and shrinks to nothing from a reach, given in sides.
func (l *lake) climb(points []float64, steps int, reach float64) {
	const linesPerPoint, momentum, memory = 3, 0.8, 0.98
	if steps == 0 {
		return
	}
	for i := range points {
		points[i] = wrap(points[i] + draw.Uniform(l.rng, -1e-3, 1e-3)) // off the ties of the start
	}
	gradient, velocity, power := make([]float64, len(points)), make([]float64, len(points)), make([]float64, l.Points)
	for step := range steps {
		clear(gradient)
		l.slopes(gradient, points, linesPerPoint*l.Points)
		rate := reach * l.MinSide * (1 - float64(step)/float64(steps))
		for p := range power {
			squares := 0.0
			for _, g := range gradient[p*l.N:][:l.N] {
				squares += g * g / float64(l.N)
			}
			power[p] += (squares - power[p]) * max(1-memory, 1/float64(step+1))
			for i := p * l.N; i < (p+1)*l.N; i++ {
				velocity[i] += (gradient[i] - velocity[i]) * (1 - momentum)
				points[i] = wrap(points[i] + rate*velocity[i]/(math.Sqrt(power[p])+1e-12))
			}
		}
	}
}

// slopes adds an estimate of the gradient from random islands.
//
// Slide an island along one axis. It meets only the few points that it spans on all
// the other axes, and the gain changes only where one of them enters or leaves. So
// one island gives the exact slope, along that line, of every point on it.
func (l *lake) slopes(gradient, points []float64, islands int) {
	index := cover.New(points, l.N)
	corner, spans, words := make([]float64, l.N), make([]cover.Span, l.N), make([]uint64, l.N)
	lines := make([][]stop, l.N)
	for range islands {
		side, budget := l.island(corner, l.rng)
		index.Spans(spans, corner, side)
		for word := range min(index.Words(), (budget+63)/64) {
			var missedOnce, missedTwice uint64
			for k, span := range spans {
				words[k] = index.Word(span, word)
				missedTwice |= missedOnce &^ words[k]
				missedOnce |= ^words[k]
			}
			for k, inside := range words {
				for on := ^missedTwice &^ (missedOnce & inside); on != 0; on &= on - 1 {
					if p := 64*word + bits.TrailingZeros64(on); p < min(budget, l.Points) {
						lines[k] = append(lines[k], stop{p, uint32(int64(points[p*l.N+k] * (1 << 31)))})
					}
				}
			}
		}
		for k, line := range lines {
			l.addLine(gradient[k:], line, side, budget)
			lines[k] = line[:0]
		}
	}
}

// A stop is a point on a line, with its place there as a fraction of 2³².
type stop struct {
	point int
	place uint32
}

// addLine takes the stops in the order of the list. Moving a point up wins the islands
// at its upper edge from whoever finds them first, and loses those at its lower edge.
func (l *lake) addLine(gradient []float64, line []stop, side float64, budget int) {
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
		gradient[s.point*l.N] += float64(max(above, s.point)-max(below, s.point)) / float64(budget)
	}
}
