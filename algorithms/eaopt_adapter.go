package algorithms

import (
	"context"
	"errors"
	"math"
	oldrand "math/rand"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/MaxHalford/eaopt"

	"github.com/peakbench/peakbench/functions"
)

// FromEAOpt makes an Algorithm of a configuration of the library eaopt. Its model,
// selectors, migrator and speciator work on genomes of the task, with the task's mutation
// step and uniform crossover. They minimise, and a failed evaluation is +Inf.
//
// A search that reaches NGenerations or EarlyStop restarts from new populations, so that
// it spends its budget. NGenerations may be 0 for no limit. A search gives up if 1000
// generations in a row change no genome.
//
// RNG, ParallelInit and ParallelEval are ignored: all randomness comes from the run, and
// islands take turns on its goroutine. Concurrent runs share the configuration, so a
// Callback, and any model or operator with state, must be safe for concurrent use.
//
// The library's own models are guarded against its faults: a child never carries its
// parent's fitness, selection favours no place in the population, and replacement hits
// the parent that was selected. Other models get true fitness between generations.
func FromEAOpt(config eaopt.GAConfig) Algorithm { return eaoptAlgorithm{config} }

type eaoptAlgorithm struct{ config eaopt.GAConfig }

func (a eaoptAlgorithm) Suits(space *functions.Space, _ functions.Hint) error {
	return fitsEAOpt(float64(a.config.NPops)*float64(a.config.PopSize), space)
}

// fitsEAOpt is fits for the library's individuals, which take room beside their genes.
func fitsEAOpt(individuals float64, space *functions.Space) error {
	if individuals > 1e6 {
		return errors.New("its islands are limited to 1000000 genomes in all")
	}
	return fits(int(individuals), space)
}

