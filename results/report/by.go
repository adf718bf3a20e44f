package report

import (
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// By returns a table about one or two parameters that vary in the study: "by", "settings", "ranks" or "rank_tests".
func By(a *analysis.Analysis, name string, parameters ...string) (t table.Table, err error) {
	s, err := sweep.By(a, parameters...)
	switch {
	case err != nil:
	case name == "by":
		t = byTable(s)
	case name == "settings":
		t = settings(a, s)
	default:
		t, err = ranksBy(a, s, name)
	}
	if err != nil {
		return t, err
	}
	if len(s.LeftOut) > 0 {
		t.Note("What has no variant that differs in %s alone is left out: %s.", words.And(s.Names()), say.Tasks(s.LeftOut))
	}
	t.Name, t.Acronyms = name, acronyms()
	return say.Prefaced(t, a), nil
}

// byTable has the figures of the summary against the parameters.
func byTable(s *sweep.Sweep) table.Table {
	names := s.Names()
	t := table.Table{
		Title: "Results by " + words.And(names), Label: "by " + strings.Join(names, " "),
		Keys: 2 + len(names), Captions: map[string]string{}, Columns: byColumns(s),
		Notes: []string{
			"Brackets hold 95% intervals. A dash means undefined. Each row is one algorithm's runs on one task.",
			"best_median is the best fitness of the middle run.",
		},
	}
	var entries []contestEntry
	var values [][]any
	for _, chart := range s.Charts {
		target, budget := say.Shared(chart.Contests, say.Target, ""), say.SharedBudget(chart.Contests)
		t.Captions[chart.Label] = say.Joined("; ", say.Direction(chart.Contests[0].Task), target, budget) + "."
		for _, series := range chart.Series {
			for _, p := range series.Points {
				t.Add(byRow(chart.Label, series.Label, p.Contest, p.Entry)...)
				entries = append(entries, contestEntry{p.Contest, p.Entry})
				values = append(values, p.Values)
			}
		}
	}
	explainFeasibility(&t, s.Contests())
	for factor := range s.Factors {
		insertFactor(&t, s, factor, values)
	}
	emboldenBest(&t, entries)
	explain(&t, "ert", "ert is the evaluations spent for each success; lower is better, "+
		"and it is infinite if no run succeeded.")
	explain(&t, "test_median", "test_median is the median score of the runs' answers in their test. "+
		"On a noisy task it takes the place of best_median, which shows lucky draws.")
	explain(&t, "crashes", "A crashed run counts as a failure at the full budget, with the worst fitness.")
	say.Note(&t, say.CopyNote(s.Contests()), say.ImportedResultsNote(s.Contests()))
	return t
}

// byColumns shows a budget or a target only where it varies within a chart. Elsewhere the caption has it.
func byColumns(s *sweep.Sweep) []table.Column {
	contests := s.Contests()
	budgetsDiffer, targetsDiffer := false, false
	for _, chart := range s.Charts {
		budgetsDiffer = budgetsDiffer || say.SharedBudget(chart.Contests) == ""
		targetsDiffer = targetsDiffer || say.Shared(chart.Contests, say.Target, "") == ""
	}
	byTarget := slices.ContainsFunc(s.Factors, func(f sweep.Factor) bool {
		return f.OfTasks && f.Key == record.TargetKey
	})
	aimless := !slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Task.Target != nil })
	imported := say.Any(contests, say.Imported)
	return []table.Column{
		table.Words("task"), table.Words("algorithm"),
		table.Count("runs"), table.Count("feasible"), table.Count("successes").AsDetail(aimless),
		table.Interval("ert").AsDetail(aimless), table.Interval("best_median").AsDistinct(),
		table.Real("violation").AsDetail(!say.Any(contests, say.Infeasible)),
		table.Interval("test_median").AsDistinct().AsDetail(!slices.ContainsFunc(contests, say.Tested)),
		table.Count("budget").AsDetail(!budgetsDiffer && !imported),
		table.Real("target").AsExact().AsDetail(!targetsDiffer || byTarget), say.Crashes("crashes", contests),
	}
}

// insertFactor gives the table a factor's column as its last key, from the values of each row's point. The column
// is text if any value is no number.
func insertFactor(t *table.Table, s *sweep.Sweep, factor int, values [][]any) {
	f, place := s.Factors[factor], 2+factor
	hasWords := slices.ContainsFunc(s.Charts, func(c sweep.Chart) bool { return c.HasWords(factor) })
	parameter := table.Real(f.Name).AsExact()
	if hasWords {
		parameter = table.Words(f.Name)
	}
	if freeName(t.Columns, f.Name) != f.Name {
		parameter.Name = f.QualifiedName()
	}
	parameter.Verbatim = true
	t.Columns = slices.Insert(t.Columns, place, parameter)
	for i, row := range t.Rows {
		value := values[i][factor]
		if value != nil && hasWords {
			value = sweep.Text(value)
		}
		t.Rows[i] = slices.Insert(row, place, value)
	}
}

func byRow(task, algorithm string, c *analysis.Contest, e *analysis.Entry) []any {
	var successes any
	if c.Task.Target != nil && len(e.Runs) > 0 {
		successes = e.Successes()
	}
	return []any{
		task, algorithm, len(e.Runs), e.Feasible, successes, c.ERT(e), c.BestMedian(e), c.Violation(e), c.TestMedian(e),
		e.Budget, say.Optional(c.Task.Target), e.Crashes,
	}
}
