package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
)

// A matrix is the page's grid of tasks against algorithms: each cell has a result, and is
// shaded by how good that is.
type matrix struct {
	Columns []heading
	Rows    []matrixRow
	Notes   []string
}

// A heading names an algorithm, or some tasks with their measure and their place on the page.
type heading struct {
	// Label is in pieces, between which a line may break.
	Label                        []string
	Description, Measure, Anchor string
}

type matrixRow struct {
	heading
	Cells []matrixCell
}

type matrixCell struct {
	Text string
	// Shade is from 0 for the worst to darkestShade.
	Shade              int
	Best, Won, Crashed bool
}

const (
	darkestShade = 7
	// mostMatrixRows is the most tasks that have a row each before the reader unfolds them.
	mostMatrixRows = 30
	// screenWidth is the characters that fit a wide screen beside the rows' headings.
	screenWidth = 125
)

// matrices returns the matrix that opens the page. If that must group the tasks, the second one has them singly.
func matrices(a *analysis.Analysis) (first, everyTask matrix) {
	if len(a.Study.Runs) == 0 {
		return matrix{}, matrix{}
	}
	all := newMatrix(a, say.Singly(a.Contests))
	if len(a.Contests) <= mostMatrixRows {
		return all, matrix{}
	}
	groups := say.BySize(a.Contests)
	for _, kind := range say.ByKind(a.Contests) {
		listed := slices.ContainsFunc(groups, func(g say.Group) bool { return g.Label == kind.Label })
		if !listed && kind.Only() == nil {
			groups = append(groups, kind)
		}
	}
	if len(groups) > mostMatrixRows {
		groups = say.ByFamily(a.Contests)
	}
	first = newMatrix(a, groups[:min(len(groups), mostMatrixRows)])
	if len(groups) > mostMatrixRows {
		first.Notes = append(first.Notes, "These are the first "+say.OutOf(mostMatrixRows, len(groups))+" rows.")
	}
	return first, all
}

func newMatrix(a *analysis.Analysis, groups []say.Group) matrix {
	shown := say.Leading(a, say.MostAlgorithms)
	grid := say.NewMatrix(a, groups, shown)
	if len(shown) < len(a.Study.Algorithms) {
		grid.Notes = append(grid.Notes, "These are "+say.OutOf(len(shown), len(a.Study.Algorithms))+" algorithms.")
	}
	m, turned := layOut(a, grid), layOut(a, grid.Turned())
	if m.width() > screenWidth && turned.width() < m.width() {
		return turned
	}
	return m
}

func layOut(a *analysis.Analysis, grid say.Matrix) matrix {
	m := matrix{Notes: grid.Notes}
	for _, column := range grid.Columns {
		h := newHeading(a, column)
		h.Description = "" // a column has no room for it
		m.Columns = append(m.Columns, h)
	}
	values := grid.Table()
	for i, texts := range values.Readable().Rows {
		row := matrixRow{heading: newHeading(a, grid.Rows[i])}
		for k, text := range texts[len(texts)-len(grid.Columns):] {
			cell := grid.Cells[i][k]
			row.Cells = append(row.Cells, matrixCell{
				Text: withInfinity(text), Shade: int(math.Round(darkestShade * cell.Lead)),
				Best: cell.Best, Crashed: cell.Crashes > 0,
				Won: cell.Wins > 0 && cmp.Or(grid.Rows[i].Only(), grid.Columns[k].Only()) != nil,
			})
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

func newHeading(a *analysis.Analysis, of say.Heading) heading {
	h := heading{Label: breakable(of.Label), Measure: of.Measure}
	if of.Contests != nil {
		h.Description = of.Description()
		// A group leads to the first ECDF of its tasks, if there is one that has no others.
		i := slices.IndexFunc(a.ECDFs(), func(e analysis.ECDF) bool {
			isOther := func(c *analysis.Contest) bool { return !slices.Contains(of.Contests, c) }
			return len(e.Curves) > 0 && !slices.ContainsFunc(e.Contests, isOther)
		})
		if i >= 0 {
			h.Anchor = ecdfAnchor(i)
		}
	}
	if c := of.Only(); c != nil {
		h.Anchor = taskAnchor(a, c)
		if f := c.Task.Function; f != nil {
			h.Description = f.Name // without its group, so that the row stays low
		}
	}
	return h
}

// width estimates in characters the room that the cells need side by side.
func (m matrix) width() (total int) {
	const padding = 3
	for i, heading := range m.Columns {
		widest := slices.Max(lists.Map(heading.Label, utf8.RuneCountInString))
		for _, row := range m.Rows {
			widest = max(widest, utf8.RuneCountInString(row.Cells[i].Text))
		}
		total += widest + padding
	}
	return total
}

// breakable cuts a label after each colon and comma.
func breakable(label string) (pieces []string) {
	for part := range strings.SplitAfterSeq(words.Printable(label), ":") {
		pieces = append(pieces, strings.SplitAfter(part, ",")...)
	}
	return pieces
}

func taskAnchor(a *analysis.Analysis, c *analysis.Contest) string {
	return fmt.Sprint("task-", slices.Index(a.Contests, c))
}
