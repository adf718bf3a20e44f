package costly

import (
	"errors"
	"sync"
	"testing"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/bench/internal/trial"
	"github.com/peakbench/peakbench/functions"
)

// A hitOrFailure reaches the target on the genome 0 and fails on any other, but only once both have begun.
type hitOrFailure struct {
	begun   *sync.WaitGroup
	failure error
}

func (h hitOrFailure) Evaluate(genomes functions.Batch, fitness []float64) error {
	h.begun.Done()
	h.begun.Wait()
	if genomes.Reals()[0] != 0 {
		return h.failure
	}
	fitness[0] = 1
	return nil
}

func TestAFailureAfterTheHitCountsOnlyIfAnswersMayHaveShifted(t *testing.T) {
	for failure, counts := range map[error]bool{errors.New("a crash"): false, program.ErrOutOfStep: true} {
		space := &functions.Space{Bounds: functions.Box(1, 0, 1)}
		instance := hitOrFailure{new(sync.WaitGroup), failure}
		instance.begun.Add(2)
		task := trial.Task{Planned: &trial.Planned{Target: new(1.0)}}
		e := New(task, 1, trial.Instance{Instance: instance, Space: space}, false, nil)
		e.EndsAtTarget, e.idle, e.helpers = true, &Idle{Count: 1}, []functions.Instance{instance}
		genomes := space.NewBatch(2)
		genomes.Reals()[1] = 1
		if err := e.Evaluate(genomes, make([]float64, 2)); (err != nil) != counts {
			t.Errorf("%v gives %v", failure, err)
		}
	}
}
