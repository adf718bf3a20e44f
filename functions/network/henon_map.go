package network

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// A reading says how one point is put to a spiking network at rest, and when its answer is read.
// Points with the same reading get the same answer.
type reading struct {
	code spikeCode
	tick int
}

// rateReading is the paper's code. The answer is the first spikes of the whole window.
func rateReading(p point) reading { return reading{encode(p), kernel.HenonTicks - 1} }

// timingReading sends one spike for a coordinate z, at the tick that spikeValue reads as z. The answer
// is the potentials at the window's last tick.
//
// A network at rest waits unchanged for its first spike, so the reading is moved in time to start with
// that. The orbit's 79 pairs of ticks then need only 31 simulations, one for each gap between the two.
func timingReading(p point) reading {
	tickOf := func(z float64) int { return int(math.Floor(float64(10*(z+2)) + 0.5)) }
	x, y := tickOf(p[0]), tickOf(p[1])
	wait := min(x, y)
	return reading{
		code: spikeCode{1 << (kernel.InputNow + x - wait), 1 << (kernel.InputNow + y - wait)},
		tick: kernel.HenonTicks - 1 - wait,
	}
}

func (r *responder) reading(p point) reading {
	if r.timing {
		return timingReading(p)
	}
	return rateReading(p)
}

// answer returns what the network in a lane says at a reading's tick.
func (r *responder) answer(lane, tick int) point {
	if r.timing {
		potentials := &r.copies.Potential[tick]
		return point{potentials[0][lane], potentials[1][lane]}
	}
	return r.firstSpikes(0, lane)
}

// forecast returns a network's answer to each of some points.
func (r *responder) forecast(g functions.Genome, points []point) []point {
	r.load(g)
	answers := make([]point, len(points))
	for t, p := range points {
		read := r.reading(p)
		r.run([]spikeCode{read.code}, 1)
		answers[t] = r.answer(0, read.tick)
	}
	return answers
}

// A cluster is the points of an orbit that have one reading. The squared error of one answer to them
// all is their number times its squared error from the mean of the next points, plus the scatter of those.
type cluster struct {
	lane, tick int // of its answer, in its tile
	size       float64
	next       point
	scatter    float64
}

// spikingMapScorer scores spiking networks that forecast each point from rest. Its lanes are the distinct codes.
func spikingMapScorer(r *responder, orbit []point) functions.Func {
	var readings []reading // in a fixed order, unlike a map's keys
	var codes []spikeCode
	next := map[reading][]point{}
	for t, p := range orbit[:henonPoints] {
		read := r.reading(p)
		if next[read] == nil {
			readings = append(readings, read)
			codes = append(codes, read.code)
		}
		next[read] = append(next[read], orbit[t+1])
	}

	codes = distinct(codes)
	tiles := slices.Collect(slices.Chunk(codes, kernel.Tile))
	clusters := make([][]cluster, len(tiles))
	for _, read := range readings {
		i := slices.Index(codes, read.code)
		c := cluster{lane: i % kernel.Tile, tick: read.tick, size: float64(len(next[read])), next: mean(next[read])}
		for _, p := range next[read] {
			c.scatter += squaredError(c.next, p)
		}
		clusters[i/kernel.Tile] = append(clusters[i/kernel.Tile], c)
	}

	return func(g functions.Genome) (sum float64) {
		r.load(g)
		for i, tile := range tiles {
			r.run(tile, 1)
			for _, c := range clusters[i] {
				sum += math.FMA(c.size, squaredError(r.answer(c.lane, c.tick), c.next), c.scatter)
			}
		}
		return sum
	}
}
