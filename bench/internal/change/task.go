package change

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/results/record"
)

// A Task checks the behaviour of one of a study's tasks. Once it has its fingerprint, it may be used
// from several goroutines.
type Task struct {
	trial.Task
	// Pace and HasTest are what taking the fingerprint has shown.
	Pace    trial.Pace
	HasTest bool

	ctx       context.Context
	allowance allowance

	mu sync.Mutex
	// answer has the witnesses of a good run, which see a change near the optimum, where no fixed genome falls.
	answer []witness
	// noisy says that noise has shown since the fingerprint, so a single value is no witness.
	noisy bool
	// unchecked are the runs that have ended since the last check that passed.
	unchecked []record.Key
}

// NewTask returns the checks of a planned task, in which TakeFingerprint writes what it finds.
func NewTask(ctx context.Context, task trial.Task) *Task {
	t := &Task{Task: task, ctx: ctx}
	t.allowance.charge(fewestWitnesses) // for the end
	return t
}

// fewestWitnesses are scored again on resuming and at the end, whatever is left: an answer and its held-out test.
const fewestWitnesses = 2

// Expect announces a run that will make some evaluations, or 0 if that is not known.
func (t *Task) Expect(run, evaluations int) {
	t.allowance.expected += evaluations
	if LooksForNoise(run, cmp.Or(evaluations, t.Budget)) {
		t.allowance.spent++
	}
}

// take asks the allowance, which a built-in task does not need.
func (t *Task) take(wanted, parts int) int {
	if !t.Own {
		return wanted
	}
	return t.allowance.take(wanted, parts)
}

// CheckFingerprint settles whether a stored fingerprint differs from the task's by noise. It returns a
// store.Change, ErrNoisy or nil.
func (t *Task) CheckFingerprint(stored fingerprint.Behaviour) error {
	now := t.Fingerprint
	for i, g := range fixedGenomes(t.Space(), min(len(stored.Values), len(now.Values))) {
		before, after := firstScore(stored, i), firstScore(now, i)
		if len(before) == len(after) && now.InAnyColumn(fingerprint.Behaviour.ShowsChange, before, after) {
			return t.examine(witness{run: 1, genome: g, known: exactly(before...)}, after)
		}
	}
	return nil
}

// MostStored is the most stored runs that CheckStored can use.
const MostStored = 16

// CheckStored scores the answers of stored runs again, as many of the first as it can afford.
// It returns a store.Change, ErrNoisy or nil.
func (t *Task) CheckStored(runs []record.Run) error {
	var witnesses []witness
	for i := range runs {
		witnesses = append(witnesses, t.witnessesOf(&runs[i])...)
	}
	t.allowance.charge(min(len(witnesses), fewestWitnesses))
	return t.rescore(t.affordable(witnesses))
}

// affordable returns the fewest witnesses, and as many more as a third of the allowance pays for.
func (t *Task) affordable(witnesses []witness) []witness {
	n := min(len(witnesses), fewestWitnesses)
	return witnesses[:n+t.take(len(witnesses)-n, 3)]
}

// AfterRun checks a user's task before a run is kept, if it can afford to. It returns a
// store.Change, ErrNoisy or nil.
func (t *Task) AfterRun(run *record.Run) error {
	const mostWitnesses = 4
	if !t.Own || run.Crashed() {
		return nil
	}
	t.allowance.earn(run.Evaluations)
	t.mu.Lock()
	if run.Noisy && !t.noisy {
		t.noisy, t.answer = true, nil
	}
	t.mu.Unlock()
	checked, err := t.check(func(witnesses []witness) []witness {
		witnesses = slices.DeleteFunc(witnesses, func(w witness) bool { return w.heldOut })
		return witnesses[:t.take(min(len(witnesses), mostWitnesses), 3)]
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	if !checked && err == nil {
		t.unchecked = append(t.unchecked, run.Key)
	}
	own := t.witnessesOf(run)
	merit := func(w []witness) float64 { return t.Sign() * w[0].known[0].low }
	isBetter := len(own) > 0 && len(t.answer) > 0 && run.Number == 1 && cmp.Less(merit(t.answer), merit(own))
	if len(t.answer) == 0 || checked && isBetter {
		t.answer = own
	}
	return err
}

// AtEnd checks a user's task once its walks or all its runs have ended.
func (t *Task) AtEnd() error {
	if !t.Own {
		return nil
	}
	_, err := t.check(t.affordable)
	return err
}

// check scores some chosen witnesses again, and reports whether there were any and they agreed.
func (t *Task) check(choose func([]witness) []witness) (passed bool, err error) {
	t.mu.Lock()
	isSingle := func(w witness) bool { return t.noisy && !w.isNoisy() }
	witnesses := choose(slices.DeleteFunc(slices.Concat(t.answer, t.fixedWitnesses()), isSingle))
	earlier := slices.Clone(t.unchecked)
	t.mu.Unlock()
	if err := t.rescore(witnesses); err != nil || len(witnesses) == 0 {
		return false, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unchecked = slices.DeleteFunc(t.unchecked, func(key record.Key) bool { return slices.Contains(earlier, key) })
	return true, nil
}

// Unchecked returns the runs that may have met a change before it was found.
func (t *Task) Unchecked() []record.Key {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.unchecked)
}
