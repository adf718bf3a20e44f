package change

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

const (
	// slowestReplay bounds the search's own time where the task is built in, and so free.
	slowestReplay = 2 * time.Second
	// longestRehearsal covers several generations of a usual population.
	longestRehearsal = 1024
	// slowestRehearsal bounds the task's time in it, since the user is still waiting for an estimate.
	slowestRehearsal = 50 * time.Millisecond
	// clockTick is enough for a seed such as time(NULL) to change.
	clockTick = 1100 * time.Millisecond
)

// An Algorithm checks the behaviour of a user's algorithm.
type Algorithm struct {
	*record.Algorithm
	Source algorithms.Algorithm
	Pace   trial.Pace

	// rehearsal is the start of a run that is still to come, or nil.
	rehearsal *replay
}

// A Search is one run of the study, and how to make it.
type Search struct {
	Task     *Task
	Key      record.Key
	Settings algorithms.Settings
}

// CheckStored replays a stored run as far as it can afford, and returns a store.Change or nil.
func (a *Algorithm) CheckStored(s Search, stored *record.Run) error {
	const replays = 2 // the second confirms a difference
	now := a.replay(s, s.Task.take(replays*stored.Evaluations, 2)/replays)
	how := fmt.Sprintf(": its stored run %d on %s now goes another way", s.Key.Number, s.Task.Label)
	return a.compare(s, stored, now, how)
}

// Rehearse makes the start of the last of the runs that are to come. A replay at the study's end
// would overwrite what the search saves as it goes, but what a rehearsal writes, the run writes again.
//
// It finds out whether the algorithm follows its seed, and sets Repeats.
func (a *Algorithm) Rehearse(last Search) {
	const replays = 3 // from the run's seed, from another, and from its own again
	affordable := max(int(slowestRehearsal/max(last.Task.Pace.Evaluation, 1)), 2)
	evaluations := last.Task.take(replays*min(affordable, longestRehearsal, last.Settings.Budget), 2) / replays
	reseeded := last
	reseeded.Settings.SearchSeed++
	first := a.replay(last, evaluations)
	if first.Evaluations == 0 {
		return
	}
	other, again := a.replay(reseeded, evaluations), a.replay(last, evaluations)
	if !first.agrees(again) {
		return
	}
	a.rehearsal = first
	// A clock that has moved on between two replays cannot give a third the first one's seed.
	if !first.agrees(other) {
		a.Repeats = max(a.Repeats, min(first.Evaluations, again.Evaluations))
	}
}

// AfterRun compares a run with its rehearsal, if it had one, and returns a store.Change or nil.
func (a *Algorithm) AfterRun(s Search, run *record.Run) error {
	if a.rehearsal == nil || a.rehearsal.Key != run.Key || run.Crashed() || run.Noisy {
		return nil
	}
	if !store.Diverge(s.Task.Fingerprint, &a.rehearsal.Run, run, math.MaxInt) {
		return nil
	}
	now := a.replay(s, a.rehearsal.Evaluations)
	return a.compare(s, &a.rehearsal.Run, now, ": from the same seed it searches in another way")
}

// compare returns a store.Change if a replay diverges from what was known, and a later one agrees with it.
func (a *Algorithm) compare(s Search, known *record.Run, now *replay, how string) error {
	if !store.Diverge(s.Task.Fingerprint, known, &now.Run, math.MaxInt) {
		return nil
	}
	if a.Repeats == 0 {
		time.Sleep(clockTick)
	}
	if again := a.replay(s, now.Evaluations); again.Evaluations == 0 || !now.agrees(again) {
		return nil
	}
	return store.Change{Kind: record.AlgorithmKind, Stored: a.Identity, How: how}
}

// A replay is the start of a run. As the instance of that run it records every evaluation, and then
// fails, so that the search is killed and not told that its run is over.
type replay struct {
	record.Run
	instance trial.Instance
	sign     float64
	limit    int
	values   [][2]float64 // the fitness and the violation of the first evaluations
	began    time.Time    // at the first evaluation
	waited   time.Duration
}

var errReplayed = errors.New("the replay is long enough")

func (a *Algorithm) replay(s Search, evaluations int) *replay {
	r := &replay{Run: record.Run{Key: s.Key, FailedEvaluations: new(0)}, sign: s.Task.Sign(), limit: evaluations}
	if evaluations == 0 {
		return r
	}
	// However the search ends, what it has evaluated is evidence.
	_ = s.Task.On(s.Key.Number, func(in trial.Instance) error {
		r.instance = in
		started := time.Now()
		endless := trial.Endless{Task: s.Task.Searched} // a target would end the search in the normal way
		_, err := algorithms.RunInstance(program.AsCheck(s.Task.ctx), a.Source, endless, r, s.Settings)
		if r.Evaluations > 0 {
			a.Pace.Start = r.began.Sub(started)
			a.Pace.Evaluation = (time.Since(r.began) - r.waited) / time.Duration(r.Evaluations)
		}
		return err
	})
	return r
}

// Evaluate implements functions.Instance.
func (r *replay) Evaluate(genomes functions.Batch, fitness []float64) error {
	return r.EvaluateConstrained(genomes, fitness, make([]float64, genomes.Len()*r.instance.Space.RowLength()))
}

// EvaluateConstrained implements functions.Constrained.
func (r *replay) EvaluateConstrained(genomes functions.Batch, fitness, values []float64) error {
	space := r.instance.Space
	now := time.Now()
	if r.Evaluations == 0 {
		r.began = now
	}
	n := min(genomes.Len(), r.limit-r.Evaluations)
	if err := r.instance.EvaluateConstrained(genomes.Slice(0, n), fitness[:n], values[:n*space.RowLength()]); err != nil {
		return err
	}
	r.waited += time.Since(now)
	for i, raw := range fitness[:n] {
		r.add(r.instance.Recorded(raw), space.Violation(values[i*space.RowLength():][:space.RowLength()]))
	}
	if r.Evaluations == r.limit || time.Since(r.began)-r.waited > slowestReplay {
		return errReplayed
	}
	return nil
}

func (r *replay) add(value, violation float64) {
	r.Evaluations++
	if len(r.values) < longestRehearsal {
		r.values = append(r.values, [2]float64{value, violation})
	}
	evaluation := float64(r.Evaluations)
	switch best, found := r.Best(); {
	case math.IsNaN(value) || math.IsNaN(violation):
		*r.FailedEvaluations++
	case violation == 0 && (!found || r.sign*value > r.sign*best):
		r.Trace = append(r.Trace, [2]float64{evaluation, value})
	case !found && violation < r.ViolationBy(evaluation):
		r.Approach = append(r.Approach, [2]float64{evaluation, violation})
	}
}

// agrees reports whether two replays are the same for as long as both went on.
func (r *replay) agrees(other *replay) bool {
	beginAlike := func(a, b [][2]float64) bool {
		n := min(len(a), len(b))
		return slices.Equal(a[:n], b[:n])
	}
	return beginAlike(r.values, other.values) && beginAlike(r.Approach, other.Approach) && beginAlike(r.Trace, other.Trace)
}
