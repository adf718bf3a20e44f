package report

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// longestAnswer is the most characters of a best answer that an overview shows.
const longestAnswer = 240

// writeTaskBlocks gives each task a block, with a row for each of its leading algorithms.
func writeTaskBlocks(s *sheet, a *analysis.Analysis, most int) {
	var answers []analysis.BestAnswer
	if !hasNoVariables(a) || say.Constrained(a.Contests) {
		answers, _ = a.BestAnswers() // one without its genome is given by its fitness alone
	}
	var legend table.Table // has each block's notes once
	for _, c := range a.Contests {
		s.WriteString("\n")
		s.paragraph(c.Task.Label + ": " + say.Describe(c.Task) + ". " + say.Goal(c))
		s.paragraph(say.Advice(c))
		if len(c.Ran()) == 0 {
			continue
		}
		t := say.Entries(c, most)
		s.WriteString(s.printer.Cells(t))
		say.Note(&legend, t.Notes...)
		if len(t.Rows) < len(c.Ran()) {
			s.paragraph("These are " + say.OutOf(len(t.Rows), len(c.Ran())) + " algorithms.")
		}
		if say.Contested(c) && len(a.Contests) > 1 { // else the overview opens with it
			s.paragraph(say.Verdict(c))
		}
		if c.Task.Variables != nil || c.Task.Constrained() {
			s.paragraph(say.BestAnswer(answers, c, longestAnswer))
		}
	}
	if legend.Notes != nil {
		s.WriteString("\n")
		s.paragraph(legend.Notes...)
	}
}

// taskRows says what each group of tasks is.
func taskRows(groups []say.Group) table.Table {
	t := table.Table{
		Title: "The tasks",
		Columns: []table.Column{
			table.Words("task"), table.Words("what it is"), table.Words("genes"), table.Words("budget"), table.Words("runs"),
		},
	}
	for _, g := range groups {
		t.Add(g.Label, g.Description(), say.Genes(g.Contests), say.Budgets(g.Contests), say.RunCounts(g.Contests))
	}
	return t
}

// adviceRows says what the probes found, and what they advise.
func adviceRows(a *analysis.Analysis, groups []say.Group) table.Table {
	t := table.Table{
		Title:   "The probes",
		Columns: []table.Column{table.Words("task"), table.Words("what they found"), table.Words("advice")},
		Notes:   []string{say.AdviceRecord(a.Contests)},
	}
	for _, g := range groups {
		if found, advice := g.Probes(); found+advice != "" {
			t.Add(g.Label, say.Text(found), say.Text(advice))
		}
	}
	return t
}

// resultRows has one measure of each of the leading algorithms on each group of tasks. If that is too
// wide, it has a row for each algorithm instead, provided that this saves lines.
func resultRows(a *analysis.Analysis, d detail, width int) table.Table {
	shown, groups := say.Leading(a, d.algorithms), d.measured(a.Contests)
	m := say.NewMatrix(a, groups[:min(len(groups), d.rows)], shown)
	lines := func(t table.Table, width int) int { return lineCount(table.Printer{Width: width}.Cells(t)) }
	t, turned := m.Table(), m.Turned().Table()
	if n := lines(t, width); n > lines(t, math.MaxInt32) && n > lines(turned, width) {
		t = turned
	}
	t.Title = "The results (* marks each task's best number, significant or not)" +
		say.ShownOf(len(shown), len(a.Study.Algorithms))
	if len(groups) > d.rows {
		t.Title += " (the first " + say.OutOf(d.rows, len(groups)) + " rows)"
	}
	explained := say.Standings(a, 1).Notes
	t.Notes = lists.Filter(t.Notes, func(note string) bool { return !slices.Contains(explained, note) })
	return t
}

// winnerRows says who won each task and how surely, or who won how many of a group. It can show the
// advice too, where that has no table of its own.
func winnerRows(a *analysis.Analysis, groups []say.Group, withAdvice bool) table.Table {
	t := table.Table{Title: "The winners"}
	if withAdvice {
		say.Note(&t, say.AdviceRecord(a.Contests))
	}
	t.Columns = []table.Column{
		table.Words("task"), table.Words("advice").AsDetail(t.Notes == nil), table.Words("winner"), table.Words("how sure"),
	}
	for _, g := range groups {
		_, advice := g.Probes()
		if who, howSure := g.Winners(); howSure != "" {
			t.Add(g.Label, say.Text(advice), say.Text(who), howSure)
		}
	}
	return t
}
