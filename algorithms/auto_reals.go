package algorithms

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/descent"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/landscapes"
)

// The weights of the members on reals. That of the advice is multiplied by a factor.
const (
	coordinateWeight, bfgsWeight, cmaesWeight = 1, 4, 16
	adviceFactor                              = 4
)

const (
	// A descent is hopeless if its fitness moves by less than this share of its distance from the incumbent's.
	hopelessShare = 0.1
	// A descent of BFGS takes at most bfgsSteps, and bfgsStepsPerGene more for each gene.
	bfgsSteps, bfgsStepsPerGene = 300, 10
	// A population of CMA-ES doubles only if leastGenerations of it fit the budget.
	leastGenerations = 40
	// BFGS tries to finish a descent of CMA-ES whenever the spread of a generation's fitness has shrunk by the
	// factor contraction. Two of its ends are the same optimum if they differ by under sameShare of that spread.
	contraction, sameShare = 30, 1e-3
)

// A realPortfolio is Auto on reals: BFGS, coordinate descent and CMA-ES.
type realPortfolio struct {
	*portfolio
	bfgs, coordinate, cmaes *member
	// What is known of the task.
	separable, hasGradient bool

	// polished is the fitness of the last incumbent that BFGS found or started from.
	polished float64
	// population is that of the last descent of CMA-ES. The first has up to some multiple of the usual one.
	population, firstMultiple int
	// scanPoints is the size of the grids in the next sweep of coordinate descent.
	scanPoints int
}

// searchReals opens with the advice. The probe may be nil.
func (s *autoSearch) searchReals(advice Advice, probe *landscapes.Probe) error {
	p := &realPortfolio{
		portfolio: newPortfolio(s), hasGradient: true, polished: math.Inf(-1), firstMultiple: 2,
		scanPoints: descent.CoarseScan,
	}
	if probe != nil {
		p.separable = probe.Measure(measures.Coupled) == 0
		p.hasGradient = !probe.Has(measures.Plateaus) && !probe.Has(measures.IsRough)
	}
	p.bfgs = &member{name: "bfgs", weight: bfgsWeight, begin: p.beginBFGS}
	p.coordinate = &member{name: "coordinate", weight: coordinateWeight, begin: p.beginCoordinate}
	p.cmaes = &member{name: "cmaes", weight: cmaesWeight, begin: p.beginCMAES}
	p.members = []*member{p.bfgs, p.coordinate, p.cmaes}
	if p.separable {
		p.coordinate.weight = bfgsWeight
	}

	opener := p.cmaes
	switch advice.Algorithm.(type) {
	case BFGS:
		opener = p.bfgs
	case Coordinate:
		opener = p.coordinate
	}
	opener.weight *= adviceFactor
	s.decide(opener.name, advice.Reason)
	return p.search(opener.name)
}

func (p *realPortfolio) hopeless(fitness, move float64) bool {
	return move < hopelessShare*(p.best.fitness-fitness)
}

// beginBFGS starts at the incumbent if another member has moved that, and else at the best of a few uniform
// genomes, which cost as much as one gradient.
func (p *realPortfolio) beginBFGS() (stepper, error) {
	start, fitness := p.best.genome, p.best.fitness
	if fitness <= p.polished {
		genomes, values := p.space.NewBatch(p.n), make([]float64, p.n)
		p.space.Randomize(genomes, p.rng)
		if _, err := p.ledger.Evaluate(genomes, values); err != nil {
			return nil, err
		}
		start, fitness = bestOf(genomes, values)
	}
	d := p.newBFGS(start, fitness)
	return func() (bool, error) { return p.stepBFGS(d) }, nil
}

func bestOf(genomes functions.Batch, fitness []float64) (functions.Genome, float64) {
	best := slices.Max(fitness)
	return genomes.At(slices.Index(fitness, best)), best
}

// newBFGS searches lines inexactly, so that it also converges on absolute values, maxima and exact penalties.
func (p *realPortfolio) newBFGS(start functions.Genome, fitness float64) *descent.Watched {
	return descent.NewWatched(descent.NewProblem(p.space, PollDiscrete(p.ledger)), start, fitness, descent.Goldstein{})
}

