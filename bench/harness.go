package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

const (
	maxWorkers = 4096
	maxShards  = 100_000
)

// A UsageError is a mistake in a plan or a call, found before any work began.
type UsageError = usage.Error

// A Harness runs plans. The zero Harness knows the built-in tasks and algorithms,
// uses every core and stores nothing.
type Harness struct {
	// Tasks and Algorithms add names, or take the place of built-in ones other than random. A study
	// notices by itself when their behaviour changes. A method Revision() int can also declare a change.
	Tasks      map[string]functions.Task
	Algorithms map[string]algorithms.Algorithm

	// Dir is the folder that keeps the study, with each record as it is finished.
	Dir string
	// Resume runs only what the study in Dir lacks, after adding the plan to it.
	Resume bool
	// Retry, with Resume, also runs again what crashed, and every run of a task or
	// algorithm that has changed. The old records of those are kept aside.
	Retry bool
	// AcceptChange goes on with a task or algorithm that has changed, and keeps the
	// runs of both versions. Reports then say so.
	AcceptChange bool
	// Shard limits the work to one part of the study. Shard 0 does the walks.
	Shard record.Shard

	// Timeout is how long an outside program may take over one evaluation or message.
	// Zero means DefaultTimeout.
	Timeout time.Duration
	// Python runs the py: files. If it is empty, that is $PEAKBENCH_PYTHON, or else python3.
	Python string
	// Workers changes no result. Zero means one for each core.
	Workers int
	// Progress, if not nil, is told of each piece of work done, one call at a time.
	Progress func(stage string, done, total int)
	// Notify, if not nil, is given what the user should know before the work begins.
	Notify func(note string)
	// Estimate, if not nil, is told before the walks and runs how long they are likely to take.
	Estimate func(Estimate)

	// repeats is the folder of a study whose copies of Python files run in place of the files.
	repeats string
}

func (h Harness) check() error {
	switch shard := h.Shard; {
	case h.Workers < 0 || h.Workers > maxWorkers:
		return fmt.Errorf("workers must be from 1 to %d, or 0 for every core, not %d", maxWorkers, h.Workers)
	case shard != record.Shard{} && (shard.Index < 0 || shard.Index >= shard.Count || shard.Count > maxShards):
		return fmt.Errorf("a shard must be I/N with N from 1 to %d and I from 0 to N-1, not %d/%d",
			maxShards, shard.Index, shard.Count)
	case h.Dir == "" && (h.Resume || shard.Count > 0):
		return errors.New("resuming and shards need the study's folder; name it with --out")
	}
	return nil
}

func (h Harness) notify(format string, args ...any) {
	if h.Notify != nil {
		h.Notify(fmt.Sprintf(format, args...))
	}
}

// Run measures the plan's landscapes, makes the forecasts, and then runs the searches.
//
// A wrong plan gives a [UsageError] before any work. A run that crashes is recorded and
// is no error: see the study's Failures. If the context ends, the disk fails, or a task or
// algorithm changes, Run returns the cause together with what has finished.
func (h Harness) Run(ctx context.Context, plan Plan) (_ *results.Study, err error) {
	ctx, endPrograms := context.WithCancel(ctx)
	defer endPrograms()
	r, err := h.resolve(ctx, plan)
	if err != nil {
		return nil, err
	}
	if r.optimization != nil {
		if err := r.checkIsOneRun(); err != nil {
			return nil, err
		}
	}
	if err := h.prepare(ctx, r); err != nil {
		return nil, err
	}
	if err := r.raiseBudget(); err != nil {
		return nil, err
	}
	records := &record.Study{Manifest: r.Manifest}
	records.Tasks, records.Algorithms = slices.Clone(r.Tasks), slices.Clone(r.Algorithms) // the runner amends them
	var writer *store.Writer
	if h.Dir != "" {
		if writer, records, err = store.Open(h.Dir, &r.Manifest, h.Shard, h.Resume); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, writer.Close()) }()
	}
	h.notifyOfPlan(&records.Manifest)
	isKept := h.Dir != "" && r.optimization == nil
	if isKept {
		if err := errors.Join(keepPlan(h.Dir, &records.Manifest), r.keepSources(true)); err != nil {
			return nil, err
		}
	}
	err = (&runner{Harness: h, plan: r, study: records, writer: writer}).run(ctx)
	if isKept { // the runs may have imported more
		err = errors.Join(err, keepPlan(h.Dir, &records.Manifest), r.keepSources(false))
	}
	if err == nil && plan.repeats != "" && h.Shard.Count == 0 {
		err = h.tellAgreement(records, plan.repeats)
	}
	return &results.Study{Study: *records}, err
}

// notifyOfPlan says where an algorithm cannot work, and where the runs are too few for any verdict.
func (h Harness) notifyOfPlan(m *record.Manifest) {
	if s, short := analysis.TooFewRuns(m); short && len(m.Algorithms) > 1 {
		where := words.Abridged(s.Tasks)
		if len(s.Tasks) == len(m.Tasks) && len(s.Tasks) > 1 {
			where = "a single task"
		}
		h.notify("With --runs %d, %d algorithms cannot reach any verdict on %s; --runs %d can",
			s.Runs, s.Algorithms, where, s.Needed)
	}
	for _, group := range m.Unsuited() {
		h.notify("%s is not applicable to %s: %s", group.Algorithm, words.Abridged(group.Tasks), group.Reason)
	}
}
