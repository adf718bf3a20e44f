package bbob

import (
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// steps are a formula that runs on the kernels, a block of points at a time.
type steps []step

// A block is an instance of some steps, with the points that they work on at once. Their coordinates lie in rows of n.
type block struct {
	optimalValue
	formula steps

	// kernels is one of the next two: the set for the present number of coordinates.
	kernels         *kernel.Set
	forFew, forMany *kernel.Set

	n, capacity int // the coordinates of a point, and the most points

	x     []float64 // the points
	z     []float64 // the points as the steps so far have transformed them; at first x
	f     []float64 // the precision of each point, to which the steps add their terms
	aside []float64 // a number for each point, which one step keeps for another

	buffers [2][]float64 // z is one of them by turns
}

// A step transforms the points of a block, or adds a term to their precision.
type step func(*block)

// blockPoints returns the most points in a block: enough to fill the kernels, and few enough for the L1 cache.
func blockPoints(n int) int {
	const enoughCoordinates, mostPoints = 250, 32
	return min(kernel.RoundUp(1+enoughCoordinates/n), mostPoints)
}

func (s steps) instance(n int, fOpt optimalValue, kernels *kernel.Set) functions.Normalizer {
	points := blockPoints(n)
	return &block{
		optimalValue: fOpt,
		formula:      s,
		forFew:       kernels.ForFew(),
		forMany:      kernels,
		n:            n,
		capacity:     points,
		x:            kernel.Padded(points * n),
		f:            kernel.Padded(points),
		aside:        kernel.Padded(points),
		buffers:      [2][]float64{kernel.Padded(points * n), kernel.Padded(points * n)},
	}
}

func (b *block) Evaluate(genomes functions.Batch, fitness []float64) error {
	reals := genomes.Reals()
	for first := 0; first < genomes.Len(); first += b.capacity {
		points := min(b.capacity, genomes.Len()-first)
		for p, precision := range b.precisions(reals[first*b.n:], points) {
			fitness[first+p] = precision + float64(b.optimalValue)
		}
	}
	return nil
}

// precisions returns those of some points. The next call overwrites them.
func (b *block) precisions(reals []float64, points int) []float64 {
	b.x = b.x[:points*b.n]
	copy(b.x, reals)
	b.kernels = b.forMany
	if len(b.x) <= kernel.Few {
		b.kernels = b.forFew
	}
	b.z = b.x
	b.f = b.f[:points]
	clear(b.f)
	b.aside = b.aside[:points]
	for _, step := range b.formula {
		step(b)
	}
	return b.f
}

// advance gives z a fresh buffer, and returns the old z.
func (b *block) advance() []float64 {
	old := b.z
	b.buffers[0], b.buffers[1] = b.buffers[1], b.buffers[0]
	b.z = b.buffers[0][:len(old)]
	return old
}

// tiled repeats a row for each point of a block.
func tiled(row []float64) []float64 {
	return padded(slices.Repeat(row, blockPoints(len(row))))
}

// padded returns a copy of some numbers that the kernels can take.
func padded(numbers []float64) []float64 {
	room := kernel.Padded(len(numbers))
	copy(room, numbers)
	return room
}
