package algorithms

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/functions"
)

// Lengths are in evaluations for each gene.
const (
	turnLength = 10
	// openingPatience is how long the opener may go without a gain.
	openingPatience = 200
	// leaderWeight multiplies that of the last member to pay.
	leaderWeight = 4
)

// A portfolio is Auto on reals: three algorithms that share the incumbent, and take turns by which has
// been paying. It is an online algorithm portfolio (Huberman, Lukose and Hogg 1997).
type portfolio struct {
	*autoSearch
	n                       int
	bfgs, coordinate, cmaes *member
	// leader is the last member whose turn paid.
	leader *member
	// origin is the fitness from which the whole gain is counted.
	origin float64

	// polished is the incumbent's fitness after the last descent of BFGS.
	polished float64
	// population is that of the next descent of CMA-ES.
	population int
}

// A member is one algorithm of a portfolio. It is paused between its turns.
type member struct {
	name   string
	weight float64
	// begin starts a descent, and step continues the present one. It is nil if that has ended.
	begin    func() (stepper, error)
	step     stepper
	descents int
	// Evaluations: all, those since the opening, and those since the last turn that paid.
	total, spent, idle int
}

// A stepper makes one iteration of a descent.
type stepper func() (ended bool, err error)

func newPortfolio(s *autoSearch) *portfolio {
	n := s.space.FreeGenes()
	p := &portfolio{
		autoSearch: s, n: n, origin: s.best.fitness, polished: math.Inf(-1),
		population: populationMultiple(n, s.budget) * NewCMAES().population(n),
	}
	p.bfgs = &member{name: "bfgs", weight: 1, begin: p.beginBFGS}
	p.coordinate = &member{name: "coordinate", weight: 1, begin: p.beginCoordinate}
	p.cmaes = &member{name: "cmaes", weight: 4, begin: p.beginCMAES}
	return p
}

func (p *portfolio) members() []*member { return []*member{p.bfgs, p.coordinate, p.cmaes} }

func (p *portfolio) search(opener Algorithm) error {
	defer p.reportShares()
	switch opener.(type) {
	case BFGS:
		p.leader = p.bfgs
	case Coordinate:
		p.leader = p.coordinate
	default:
		p.leader = p.cmaes
	}
	// The opener has its first descent to itself, since a slow starter shows nothing until late.
	for m := p.leader; m.descents == 0 && m.idle < openingPatience*p.n; m.spent = 0 {
		if err := p.turn(m); err != nil {
			return err
		}
	}
	for {
		if err := p.turn(p.next()); err != nil {
			return err
		}
	}
}

// next returns the member that has waited for a gain least, for its weight. A tenth of all that it has
// spent counts too, or one that crawls with a small gain in every turn would starve the rest.
func (p *portfolio) next() *member {
	debt := func(m *member) float64 {
		weight := m.weight
		if m == p.leader {
			weight *= leaderWeight
		}
		return (float64(m.idle) + float64(m.spent)/10) / weight
	}
	next := p.bfgs
	for _, m := range p.members() {
		if debt(m) < debt(next) {
			next = m
		}
	}
	return next
}

// turn lets a member go on for a turn, or to the end of its descent.
func (p *portfolio) turn(m *member) (err error) {
	began, before := p.best.evaluations, p.best.fitness
	if m.step == nil {
		m.step, err = m.begin()
	}
	for err == nil && m.step != nil && p.best.evaluations-began < turnLength*p.n {
		var ended bool
		ended, err = m.step()
		if ended {
			m.step = nil
			m.descents++
		}
	}
	used := max(p.best.evaluations-began, 1) // so that even a descent that ends at once loses its place
	m.total += p.best.evaluations - began
	m.spent += used
	m.idle += used
	if p.paid(before) {
		m.idle = 0
		if m != p.leader {
			p.decide(m.name, "it improved on the best so far, and takes the lead from "+p.leader.name)
			p.leader = m
		}
	}
	return err
}

// paid reports whether the incumbent has risen from some fitness by more than a trifle of the whole gain.
func (p *portfolio) paid(before float64) bool {
	now := p.best.fitness
	if countOrdinary([]float64{p.origin, now}) < 2 {
		p.origin = now // it was a failure or a penalty
	}
	return now-before > float64(1e-9*(now-p.origin))
}

func (p *portfolio) reportShares() {
	var shares []string
	for _, m := range p.members() {
		shares = append(shares, fmt.Sprintf("%s %d", m.name, m.total))
	}
	logDecision(p.best.Objective, p.leader.name, "it led at the end; evaluations: "+strings.Join(shares, ", "))
}

// hopeless reports whether a descent moves by less than a tenth of its distance from the incumbent.
func (p *portfolio) hopeless(fitness, move float64) bool {
	return move < 0.1*(p.best.fitness-fitness)
}