func (a eaoptAlgorithm) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	space := objective.Space()
	if err := a.Suits(space, objective.Hint()); err != nil {
		return err
	}
	run := &eaoptRun{objective: objective, space: space, rng: rng, batch: space.NewBatch(space.BatchSize())}
	run.fitness = make([]float64, run.batch.Len())

	config := a.config
	config.RNG = oldrand.New(oldSource{rng})
	config.Model = guardModel(config.Model, run)
	if config.NGenerations == 0 {
		config.NGenerations = math.MaxUint
	}
	for {
		ga, err := config.NewGA()
		if err != nil {
			return err
		}
		err = run.minimize(ctx, ga)
		if errors.Is(err, errIdle) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

var errIdle = errors.New("the model has stopped changing genomes")

// An oldSource lets package math/rand draw from the run's generator.
type oldSource struct{ *rand.Rand }

func (s oldSource) Int63() int64 { return s.Int64() }

// Seed is ignored, since the run decides the stream.
func (oldSource) Seed(int64) {}

// An eaoptRun is the state that the genomes and selectors of one search share.
type eaoptRun struct {
	objective Objective
	space     *functions.Space
	rng       *rand.Rand

	batch       functions.Batch
	fitness     []float64
	pending     []*eaoptGenome
	evaluations int
	// err is the first error of the objective or a selector. The library drops some.
	err error
}

// minimize does what GA.Minimize does, in the same order. That method cannot serve, because
// it evolves each island on a new goroutine: the order of evaluations would vary, a panic
// would end the process, and an instance would leave the goroutine that made it.
func (r *eaoptRun) minimize(ctx context.Context, ga *eaopt.GA) error {
	began := time.Now()
	r.populate(ga)
	const mostIdleGenerations = 1000
	for idle := 0; idle < mostIdleGenerations; idle++ {
		before := r.evaluations
		for i := range ga.Populations {
			if err := r.advance(ga, &ga.Populations[i]); err != nil {
				return err
			}
		}
		if r.evaluations > before {
			idle = 0
		}
		ga.Age = time.Since(began)
		if ga.Callback != nil {
			ga.Callback(ga)
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if ga.Generations >= ga.NGenerations || ga.EarlyStop != nil && ga.EarlyStop(ga) {
			return nil
		}

		ga.Generations++
		if len(ga.Populations) > 1 && ga.Migrator != nil && ga.Generations%ga.MigFrequency == 0 {
			ga.Migrator.Apply(ga.Populations, ga.RNG)
		}
	}
	return errIdle
}

// populate makes generation 0, not yet evaluated.
func (r *eaoptRun) populate(ga *eaopt.GA) {
	for island := range int(ga.NPops) {
		population := eaopt.Population{ID: strconv.Itoa(island), RNG: ga.RNG}
		for range ga.PopSize {
			genome := &eaoptGenome{run: r, Genome: r.space.Random(r.rng)}
			population.Individuals = append(population.Individuals, eaopt.NewIndividual(genome, ga.RNG))
		}
		ga.Populations = append(ga.Populations, population)
	}
	ga.HallOfFame = slices.Repeat(eaopt.Individuals{{Fitness: math.Inf(1)}}, int(ga.HofSize))
}

// advance brings an island to the GA's present generation, evaluated and sorted.
func (r *eaoptRun) advance(ga *eaopt.GA, population *eaopt.Population) error {
	if ga.Generations > 0 {
		if err := applyModel(ga, population); err != nil {
			return err
		}
	}
	if err := r.evaluate(population.Individuals); err != nil {
		return err
	}
	population.Individuals.SortByFitness()
	population.Generations = ga.Generations
	population.Age = ga.Age
	if ga.Logger != nil {
		population.Log(ga.Logger)
	}
	updateHallOfFame(ga.HallOfFame, population.Individuals)
	return nil
}

// applyModel applies the model to an island, or to each of its species.
func applyModel(ga *eaopt.GA, population *eaopt.Population) error {
	if ga.Speciator == nil {
		return ga.Model.Apply(population)
	}
	species, err := ga.Speciator.Apply(population.Individuals, population.RNG)
	if err != nil {
		return err
	}
	var merged eaopt.Individuals
	for _, members := range species {
		part := *population
		part.Individuals = members
		if err := ga.Model.Apply(&part); err != nil {
			return err
		}
		merged = append(merged, part.Individuals...)
	}
	copy(population.Individuals, merged)
	return nil
}

// updateHallOfFame admits the best of some sorted individuals. Unlike the library's it
// draws no random numbers, so the hall's size does not change a run.
func updateHallOfFame(hall, sorted eaopt.Individuals) {
	for _, individual := range sorted[:min(len(hall), len(sorted))] {
		place := sort.Search(len(hall), func(i int) bool { return individual.Fitness < hall[i].Fitness })
		if place < len(hall) {
			copy(hall[place+1:], hall[place:])
			individual.Genome = individual.Genome.Clone()
			hall[place] = individual
		}
	}
}

// evaluate gives individuals their true fitness. It scores, in batches, only the genomes
// that have changed.
func (r *eaoptRun) evaluate(individuals eaopt.Individuals) error {
	r.pending = r.pending[:0]
	for _, individual := range individuals {
		genome := individual.Genome.(*eaoptGenome)
		if !genome.evaluated {
			r.pending = append(r.pending, genome)
		}
	}
	for genomes := range slices.Chunk(r.pending, r.batch.Len()) {
		r.score(genomes...)
	}
	for i := range individuals {
		individuals[i].Fitness = individuals[i].Genome.(*eaoptGenome).cost
		individuals[i].Evaluated = true
	}
	return r.err
}

// score evaluates at most one batch of genomes, unless the search has ended.
func (r *eaoptRun) score(genomes ...*eaoptGenome) {
	if r.err != nil {
		return
	}
	for i, genome := range genomes {
		r.batch.At(i).Set(genome.Genome)
	}
	n, err := r.objective.Evaluate(r.batch.Slice(0, len(genomes)), r.fitness)
	for i, genome := range genomes[:n] {
		genome.cost = -r.fitness[i]
		genome.evaluated = true
	}
	r.evaluations += n
	r.err = err
}
