package algorithms

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/portable"
)

// EA is the (1+λ) evolutionary algorithm (Droste, Jansen and Wegener 2002): the best of λ mutants replaces their
// parent unless it is worse.
//
// Standard bit mutation flips each bit with the same chance. By default a mutant with no flip is drawn again,
// which gives the (1+λ) EA>0 of Carvalho Pinto and Doerr (2018). Heavy-tailed mutation, after Doerr, Le, Makhmara
// and Nguyen (2017), flips k ≤ n/2 bits with a chance that falls as a power of k.
type EA struct {
	Offspring int     `param:"offspring" in:"1..1000000" help:"λ, the mutants in a generation"`
	Mutation  string  `param:"mutation" in:"standard|heavy" help:"standard bit mutation, or a heavy-tailed number of flips"`
	Rate      float64 `param:"rate" in:"auto|0.000000001..1" help:"chance that standard mutation flips a bit; auto is 1/n"`
	Copies    string  `param:"copies" in:"redraw|evaluate" help:"what becomes of a standard mutant with no flip; textbook run times evaluate it"`
	Exponent  float64 `param:"exponent" in:"auto|1..10" help:"β: heavy-tailed mutation flips k bits with a chance in proportion to k^-β; auto is 1.5"`
}

// NewEA returns the default EA, the (1+1) EA>0.
func NewEA() EA { return EA{Offspring: 1, Mutation: "standard", Copies: "redraw"} }

// Validate refuses a parameter that the chosen mutation would ignore.
func (e EA) Validate() error {
	if e.Mutation == "heavy" && (e.Rate != 0 || e.Copies == "evaluate") {
		return errors.New("rate and copies belong to mutation=standard")
	}
	if e.Mutation == "standard" && e.Exponent != 0 {
		return errors.New("exponent belongs to mutation=heavy")
	}
	return nil
}

// Suits implements Specialist.
func (e EA) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyBits(space), fits(e.Offspring, space))
}

// Search implements Algorithm.
func (e EA) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return e.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first parent is start.
func (e EA) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(e, objective, &start); err != nil {
		return err
	}
	space := objective.Space()
	mutation := newBitMutation(e.flipWeights(space.Bits), space.Bits)
	mutants, fitness := space.NewBatch(e.Offspring), make([]float64, e.Offspring)
	mutants.At(0).Set(start)
	if _, err := objective.Evaluate(mutants.Slice(0, 1), fitness); err != nil {
		return err
	}
	parent, parentFitness := slices.Clone(start.Bits), fitness[0]
	for {
		for k := range e.Offspring {
			mutant := mutants.At(k).Bits
			copy(mutant, parent)
			mutation.apply(mutant, rng)
		}
		if _, err := objective.Evaluate(mutants, fitness); err != nil {
			return err
		}
		// The mutants are independent, so the last of the best is a uniform choice among them.
		for k, f := range fitness {
			if f >= parentFitness {
				copy(parent, mutants.At(k).Bits)
				parentFitness = f
			}
		}
	}
}

// flipWeights returns numbers in proportion to the chances that 0, 1, 2, … of n bits flip.
func (e EA) flipWeights(n int) []float64 {
	if e.Mutation == "heavy" {
		weights := make([]float64, 1+max(n/2, 1))
		for k := 1; k < len(weights); k++ {
			weights[k] = portable.Exp(float64(-cmp.Or(e.Exponent, 1.5) * portable.Log(float64(k))))
		}
		return weights
	}
	// The binomial distribution, from its mode outwards, since its ends may underflow.
	rate := cmp.Or(e.Rate, 1/float64(n))
	odds := rate / (1 - rate)
	mode := min(int(rate*float64(n+1)), n)
	weights := make([]float64, n+1)
	weights[mode] = 1
	for k := mode; k < n; k++ {
		weights[k+1] = weights[k] * odds * float64(n-k) / float64(k+1)
	}
	for k := mode; k > 0; k-- {
		weights[k-1] = weights[k] / odds * float64(k) / float64(n-k+1)
	}
	if e.Copies == "redraw" {
		weights[0] = 0
	}
	return weights
}

// A bitMutation draws a number of flips, and then that many different bits.
type bitMutation struct {
	cumulative []float64 // the weight of at most k flips
	positions  []int     // all of them, in any order
}

func newBitMutation(weights []float64, n int) *bitMutation {
	m := &bitMutation{cumulative: make([]float64, len(weights)), positions: make([]int, n)}
	total := 0.0
	for k, weight := range weights {
		total += weight
		m.cumulative[k] = total
	}
	for i := range m.positions {
		m.positions[i] = i
	}
	return m
}

func (m *bitMutation) apply(bits functions.Bits, rng *rand.Rand) {
	// The draw is above 0, so it never picks a number of flips whose weight is 0.
	drawn := (1 - float64(rng.Float64())) * m.cumulative[len(m.cumulative)-1]
	for k := 0; m.cumulative[k] < drawn; k++ {
		other := k + rng.IntN(len(m.positions)-k)
		m.positions[k], m.positions[other] = m.positions[other], m.positions[k]
		bits.Flip(m.positions[k])
	}
}
