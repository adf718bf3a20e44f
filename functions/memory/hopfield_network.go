package memory

import (
	"gonum.org/v1/gonum/floats"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/kernel"
)

// hopfieldSteps is the updates of a run. The overlap with the pattern after each counts for the score.
const hopfieldSteps = 10

// A hopfieldNetwork runs the model hopfield. Its lanes are cells. Its matrices have rows of equal
// width: weights one for each sender, the others one for each cue being run.
type hopfieldNetwork struct {
	kernels *kernel.Set

	cells, width         int
	weights, signs, sums []float64
	wanted, overlaps     []float64
}

func (hopfield) newNetwork(kernels *kernel.Set, p Patterns) network {
	cells := p.cells()
	width := kernel.RoundUp(cells)
	return &hopfieldNetwork{
		kernels:  kernels,
		cells:    cells,
		width:    width,
		weights:  kernel.Floats(cells * width),
		signs:    kernel.Floats(kernel.Cues * width),
		sums:     kernel.Floats(kernel.Cues * width),
		wanted:   kernel.Floats(kernel.Cues * width),
		overlaps: kernel.Floats(kernel.Cues * width),
	}
}

func (*hopfieldNetwork) cuesAtOnce() int { return kernel.Cues }

// row leaves out the padding.
func (net *hopfieldNetwork) row(matrix []float64, i int) []float64 {
	return matrix[i*net.width:][:net.cells]
}

// load transposes the genome's matrix, four of its rows at a time.
func (net *hopfieldNetwork) load(g functions.Genome) {
	n := net.cells
	for i := 0; i < n; i += 4 {
		// What is copied past the last cell goes to padding, whose sums nothing reads.
		row := func(k int) []float64 { return g.Reals[min(i+k, n-1)*n:][:n] }
		interleave(net.weights[i:], net.width, row(0), row(1), row(2), row(3))
	}
	for j := range n {
		net.row(net.weights, j)[j] = 0
	}
}

// interleave writes four lists of one length as the first columns of a matrix.
func interleave(matrix []float64, width int, a, b, c, d []float64) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	for j := range a {
		row := matrix[j*width : j*width+4]
		row[0], row[1], row[2], row[3] = a[j], b[j], c[j], d[j]
	}
}

func (net *hopfieldNetwork) settle(stored, cues [][]bool) {
	for c, cue := range cues {
		setSigns(net.row(net.signs, c), cue)
		setSigns(net.row(net.wanted, c), stored[c])
	}
	clear(net.overlaps)
	for range hopfieldSteps {
		net.kernels.Multiply(net.sums, net.signs, net.weights, len(cues), net.cells, net.cells)
		// A sum that starts at +0 is never -0, so sgn(0) = +1.
		net.kernels.TakeSigns(net.signs[:len(cues)*net.width], net.overlaps, net.sums, net.wanted)
	}
}

func (net *hopfieldNetwork) states(cue int) []float64 { return net.row(net.signs, cue) }

func (net *hopfieldNetwork) recallScore(cue int, _ []bool) float64 {
	states := float64(hopfieldSteps * net.cells)
	overlap := floats.Sum(net.row(net.overlaps, cue)) // of whole numbers, and so exact
	return 1 - (states-overlap)/states
}

func setSigns(signs []float64, positive []bool) {
	for i, on := range positive {
		signs[i] = sign(on)
	}
}
