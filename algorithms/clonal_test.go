package algorithms

import (
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/calibration"
)

func TestClonalClimbsGradedTasks(t *testing.T) {
	for _, task := range []functions.Task{calibration.NewOneMax(), calibration.NewSphere()} {
		if outcome := run(t, NewClonal(), task, 50000, 1); !outcome.Solved {
			t.Errorf("%T ends at %v", task, outcome.Trace[len(outcome.Trace)-1])
		}
	}
}
