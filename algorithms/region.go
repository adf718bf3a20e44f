package algorithms

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/landscapes"
)

// usesRegion reports whether an algorithm is one of ours that follows a space's Region. The samplers are
// baselines, which cover the whole space, and a user's algorithm may not expect to be started twice.
//
// A task with constraints has none: its infeasible genomes would pass for genomes with no value.
func usesRegion(algorithm Algorithm, space *functions.Space, hint functions.Hint) bool {
	if space.Start == nil || space.Region != nil || space.Constrained() || !space.Numeric() {
		return false
	}
	switch algorithm.(type) {
	case Anneal, Auto, Baldwin, Bayes, BFGS, Climb, Clonal, CMAES, Coordinate, DE, EAOpt, GA, LSHADE,
		NelderMead, PSO, SQP:
		return !hint.HitOrMiss()
	}
	return false
}

// searchNearStart runs a search on a task that has a start. If the search loses its way among genomes that
// have no value, the run pays to find the region that has some, and the search begins again there.
func searchNearStart(ctx context.Context, algorithm Algorithm, objective Objective, rng *rand.Rand) error {
	defer objective.beginSearch()()
	watch := &regionWatch{Objective: objective, best: newIncumbent(objective, *objective.Space().Start), rng: rng}
	err := search(ctx, algorithm, watch, rng)
	if watch.found == nil || !errors.Is(err, errRefocused) {
		return err
	}
	return search(ctx, algorithm, reshapedObjective{objective, watch.found}, rng)
}

var errRefocused = errors.New("the search begins again in the region that has values")

// A search is lost after a streak of evaluations that are worse than the start: a short one if none of them has
// a value, and otherwise one so long that looking for a region costs little beside it.
const shortStreak, longStreak = 20, 500

// A regionWatch is an objective that ends a search with errRefocused when it has found a region.
type regionWatch struct {
	Objective
	best *incumbent
	rng  *rand.Rand

	// good has the fitness of the start, which is evaluated first, and of the first few that were no worse.
	good []float64
	// streak counts the evaluations since the last good one, and worse has those that are not yet judged.
	streak int
	worse  []float64
	// nextLook is the number of evaluations from which it may look again. Each look doubles that.
	nextLook int
	found    *functions.Space
}

func (w *regionWatch) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	if w.found != nil {
		return 0, errRefocused
	}
	n, err := w.best.Evaluate(genomes, fitness)
	lost := false
	for _, f := range fitness[:n] {
		lost = w.lostAfter(f) || lost
	}
	if err != nil || !lost || w.best.evaluations < w.nextLook {
		return n, err
	}
	return n, w.look()
}

// lostAfter takes in one more fitness.
func (w *regionWatch) lostAfter(f float64) bool {
	if w.good == nil || f >= w.good[0] {
		if len(w.good) < shortStreak {
			w.good = append(w.good, f)
		}
		w.streak, w.worse = 0, w.worse[:0]
		return false
	}
	w.streak++
	w.worse = append(w.worse, f)
	if len(w.worse) < shortStreak {
		return false
	}
	worse := w.worse
	w.worse = w.worse[:0]
	screen := penalty.NewScreen(penalty.HigherIsBetter, slices.Concat(w.good, worse))
	return w.streak >= longStreak || penalty.Isolates(w.good[0], worse) || !slices.ContainsFunc(worse, screen.HasValue)
}

// look seeks a region around the best genome so far.
func (w *regionWatch) look() error {
	space := w.Space()
	space.Start = new(w.best.genome.Clone())
	region, err := landscapes.FindRegion(space, w.best, w.rng)
	w.nextLook = 2 * w.best.evaluations
	if err != nil || region == nil {
		return err
	}
	space.Region = region
	w.found = space
	return errRefocused
}

// A reshapedObjective shows a search another space, whose genomes are all in the task's.
type reshapedObjective struct {
	Objective
	space *functions.Space
}

func (r reshapedObjective) Space() *functions.Space { return r.space.Clone() }
