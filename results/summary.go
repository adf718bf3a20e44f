package results

import (
	"math"

	"github.com/peakbench/peakbench/results/table"
)

func summary(contests []*Contest) table.Table {
	t := table.Table{
		Name: "summary", Title: "How each search did", Keys: 2, Captions: map[string]string{},
		Columns: table.Columns("task", "algorithm", "runs", "successes", "ert±", "best_median±", "speedup±",
			"(speedup_level)", "(budget)", "(crashes)", "(status)"),
		Notes: []string{
			"Brackets hold 95% intervals, from resampling whole runs. A dash means undefined.",
			"ert is the evaluations spent for each success; lower is better. best_median is the best fitness of the middle run.",
			"speedup is how many times sooner than random search an algorithm reaches the level given for the task. " +
				"It grows with the budget, so compare it only at equal budgets.",
		},
	}
	for _, c := range contests {
		task, level := c.Task, c.Level()
		t.Captions[task.Label] = task.caption(level)
		for _, e := range c.Entries {
			label := e.Algorithm.Label
			if reason := task.Unsuited[e.Algorithm.ID]; reason != "" {
				t.Add(task.Label, label, 0, nil, nil, nil, nil, nil, task.Budget, 0, "not applicable")
				t.Note("%s is not applicable to %s: %s.", label, task.Label, reason)
				continue
			}
			var successes any
			if task.Target != nil {
				successes = e.Successes()
			}
			status := "complete"
			if len(e.Runs) < task.Runs {
				status = "incomplete"
			}
			t.Add(task.Label, label, len(e.Runs), successes, c.ERT(e), c.BestMedian(e), c.Speedup(e), level, task.Budget, e.Crashes(), status)

			if e.Crashes() > 0 {
				t.Note("%s crashed in %d of %d runs on %s.", label, e.Crashes(), len(e.Runs), task.Label)
			}
			if len(e.Runs) > 0 && len(e.Runs) < 10 {
				t.Note("With fewer than 10 runs, resampled intervals are narrower than they should be.")
			}
			if task.Chance > 0 && e.Algorithm.Caveat != "" {
				t.Note("%s", e.Algorithm.Caveat)
			}
		}
	}
	return t
}

func (t *Task) caption(level float64) string {
	caption := "higher is better"
	if t.Minimize {
		caption = "lower is better"
	}
	if t.Target != nil {
		caption += "; target " + table.Precise(*t.Target)
	} else {
		caption += "; no target"
	}
	caption += "; budget " + table.Number(float64(t.Budget))
	if !math.IsNaN(level) {
		caption += "; speed-up to level " + table.Precise(level)
	}
	if t.Chance > 0 {
		return caption + ". Yardstick: random search needs " + table.Number(1/t.Chance) +
			" evaluations on average, and no search can need fewer than half as many."
	}
	if len(t.Yardsticks) > 0 {
		caption += ". Yardsticks: " + t.yardsticks()
	}
	return caption + "."
}
