package analysis

import (
	"math"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/results/internal/trace"
	"github.com/peakbench/peakbench/results/record"
)

// pairedSpeedup is the ratio of the evaluations that two runs on one instance spend to pass
// the worse of their results, summed over the instances.
//
// The baseline's own result cannot be the level, as it is where instances are alike. With one
// run on an instance the baseline would always reach it and an equal algorithm only half the
// time, which would give that a speed-up of 0.36. This rule treats both runs the same.
func (c *Contest) pairedSpeedup(e, baseline *Entry) Estimate {
	var theirs, ours []float64
	flat := 0 // the baseline's runs whose first guess was as good as their result
	for _, instance := range baseline.instances {
		ofBaseline, ofEntry := baseline.onInstance[instance], e.onInstance[instance]
		for k := range min(len(ofBaseline), len(ofEntry)) {
			theirRun, ourRun := baseline.sample[ofBaseline[k]], e.sample[ofEntry[k]]
			theirs = append(theirs, c.evaluationsToPass(theirRun, ourRun))
			ours = append(ours, c.evaluationsToPass(ourRun, theirRun))
			if meritBy(c.Task, theirRun, 1) >= c.cappedMerit(theirRun) {
				flat++
			}
		}
	}
	switch {
	case 2*flat >= len(theirs):
		return stats.Point(math.NaN())
	case e == baseline:
		return stats.Point(1)
	}
	return stats.Ratio(theirs, ours)
}

func (c *Contest) cappedMerit(r *record.Run) float64 {
	return min(meritBy(c.Task, r, float64(c.Task.Budget)), trace.TargetMerit(c.Task))
}

// evaluationsToPass returns when a run got past its rival's result, or got to it if both
// end with the same. The run with the worse result is charged the whole budget.
func (c *Contest) evaluationsToPass(run, rival *record.Run) float64 {
	own, level := c.cappedMerit(run), c.cappedMerit(rival)
	switch {
	case own < level || math.IsInf(own, -1):
		return float64(c.Task.Budget)
	case own > level:
		level = math.Nextafter(level, own)
	}
	return runtimeTo(level, c.Task, run).spent
}
