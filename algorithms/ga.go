package algorithms

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

// GA is a generational genetic algorithm. Each child has two parents chosen by
// tournament, and comes of uniform crossover and one mutation step.
type GA struct {
	Population int `param:"population" in:"2..1000000" help:"genomes in a generation"`
	Elites     int `param:"elites" in:"0..10000" help:"best genomes that pass on without being evaluated again"`
	Tournament int `param:"tournament" in:"1..10000" help:"genomes drawn, with replacement, to choose a parent"`
	Observe    Observer
}

// NewGA returns the default GA.
func NewGA() GA { return GA{Population: 100, Elites: 2, Tournament: 3} }

// Validate returns an error for the first parameter that is not valid.
func (ga GA) Validate() error {
	if err := param.Check(ga); err != nil {
		return err
	}
	if ga.Elites >= ga.Population {
		return fmt.Errorf("elites must be from 0 to %d with population=%d, not %d", ga.Population-1, ga.Population, ga.Elites)
	}
	return nil
}

// Suits implements Specialist.
func (ga GA) Suits(space *functions.Space, _ functions.Hint) error { return fits(ga.Population, space) }

// Search implements Algorithm.
func (ga GA) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return ga.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (ga GA) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return ga.search(objective, rng, &start)
}

func (ga GA) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := ga.Validate(); err != nil {
		return err
	}
	space, n := objective.Space(), ga.Population
	genomes, err := firstPopulation(space, n, rng, start)
	if err != nil {
		return err
	}
	return runGenerations(&gaPopulation{
		GA: ga, objective: objective, space: space, rng: rng, crossover: newCrossover(space, n-ga.Elites),
		genomes: genomes, children: space.NewBatch(n),
		fitness: make([]float64, n), childFitness: make([]float64, n),
		elites: make([]int, 0, ga.Elites+1), rivals: make([]int, 2*(n-ga.Elites)),
	}, ga.Observe)
}

// A gaPopulation has its elites first and its children after them.
type gaPopulation struct {
	GA
	objective Objective
	space     *functions.Space
	rng       *rand.Rand
	crossover *crossover

	genomes, children     functions.Batch
	fitness, childFitness []float64
	elites, rivals        []int
	scored                int // the leading genomes whose fitness is known
}

func (p *gaPopulation) generation() Generation {
	return Generation{Genomes: p.genomes, Fitness: p.fitness}
}

func (p *gaPopulation) evaluate() error {
	_, err := p.objective.Evaluate(p.genomes.Slice(p.scored, p.Population), p.fitness[p.scored:])
	return err
}

func (p *gaPopulation) breed() {
	for place, elite := range p.chooseElites() {
		p.children.At(place).Set(p.genomes.At(elite))
		p.childFitness[place] = p.fitness[elite]
	}
	born := p.children.Slice(p.Elites, p.Population)
	p.holdTournaments(p.crossover.parents)
	p.crossover.uniform(p.rng)
	p.crossover.mix(born, p.genomes)
	p.space.Mutate(born, p.rng)

	p.genomes, p.children = p.children, p.genomes
	p.fitness, p.childFitness = p.childFitness, p.fitness
	p.scored = p.Elites
}

// chooseElites goes backwards, so that children win ties and the elites can drift
// across a plateau.
func (p *gaPopulation) chooseElites() []int {
	elites := p.elites[:0]
	for i, f := range slices.Backward(p.fitness) {
		place := len(elites)
		for place > 0 && f > p.fitness[elites[place-1]] {
			place--
		}
		if place < p.Elites {
			elites = slices.Insert(elites, place, i)
			elites = elites[:min(len(elites), p.Elites)]
		}
	}
	return elites
}

// holdTournaments plays one round of all the tournaments at a time.
func (p *gaPopulation) holdTournaments(winners []int) {
	fitness := p.fitness
	draw.Rolls(p.rng, len(fitness), winners)
	for range p.Tournament - 1 {
		draw.Rolls(p.rng, len(fitness), p.rivals)
		for i, rival := range p.rivals {
			winner := winners[i]
			if fitness[rival] > fitness[winner] {
				winner = rival
			}
			winners[i] = winner
		}
	}
}
