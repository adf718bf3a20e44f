package costly

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/results/record"
)

// slow is the time of an evaluation from which storing it at once, or handing it to another
// process, costs under a twentieth.
const slow = time.Millisecond

var (
	// ErrDiverged says that a resumed search asks for other genomes than its journal has.
	ErrDiverged = errors.New("the search does not repeat its stored evaluations")
	// ErrOutOfTime ends a run at its deadline.
	ErrOutOfTime = errors.New("the time is up")
)

// A DiskError is no fault of the task, and so is not recorded as its crash.
type DiskError struct{ error }

// OnDisk marks an error as a DiskError. It leaves nil as it is.
func OnDisk(err error) error {
	if err == nil {
		return nil
	}
	return DiskError{err}
}

// An Evaluator is the instance of one run. No result depends on how it divides the work.
type Evaluator struct {
	// Pace is the time of an evaluation, as far as that is known.
	Pace time.Duration
	// EndsAtTarget says that nothing is needed after a feasible genome that reaches the task's target.
	EndsAtTarget bool
	// KeepAll keeps the journal even once the task proves quick, when it might fill the disk.
	KeepAll bool
	// Stop, if not nil, may give an error that ends the run before an evaluation begins. The user's Go code then
	// gets one genome at a time, since it cannot be interrupted, and a panic loses all that it was given.
	Stop func() error
	// Observe, if not nil, is told of each evaluation as it ends, one call at a time.
	Observe func(g functions.Genome, score trial.Score)

	task trial.Task
	run  int
	// instance is the run's own, which the caller opens and closes.
	instance trial.Instance
	// chunk is the most genomes that a slow task is given at once, all of which a kill loses.
	// If alwaysChunked is set, a quick task gets no more either.
	chunk         int
	alwaysChunked bool
	// idle, if not nil, lends workers, and helpers are the instances that they have opened.
	idle    *Idle
	helpers []functions.Instance
	// journal, if not nil, is replayed and added to.
	journal *Journal
	asked   int
	// noise is nil unless checkpoints are kept. The last was when the task had been this busy.
	noise        stateful
	checkpointed time.Duration

	mu      sync.Mutex
	made    int
	busy    time.Duration
	flushed time.Time
	// last is the index in the batch after which nothing more is needed.
	last int
}

// New returns the evaluator of a run, which takes the task for slow until a batch has told. It shares the
// batches of an outside task among idle workers. A noisy task stays with one process, since its values may
// depend on those that it has drawn before.
func New(task trial.Task, run int, instance trial.Instance, noisy bool, idle *Idle) *Evaluator {
	e := &Evaluator{Pace: slow, task: task, run: run, instance: instance, chunk: math.MaxInt32}
	outside, isOutside := task.Source.(*program.Task)
	if !isOutside {
		return e
	}
	// A command may draw its noise once for a line, so the lines must not depend on timing.
	isCommand := task.Name == record.ProgramName
	e.chunk, e.alwaysChunked = 1, isCommand && noisy
	if e.alwaysChunked || isCommand && outside.AsksForBatches() {
		e.chunk = outside.Batch()
	}
	if !noisy {
		e.idle = idle
	}
	return e
}

// A span is the genomes of a batch from one index up to another.
type span struct{ from, to int }

// A batch is some genomes, and the room for their fitness and their rows of constraints.
type batch struct {
	genomes         functions.Batch
	fitness, values []float64
	rowLength       int
}

func (b batch) rows(from, to int) []float64 { return b.values[from*b.rowLength : to*b.rowLength] }

// Evaluate implements functions.Instance.
func (e *Evaluator) Evaluate(genomes functions.Batch, fitness []float64) error {
	return e.EvaluateConstrained(genomes, fitness, make([]float64, genomes.Len()*e.instance.Space.RowLength()))
}

// EvaluateConstrained implements functions.Constrained. Genomes after one that reaches the target may get NaN.
func (e *Evaluator) EvaluateConstrained(genomes functions.Batch, fitness, values []float64) error {
	b := batch{genomes, fitness, values, e.instance.Space.RowLength()}
	e.last = genomes.Len()
	missing, err := e.replay(b)
	if err != nil {
		return err
	}
	defer func() { e.asked += genomes.Len() }()
	chunk, workers := genomes.Len(), 1
	if e.Pace >= slow || e.alwaysChunked {
		chunk = e.chunk
	}
	if e.Stop != nil && e.task.Own && e.task.Command == "" {
		chunk = 1
	}
	if e.Pace >= slow && e.idle != nil && genomes.Len() > 1 {
		lent := e.idle.borrow(genomes.Len() - 1)
		defer e.idle.Add(lent)
		workers += lent
		chunk = min(chunk, (genomes.Len()+workers-1)/workers)
	}
	var jobs []span
	for _, s := range missing {
		for from := s.from; from < s.to; from += chunk {
			jobs = append(jobs, span{from, min(from+chunk, s.to)})
		}
	}
	return e.share(min(workers, len(jobs)), jobs, b)
}

// replay fills in what the journal has, and returns what is missing.
func (e *Evaluator) replay(b batch) (missing []span, err error) {
	if j := e.journal; j == nil || len(j.Entries) == 0 || j.Entries[len(j.Entries)-1].Number <= e.asked {
		return []span{{0, b.genomes.Len()}}, nil
	}
	for i := range b.genomes.Len() {
		switch entry, known := e.journal.find(e.asked + i + 1); {
		case known && !entry.Genome.Equal(b.genomes.At(i)):
			return nil, ErrDiverged
		case known:
			b.fitness[i] = entry.Fitness
			copy(b.rows(i, i+1), entry.Constraints)
			e.note(i, entry)
		case len(missing) > 0 && missing[len(missing)-1].to == i:
			missing[len(missing)-1].to++
		default:
			missing = append(missing, span{i, i + 1})
		}
	}
	return missing, nil
}