// beginBFGS starts at the incumbent if another member has moved that, and else at a uniform genome.
func (p *portfolio) beginBFGS() (_ stepper, err error) {
	start, fitness := p.best.genome, p.best.fitness
	if fitness <= p.polished {
		start = p.space.Random(p.rng)
		if fitness, err = p.best.evaluate(start); err != nil {
			return nil, err
		}
	}
	d := newWatchedBFGS(PollDiscrete(p.best), start, fitness)
	step := func() (bool, error) { return p.stepBFGS(d) }
	handedOver := false
	// found is the last incumbent that the descent found, perhaps while it took differences.
	found := math.Inf(-1)
	return func() (bool, error) {
		before := p.best.fitness
		ended, err := step()
		if p.best.fitness > before {
			found = p.best.fitness
		}
		if err == nil && !handedOver && found == p.best.fitness {
			switch {
			case d.crawlsAtKink(), ended && d.kinked():
				step, handedOver, ended = p.leaveKink(d), true, false
			case ended:
				step, handedOver, ended = p.handOver(d), true, false
			}
		}
		if ended {
			p.polished = p.best.fitness
		}
		return ended, err
	}, nil
}

func (p *portfolio) stepBFGS(d *watchedBFGS) (ended bool, err error) {
	const mostSteps = 300
	settled, err := d.step()
	return settled || len(d.costs) > mostSteps || p.hopeless(d.fitness(), d.recentGain(3)), err
}

// leaveKink lets CMA-ES go on where BFGS crawls along a kink. Its steps start wide and round, since
// the short and narrow ones that BFGS has learned would crawl too.
func (p *portfolio) leaveKink(from *watchedBFGS) stepper {
	p.decide("cmaes", "bfgs crawls and its quadratic model fails, as at a kink, so cmaes goes on with wider steps")
	population := min(populationMultiple(p.n, p.budget), 2) * NewCMAES().population(p.n)
	d := p.newCMADescent(from.genome(), 0.1, population)
	return func() (bool, error) { return p.stepCMAES(d) }
}

// handOver lets CMA-ES go on where BFGS has stalled, with the shape that it learned. That finds a way
// on that differences cannot resolve. At a true optimum it finds nothing, and soon quits.
func (p *portfolio) handOver(from *watchedBFGS) stepper {
	p.decide("cmaes", "bfgs has stalled, so cmaes tries to go on with the shape that it learned")
	recent := from.lengths[max(len(from.lengths)-5, 0):]
	sigma := 0.0
	for _, length := range recent {
		sigma += length / float64(len(recent))
	}
	d := p.newCMADescent(from.genome(), min(max(sigma, 1e-6), NewCMAES().Sigma), NewCMAES().population(p.n))
	if from.shape != nil {
		d.strategy.Shape(from.shape)
	}

	spent, beaten := 0, false
	return func() (bool, error) {
		ended, err := p.stepCMAES(d)
		spent += len(d.fitness)
		beaten = beaten || slices.Max(d.fitness) > from.fitness()
		return ended || !beaten && spent >= turnLength*p.n, err
	}
}

func (p *portfolio) newCMADescent(start functions.Genome, sigma float64, population int) *cmaDescent {
	return CMAES{Sigma: sigma}.newDescent(PollDiscrete(p.best), bounds.New(p.space), start, population, p.rng)
}

// beginCoordinate makes three ever finer sweeps from the incumbent.
func (p *portfolio) beginCoordinate() (stepper, error) {
	problem := newRealProblem(PollDiscrete(p.best))
	d := newCoordinateDescent(problem, problem.candidateAt(p.best.genome, p.best.fitness), p.rng)
	sweeps := 0
	return func() (bool, error) {
		if -d.here.cost < p.best.fitness {
			d.here = problem.candidateAt(p.best.genome, p.best.fitness)
		}
		converged, err := d.step()
		sweeps++
		return converged || sweeps == 3, err
	}, nil
}

// beginCMAES starts at the incumbent the first time, and later at uniform genomes with twice the population.
func (p *portfolio) beginCMAES() (stepper, error) {
	start := p.best.genome
	if p.cmaes.descents > 0 {
		start = p.space.Random(p.rng)
	}
	d := p.newCMADescent(start, NewCMAES().Sigma, p.population)
	// A descent needs some dozens of generations.
	if larger := 2 * p.population; 40*larger <= p.best.Remaining() && fits(larger, p.space) == nil {
		p.population = larger
	}
	return func() (bool, error) { return p.stepCMAES(d) }, nil
}

// stepCMAES makes a generation, and gives up if its whole spread is small beside its distance from the incumbent.
func (p *portfolio) stepCMAES(d *cmaDescent) (ended bool, err error) {
	stalled, err := d.step()
	best, worst := slices.Max(d.fitness), slices.Min(d.fitness)
	return stalled || best > worst && p.hopeless(best, best-worst), err
}
