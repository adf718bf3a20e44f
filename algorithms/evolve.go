package algorithms

import (
	"errors"
	"iter"
	"math"
	oldrand "math/rand"

	"github.com/MaxHalford/eaopt"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
)

// A Generation is a population that has just been scored. Its slices are valid only
// during the call of the Observer, which must not change them.
type Generation struct {
	Number  int // from 0
	Genomes functions.Batch
	// Plastic has a 1 for each gene that is learned. Only Baldwin sets it.
	Plastic functions.Batch
	// Fitness is what selection goes by: for Baldwin, the weight.
	Fitness []float64
}

// An Observer watches a population, and ends the search by returning false.
type Observer func(Generation) bool

// A population keeps its genomes in one batch, so that it is scored in one call.
type population interface {
	found() error
	breed() error
	generation() Generation
}

// evolve drives a population through eaopt's generation loop.
//
// eaopt's stock models and selectors lose the best genome, favour certain slots
// and give children stale fitness, so the Model is ours. eaopt's generator only
// makes IDs and its sort only orders slots: neither can change a run.
func evolve(size int, p population, observe Observer) error {
	// eaopt applies the model on a new goroutine in every generation. A coroutine
	// keeps its stack from one to the next, and growing one anew costs a sixth more.
	next, stop := iter.Pull2(generations(p, observe))
	defer stop()
	model := &model{next: next}
	ga, err := eaopt.GAConfig{
		NPops: 1, PopSize: uint(size), NGenerations: math.MaxUint, HofSize: 1,
		Model: model, RNG: oldrand.New(oldrand.NewSource(1)),
	}.NewGA()
	if err != nil {
		return err
	}
	slots := make([]slot, 0, size)
	err = ga.Minimize(func(*oldrand.Rand) eaopt.Genome {
		slots = append(slots, slot{model, len(slots)})
		return &slots[len(slots)-1]
	})
	if errors.Is(err, errObserved) {
		return nil
	}
	return err
}

var errObserved = errors.New("the observer has seen enough")

// generations yields the fitness of one generation after another.
func generations(p population, observe Observer) iter.Seq2[[]float64, error] {
	advance := func(number int, step func() error) (_ []float64, err error) {
		defer guard.Recover(&err) // on eaopt's goroutine, a panic would end the process
		if err := step(); err != nil {
			return nil, err
		}
		generation := p.generation()
		if generation.Number = number; observe != nil && !observe(generation) {
			return nil, errObserved
		}
		return generation.Fitness, nil
	}
	return func(yield func([]float64, error) bool) {
		for number, step := 0, p.found; yield(advance(number, step)); number++ {
			step = p.breed
		}
	}
}

type model struct {
	next    func() ([]float64, error, bool)
	fitness []float64
}

func (*model) Validate() error { return nil }

func (m *model) Apply(pop *eaopt.Population) (err error) {
	if m.fitness, err, _ = m.next(); err != nil {
		return err
	}
	for i := range pop.Individuals {
		individual := &pop.Individuals[i]
		individual.Fitness, individual.Evaluated = -m.fitness[individual.Genome.(*slot).index], true
	}
	return nil
}

// A slot is what eaopt sees of a genome: its place in the population.
type slot struct {
	model *model
	index int
}

// Evaluate is called only for generation 0, which the first call scores as a whole.
func (s *slot) Evaluate() (_ float64, err error) {
	if s.model.fitness == nil {
		if s.model.fitness, err, _ = s.model.next(); err != nil {
			return 0, err
		}
	}
	return -s.model.fitness[s.index], nil
}

func (s *slot) Clone() eaopt.Genome { return s }

// The model breeds, so eaopt never calls these.
func (*slot) Mutate(*oldrand.Rand)                  {}
func (*slot) Crossover(eaopt.Genome, *oldrand.Rand) {}
