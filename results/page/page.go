// Package page draws a study: the figures for a paper, and the web page that joins them with the
// tables of package report.
package page

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

var (
	//go:embed page.html
	pageLayout string
	//go:embed page.css
	pageStyle string
)

// A Page writes a study as one web page that needs no other file, and has no script. It opens
// with the answer and the pictures that sum the study up. Then come the tasks, the tables that
// cover all of them, and the plan.
type Page struct {
	// Name says which study this is, and Summaries in a few words what each algorithm is, by its name.
	// Both may be empty.
	Name      string
	Summaries map[string]string
	// Plan is the text of the plan that repeats the study. It may be empty.
	Plan string
	// Answers show what the best answer does, on those tasks where that can be drawn.
	Answers map[*analysis.Contest]Illustration
	// By, if not nil, opens the page with the results by these parameters. Otherwise the page
	// chooses parameters itself, and shows them further down.
	By []string
}

// pageContent is what the template shows.
type pageContent struct {
	*record.Study
	Title, Plan, RunCount string
	Style                 template.CSS
	Preface               []string
	Cut                   bool
	Answer, Remarks       string
	Warnings              []warning
	Glossary              []string

	// EveryTask has rows only if Matrix does not have one for each task.
	Matrix, EveryTask  matrix
	Forecasts, Ranking block
	RankDiagrams       []Illustration
	ECDFs, MoreECDFs   []anchoredFigure
	ECDFNotes          []string
	Sweep              *sweepSection
	SweepFirst         bool

	Groups []sectionGroup
	Lean   bool
	Tables []block
	Notes  []string
}

// A block is a table as the page shows it.
type block struct {
	Name, Title string
	table.Readable

	source *table.Table // to be saved; it may be nil
}

// mostPageRows is the most that a table has on the page.
const mostPageRows = 200

func newBlock(t table.Table) block {
	if len(t.Rows) > mostPageRows {
		t.Note("--table %s has all %s.", t.Name, say.Counted(len(t.Rows), "row"))
		t = say.FirstRows(t, mostPageRows)
	}
	b := block{Name: t.Name, Title: t.Title, Readable: t.Readable(), source: &t}
	for _, row := range b.Rows {
		for c, cell := range row {
			if b.Numeric[c] {
				row[c] = withInfinity(cell)
			}
		}
	}
	return b
}

// withInfinity spells a number as the figures do.
func withInfinity(number string) string { return strings.ReplaceAll(number, "inf", "∞") }

// Write writes the page.
func (p Page) Write(w io.Writer, a *analysis.Analysis) error {
	content, err := p.content(a)
	if err != nil {
		return err
	}
	layout, err := template.New("").Funcs(template.FuncMap{
		"plain": words.Printable, "draw": downloads{a}.draw, "tableFiles": downloads{a}.ofTable,
	}).Parse(pageLayout)
	if err != nil {
		return err
	}
	var body strings.Builder
	if err := layout.Execute(&body, content); err != nil {
		return err
	}
	// The head comes last, since its font holds only the characters that the body uses.
	content.Style = template.CSS(pageStyle + figure.WebFont(body.String()))
	if err := layout.ExecuteTemplate(w, "head", content); err != nil {
		return err
	}
	_, err = io.WriteString(w, body.String())
	return err
}

