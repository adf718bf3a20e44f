package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/share"
)

// Settings are what decides a run, beside its task and algorithm.
type Settings struct {
	Budget                   int
	InstanceSeed, SearchSeed uint64
}

// An Outcome is what a run spent and found. Fitness is in the task's own direction.
// On a task with constraints, only feasible genomes solve it, enter the Trace or are the Best.
type Outcome struct {
	Evaluations int
	// Failed counts the evaluations whose fitness, or one of whose constraints, was NaN or infinite.
	Failed int
	Solved bool
	// Trace has each evaluation that beat all before it. It is empty if no fitness
	// was finite. Its values are normalised if the instance is a [functions.Normalizer].
	//
	// After 100,000 improvements it is thinned: the evaluation at which any fitness
	// was first reached is then overstated by at most 1e-5 of itself. The last
	// improvement is always exact.
	Trace []Improvement
	// Best is the first genome to have the best raw fitness, which is BestFitness.
	// Both are zero if no fitness was finite.
	Best        functions.Genome
	BestFitness float64
	// Violation is above 0 only if some evaluations succeeded and none was feasible. It is then
	// their least violation, and Closest is the first genome to have it.
	Violation float64
	Closest   functions.Genome
	// Values is the row of constraints of Best, or else of Closest.
	Values []float64
	// Approach has each evaluation that lowered the least violation, up to the first feasible one, which
	// it leaves out. Its Fitness is that violation. It is thinned like the Trace.
	Approach []Improvement
	// Answer is the genome that the algorithm named, as [Recommend] describes, or else Best. A named
	// answer need not be feasible.
	Answer functions.Genome
	// Decisions are those of an algorithm that chooses among others, as [Auto] does.
	Decisions []Decision
	// Planned says that the algorithm asked for the Remaining evaluations, as [Anneal], [LSHADE]
	// and [Auto] do. Unless it did, the start of the run is the run that a smaller budget gives.
	Planned bool
}

// A Decision is an algorithm's choice of another to run, and its reason.
type Decision struct {
	// Evaluation counts those that had been made by then. Fitness is their best, as in the trace,
	// and nil if none was finite.
	Evaluation     int
	Fitness        *float64
	Choice, Reason string
}

// Run lets an algorithm search one instance of a task. If either fails or panics,
// or the context ends, Run returns the cause with the outcome up to then. If the
// task's space has a Start, that is the first evaluation.
func Run(ctx context.Context, algorithm Algorithm, task functions.Task, settings Settings) (_ Outcome, err error) {
	defer guard.Recover(&err)
	// Opening an instance may start a program, so refuse what can be refused first.
	if err := checkRun(algorithm, task, settings); err != nil {
		return Outcome{}, err
	}
	instance, err := task.Instance(settings.InstanceSeed)
	if err != nil {
		return Outcome{}, err
	}
	defer guard.Close(instance, &err)
	return RunInstance(ctx, algorithm, task, instance, settings)
}

// RunInstance is [Run] on an instance of the task that the caller has opened and
// will close. It does not use the settings' InstanceSeed.
func RunInstance(
	ctx context.Context, algorithm Algorithm, task functions.Task, instance functions.Instance, settings Settings,
) (_ Outcome, err error) {
	defer guard.Recover(&err)
	if err := checkRun(algorithm, task, settings); err != nil {
		return Outcome{}, err
	}
	if _, ok := instance.(functions.Constrained); !ok && task.Space().Constrained() {
		return Outcome{}, errors.New("the task's space has constraints, but its instance has no method EvaluateConstrained")
	}
	objective := newCountingObjective(ctx, task, instance, settings.Budget)
	return objective.finish(guardedSearch(ctx, algorithm, objective, settings.SearchSeed))
}

func checkRun(algorithm Algorithm, task functions.Task, settings Settings) error {
	if settings.Budget < 1 {
		return fmt.Errorf("the budget must be at least 1, not %d", settings.Budget)
	}
	space := task.Space()
	if err := space.Validate(); err != nil {
		return err
	}
	if specialist, ok := algorithm.(Specialist); ok {
		return specialist.Suits(space, task.Goal().Hint)
	}
	return nil
}

func guardedSearch(ctx context.Context, algorithm Algorithm, objective Objective, seed uint64) (err error) {
	defer guard.Recover(&err)
	// The stream must differ from an instance's with the same seed, or its first
	// draw would be the hidden target.
	rng := draw.New(draw.Seed(seed, "search"))
	if usesRegion(algorithm, objective.Space(), objective.Hint()) {
		return searchNearStart(ctx, algorithm, objective, rng)
	}
	return search(ctx, algorithm, objective, rng)
}

// search begins at the space's start, if it has one. It evaluates that on behalf of an algorithm that is no Starter,
// so that a good start does not count against it.
func search(ctx context.Context, algorithm Algorithm, objective Objective, rng *rand.Rand) error {
	if _, ok := algorithm.(Continuous); ok {
		objective = PollDiscrete(objective)
	}
	start := objective.Space().Start
	if start == nil {
		return algorithm.Search(ctx, objective, rng)
	}
	if starter, ok := algorithm.(Starter); ok {
		return starter.SearchFrom(ctx, objective, rng, *start)
	}
	if err := evaluateOne(objective, *start); err != nil {
		return err
	}
	remaining := objective.peekRemaining()
	err := algorithm.Search(ctx, objective, rng)
	if err == nil && objective.peekRemaining() == remaining {
		return share.Errorf("the algorithm ended with no evaluation made")
	}
	return err
}
