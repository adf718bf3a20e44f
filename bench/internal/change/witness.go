package change

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

// ErrNoisy says that a task has shown noise where none was known.
var ErrNoisy = errors.New("the task is noisy")

// A witness is a genome whose score on one instance is known.
type witness struct {
	// run is the number of a run that met the instance.
	run    int
	genome functions.Genome
	// known has the fitness, and then as many of the constraints as are known.
	known   []span
	heldOut bool
	// reliable says that it comes from a long run in which no evaluation failed, so a failure is evidence.
	reliable bool
}

// A span is what is known of one number: its value, or under noise a range. It is NaN if nothing is.
type span struct{ low, high float64 }

func (s span) isRange() bool { return s.low < s.high }

func exactly(values ...float64) (spans []span) {
	for _, x := range values {
		spans = append(spans, span{x, x})
	}
	return spans
}

func (w witness) isNoisy() bool { return slices.ContainsFunc(w.known, span.isRange) }

// fixedWitnesses returns those of the task's fingerprint.
func (t *Task) fixedWitnesses() (all []witness) {
	f := t.Fingerprint
	for i, g := range fixedGenomes(t.Space(), len(f.Values)) {
		w := witness{run: 1, genome: g}
		for j := range 1 + len(f.Constraints) {
			// Beside a range, a single value is a number without noise.
			known := span{math.NaN(), math.NaN()}
			if values := f.Column(j).Values[i]; len(values) >= fingerprint.NoisyRepeats || len(values) == 1 {
				known = span{slices.Min(values), slices.Max(values)}
			}
			w.known = append(w.known, known)
		}
		if w.isNoisy() || !f.Noisy && len(f.Values[i]) > 0 {
			all = append(all, w)
		}
	}
	return all
}

// witnessesOf returns those of a run that has its genomes: its answer or its closest genome, and any held-out test.
func (t *Task) witnessesOf(run *record.Run) []witness {
	const longRun = 100
	answer, err := t.Space().Decode(store.AnswerText(run))
	if err != nil || !run.HasValues() || run.Crashed() {
		return nil
	}
	w := witness{run: run.Number, genome: answer.At(0)}
	switch {
	case run.TestRange != nil && run.TestRange[0] < run.TestRange[1]:
		w.known = []span{{run.TestRange[0], run.TestRange[1]}}
		return []witness{w}
	case run.Noisy || t.Fingerprint.Noisy:
		return nil
	}
	best, found := run.Best()
	if !found {
		best = math.NaN()
	}
	w.known = slices.Concat(exactly(best), exactly(run.Constraints...))
	w.reliable = run.Evaluations >= longRun && run.FailedEvaluations != nil && *run.FailedEvaluations == 0
	if run.Test == nil {
		return []witness{w}
	}
	return []witness{w, {run: w.run, genome: w.genome, known: exactly(*run.Test), heldOut: true}}
}

func (w witness) score(in trial.Instance) (trial.Score, error) {
	if w.heldOut {
		test, err := in.Test(w.genome)
		return trial.Score{test}, err
	}
	return in.Score(w.genome)
}

// side is -1 or 1 for a score whose column j is below or above what is known, 0 for one that agrees,
// and NaN for a failure that is evidence.
func (w witness) side(score trial.Score, j int, f fingerprint.Behaviour) float64 {
	nearest := min(max(score[j], w.known[j].low), w.known[j].high)
	switch {
	case score.Failed() && w.reliable:
		return math.NaN()
	case f.Column(j).ShowsChange(score[j], nearest):
		return math.Copysign(1, score[j]-nearest)
	}
	return 0
}

// rescore scores witnesses again, and returns a store.Change, ErrNoisy or nil.
func (t *Task) rescore(witnesses []witness) error {
	for len(witnesses) > 0 {
		// Neighbours on one instance share a start of the program.
		n := 1
		for n < len(witnesses) && witnesses[n].run == witnesses[0].run {
			n++
		}
		for i, score := range t.scores(witnesses[:n], 0) {
			if err := t.examine(witnesses[i], score); err != nil {
				return err
			}
		}
		witnesses = witnesses[n:]
	}
	return nil
}

// examine settles the doubts that a new score of a witness raises. Each costs calls, and noise raises one
// in 2 columns of 11, so it takes only the first among the exact columns, and the first among the others.
func (t *Task) examine(w witness, score trial.Score) error {
	for _, ranged := range []bool{false, true} {
		for j, known := range w.known[:min(len(w.known), len(score))] {
			if known.isRange() != ranged || w.side(score, j, t.Fingerprint) == 0 {
				continue
			}
			if err := t.settle(w, j, score); err != nil {
				return err
			}
			break
		}
	}
	return nil
}

// scores returns those of witnesses on one instance, or none if the task crashes.
func (t *Task) scores(witnesses []witness, replica int) (scores []trial.Score) {
	err := t.OnReplica(witnesses[0].run, replica, func(in trial.Instance) error {
		for _, w := range witnesses {
			score, err := w.score(in)
			if err := errors.Join(err, context.Cause(t.ctx)); err != nil {
				return err
			}
			scores = append(scores, score)
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return scores
}

// settle decides a doubt about column j by more scores, from new instances.
//
// Under noise they must all lie on one side of the known range. That needs no model of the noise:
// beside a range of 10 values, chance does it once in 176,000 doubts.
func (t *Task) settle(w witness, j int, first trial.Score) error {
	f, noisy := t.Fingerprint, w.known[j].isRange()
	values := []float64{first[j]}
	// The first two starts have few scores, since one that agrees ends the doubt. The last is a whole
	// new one, a moment later, which shows a value that is drawn at each import or read from the clock.
	replicas := []int{0, 0, program.Restart}
	if noisy {
		replicas = []int{1, 2, 3}
	}
	for i, n := range []int{1, 2, fingerprint.NoisyRepeats - 3} {
		if replicas[i] == program.Restart && t.Command != "" {
			time.Sleep(clockTick)
		}
		more := t.scores(slices.Repeat([]witness{w}, n), replicas[i])
		t.allowance.charge(n)
		for _, score := range more {
			values = append(values, score[j])
		}
		onOtherSide := func(score trial.Score) bool { return cmp.Compare(w.side(score, j, f), w.side(first, j, f)) != 0 }
		varies := slices.ContainsFunc(values, func(x float64) bool { return f.Column(j).ShowsNoise(x, first[j]) })
		switch {
		case varies && !noisy && !w.heldOut:
			return ErrNoisy
		case len(more) == 0, varies && !noisy, slices.ContainsFunc(more, onOtherSide):
			return nil
		}
	}
	how := ": it gives the same genomes another fitness"
	if j > 0 {
		how = ": it gives the same genomes other values of its constraints"
	}
	if w.heldOut {
		how = ": its held-out test gives a stored answer another score"
	}
	if slices.Sort(values); noisy && len(slices.Compact(values)) <= fingerprint.NoisyRepeats/2 {
		return nil // a cache has given few values many times
	}
	return store.Change{Kind: record.TaskKind, Stored: t.Identity, How: how}
}
