package algorithms

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// UMDA is Mühlenbein and Paaß's (1996) univariate marginal distribution algorithm, with restarts. It samples each
// bit on its own, with the frequency that it had in the best samples of the last generation, kept within margins
// of 1/n.
//
// Its answer is the most likely genome of the model whose samples had the best median. Under noise that is far
// better than the luckiest sample.
type UMDA struct {
	Population int `param:"population" in:"2..1000000" help:"λ, the samples in a generation"`
	Selected   int `param:"selected" in:"auto|1..1000000" help:"μ, the best samples, from which the next model is made; auto is a quarter"`
	Patience   int `param:"patience" in:"1..1000000000" help:"generations without a gain before it restarts"`
}

// NewUMDA returns the default UMDA.
func NewUMDA() UMDA { return UMDA{Population: 100, Patience: 50} }

// Validate checks the parameters against each other.
func (u UMDA) Validate() error {
	if u.Selected >= u.Population {
		return fmt.Errorf("selected must be less than the population of %d, not %d", u.Population, u.Selected)
	}
	return nil
}

// Suits implements Specialist.
func (u UMDA) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyBits(space), fits(u.Population, space))
}

// Search implements Algorithm.
func (u UMDA) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return u.search(objective, rng, nil)
}

// SearchFrom implements Starter. It evaluates start, and the first model is as near to it as the margins allow.
func (u UMDA) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return u.search(objective, rng, &start)
}

func (u UMDA) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := admit(u, objective, start); err != nil {
		return err
	}
	objective = audited(objective)
	defer objective.beginSearch()()
	space := objective.Space()
	model := make(marginals, space.Bits)
	model.reset()
	if start != nil {
		if err := evaluateOne(objective, *start); err != nil {
			return err
		}
		model.fit(batchOfOne(space, *start), []int{0})
	}
	selected := cmp.Or(u.Selected, max(u.Population/4, 1))
	samples, answer := space.NewBatch(u.Population), space.NewBatch(1).At(0)
	fitness, order := make([]float64, u.Population), make([]int, u.Population)
	bestMedian := math.Inf(-1) // of the run
	best := math.Inf(-1)       // since the last restart
	idle := 0
	for {
		model.sample(samples, rng)
		if _, err := objective.Evaluate(samples, fitness); err != nil {
			return err
		}
		rank(order, fitness)
		model.fit(samples, order[u.Population-selected:])

		if median := fitness[order[u.Population/2]]; median >= bestMedian {
			bestMedian = median
			model.mode(answer.Bits)
			if err := propose(objective, answer); err != nil {
				return err
			}
		}
		idle++
		if top := fitness[order[u.Population-1]]; top > best {
			best = top
			idle = 0
		}
		if idle == u.Patience {
			model.reset()
			best = math.Inf(-1)
			idle = 0
		}
	}
}

// marginals are, for each bit, the chance that it is 1.
type marginals []float64

func (m marginals) reset() {
	for i := range m {
		m[i] = 0.5
	}
}

// fit sets the chances to the frequencies in the chosen samples. With one or two bits the margins are 1/3, since
// 1/n would leave nothing between them.
func (m marginals) fit(samples functions.Batch, chosen []int) {
	clear(m)
	for _, k := range chosen {
		bits := samples.At(k).Bits
		for i := range m {
			m[i] += float64(bitAt(bits, i))
		}
	}
	margin := 1 / float64(max(len(m), 3))
	for i, ones := range m {
		m[i] = min(max(ones/float64(len(chosen)), margin), 1-margin)
	}
}

// sample fills a batch with the most likely genome, and then chooses for each bit the samples that depart from it.
func (m marginals) sample(samples functions.Batch, rng *rand.Rand) {
	first := samples.At(0)
	m.mode(first.Bits)
	for k := range samples.Len() {
		samples.At(k).Set(first)
	}
	all, stride := functions.Bits(samples.Words()), 64*len(first.Bits)
	for i, chance := range m {
		for k := range draw.Many(rng, samples.Len(), min(chance, 1-chance)) {
			all.Flip(k*stride + i)
		}
	}
}

func (m marginals) mode(bits functions.Bits) {
	clear(bits)
	for i, chance := range m {
		if chance > 0.5 {
			bits.Flip(i)
		}
	}
}

// bitAt returns bit i as a number, for counting without a branch.
func bitAt(bits functions.Bits, i int) int32 { return int32(bits[i/64] >> (i % 64) & 1) }
