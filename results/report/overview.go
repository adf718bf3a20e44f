package report

import (
	"io"
	"strings"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// overviewLines is the most that an overview takes at 100 columns. With the two lines that a
// run writes to standard error, that makes 80.
const overviewLines = 78

// An Overview writes a study for the terminal: what the walks forecast and whether that held, the
// answer, what went wrong, and then the results, the winners and the tasks. The larger the study,
// the less it says of each task, so that it stays within 80 lines.
type Overview struct {
	// Width is the number of the terminal's columns. Zero stands for 100.
	Width int
	// Command reports on the study again, and is safe to print. The overview ends with it, and
	// with the flags that show more. It may be empty.
	Command string
	// Bold shows the best numbers in bold too.
	Bold bool
}

// A detail is how much an overview shows.
type detail struct {
	// described groups the tasks where they are described, and measured where their results are given.
	described, measured func([]*analysis.Contest) []say.Group
	// rows and algorithms are the most that a table shows.
	rows, algorithms int
	// blocks gives each task a block of its own, and probes has a table of what those found.
	blocks, probes bool
}

// details returns those that may suit a number of tasks, from the fullest. The probes go before tasks are
// grouped, and tasks are grouped before any algorithm is left out. The last of them fits any study.
func details(tasks int) (all []detail) {
	const mostBlocks, mostRows, fewRows = 6, 14, 6
	for _, algorithms := range []int{say.MostAlgorithms, 12, 6} {
		add := func(described, measured func([]*analysis.Contest) []say.Group) {
			for _, probes := range []bool{true, false} {
				all = append(all, detail{
					described: described, measured: measured, rows: tasks, algorithms: algorithms, probes: probes,
				})
			}
		}
		if tasks <= mostBlocks {
			all = append(all, detail{described: say.Singly, rows: tasks, algorithms: algorithms, blocks: true})
		}
		if tasks <= mostRows {
			add(say.Singly, say.Singly)
		}
		add(say.ByKind, say.BySize)
		add(say.ByFamily, say.ByFamily)
	}
	for rows := min(tasks, fewRows); rows > 0; rows-- {
		algorithms := min(rows+1, say.MostNamed)
		all = append(all, detail{described: say.ByFamily, measured: say.ByFamily, rows: rows, algorithms: algorithms})
	}
	return all
}

// Write writes the fullest overview that fits. The terminal's width changes the wrapping, but not what is said.
func (o Overview) Write(w io.Writer, a *analysis.Analysis) error {
	var chosen detail
	for _, chosen = range details(len(a.Contests)) {
		if lineCount(o.text(a, chosen, 0)) <= overviewLines {
			break
		}
	}
	_, err := io.WriteString(w, o.text(a, chosen, o.Width))
	return err
}

func lineCount(text string) int { return strings.Count(text, "\n") }

// A sheet mixes paragraphs with tables, and spends fewer lines on a table than a table.Printer does.
type sheet struct {
	strings.Builder
	printer table.Printer
}

// paragraph adds the sentences that are not empty, if there are any.
func (s *sheet) paragraph(sentences ...string) {
	if text := say.Joined(" ", sentences...); text != "" {
		s.WriteString(s.printer.Paragraph(text))
	}
}

// table adds one that has rows, after an empty line.
func (s *sheet) table(t table.Table) {
	if len(t.Rows) > 0 {
		s.WriteString("\n" + s.printer.Paragraph(t.Title) + s.printer.Cells(t))
		s.paragraph(t.Notes...)
	}
}

func (o Overview) text(a *analysis.Analysis, d detail, width int) string {
	s := &sheet{printer: table.Printer{Width: width, Bold: o.Bold}}
	groups := d.described(a.Contests)
	forecasts := say.FirstRows(say.Forecasts(groups), d.rows)
	// Whoever studies one task of their own, or runs no GA, asks only which algorithm to use.
	forecastsFirst := len(a.Contests) > 1 && len(forecasts.Rows) > 0 && say.Any(a.Contests, isSubject)

	s.paragraph(say.Preface(a)...)
	if forecastsFirst {
		s.paragraph(forecasts.Title)
		s.WriteString(s.printer.Cells(forecasts))
		s.paragraph(forecasts.Notes...)
		s.WriteString("\n")
	}
	s.paragraph(say.Answer(a))
	for _, w := range say.Warnings(a) {
		s.paragraph("Warning: " + w.Text + " See --table " + w.Table + ".")
	}
	s.paragraph(say.Remarks(a))
	s.paragraph(movesSentence(a.Contests))
	if !forecastsFirst {
		s.table(forecasts)
	}

	s.table(say.Standings(a, d.algorithms))
	if d.blocks {
		writeTaskBlocks(s, a, d.algorithms)
	} else {
		s.table(resultRows(a, d, width))
		s.table(say.FirstRows(winnerRows(a, groups, !d.probes), d.rows))
		if d.probes {
			s.table(adviceRows(a, groups))
		}
		s.table(say.FirstRows(taskRows(groups), d.rows))
	}

	if o.Command != "" {
		s.WriteString("\nEvery table:  " + o.Command + " --table all\n")
		s.WriteString("The web page: " + o.Command + " --format html > report.html\n")
	}
	return s.String()
}

func isSubject(e *analysis.Entry) bool { return e.Algorithm.Role == record.Subject && len(e.Runs) > 0 }
