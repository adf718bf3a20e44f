package report

import (
	"cmp"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// missing names the runs that the plan calls for and no record has, so that a part is not taken for the whole.
func missing(a *analysis.Analysis) table.Table {
	t := table.Table{
		Title:   "What has not run yet",
		Columns: []table.Column{table.Words("task"), table.Words("algorithm"), table.Count("missing"), table.Words("which")},
		Notes:   []string{"The other tables hold only what has finished. Run again with --resume to add the rest."},
	}
	if a.Study.Joined {
		t.Note("A pair that no folder planned is listed too, though it may prove not applicable.")
	}
	numbers := map[record.Key][]int{}
	for _, key := range store.Pending(a.Study, record.Shard{}) {
		pair := record.Key{Task: key.Task, Algorithm: key.Algorithm}
		numbers[pair] = append(numbers[pair], key.Number)
	}
	for _, c := range a.Contests {
		if a.Study.Walks > 0 && c.Landscape == nil {
			t.Add(c.Task.Label, nil, 1, "the landscape")
		}
		for _, e := range c.Entries {
			if runs := numbers[record.Key{Task: c.Task.ID, Algorithm: e.Algorithm.ID}]; len(runs) > 0 {
				t.Add(c.Task.Label, e.Algorithm.Label, len(runs), "runs "+words.Abridged(words.Ranges(runs)))
			}
		}
	}
	return t
}

// omitted names what was read but would mislead if it were compared, such as runs that stopped short of a cut.
func omitted(a *analysis.Analysis) table.Table {
	t := table.Table{
		Title:   "What this report leaves out",
		Columns: []table.Column{table.Words("task"), table.Words("algorithm"), table.Words("reason")},
	}
	for _, o := range a.Study.Omissions {
		t.Add(cmp.Or(o.Task, "all"), cmp.Or(o.Algorithm, "all"), o.Reason)
	}
	return t
}
