package survey

import (
	"sync"

	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/internal/stats"
)

// An Observer is told of evaluations, from any goroutine.
type Observer func(g functions.Genome, score trial.Score)

func ignore(functions.Genome, trial.Score) {}

// Repeatably does a part of the survey, so that it ends as it would with one worker. The fingerprint misses noise
// that shows only near the optimum, so the work tells the observer of its evaluations. If the best of them
// was a draw, the work is done again, and t keeps to one worker.
func (t *Task) Repeatably(work func(Observer) error) error {
	if t.Command == "" || t.Sampler.Workers == 1 {
		return work(ignore)
	}
	var (
		mu    sync.Mutex
		best  functions.Genome
		found trial.Score
	)
	err := work(func(g functions.Genome, score trial.Score) {
		mu.Lock()
		defer mu.Unlock()
		if stats.IsFinite(score[0]) && (found == nil || t.Sign()*score[0] > t.Sign()*found[0]) {
			best, found = g.Clone(), score
		}
	})
	if err != nil || found == nil || t.repeats(best, found) {
		return err
	}
	t.Sampler.Workers = 1
	t.Sampler.Progress = func() {} // the work has been counted
	return work(ignore)
}

// repeats reports whether a genome gets the same score again, with other noise if there is any.
func (t Task) repeats(g functions.Genome, score trial.Score) bool {
	var again trial.Score
	err := t.OnReplica(1, 1, func(instance trial.Instance) (err error) {
		again, err = instance.Score(g)
		return err
	})
	return err == nil && !again.Failed() && !t.Fingerprint.InAnyColumn(fingerprint.Behaviour.ShowsNoise, score, again)
}