func (p *realPortfolio) stepBFGS(d *descent.Watched) (ended bool, err error) {
	before := p.best.fitness
	settled, err := d.Step()
	if p.best.fitness > before || d.Fitness() == p.best.fitness {
		p.polished = p.best.fitness
	}
	stuck := d.Stuck()
	if stuck && p.hasGradient && d.Fitness() >= p.best.fitness-d.RecentGain(descent.RecentSteps) {
		p.distrustGradients()
	}
	mostSteps := bfgsSteps + bfgsStepsPerGene*p.n
	return settled || stuck || d.Steps() > mostSteps || p.hopeless(d.Fitness(), d.RecentGain(descent.RecentSteps)), err
}

// distrustGradients gives most of the budget to CMA-ES, with a population that converges quickly.
func (p *realPortfolio) distrustGradients() {
	p.decide(p.cmaes.name, "bfgs is stuck at a wall or a curved kink, which a population can follow")
	p.hasGradient, p.separable = false, false
	p.bfgs.weight, p.coordinate.weight = coordinateWeight, coordinateWeight
	p.cmaes.weight = adviceFactor * cmaesWeight
	p.firstMultiple = 1
}

// beginCoordinate makes one sweep from the incumbent. On a separable task each is finer than the last.
func (p *realPortfolio) beginCoordinate() (stepper, error) {
	problem := descent.NewProblem(p.space, PollDiscrete(p.ledger))
	d := descent.NewCoordinate(problem, problem.CandidateAt(p.best.genome, p.best.fitness), p.rng)
	d.Points = p.scanPoints
	return func() (bool, error) {
		converged := d.Step()
		p.scanPoints = descent.CoarseScan
		if p.separable && !converged {
			p.scanPoints = d.Points
		}
		return true, problem.Err()
	}, nil
}

// beginCMAES starts at the incumbent the first time, with up to twice the usual population. Later descents
// start at uniform genomes, and each doubles the population while the budget allows.
func (p *realPortfolio) beginCMAES() (stepper, error) {
	start := p.best.genome
	if p.population == 0 {
		p.population = min(populationMultiple(p.n, p.budget), p.firstMultiple) * NewCMAES().population(p.n)
	} else {
		start = p.space.Random(p.rng)
		if larger := 2 * p.population; leastGenerations*larger <= p.best.Remaining() && fits(larger, p.space) == nil {
			p.population = larger
		}
	}
	d := &polishedCMA{
		portfolio: p, lastEnd: math.Inf(-1), bestEnd: math.Inf(-1),
		cma: NewCMAES().newDescent(PollDiscrete(p.ledger), start, p.population, p.rng),
	}
	return d.step, nil
}

// A polishedCMA is a descent of CMA-ES that lets BFGS try to finish it whenever its population has drawn
// much closer together. A large population finds a good basin, but is slow to reach the bottom.
type polishedCMA struct {
	portfolio *realPortfolio
	cma       *cmaDescent
	bfgs      *descent.Watched // nil unless it is at work
	// spread is how far the best fitness of the last generation was above its median. BFGS next starts
	// when that is under the threshold.
	spread, threshold float64
	// lastEnd and bestEnd are the fitness at which BFGS has ended.
	lastEnd, bestEnd float64
}

func (d *polishedCMA) step() (ended bool, err error) {
	if d.bfgs != nil {
		return d.polish()
	}
	stalled, err := d.cma.Step()
	if stalled || err != nil {
		return stalled, err
	}
	sorted := slices.Sorted(slices.Values(d.cma.fitness))
	worst, median, best := sorted[0], sorted[len(sorted)/2], sorted[len(sorted)-1]
	if best > worst && d.portfolio.hopeless(max(best, d.bestEnd), best-worst) {
		return true, nil
	}

	d.spread = best - median
	switch {
	case !(d.threshold > 0):
		d.threshold = d.spread / contraction
	case d.spread < d.threshold && d.portfolio.hasGradient:
		d.threshold = d.spread / contraction
		d.bfgs = d.portfolio.newBFGS(bestOf(d.cma.genomes, d.cma.fitness))
	}
	return false, nil
}

// polish makes a step of BFGS. The whole descent ends when that finds the same optimum twice in a row.
func (d *polishedCMA) polish() (ended bool, err error) {
	if ended, err = d.portfolio.stepBFGS(d.bfgs); !ended || err != nil {
		return false, err
	}
	end := d.bfgs.Fitness()
	same := math.Abs(end-d.lastEnd) < sameShare*d.spread
	d.bfgs = nil
	d.lastEnd = end
	d.bestEnd = max(d.bestEnd, end)
	return same, nil
}
