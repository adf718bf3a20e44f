package algorithms

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/param"
)

// GA is a generational genetic algorithm (Holland, 1975) with elitism and tournament
// selection (Goldberg and Deb, 1991). Each child comes of the crossover of two parents,
// and then of the task's mutation steps.
//
// The default Crossover, "uniform", suits every task: on permutations it stands for "pmx", and on
// opaque genomes for their own.
type GA struct {
	Population int     `param:"population" in:"2..1000000" help:"genomes in a generation"`
	Elites     int     `param:"elites" in:"0..10000" help:"best genomes that pass on without being evaluated again"`
	Tournament int     `param:"tournament" in:"1..10000" help:"genomes drawn, with replacement, to choose a parent"`
	Crossover  string  `param:"crossover" in:"uniform|onepoint|twopoint|pmx|edge|cycle" help:"the last three are for orders, where uniform stands for pmx"`
	CrossRate  float64 `param:"crossrate" in:"0..1" help:"chance that a child has two parents, and is not a copy of one"`
	Mutation   float64 `param:"mutation" in:"0..1000" help:"mutation steps for each child; a fraction is the chance of one more"`
	Observe    Observer
}

// NewGA returns the default GA.
func NewGA() GA {
	return GA{Population: 100, Elites: 2, Tournament: 3, Crossover: "uniform", CrossRate: 1, Mutation: 1}
}

// Validate returns an error for the first parameter that is not valid.
func (ga GA) Validate() error {
	if err := param.Check(ga); err != nil {
		return err
	}
	if ga.Elites >= ga.Population {
		return fmt.Errorf("elites must be from 0 to %d with population=%d, not %d",
			ga.Population-1, ga.Population, ga.Elites)
	}
	return nil
}

// Suits implements Specialist.
func (ga GA) Suits(space *functions.Space, _ functions.Hint) error {
	switch ga.Crossover {
	case "onepoint", "twopoint":
		if !space.Numeric() {
			return fmt.Errorf("its crossover %s works on bit and real genes only", ga.Crossover)
		}
	case "pmx", "edge", "cycle":
		if space.Permutation == 0 {
			return fmt.Errorf("its crossover %s works on permutations only", ga.Crossover)
		}
	}
	return fits(ga.Population, space)
}

// Search implements Algorithm.
func (ga GA) Search(_ context.Context, objective Objective, rng *rand.Rand) error {
	return ga.search(objective, rng, nil)
}

// SearchFrom implements Starter.
func (ga GA) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return ga.search(objective, rng, &start)
}

func (ga GA) search(objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := admit(ga, objective, start); err != nil {
		return err
	}
	space := objective.Space()
	n := ga.Population
	return runGenerations(&gaPopulation{
		GA:           ga,
		objective:    objective,
		space:        space,
		rng:          rng,
		crossover:    newCrossover(space, n-ga.Elites),
		genomes:      firstPopulation(space, n, rng, start),
		children:     space.NewBatch(n),
		fitness:      make([]float64, n),
		childFitness: make([]float64, n),
		elites:       make([]int, 0, ga.Elites+1),
		rivals:       make([]int, 2*(n-ga.Elites)),
	}, ga.Observe)
}

// A gaPopulation has its elites first and its children after them.
type gaPopulation struct {
	GA
	objective Objective
	space     *functions.Space
	rng       *rand.Rand
	crossover *crossover
	orders    orderCrossover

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
	offspring := p.children.Slice(p.Elites, p.Population)
	p.holdTournaments(p.crossover.parents)
	p.recombine(offspring)

	p.genomes, p.children = p.children, p.genomes
	p.fitness, p.childFitness = p.childFitness, p.fitness
	p.scored = p.Elites
}

func (p *gaPopulation) recombine(offspring functions.Batch) {
	if !p.space.Numeric() {
		p.recombineEach(offspring)
		return
	}
	switch p.Crossover {
	case "onepoint":
		p.crossover.onePoint(p.rng)
	case "twopoint":
		p.crossover.twoPoint(p.rng)
	default:
		p.crossover.uniform(p.rng)
	}
	p.crossover.skip(1-p.CrossRate, p.rng)
	p.crossover.mix(offspring, p.genomes)
}

// recombineEach is recombine for genomes that no mask can mix.
func (p *gaPopulation) recombineEach(offspring functions.Batch) {
	parents := p.crossover.parents
	for i := range offspring.Len() {
		child, mate := offspring.At(i), p.genomes.At(parents[2*i+1])
		child.Set(p.genomes.At(parents[2*i]))
		switch {
		case p.rng.Float64() >= p.CrossRate:
		case p.space.Operators != nil:
			value, _ := p.space.Operators.Cross(child.Opaque(), mate.Opaque(), p.rng)
			child.SetOpaque(value)
		case p.Crossover == "edge":
			p.orders.edge(child.Order(), mate.Order(), p.rng)
		case p.Crossover == "cycle":
			p.orders.cycle(child.Order(), mate.Order(), p.rng)
		default:
			from, to := randomSegment(p.space.Permutation, p.rng)
			p.orders.pmx(child.Order(), mate.Order()[from:to], from)
		}
	}
}

func (p *gaPopulation) mutate() {
	offspring := p.genomes.Slice(p.Elites, p.Population)
	steps, chance := math.Modf(p.Mutation)
	for range int(steps) {
		p.space.Mutate(offspring, p.rng)
	}
	if chance > 0 {
		for i := range draw.Subset(p.rng, offspring.Len(), chance) {
			p.space.Mutate(offspring.Slice(i, i+1), p.rng)
		}
	}
}

// chooseElites returns the best genomes, the best first. It goes backwards, so that children
// win ties and the elites can drift across a plateau.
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
