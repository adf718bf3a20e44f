package bench

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/record"
)

// A changeDetector notices an edit of a user's task or algorithm while a study runs. It is
// asked after each piece of work and before that is stored, so no record of a second
// version is ever kept. It may be used from several goroutines.
type changeDetector struct {
	plan *resolvedPlan

	mu        sync.Mutex
	witnesses map[string]witnesses // by task
}

// witnesses are genomes whose fitness on a task's first instance is known: those of its
// fingerprint, and then the best of a few runs.
type witnesses struct {
	genomes []functions.Genome
	fitness record.TaskFingerprint
}

const mostWitnesses = fingerprintGenomes + 4

const scriptEdited = " while the study ran: its script was edited"

func newChangeDetector(plan *resolvedPlan) *changeDetector {
	d := &changeDetector{plan: plan, witnesses: map[string]witnesses{}}
	for _, planned := range plan.Tasks {
		if task := plan.tasks[planned.ID]; !task.builtin && len(planned.Fingerprint.Values) > 0 {
			d.witnesses[task.ID] = witnesses{task.fingerprintGenomes(), planned.Fingerprint}
		}
	}
	return d
}

// witness keeps the best genome of a run that has been checked.
func (d *changeDetector) witness(run *record.Run) {
	d.mu.Lock()
	defer d.mu.Unlock()
	w, watched := d.witnesses[run.Task]
	best, found := run.Best()
	if !watched || !found || run.Number != 1 || run.Noisy || run.Crashed() || len(w.genomes) == mostWitnesses {
		return
	}
	if genome, err := d.plan.tasks[run.Task].space.Decode(run.Genome); err == nil {
		w.genomes = append(slices.Clip(w.genomes), genome.At(0))
		w.fitness.Values = append(slices.Clip(w.fitness.Values), []float64{best})
		d.witnesses[run.Task] = w
	}
}

// checkTask returns a record.Change if the task has changed, and another error if it cannot tell.
func (d *changeDetector) checkTask(ctx context.Context, task *ResolvedTask) (err error) {
	if task.scriptChanged != nil && task.scriptChanged() {
		return record.Change{Kind: record.TaskKind, Stored: task.Identity, How: scriptEdited}
	}
	d.mu.Lock()
	w, watched := d.witnesses[task.ID]
	d.mu.Unlock()
	if !watched {
		return nil
	}
	const attempts = 3 // a program that crashes or strays now and then has not changed
	differed := false
	for range attempts {
		var same bool
		same, err = task.stillGives(ctx, task.InstanceSeed(d.plan.Seed, 1), w.genomes, w.fitness)
		if err == nil && same {
			return nil
		}
		differed = differed || err == nil
	}
	if differed {
		how := " while the study ran: it gives the same genomes another fitness"
		return record.Change{Kind: record.TaskKind, Stored: task.Identity, How: how}
	}
	return fmt.Errorf("afterwards the task failed on genomes that it had scored before: %w", err)
}

// checkAlgorithm returns a record.Change if the algorithm has changed.
func (d *changeDetector) checkAlgorithm(ctx context.Context, a *ResolvedAlgorithm) error {
	if a.scriptChanged != nil && a.scriptChanged() {
		return record.Change{Kind: record.AlgorithmKind, Stored: a.Identity, How: scriptEdited}
	}
	standIn, watched := d.plan.standInFor(a.ID)
	if watched && !standIn.stillSearchesAs(ctx, a, d.plan.Algorithm(a.ID).Fingerprint) {
		how := " while the study ran: from the same seed it searches in another way"
		return record.Change{Kind: record.AlgorithmKind, Stored: a.Identity, How: how}
	}
	return nil
}