func (p Page) content(a *analysis.Analysis) (content pageContent, err error) {
	content = pageContent{
		Study: a.Study, Plan: p.Plan, RunCount: say.Counted(len(a.Study.Runs), "run"), Lean: isLean(a),
		Title: say.About(p.Name, "%s: ") + say.Counted(len(a.Study.Algorithms), "algorithm") + " on " +
			say.Counted(len(a.Contests), "task") + say.About(say.Cut(a), ": %s"),
		Preface: say.Preface(a), Cut: a.Whole != nil,
		Answer: say.Answer(a), Remarks: say.Remarks(a), Warnings: warnings(a), Glossary: p.glossary(a),
		Ranking: newBlock(say.Standings(a, say.MostAlgorithms)), RankDiagrams: rankFigures(a),
		ECDFNotes: say.ECDFNotes(a.Contests, a.ECDFs()...), SweepFirst: p.By != nil,
	}
	groups := say.Singly(a.Contests)
	if len(groups) > mostMatrixRows {
		groups = say.ByKind(a.Contests)
	}
	content.Forecasts = newBlock(say.FirstRows(say.Forecasts(groups), mostMatrixRows))
	content.Matrix, content.EveryTask = matrices(a)
	content.ECDFs, content.MoreECDFs = pageECDFs(a)
	// What went wrong comes first.
	names := []string{"failures", "missing", "omitted", "winners", "ranks", "rank_tests", "forecasts", "moves", "tasks"}
	for _, name := range names {
		if t := tableOn(a, name, a.Contests...); len(t.Rows) > 0 {
			content.Tables = append(content.Tables, newBlock(t))
		}
	}
	// A table of no tasks has just the notes that hold for all, which the page gives once.
	for _, name := range []string{"landscapes", "summary", "comparisons"} {
		content.Notes = append(content.Notes, tableOn(a, name).Notes...)
	}
	content.Groups = p.sectionGroups(a, content.Notes)
	if p.By == nil {
		p.By = usualParameters(a)
	}
	content.Sweep, err = newSweepSection(a, p.By)
	return content, err
}

// tableOn returns one of the study's tables, for some of its tasks.
func tableOn(a *analysis.Analysis, name string, contests ...*analysis.Contest) table.Table {
	t, _ := report.Table(part(a, contests...), name) // the names are our own
	return t
}

// part returns the analysis of some tasks, whose titles do not say that they are a cut. The page says so once.
func part(a *analysis.Analysis, contests ...*analysis.Contest) *analysis.Analysis {
	return &analysis.Analysis{Study: a.Study, Contests: contests}
}

// A warning has the place on the page of its details.
type warning struct{ Text, Anchor string }

func warnings(a *analysis.Analysis) []warning {
	return lists.Map(say.Warnings(a), func(w say.Warning) warning {
		if w.Task == nil {
			return warning{w.Text, "table-" + w.Table}
		}
		return warning{w.Text, taskAnchor(a, w.Task) + "-summary"}
	})
}

// glossary says in a line what each kind of algorithm in the study is.
func (p Page) glossary(a *analysis.Analysis) (lines []string) {
	for _, variants := range lists.GroupBy(a.Study.Algorithms, func(a record.Algorithm) string { return a.Name }) {
		algorithm := variants[0]
		if summary := p.Summaries[algorithm.Name]; summary != "" && !algorithm.Own && !algorithm.Imported {
			name := algorithm.Name
			if algorithm.Typed != "" && len(variants) == 1 {
				name = algorithm.Label
			}
			lines = append(lines, name+": "+summary+".")
		}
	}
	return lines
}

// An anchoredFigure is one that links lead to.
type anchoredFigure struct {
	Anchor string
	Illustration
}

func ecdfAnchor(index int) string { return fmt.Sprint("ecdf-", index) }

// pageECDFs returns the ECDFs of whole dimensions, and the rest, which the page folds away.
func pageECDFs(a *analysis.Analysis) (shown, folded []anchoredFigure) {
	const mostShown = 9
	for i, e := range a.ECDFs() {
		switch {
		case len(e.Curves) == 0:
		case e.Group == analysis.AllFunctions && len(shown) < mostShown:
			shown = append(shown, anchoredFigure{ecdfAnchor(i), ecdfFigure(a, e)})
		default:
			picture := ecdfFigure(a, e)
			picture.viewOnly = isLean(a)
			folded = append(folded, anchoredFigure{ecdfAnchor(i), picture})
		}
	}
	return shown, folded
}
