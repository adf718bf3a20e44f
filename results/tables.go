package results

import (
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/table"
)

// Tables returns every table of the study, from the landscapes to the verdicts.
func (s *Study) Tables() []table.Table {
	contests := s.Contests()
	var judged []judgement
	for _, c := range contests {
		judged = append(judged, judge(c))
	}
	return []table.Table{
		s.tasks(), s.LandscapeTable(), summary(contests), comparisons(judged), s.ranks(judged),
		s.forecasts(contests), winners(judged), s.failures(contests), s.missing(contests),
	}
}

func (s *Study) tasks() table.Table {
	t := table.Table{
		Name: "tasks", Title: "What was searched", Detail: true,
		Columns: table.Columns("task", "(id)", "bits", "reals", "direction", "target", "budget", "runs", "yardsticks"),
	}
	for _, task := range s.Tasks {
		var target any
		if task.Target != nil {
			target = *task.Target
		}
		direction := map[bool]string{false: "maximize", true: "minimize"}[task.Minimize]
		t.Add(task.Label, task.ID, task.Bits, task.Reals, direction, target, task.Budget, task.Runs, task.yardsticks())
	}
	return t
}

func (t *Task) yardsticks() string {
	var parts []string
	for _, y := range t.Yardsticks {
		parts = append(parts, y.Name+" "+table.Precise(y.Fitness))
	}
	return strings.Join(parts, ", ")
}

func (s *Study) failures(contests []*Contest) table.Table {
	t := table.Table{
		Name: "failures", Title: "What crashed", Columns: table.Columns("task", "algorithm", "run", "evaluations", "cause"),
		Notes: []string{"A crashed run counts as a failure at its full budget, and ranks below every other. Once its cause is mended, --retry runs it again."},
	}
	for _, c := range contests {
		if l := s.Landscape(c.Task.ID); l != nil && l.Error != "" {
			t.Add(c.Task.Label, nil, nil, nil, "in the walks: "+l.Error)
		}
		for _, e := range c.Entries {
			for _, run := range e.Runs {
				if run.Error != "" {
					t.Add(c.Task.Label, e.Algorithm.Label, run.Number, run.Evaluations, run.Error)
				}
			}
		}
	}
	return t
}

func (s *Study) missing(contests []*Contest) table.Table {
	t := table.Table{
		Name: "missing", Title: "What has not run yet", Columns: table.Columns("task", "algorithm", "missing", "which"),
		Notes: []string{"The other tables hold only what has finished. Run again with --resume to add the rest."},
	}
	if s.joined {
		t.Note("A pair that no folder planned is listed too, though it may prove not applicable.")
	}
	numbers := map[Key][]int{}
	for _, key := range s.Missing() {
		pair := Key{Task: key.Task, Algorithm: key.Algorithm}
		numbers[pair] = append(numbers[pair], key.Number)
	}
	for _, c := range contests {
		if s.Walks > 0 && s.Landscape(c.Task.ID) == nil {
			t.Add(c.Task.Label, nil, 1, "the landscape")
		}
		for _, e := range c.Entries {
			if missing := numbers[Key{Task: c.Task.ID, Algorithm: e.Algorithm.ID}]; len(missing) > 0 {
				t.Add(c.Task.Label, e.Algorithm.Label, len(missing), "runs "+abridged(words.Ranges(missing)))
			}
		}
	}
	return t
}

func abridged(parts []string) string {
	const most = 8
	if len(parts) > most {
		parts = slices.Replace(parts, most-1, len(parts)-1, "...")
	}
	return strings.Join(parts, ", ")
}
