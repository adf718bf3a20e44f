package algorithms

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/bounds"
	"github.com/peakbench/peakbench/algorithms/internal/cma"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/portable"
)

// CMAES is the covariance matrix adaptation evolution strategy (Hansen and Ostermeier,
// 2001) with the active update. When a descent stalls it restarts from a random point
// with twice the population, which is Auger and Hansen's IPOP (2005). Samples are
// brought into the bounds by the smooth transformation of Hansen's pycma.
//
// Its answer is the final mean of the descent whose last samples were typically the
// best, so a restart that the budget cuts short does not replace a converged descent.
//
// On a task with constraints it reads their values, and ranks by a penalty whose weights adapt.
type CMAES struct {
	continuous
	Population int     `param:"population" in:"auto|4..100000" help:"samples in a generation at first; auto is 4 + 3 ln n"`
	Sigma      float64 `param:"sigma" in:"0.000001..1" help:"first step size, as a share of each range"`
}

// NewCMAES returns the default CMAES.
func NewCMAES() CMAES { return CMAES{Sigma: 0.2} }

// population returns the first λ in n dimensions.
func (c CMAES) population(n int) int {
	return cmp.Or(c.Population, 4+int(3*portable.Log(float64(max(n, 1)))))
}

// restartPopulation returns λ after some restarts, each of which doubles it, up to a limit.
func (c CMAES) restartPopulation(space *functions.Space, restarts int) int {
	const mostDoublings = 9
	lambda := c.population(space.FreeGenes())
	for range min(restarts, mostDoublings) {
		if fits(2*lambda, space) == nil {
			lambda *= 2
		}
	}
	return lambda
}

// Suits implements Specialist.
func (c CMAES) Suits(space *functions.Space, _ functions.Hint) error {
	const mostGenes = 1024
	n := space.FreeGenes()
	return cmp.Or(onlyReals(space), limitGenes("its covariance matrix is", mostGenes, n), fits(c.population(n), space))
}

// Search implements Algorithm.
func (c CMAES) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return c.search(ctx, objective, rng, nil)
}

// SearchFrom implements Starter. The start is the first mean.
func (c CMAES) SearchFrom(ctx context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	return c.search(ctx, objective, rng, &start)
}

func (c CMAES) search(ctx context.Context, objective Objective, rng *rand.Rand, start *functions.Genome) error {
	if err := admit(c, objective, start); err != nil {
		return err
	}
	objective = audited(objective)
	defer objective.beginSearch()()
	space := objective.Space()
	first := firstPopulation(space, 1, rng, start)
	if start != nil {
		if err := evaluateOne(objective, *start); err != nil {
			return err
		}
	}
	if space.FreeGenes() == 0 {
		return Random{}.Search(ctx, objective, rng) // there is only one genome
	}

	readsConstraints := space.Constrained()
	var answer *safeAnswer
	if readsConstraints {
		if noisy, err := readingsAreNoisy(objective, first.At(0), rng); noisy {
			answer = newSafeAnswer(objective)
		} else if err != nil && !errors.Is(err, ErrNoValues) {
			return err
		}
	}
	trusted := []float64{math.Inf(-1), math.Inf(-1)} // the quality of the descent that gave the answer
	for restarts := 0; ; restarts++ {
		lambda := c.restartPopulation(space, restarts)
		d := c.newDescent(objective, first.At(0), lambda, rng)
		if readsConstraints {
			d.penalty = newAdaptivePenalty(objective, lambda, answer)
		}
		err := converge(d.Step)
		if errors.Is(err, ErrNoValues) {
			readsConstraints, err = false, nil
		}

		median, best := d.strategy.Quality()
		quality := []float64{median, best}
		if slices.Compare(quality, trusted) > 0 && !answer.named() {
			trusted = quality
			d.transform.ToGenome(first.Reals(), d.strategy.Mean())
			err = cmp.Or(propose(objective, first.At(0)), err)
		}
		if err != nil {
			return err
		}
		space.Randomize(first, rng)
	}
}

// A cmaDescent is a strategy at work on an objective.
type cmaDescent struct {
	objective Objective
	strategy  *cma.Strategy
	transform bounds.Transform
	rng       *rand.Rand
	penalty   *adaptivePenalty // nil unless it reads constraints

	genomes functions.Batch
	fitness []float64
	// recent has the fitness of this generation and the last. One alone may have too few ordinary
	// values to tell penalties by.
	recent []float64
}

func (c CMAES) newDescent(objective Objective, start functions.Genome, lambda int, rng *rand.Rand) *cmaDescent {
	space := objective.Space()
	transform := bounds.New(space)
	// A mirror breaks the valleys that the covariance learns, so samples should avoid one.
	low, high := transform.Unmirrored()
	recent := slices.Repeat([]float64{math.NaN()}, 2*lambda)
	return &cmaDescent{
		objective: objective,
		strategy:  cma.New(transform.ToPoint(start.Reals), transform.Widths(), low, high, c.Sigma, lambda),
		transform: transform,
		rng:       rng,
		genomes:   space.NewBatch(lambda),
		fitness:   recent[:lambda],
		recent:    recent,
	}
}

// Step makes one generation.
func (d *cmaDescent) Step() (stalled bool, err error) {
	copy(d.recent[len(d.fitness):], d.fitness)
	d.sample(0, len(d.fitness))
	if err := d.score(); err != nil {
		return false, err
	}
	if !d.strategy.Update(d.fitness) {
		return true, nil
	}
	if d.transform.Keeps(d.strategy.Mean()) {
		return false, nil
	}
	// The mean must not settle on a far image of the box, where floats are coarser.
	for axis, x := range d.strategy.Mean() {
		folded, mirrored := d.transform.Fold(axis, x)
		d.strategy.Move(axis, folded, mirrored)
	}
	return false, nil
}

// score sets the fitness of the generation.
func (d *cmaDescent) score() error {
	if d.penalty != nil {
		return d.penalty.score(d.genomes, d.fitness)
	}
	if _, err := d.objective.Evaluate(d.genomes, d.fitness); err != nil {
		return err
	}
	return d.replaceFailures()
}

// sample draws genomes first to end.
func (d *cmaDescent) sample(first, end int) {
	d.strategy.Sample(first, end, d.rng)
	for i := first; i < end; i++ {
		d.transform.ToGenome(d.genomes.At(i).Reals, d.strategy.Point(i))
	}
}

// replaceFailures draws failed and penalised samples again while they are over a quarter
// of the generation. A few teach where not to go, but many leave nothing to select from.
func (d *cmaDescent) replaceFailures() error {
	const rounds = 20
	lambda := len(d.fitness)
	for range rounds {
		screen := penalty.NewScreen(penalty.HigherIsBetter, d.recent)
		failed := 0
		for _, f := range d.fitness {
			if !screen.HasValue(f) {
				failed++
			}
		}
		if failed <= lambda/4 || failed == lambda {
			break
		}
		for i, f := range d.fitness {
			if screen.HasValue(f) {
				continue
			}
			d.sample(i, i+1)
			if _, err := d.objective.Evaluate(d.genomes.Slice(i, i+1), d.fitness[i:]); err != nil {
				return err
			}
		}
	}
	return nil
}
