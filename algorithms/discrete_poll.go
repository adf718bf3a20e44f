package algorithms

import (
	"math"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/functions"
)

// A Continuous algorithm moves real genes by steps that shrink as it converges. Those of an
// integer or a choice then stop changing its value, so a run polls them: see [PollDiscrete].
type Continuous interface {
	Algorithm
	// Continuous only marks the algorithm.
	Continuous()
}

// continuous marks the algorithm that embeds it.
type continuous struct{}

// Continuous implements [Continuous].
func (continuous) Continuous() {}

// PollDiscrete returns an objective on which a search cannot get stuck on a rounded value. It
// returns the objective itself if that has no integer or choice to search.
//
// When a discrete variable has kept its value for a while, the neighbouring values are tried at
// the best recent genome, as in the discrete poll of mixed-variable pattern search (Audet and
// Dennis, 2001). A better value then stands in for the one that the search keeps asking for,
// which leaves the search's own state as it is. Polls are paid from the budget, and each that
// finds nothing doubles the wait for the next.
func PollDiscrete(objective Objective) Objective {
	space := objective.Space()
	p := &pollingObjective{Objective: objective, shortestWait: 2 * space.FreeGenes()}
	for gene, v := range space.Variables {
		if isDiscreteAndFree(v) {
			p.variables = append(p.variables, polledVariable{Variable: v, gene: gene, asked: math.NaN(), stuck: math.NaN()})
		}
	}
	if len(p.variables) == 0 {
		return objective
	}
	p.Objective = audited(objective)
	p.space = space
	p.copies = space.NewBatch(space.BatchSize())
	p.trial = space.NewBatch(1)
	p.best = space.NewBatch(1).At(0)
	p.bestFitness = math.Inf(-1)
	return p
}

// hasDiscrete reports whether a space has integers or choices that are not fixed.
func hasDiscrete(space *functions.Space) bool {
	return slices.ContainsFunc(space.Variables, isDiscreteAndFree)
}

func isDiscreteAndFree(v functions.Variable) bool { return v.Discrete() && !v.Range().Fixed() }

// A pollingObjective is what PollDiscrete returns.
type pollingObjective struct {
	Objective
	space        *functions.Space
	shortestWait int
	// inbox stands in for the run's, since the poll changes genomes but also translates answers.
	inbox inbox

	mu            sync.Mutex
	variables     []polledVariable
	copies, trial functions.Batch
	// best is the best of the last few genomes, of which there are recent.
	best        functions.Genome
	bestFitness float64
	recent      int
}

// A polledVariable is a discrete variable, and what a search has done with it.
type polledVariable struct {
	functions.Variable
	gene int
	// asked is the number in the last genome. It is polled once streak reaches wait.
	asked        float64
	streak, wait int
	// A genome with the number stuck is evaluated with the gene better.
	stuck, better float64
}

func (p *pollingObjective) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if genomes.Len() == 0 || len(fitness) < genomes.Len() || p.space.Check(genomes) != nil {
		return p.Objective.Evaluate(genomes, fitness) // it names the fault
	}
	p.inbox.add(genomes)
	if p.copies.Len() < genomes.Len() {
		p.copies = p.space.NewBatch(genomes.Len())
	}
	copies := p.copies.Slice(0, genomes.Len())
	copy(copies.Reals(), genomes.Reals())
	for k := range copies.Len() {
		p.substitute(copies.At(k))
	}
	n, err := p.Objective.Evaluate(copies, fitness)
	if err != nil {
		return n, err
	}
	for k := range n {
		p.observe(genomes.At(k), copies.At(k), fitness[k])
	}
	return n, p.pollStuck()
}

// evaluateReadings bypasses the poll: a search that models the constraints needs those of its own genomes.
func (p *pollingObjective) evaluateReadings(genomes functions.Batch, scores []float64, out readings) (int, error) {
	p.inbox.add(genomes)
	return evaluateReadings(p.Objective, genomes, scores, out)
}

func (p *pollingObjective) received() uint64 { return p.inbox.read() }

func (p *pollingObjective) recommend(shown *functions.Space, answer functions.Genome, proposed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(answer.Reals) == len(p.space.Bounds) {
		p.substitute(answer)
	}
	p.Objective.recommend(shown, answer, proposed)
}

// substitute puts in the values that polls have found.
func (p *pollingObjective) substitute(g functions.Genome) {
	for i := range p.variables {
		if v := &p.variables[i]; v.Number(g.Reals[v.gene]) == v.stuck {
			g.Reals[v.gene] = v.better
		}
	}
}

func (p *pollingObjective) observe(asked, evaluated functions.Genome, fitness float64) {
	for i := range p.variables {
		v := &p.variables[i]
		if number := v.Number(asked.Reals[v.gene]); number != v.asked {
			v.asked, v.streak, v.wait = number, 0, p.shortestWait
		}
		v.streak++
	}
	p.recent++
	if p.recent == 1 || fitness > p.bestFitness { // all may fail, and a poll still needs a genome
		p.best.Set(evaluated)
		p.bestFitness = fitness
	}
}

// pollStuck looks once in every shortestWait evaluations for variables that are due. One that is
// due has had its value in all of those, and so has it in the best of them.
func (p *pollingObjective) pollStuck() error {
	if p.recent < p.shortestWait {
		return nil
	}
	for i := range p.variables {
		v := &p.variables[i]
		if v.streak < max(v.wait, p.recent) {
			continue
		}
		before := p.bestFitness
		err := p.poll(v)
		v.streak = 0
		v.wait *= 2
		if p.bestFitness > before {
			v.stuck, v.better, v.wait = v.asked, p.best.Reals[v.gene], p.shortestWait
		}
		if err != nil {
			return err
		}
	}
	p.recent, p.bestFitness = 0, math.Inf(-1)
	return nil
}

// poll moves the best recent genome to a value of the variable that has no better neighbour.
func (p *pollingObjective) poll(v *polledVariable) error {
	from := p.best.Reals[v.gene]
	for other := 1; other < len(v.Choices); other++ {
		if _, err := p.try(v, v.Shift(from, other)); err != nil {
			return err
		}
	}
	// An integer takes steps that double while they gain, and begins again from a step of 1.
	for moved := v.Integer; moved; {
		before := p.bestFitness
		for _, step := range []int{1, -1} {
			for gained := true; gained; step *= 2 {
				var err error
				if gained, err = p.try(v, v.Shift(p.best.Reals[v.gene], step)); err != nil {
					return err
				}
			}
		}
		moved = p.bestFitness > before
	}
	return nil
}

// try evaluates the best recent genome with another gene for a variable, and keeps that if it gains.
func (p *pollingObjective) try(v *polledVariable, gene float64) (gained bool, err error) {
	if v.Number(gene) == v.Number(p.best.Reals[v.gene]) {
		return false, nil // it is at a bound
	}
	p.trial.At(0).Set(p.best)
	p.trial.Reals()[v.gene] = gene
	var fitness [1]float64
	n, err := p.Objective.Evaluate(p.trial, fitness[:])
	if n == 0 || fitness[0] <= p.bestFitness {
		return false, err
	}
	p.best.Reals[v.gene] = gene
	p.bestFitness = fitness[0]
	return true, err
}
