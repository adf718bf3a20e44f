package algorithms

import (
	"sync/atomic"

	"github.com/peakbench/peakbench/functions"
)

// audited returns an objective that confirms no search's answer once a user's wrapper has changed, withheld or
// added a genome. The search then knows other genomes than the task, and nothing translates its answer.
func audited(objective Objective) Objective {
	if needsAudit(objective) {
		return &auditedObjective{Objective: objective}
	}
	return objective
}

// needsAudit reports whether an objective may hide a user's wrapper that nothing audits yet.
func needsAudit(objective Objective) bool {
	switch o := objective.(type) {
	case *limitedObjective:
		return needsAudit(o.Objective)
	case *countingObjective, *auditedObjective, *pollingObjective, *incumbent, *ledger, *regionWatch, reshapedObjective:
		return false // each of these wrappers is made around the run, or around what audited returned
	}
	return true
}

type auditedObjective struct {
	Objective
	altered atomic.Bool
}

func (a *auditedObjective) Evaluate(genomes functions.Batch, fitness []float64) (int, error) {
	want := a.received() + checksum(genomes) // beforehand, since a wrapper may repair in place
	n, err := a.Objective.Evaluate(genomes, fitness)
	// A batch that the budget cut short need not have arrived whole.
	if n == genomes.Len() && a.received() != want {
		a.altered.Store(true)
	}
	return n, err
}

func (a *auditedObjective) beginSearch() (end func()) {
	confirm := a.Objective.beginSearch()
	return func() {
		if !a.altered.Load() {
			confirm()
		}
	}
}

// checksum is a sum of hashes, so that a wrapper may split a batch or change its order.
func checksum(genomes functions.Batch) (sum uint64) {
	for i := range genomes.Len() {
		sum += hashGenome(genomes.At(i), nil)
	}
	return sum
}

// An inbox keeps the checksum of the genomes that an objective is given. It begins when it is first read, so
// that a run without a user's wrapper hashes nothing.
type inbox struct {
	open atomic.Bool
	sum  atomic.Uint64
}

func (in *inbox) add(genomes functions.Batch) {
	if in.open.Load() {
		in.sum.Add(checksum(genomes))
	}
}

func (in *inbox) read() uint64 {
	in.open.Store(true)
	return in.sum.Load()
}

func (c *countingObjective) received() uint64 { return c.inbox.read() }
