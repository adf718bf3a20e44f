package pbo

import "github.com/peakbench/peakbench/functions"

// Instances 2 to lastFlipped flip bits, and the next ones to lastPermuted move them.
const (
	lastFlipped  = 50
	lastPermuted = 100
)

// A formula is a problem's g. It may own scratch space.
type formula func(y bitString) float64

// A move sets y[to] to x[from].
type move struct{ from, to int }

// An instance gives x the fitness a g(y) + b.
type instance struct {
	n       int
	g       formula
	nearest func(g float64, n int) float64
	a, b    float64

	// y is x where stay has a one, with the moves made and the flips applied.
	stay, flips bitString
	moves       []move
	y           bitString
}

func newInstance(d definition, n, number int) *instance {
	in := &instance{
		n: n, g: d.build(n), nearest: d.nearest, a: 1,
		stay: every(1, n), flips: newBitString(n), y: newBitString(n),
	}
	if in.nearest == nil {
		in.nearest = nearestWhole
	}
	if number == 1 {
		return in
	}

	v := uniform(n, number)
	in.a = float64(4.8*v[0]) + 0.2
	in.b = float64(2000*v[0]) - 1000
	switch {
	case number <= lastFlipped:
		for i := range n {
			if v[i] >= 0.5 {
				in.flips.flip(i)
			}
		}
	case number <= lastPermuted:
		for to, from := range permutation(v) {
			if from != to {
				in.stay.flip(to)
				in.moves = append(in.moves, move{from, to})
			}
		}
	}
	return in
}

// Evaluate implements functions.Instance.
func (in *instance) Evaluate(genomes functions.Batch, fitness []float64) error {
	words := genomes.Words()
	perGenome := in.y.words()
	for i := range genomes.Len() {
		in.transform(words[i*perGenome : (i+1)*perGenome])
		fitness[i] = float64(in.a*in.g(in.y)) + in.b
	}
	return nil
}

// transform sets y from x.
func (in *instance) transform(x []uint64) {
	for w, word := range x {
		in.y[w] = (word & in.stay[w]) ^ in.flips[w]
	}
	for _, m := range in.moves {
		in.y[m.to>>6] |= (x[m.from>>6] >> (m.from & 63) & 1) << (m.to & 63)
	}
}

// Normalize returns g. Undoing a and b leaves an error of about 1e-13 that differs
// between instances, so it then goes to the nearest value that g can take.
func (in *instance) Normalize(fitness float64) float64 {
	return in.nearest((fitness-in.b)/in.a, in.n)
}
