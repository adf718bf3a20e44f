package algorithms

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/portable"
)

// Anneal is simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) on the task's
// mutation step, with geometric cooling over the budget.
//
// It needs no temperature in the task's units. It climbs until it has met a sample of
// worse neighbours, and starts at the temperature that accepts their mean loss with
// a given chance. The mean is trimmed, so that a penalty does not set it.
type Anneal struct {
	Acceptance float64 `param:"acceptance" in:"0.000001..0.999" help:"chance of accepting a typical loss at the start"`
	Cooling    float64 `param:"cooling" in:"1e-30..1" help:"the last temperature over the first"`
}

// NewAnneal returns the default Anneal.
func NewAnneal() Anneal { return Anneal{Acceptance: 0.8, Cooling: 1e-4} }

// Search implements Algorithm.
func (a Anneal) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return a.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (a Anneal) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return a.search(objective, rng, &start)
}

func (a Anneal) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := admit(a, objective, start); err != nil {
		return err
	}
	search := newLocalSearch(objective, rng)
	if err := search.restart(start); err != nil {
		return err
	}
	const stages = 20
	stageSteps := objective.Remaining()/stages + 1
	m := &metropolis{localSearch: search, heat: -1 / portable.Log(a.Acceptance), cooling: 1}

	// While the typical loss is 0 no loss is accepted. A task may have too few values to fill a sample.
	const mostClimbingSteps = 2000
	for step := 0; !m.sample.full() && (step < min(stageSteps, mostClimbingSteps) || m.sample.empty()); step++ {
		if err := m.step(); err != nil {
			return err
		}
	}
	m.typicalLoss = m.sample.trimmedMean()
	m.cooling = portable.Exp(portable.Log(a.Cooling) / float64(max(objective.Remaining(), 1)))

	for {
		m.sample = lossSample{}
		for range stageSteps {
			if err := m.step(); err != nil {
				return err
			}
		}
		// A far smaller loss shows that the first sample had met nothing but penalties.
		const farSmaller = 1e-4
		if m.sample.full() && m.sample.trimmedMean() < farSmaller*m.typicalLoss {
			m.typicalLoss = m.sample.trimmedMean()
		}
	}
}

// A metropolis is a local search that accepts a loss with chance exp(-loss/temperature).
type metropolis struct {
	*localSearch
	// The temperature is heat·typicalLoss, and every step multiplies heat by cooling.
	typicalLoss, heat, cooling float64
	sample                     lossSample
}

func (m *metropolis) step() error {
	m.heat *= m.cooling
	m.mutate()
	f, err := m.evaluate()
	if err != nil {
		return err
	}
	if f < m.fitness {
		m.sample.add(m.fitness, f)
		// Dividing twice keeps a huge loss from overflowing the temperature.
		chance := portable.Exp((f - m.fitness) / m.typicalLoss / m.heat)
		if m.rng.Float64() >= chance {
			return nil
		}
	}
	m.move()
	return nil
}

// A lossSample holds the first few losses of a search. Each leads to a different
// fitness, so a constant penalty counts once at most.
type lossSample struct {
	size            int
	fitness, losses [20]float64
}

func (s *lossSample) empty() bool { return s.size == 0 }

func (s *lossSample) full() bool { return s.size == len(s.losses) }

func (s *lossSample) add(from, to float64) {
	loss := from - to
	if s.full() || math.IsInf(loss, 1) || slices.Contains(s.fitness[:s.size], to) {
		return
	}
	s.fitness[s.size] = to
	s.losses[s.size] = loss
	s.size++
}

// trimmedMean returns the mean of the losses that lead to no penalty, and are not far above
// their lower median. The sample must not be empty.
func (s *lossSample) trimmedMean() float64 {
	screen := penalty.NewScreen(penalty.HigherIsBetter, s.fitness[:s.size])
	var losses []float64
	for i, f := range s.fitness[:s.size] {
		if screen.HasValue(f) {
			losses = append(losses, s.losses[i])
		}
	}
	slices.Sort(losses)
	const outlier = 20
	median := losses[(len(losses)-1)/2]
	losses = slices.DeleteFunc(losses, func(loss float64) bool { return loss > outlier*median })
	mean := 0.0
	for _, loss := range losses {
		mean += loss / float64(len(losses))
	}
	return mean
}
