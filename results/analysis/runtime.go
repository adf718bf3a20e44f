package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// A runtime is the evaluations that a run spent on the way to some merit.
type runtime struct {
	spent   float64
	reached bool
}

// runtimeTo returns the first evaluation that reaches a merit, or else the run's length.
// A crashed run fails at its full budget.
func runtimeTo(merit float64, task *record.Task, r *record.Run) runtime {
	if r.Crashed() {
		return runtime{spent: float64(task.Budget)}
	}
	if first := trace.FirstReaching(merit, task, r); first < len(r.Trace) {
		return runtime{r.Trace[first][0], true}
	}
	return runtime{spent: float64(r.Evaluations)}
}

// weight balances the instances as COCO does: each counts the same, however many runs met it.
func (e *Entry) weight(r *record.Run) float64 { return 1 / float64(len(e.onInstance[r.Instance])) }

// ERT estimates the expected running time to the task's target: all evaluations spent,
// over the successes (Hansen et al. 2021). It is undefined without a target. It is so on a
// noisy task too, where every run spends its budget and no trace shows when it truly got there.
func (c *Contest) ERT(e *Entry) Estimate {
	if c.Task.Target == nil || c.Noisy || len(e.sample) == 0 {
		return stats.Point(math.NaN())
	}
	spent := make([]float64, len(e.sample))
	successes := make([]float64, len(e.sample))
	for i, run := range e.sample {
		t := runtimeTo(trace.TargetMerit(c.Task), c.Task, run)
		spent[i] = e.weight(run) * t.spent
		if t.reached {
			successes[i] = e.weight(run)
		}
	}
	return stats.Ratio(spent, successes)
}