// share lets some workers take the jobs in order. The first works on the caller's goroutine.
func (e *Evaluator) share(workers int, jobs []span, b batch) error {
	if workers <= 1 {
		for _, job := range jobs {
			if err := e.do(e.instance.Instance, job, b); err != nil {
				return err
			}
		}
		return nil
	}
	queue := make(chan span, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	failures := make([]error, b.genomes.Len())
	work := func(instance functions.Instance) {
		for job := range queue {
			if failures[job.from] = e.do(instance, job, b); failures[job.from] != nil {
				return
			}
		}
	}
	var group sync.WaitGroup
	e.helpers = append(e.helpers, make([]functions.Instance, max(workers-1-len(e.helpers), 0))...)
	for i := range workers - 1 {
		group.Go(func() {
			if e.helpers[i] == nil {
				// The others do the work of one that cannot start.
				e.helpers[i], _ = e.task.Source.Instance(e.task.InstanceSeed(e.run))
			}
			if e.helpers[i] != nil {
				work(e.helpers[i])
			}
		})
	}
	work(e.instance.Instance)
	group.Wait()
	if i := slices.IndexFunc(failures, program.MayBeOutOfStep); i >= 0 {
		return failures[i] // even the hit may be the answer to another genome
	}
	// One worker would have met the first failure, unless it had reached the target before.
	return cmp.Or(failures[:min(e.last+1, len(failures))]...)
}

// do evaluates a span, and keeps the results.
func (e *Evaluator) do(instance functions.Instance, s span, b batch) (err error) {
	if !e.needs(s.from) {
		for i := s.from; i < s.to; i++ {
			b.fitness[i] = math.NaN()
		}
		return nil
	}
	if e.Stop != nil {
		if err := e.Stop(); err != nil {
			return err
		}
	}
	began := time.Now()
	worker := trial.Instance{Instance: instance, Space: e.instance.Space}
	err = worker.EvaluateConstrained(b.genomes.Slice(s.from, s.to), b.fitness[s.from:s.to], b.rows(s.from, s.to))
	if err != nil {
		return e.salvage(s, b, err)
	}
	ended := time.Now()

	e.mu.Lock()
	defer e.mu.Unlock()
	e.made += s.to - s.from
	e.busy += ended.Sub(began)
	e.Pace = ended.Sub(began) / time.Duration(s.to-s.from)
	var unstored error
	for i := s.from; i < s.to; i++ {
		entry := Entry{e.asked + i + 1, b.genomes.At(i), b.fitness[i], b.rows(i, i+1)}
		e.note(i, entry)
		if e.journal != nil && unstored == nil {
			unstored = e.journal.add(entry)
		}
	}
	if err := cmp.Or(unstored, e.tendJournal(ended)); err != nil || e.busy-e.checkpointed < checkpointTime {
		return OnDisk(err)
	}
	return e.Checkpoint()
}

// salvage returns the failure of a span, unless the run ended before the genome at fault. A program that dies
// answers none of a span, whose size depends on timing, so a new instance takes its genomes one at a time.
func (e *Evaluator) salvage(s span, b batch, failure error) error {
	e.mu.Lock()
	e.last = min(e.last, s.to-1)
	e.mu.Unlock()
	if !e.EndsAtTarget || e.task.Command == "" || s.to-s.from == 1 || program.MayBeOutOfStep(failure) {
		return failure
	}
	return e.task.On(e.run, func(fresh trial.Instance) error {
		for i := s.from; i < s.to; i++ {
			if err := e.do(fresh.Instance, span{i, i + 1}, b); err != nil {
				return err
			}
		}
		if e.needs(s.to - 1) {
			return failure // it counts although it has not recurred
		}
		return nil
	})
}

// needs reports whether the run may get as far as genome i of the batch.
func (e *Evaluator) needs(i int) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return i <= e.last
}

// note takes in evaluation i of the batch.
func (e *Evaluator) note(i int, entry Entry) {
	if e.EndsAtTarget && e.task.Reaches(e.instance.Recorded(entry.Fitness)) &&
		e.instance.Space.Violation(entry.Constraints) == 0 {
		e.last = min(e.last, i)
	}
	if e.Observe != nil {
		e.Observe(entry.Genome, e.instance.ScoreOf(entry.Fitness, entry.Constraints))
	}
}

// tendJournal writes what has waited as long as a slow evaluation takes, or drops a quick task's journal.
func (e *Evaluator) tendJournal(now time.Time) error {
	const enoughToJudge = 100
	switch j := e.journal; {
	case j == nil:
	case !e.KeepAll && len(j.Entries) == 0 && e.made >= enoughToJudge && e.busy < time.Duration(e.made)*slow/2:
		e.journal = nil
		return j.replace(nil)
	case now.Sub(e.flushed) >= slow:
		e.flushed = now
		return j.flush()
	}
	return nil
}

// Normalize implements functions.Normalizer.
func (e *Evaluator) Normalize(fitness float64) float64 { return e.instance.Recorded(fitness) }

// Close closes the journal and the other workers' instances.
func (e *Evaluator) Close() (err error) {
	for _, helper := range e.helpers {
		guard.Close(helper, &err)
	}
	e.helpers = nil
	if e.journal != nil {
		err = errors.Join(err, e.journal.close())
	}
	return err
}
