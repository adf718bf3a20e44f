package algorithms

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

// LSHADE is Tanabe and Fukunaga's (2014) differential evolution with success-history adaptation of F and CR. Its
// population shrinks linearly to 4 at the end of the budget, so a run depends on its budget from the start.
// A gene that would leave its range goes halfway from the parent's to the bound.
type LSHADE struct {
	continuous
	Population int     `param:"population" in:"auto|4..1000000" help:"genomes in the first generation; auto is 6 for each gene, and at least 30"`
	Memory     int     `param:"memory" in:"1..1000" help:"H, the successful settings of F and CR that it remembers"`
	Best       float64 `param:"best" in:"0..1" help:"p, the share of the best genomes towards which a mutant moves"`
	Archive    float64 `param:"archive" in:"0..10" help:"replaced parents that it keeps, as a multiple of the population"`
}

// NewLSHADE returns the default LSHADE.
func NewLSHADE() LSHADE { return LSHADE{Memory: 6, Best: 0.11, Archive: 2.6} }

func (l LSHADE) population(space *functions.Space) int {
	return cmp.Or(l.Population, max(6*space.FreeGenes(), 30))
}

// Suits implements Specialist.
func (l LSHADE) Suits(space *functions.Space, _ functions.Hint) error {
	withArchive := timesRounded(1+l.Archive, l.population(space))
	return cmp.Or(onlyReals(space), fits(withArchive, space))
}

// Search implements Algorithm.
func (l LSHADE) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return l.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first generation has start as a member.
func (l LSHADE) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(l, objective, &start); err != nil {
		return err
	}
	space := objective.Space()
	const lastSize = 4
	firstSize, budget := l.population(space), objective.Remaining()
	problem := descent.NewProblem(space, objective)
	members, err := problem.Populate(firstSize, start, rng)
	if err != nil {
		return err
	}
	p := &shadePopulation{
		LSHADE:   l,
		problem:  problem,
		rng:      rng,
		members:  members,
		trials:   problem.NewCandidates(firstSize),
		archived: problem.NewCandidates(timesRounded(l.Archive, firstSize) + firstSize)[:0],
		history:  newSuccessHistory(l.Memory),
	}
	for problem.Err() == nil {
		shareLeft := float64(objective.Remaining()) / float64(budget)
		p.shrink(lastSize + timesRounded(shareLeft, firstSize-lastSize))
		p.generation()
	}
	return problem.Err()
}

func timesRounded(factor float64, count int) int { return int(math.Round(factor * float64(count))) }

// A shadePopulation is the state of one search of LSHADE.
type shadePopulation struct {
	LSHADE
	problem         *descent.Problem
	rng             *rand.Rand
	members, trials []descent.Candidate
	archived        []descent.Candidate // its capacity has room for the parents of one more generation
	history         *successHistory
	settings        []deSetting // of the trials
}

// shrink sorts the members and keeps the best, and drops random genomes from the archive to match.
func (p *shadePopulation) shrink(size int) {
	descent.SortByCost(p.members)
	p.members, p.trials = p.members[:size], p.trials[:size]
	for len(p.archived) > timesRounded(p.Archive, size) {
		last := len(p.archived) - 1
		dropped := p.rng.IntN(last + 1)
		p.archived[dropped], p.archived[last] = p.archived[last], p.archived[dropped]
		p.archived = p.archived[:last]
	}
}

// generation gives each member a trial, which replaces it unless it is worse. The members must be sorted.
func (p *shadePopulation) generation() {
	p.settings = p.settings[:0]
	for k := range p.members {
		p.settings = append(p.settings, p.history.sample(p.rng))
		p.propose(k)
	}
	p.problem.EvaluateAll(p.trials)
	var successes []shadeSuccess
	for k, trial := range p.trials {
		parent := &p.members[k]
		if trial.Cost < parent.Cost {
			successes = append(successes, shadeSuccess{p.settings[k], parent.Cost - trial.Cost})
			p.archived = p.archived[:len(p.archived)+1]
			p.archived[len(p.archived)-1].Set(*parent)
		}
		if trial.Cost <= parent.Cost {
			parent.Set(trial)
		}
	}
	p.history.learn(successes)
}

// propose makes trial k by binomial crossover with the current-to-pbest/1 mutant of Zhang and Sanderson (2009):
// x + F (best - x) + F (plus - minus), where minus may come from the archive.
func (p *shadePopulation) propose(k int) {
	size := len(p.members)
	plusIndex, minusIndex := k, k
	for plusIndex == k {
		plusIndex = p.rng.IntN(size)
	}
	for minusIndex == k || minusIndex == plusIndex {
		minusIndex = p.rng.IntN(size + len(p.archived))
	}
	plus := p.members[plusIndex].X
	var minus []float64
	if minusIndex < size {
		minus = p.members[minusIndex].X
	} else {
		minus = p.archived[minusIndex-size].X
	}
	best := p.members[p.rng.IntN(max(timesRounded(p.Best, size), 2))].X

	parent := p.members[k].X
	p.settings[k].cross(p.trials[k].X, parent, mutant{parent, best, plus, minus}, p.problem.Box, p.rng)
}

// A shadeSuccess is the setting of a trial that beat its parent, and by how much.
type shadeSuccess struct {
	deSetting
	gain float64
}

// A successHistory has the mean successful settings of the last generations. A mean CR of 0 stays 0.
type successHistory struct {
	means  []deSetting
	oldest int
}

func newSuccessHistory(size int) *successHistory {
	return &successHistory{means: slices.Repeat([]deSetting{{0.5, 0.5}}, size)}
}

// sample draws F from a Cauchy distribution and CR from a normal one, around one of the means.
func (h *successHistory) sample(rng *rand.Rand) deSetting {
	const spread = 0.1 // of both, as in the paper
	mean := h.means[rng.IntN(len(h.means))]
	var s deSetting
	for !(s.weight > 0) {
		cauchy := draw.Normal(rng) / draw.Normal(rng)
		s.weight = min(math.FMA(spread, cauchy, mean.weight), 1)
	}
	if mean.crossover > 0 {
		s.crossover = min(max(math.FMA(spread, draw.Normal(rng), mean.crossover), 0), 1)
	}
	return s
}

// learn replaces the oldest means by the Lehmer means of a generation's successes, weighted by their gains.
// Unlike in the paper, a gain counts as at most mostImportance times the median. Otherwise the one trial whose
// parent had failed, or had a penalty, would decide alone.
func (h *successHistory) learn(successes []shadeSuccess) {
	const mostImportance = 100
	if len(successes) == 0 {
		return
	}
	slices.SortStableFunc(successes, func(a, b shadeSuccess) int { return cmp.Compare(a.gain, b.gain) })
	median := successes[(len(successes)-1)/2].gain
	var sum, squares deSetting
	for _, s := range successes {
		importance := 1.0
		if s.gain != median { // both may be infinite
			importance = min(s.gain/median, mostImportance)
		}
		sum.weight = math.FMA(importance, s.weight, sum.weight)
		sum.crossover = math.FMA(importance, s.crossover, sum.crossover)
		squares.weight = math.FMA(importance, s.weight*s.weight, squares.weight)
		squares.crossover = math.FMA(importance, s.crossover*s.crossover, squares.crossover)
	}
	mean := &h.means[h.oldest]
	mean.weight = squares.weight / sum.weight
	if mean.crossover > 0 && sum.crossover > 0 {
		mean.crossover = squares.crossover / sum.crossover
	} else {
		mean.crossover = 0
	}
	h.oldest = (h.oldest + 1) % len(h.means)
}
